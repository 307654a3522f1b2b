// The lint of formulas, factors, typed inputs, templates and kinds.

#include <reckon/brain.hpp>
#include <reckon/lint.hpp>

#include "tests/support/cases.hpp"
#include "tests/support/define.hpp"
#include "tests/support/random.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <string>

namespace reckon::lint_of_formulas {
namespace {

/// `kind at path` for each warning.
std::string findings(const std::string& toml) {
    std::string text;
    for (const Warning& warning : lint(*test::define_2(toml))) {
        text += (text.empty() ? "" : ", ") + std::string{to_string(warning.kind)} + " at";
        for (const auto& part : warning.path) {
            const auto* key = std::get_if<std::string>(&part);
            text += ' ' + (key != nullptr ? *key : std::to_string(std::get<std::size_t>(part)));
        }
    }
    return text;
}

std::string behavior(const std::string& name, const std::string& keys, const std::string& considerations = "") {
    return "[[behavior]]\nname = '" + name + "'\n" + keys + "\nconsiderations = [" + considerations + "]\n";
}

const std::string health = "inputs.health = { range = [0, 10] }\n";

TEST(LintFormulas, AnInputIsUsedWhereverItIsRead) {
    const std::string toml = R"toml(
[inputs]
reach = {}
patience = { type = "duration" }
reaction = { type = "duration" }
accuracy = { default = 1 }
threats = { value = "count(enemies, target.distance < reach and target.level > 3)" }
[targets.enemies]
distance = {}
level = {}
[targets.allies]
level = {}
[kinds.veteran]
inputs = { accuracy = 2 }
[[behavior]]
name = "help"
targets = "allies"
delay = "reaction"
considerations = [{ if = "threats > 1", grace = "patience" }, { if = "any(enemies, target.level > outer.level)" }]
)toml";
    EXPECT_EQ(findings(toml), "");
}

TEST(LintFormulas, AnUnusedPartIsNamedAndWhatOnlyItReadsIsNot) {
    const std::string idle = behavior("idle", "");
    EXPECT_EQ(findings(health + "inputs.hurt = { value = 'health < 5' }\n" + idle), "unused_input at inputs hurt");
    EXPECT_EQ(findings(health + "considerations.hurt = { if = 'health < 5' }\n" + idle),
              "unused_consideration at considerations hurt");
    const std::string templates = R"toml(
sets = ["timid"]
targets.enemies.distance = {}
considerations.hurt = { input = "health", below = 5 }
templates.base = { set = "timid", considerations = [{ use = "hurt" }] }
templates.retreat = { extends = "base", considerations = [{ if = "any(enemies, target.distance < 5)" }] }
)toml";
    EXPECT_EQ(findings(health + templates + idle), "unused_template at templates retreat");
}

TEST(LintFormulas, ANamedValueIsNoInput) {
    const std::string pickups = "targets.pickups.kind = { values = ['health', 'armor'] }\n";
    const std::string is_health = "{ input = 'target.kind', equals = 'health' },";
    EXPECT_EQ(findings(health + pickups + behavior("get", "targets = 'pickups'", is_health)),
              "unused_input at inputs health");
    EXPECT_EQ(findings(pickups + behavior("get", "targets = 'pickups'",
                                          is_health + "{ input = 'target.kind', equals = 'armor' }")),
              "never_wins at behavior 0 considerations 1");
}

TEST(LintFormulas, GatesContradictOnlyOnOneFormulaAndNeverAsFactors) {
    const auto judged = [](const std::string& gates) { return findings(health + behavior("a", "", gates)); };
    EXPECT_EQ(judged("{ value = 'health * 2', above = 5 }, { value = 'health / 2', below = 4 }"), "");
    EXPECT_EQ(judged("{ value = 'health * 2', above = 5 }, { value = 'health * 2', below = 4 }"),
              "never_wins at behavior 0 considerations 1");
    EXPECT_EQ(judged("{ input = 'health', above = 5 }, { input = 'health', below = 4, factor = 2 }"), "");
}

TEST(LintFormulas, AMistakeInATemplateIsReportedThereOnce) {
    const std::string users = behavior("a", "extends = 't'", "{ input = 'health', below = 5 }") +
                              behavior("b", "extends = 't'", "{ input = 'health', above = 5 }");
    EXPECT_EQ(findings(health + "templates.t.considerations = [{ input = 'health', curve = 'linear', slope = -1 }]\n" +
                       users),
              "flat_curve at templates t considerations 0");
    EXPECT_EQ(findings(health + "templates.t = { max_run = '1s', backoff = false }\n" + users),
              "max_run_without_retry at templates t max_run");
}

TEST(LintFormulas, AKindOrAFactorCanKeepABehaviorAlive) {
    const std::string idle = behavior("idle", "");
    EXPECT_EQ(findings(idle + behavior("a", "weight = 0.5")), "never_wins at behavior 1");
    EXPECT_EQ(findings("kinds.k.weights = { a = 2 }\n" + idle + behavior("a", "weight = 0")), "");
    EXPECT_EQ(findings("kinds.k.weights = { idle = 0.1 }\n" + idle + behavior("a", "weight = 0.5")), "");
    EXPECT_EQ(findings(health + idle + behavior("a", "weight = 0.5", "{ if = 'health < 3', factor = 3 }")), "");
    EXPECT_EQ(findings(health + idle + behavior("a", "weight = 0.2", "{ if = 'health < 3', factor = 3 }")),
              "never_wins at behavior 1");
}

TEST(LintFormulas, AFactorIsNoGateUnlessItIsZero) {
    const auto above_idle = [](const std::string& factor) {
        return findings(health + behavior("a", "tier = 1", "{ if = 'health < 3', factor = " + factor + " }") +
                        behavior("idle", ""));
    };
    EXPECT_EQ(above_idle("0.5"), "starves at behavior 0");
    EXPECT_EQ(above_idle("0"), "");
}

TEST(LintFormulas, AKindWithNothingToDo) {
    const std::string kinds = "sets = ['ranged', 'ordered']\nkinds.base = {}\nkinds.grunt = {}\n"
                              "kinds.sniper = { extends = 'base', sets = ['ranged'] }\n";
    EXPECT_EQ(findings(kinds + behavior("fire", "set = 'ranged'")), "idle_kind at kinds grunt, unused_set at sets 1");
    EXPECT_EQ(findings(kinds + behavior("fire", "set = ['ranged', 'ordered']")), "") << "the host may turn it on";
    EXPECT_EQ(findings("kinds.statue.weights = { walk = 0 }\n" + behavior("walk", "")), "idle_kind at kinds statue");
}

TEST(LintFormulas, StepsAndClaimsThatAreSpelledNearlyAlike) {
    EXPECT_EQ(findings(behavior("goto", "steps = ['Goto', 'Take']\ncooldown = '1s'") +
                       behavior("b", "steps = ['GoTo', 'Take']\ncooldown = '1s'")),
              "similar_names at behavior 1 steps 0");
    EXPECT_EQ(findings(behavior("a", "claim = { name = 'loot' }") + behavior("b", "claim = { name = 'Loot' }")),
              "similar_names at behavior 1 claim");
}

const std::string ranged_inputs = R"(
max_active = 2
priorities = { hands = { rank = 2 }, feet = { rank = 1 } }
[inputs]
x = { range = [0, 4] }
y = { range = [-2, 2] }
free = { default = 0 }
bravery = { range = [0, 1], default = 0 }
[targets.enemies]
distance = { range = [0, 4] }
[kinds.hero]
inputs = { bravery = 5 }
[[behavior]]
name = "fire"
priority = "hands"
[[behavior]]
name = "move"
priority = "feet"
)";

DefinitionPtr gated_by(const std::string& condition) {
    return test::define_2(ranged_inputs + "considerations = [{ if = \"" + condition + "\" }]");
}

bool never_holds(const DefinitionPtr& definition) {
    return std::ranges::any_of(lint(*definition),
                               [](const Warning& each) { return each.kind == WarningKind::never_holds; });
}

TEST(LintFormulas, AConditionThatNeverHoldsWithinTheRanges) {
    for (const char* condition :
         {"x > 4", "x + y > 6", "abs(y) < 0", "free < 3 and free > 5", "free == 1 and free == 2", "not (x <= 4)",
          "count(enemies) < 0", "any(enemies, target.distance > 9)", "chosen.hands == 'move'"}) {
        EXPECT_TRUE(never_holds(gated_by(condition))) << condition;
    }
    for (const char* condition : {"x >= 4", "x > 4 or y > 1", "free > 100", "bravery > 2", "x / y > 100",
                                  "min(enemies, target.distance) > 9", "chosen.hands == 'fire'"}) {
        EXPECT_FALSE(never_holds(gated_by(condition))) << condition;
    }
}

std::string random_amount(test::Random& random, int depth) {
    if (depth == 0 || random.one_in(3)) {
        return random.pick({"x", "y", "0", "1", "3", "6"});
    }
    const std::string first = random_amount(random, depth - 1);
    if (random.one_in(4)) {
        return random.pick({"abs(", "sqrt(", "-("}) + first + ')';
    }
    const std::string second = random_amount(random, depth - 1);
    if (random.one_in(3)) {
        return random.pick({"min(", "max(", "hypot(", "if(y, "}) + first + ", " + second + ')';
    }
    return '(' + first + random.pick({" + ", " - ", " * ", " / "}) + second + ')';
}

std::string random_condition(test::Random& random, int depth) {
    if (depth == 0 || random.one_in(2)) {
        std::string text = random_amount(random, 2);
        text += random.pick({" < ", " <= ", " > ", " >= ", " == ", " != "});
        return text + random_amount(random, 1);
    }
    std::string text = random.one_in(4) ? "(not (" : "((";
    text += random_condition(random, depth - 1);
    text += random.pick({") and ", ") or "});
    return text + random_condition(random, depth - 1) + ')';
}

TEST(LintFormulas, AConditionSaidToNeverHoldNeverDoes) {
    unsigned claims = 0;
    Workspace workspace;
    for (unsigned seed = 0; seed < test::cases(500U); ++seed) {
        test::Random random{seed};
        const std::string condition = random_condition(random, 2);
        const DefinitionPtr definition = gated_by(condition);
        if (!never_holds(definition)) {
            continue;
        }
        ++claims;
        const Brain brain{definition, 1};
        Senses senses{definition};
        for (int cell = 0; cell < 81; ++cell) {
            const int row = cell / 9;
            senses.set(definition->input("x").value(), 0.5 * row);
            senses.set(definition->input("y").value(), 0.5 * (cell % 9) - 2);
            ASSERT_EQ(brain.decide(Time{}, senses, workspace).active.size(), 1U) << condition;
        }
    }
    EXPECT_GT(claims, test::cases(50U));
}

TEST(LintFormulas, TheExamplesHaveNoWarnings) {
    unsigned checked = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{RECKON_SOURCE_DIR "/examples"}) {
        // A file that is only included does not load by itself.
        const auto loaded = entry.path().extension() == ".toml" ? load_definition(entry.path()) : Error{};
        if (loaded) {
            ++checked;
            for (const Warning& warning : lint(*loaded.value())) {
                ADD_FAILURE() << entry.path() << ": " << warning.message;
            }
        }
    }
    EXPECT_GE(checked, 6U);
}

} // namespace
} // namespace reckon::lint_of_formulas
