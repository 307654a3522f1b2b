#include <reckon/hunt.hpp>
#include <reckon/lint.hpp>

#include "tests/reasoning/hunt_checks.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/define.hpp"
#include "tests/support/mentions.hpp"
#include "tests/support/random_format_2.hpp"
#include "tests/support/random_spec.hpp"

#include <gtest/gtest.h>

#include <string>

namespace reckon {
namespace {

/// The scenario that breaks the definition's only rule, without its note, or nothing.
std::string break_of(const std::string& toml, std::uint64_t thinks = HuntOptions{}.thinks) {
    const DefinitionPtr definition = test::define_2(toml);
    const Hunt found = hunt(definition, {.thinks = thinks, .rules_only = true});
    if (found.breaks.empty()) {
        return {};
    }
    test::expect_confirmed(definition, found.breaks[0]);
    const std::string& scenario = found.breaks[0].scenario;
    return scenario.substr(0, scenario.rfind(", \"note\"")) + '}';
}

/// The same for a rule that breaks whenever the condition holds.
std::string moment_with(const std::string& declarations, const std::string& condition, std::uint64_t thinks = 100'000) {
    return break_of(declarations + "\n[[behavior]]\nname = 'idle'\n[[rule]]\nname = 'r'\nnever = 'idle'\nif = \"" +
                        condition + '"',
                    thinks);
}

constexpr std::uint64_t small_effort = 2000;

TEST(Hunt, ShrinksToOneLineWithOneTargetAndRoundNumbers) {
    EXPECT_EQ(break_of(R"(
        sets = ["elite", "loud"]
        inputs = { health = { range = [0, 100] }, ammo = { range = [0, 10], default = 10 } }
        targets = { enemies = { distance = { range = [0, 900] }, visible = { lazy = true } }, allies = {} }
        [[behavior]]
        name = "fire"
        set = "elite"
        targets = "enemies"
        considerations = [{ if = "target.visible and target.distance > 37 and health > 12 and ammo > 0" }]
        [[rule]]
        name = "not too close"
        never = "fire"
        if = "target.distance < 42 and health < 23"
    )"),
              R"({"t": 0, "enable": ["elite"], "inputs": {"health": 20}, )"
              R"("targets": {"enemies": [{"id": 101, "distance": 40, "visible": true}]}})");
}

TEST(Hunt, FindsANarrowCornerOfManyInputs) {
    EXPECT_EQ(moment_with("[inputs]\na = { range = [0, 1000] }\nb = { range = [0, 1000] }\nc = { range = [0, 1000] }\n"
                          "d = {}\ntwice = { value = '2 * d + 1' }",
                          "a > 616.5 and a < 617.5 and b == 23 and abs(c - a - b) < 0.4 and twice == 2469"),
              R"({"t": 0, "inputs": {"a": 617, "b": 23, "c": 640, "d": 1234}})");
}

TEST(Hunt, AddsAsManyTargetsAsACountNeeds) {
    const std::string scenario =
        moment_with("[targets.enemies]\nx = { range = [0, 99] }", "count(enemies, target.x > 90) >= 12");
    EXPECT_EQ(std::ranges::count(scenario, 'x'), 12) << scenario;
}

TEST(Hunt, MatchesIdsWithTargetsAndWithTheBot) {
    EXPECT_EQ(moment_with("inputs.ordered = { type = 'id' }\n[targets.enemies]", "any(enemies, target.id == ordered)"),
              R"({"t": 0, "inputs": {"ordered": 101}, "targets": {"enemies": [{"id": 101}]}})");
    EXPECT_EQ(moment_with("inputs.leader = { type = 'id' }", "leader == bot.id"),
              R"({"t": 0, "inputs": {"leader": 1}})");
    EXPECT_EQ(moment_with("inputs.boss = { type = 'id' }", "boss == 9007199254740993"),
              R"({"t": 0, "inputs": {"boss": 9007199254740993}})");
    EXPECT_EQ(moment_with("[targets.allies]", "any(allies, target.id == bot.id)"),
              R"({"t": 0, "targets": {"allies": [{"id": 1}]}})");
}

TEST(Hunt, WritesPositionsDurationsNamedValuesAndOddNames) {
    EXPECT_EQ(
        moment_with(R"(inputs."a \"b\"\\" = { values = ["x", "y\n\"z"] }
                             inputs.idle = { type = "duration" }
                             targets.spots.positions = { shape = "grid", radius = 4, spacing = 0.5 })",
                    R"(`a \"b\"\\` != 'x' and idle == 1.5s and any(spots, target.x == 2.5 and target.y == -1))"),
        R"({"t": 0, "inputs": {"a \"b\"\\": "y\u000a\"z", "idle": "1.5s"}, "targets": {"spots": [{"at": [2.5, -1]}]}})");
}

TEST(Hunt, KeepsToValuesThatAHostCouldGive) {
    const auto can_hold = [](const std::string& declarations, const std::string& condition) {
        return !moment_with(declarations, condition, small_effort).empty();
    };
    EXPECT_FALSE(can_hold("inputs.health = { range = [10, 0] }", "health > 10 or health < 0"));
    EXPECT_TRUE(can_hold("inputs.health = { range = [0, 10], default = 99 }", "health > 10"));
    EXPECT_FALSE(can_hold("inputs.armed = {}", "armed and armed != 1"));
    EXPECT_FALSE(can_hold("inputs.weapon = {}", "weapon > 2 and weapon < 4 and weapon != 3"));
    EXPECT_FALSE(can_hold("inputs.money = {}", "money <= 0 and money != 0"));
    EXPECT_TRUE(can_hold("inputs.balance = {}", "balance < 0"));
    const std::string traits = "inputs = { health = { range = [0, 10] }, flee_at = { default = 3 } }\n";
    EXPECT_FALSE(can_hold(traits, "health > 3 and health < flee_at"));
    EXPECT_TRUE(can_hold(traits + "kinds.shy.inputs.flee_at = 5", "health > 4 and health < flee_at"));
    EXPECT_FALSE(can_hold(traits + "kinds.shy.inputs.flee_at = 5", "flee_at != 3 and flee_at != 5"));
}

TEST(Hunt, DoesNotTakeTheDefaultRangeOfFormat1ForADeclaredOne) {
    const Hunt found = hunt(test::define(R"(
        inputs = { level = {}, needed = { default = 40 } }
        behavior = [{ name = "ride", considerations = [{ input = "level", at_least = "needed" }] }]
    )"));
    EXPECT_TRUE(found.never_win.empty());
    EXPECT_EQ(found.behaviors_left, 0U);
}

const std::string resting = R"(
    inputs.tired = {}
    rule = [{ name = "r", always = "rest", if = "tired" }]
    [[behavior]]
    name = "rest"
    considerations = [{ input = "tired", is = true }]
)";

TEST(Hunt, FindsWhatOnlyAHistoryShows) {
    EXPECT_EQ(break_of(resting, small_effort), "");
    EXPECT_EQ(break_of(resting + "max_run = '20s'"), "{\"t\": 0, \"inputs\": {\"tired\": true}}\n{\"t\": 20000}");
    EXPECT_TRUE(test::mentions(break_of(resting + "cooldown = '5s'\nhistory_on = ['done']"), R"("outcome": "done")"));
    EXPECT_EQ(break_of(R"(
        inputs.health = { range = [0, 100] }
        rule = [{ name = "r", never = "flee", if = "health > 59" }]
        [[behavior]]
        name = "flee"
        considerations = [{ if = "health == 20", when = "starting" }, { if = "health <= 60" }]
    )"),
              "{\"t\": 0, \"inputs\": {\"health\": 20}}\n{\"t\": 100, \"inputs\": {\"health\": 60}}");
}

TEST(Hunt, GrantsClaimsAndFinishesSteps) {
    const std::string scenario = break_of(R"(
        targets.herbs = {}
        behavior = [{ name = "gather", targets = "herbs", claim = {}, steps = ["Goto", "Pick", "Return", "Sell"] }]
        rule = [{ name = "r", never = "Sell" }]
    )");
    EXPECT_EQ(std::ranges::count(scenario, '\n'), 3) << scenario;
    EXPECT_TRUE(test::mentions(scenario, R"("claims": [{"behavior": "gather", "target": 101, "status": "granted"}])"));
}

TEST(Hunt, SaysWhatStoppedEachBehaviorThatNeverWon) {
    const Hunt found = hunt(test::define_2(R"(
        inputs.health = { range = [0, 100] }
        behavior = [
          { name = "fight", considerations = [{ input = "health", above = 20 }] },
          { name = "flee", considerations = [{ input = "health", at_most = 20 }] },
          { name = "idle", weight = 0.1 },
          { name = "boast", tier = 1, considerations = [{ input = "health", above = 100 }] },
        ]
        rule = [{ name = "r", never = "fight", if = "health < 0" }]
    )"),
                            {.thinks = 60'000});
    ASSERT_EQ(found.never_win.size(), 2U);
    EXPECT_EQ(found.never_win[0].behavior, "idle");
    EXPECT_EQ(found.never_win[0].blockers.at(0).verdict, Verdict::outscored);
    EXPECT_EQ(found.never_win[1].behavior, "boast");
    EXPECT_EQ(found.never_win[1].blockers.at(0).cause, "health above 100");
    EXPECT_EQ(found.never_win[1].blockers.at(0).share, 1);
    EXPECT_EQ(found.never_applied, std::vector<std::size_t>{0});
}

TEST(Hunt, ClearsManyRivalsOutOfTheWay) {
    std::string inputs = "[inputs]\n";
    std::string behaviors = "[[behavior]]\nname = 'last'\n";
    for (int i = 0; i < 30; ++i) {
        const std::string name = "x" + std::to_string(i);
        inputs += name + " = { range = [0, 100] }\n";
        behaviors += "[[behavior]]\nname = '" + name + "'\ntier = 1\n";
        behaviors += "considerations = [{ if = '" + name + " != 50' }]\n";
    }
    const Hunt found = hunt(test::define_2(inputs + behaviors));
    EXPECT_TRUE(found.never_win.empty());
    EXPECT_EQ(found.behaviors_left, 0U);
}

TEST(Hunt, KeepsToItsEffortAndListsNothingThatItHardlyTried) {
    DefinitionSpec spec{.inputs = {{"x", Range{}}}, .rules = {{.name = "r", .never = "b0", .condition = "x > 1"}}};
    for (int i = 0; i < 1000; ++i) {
        spec.behaviors.push_back({.name = "b" + std::to_string(i), .weight = i == 0 ? 1 : 0.5F});
    }
    const Hunt found = hunt(compile(spec).value(), {.thinks = 2000});
    EXPECT_LT(found.thinks, 1000U);
    EXPECT_TRUE(found.never_win.empty());
    EXPECT_EQ(found.behaviors_left, 999U);
    EXPECT_EQ(found.rules_left, 1U);
}

TEST(Hunt, StopsWhenProgressSaysSo) {
    const DefinitionPtr sound = test::define_2(
        "inputs.x = {}\nbehavior = [{ name = 'a' }]\nrule = [{ name = 'r', never = 'a', if = 'x != x' }]");
    const Hunt found =
        hunt(sound, {.progress = [](std::uint64_t spent, std::uint64_t /*total*/) { return spent < 500; }});
    EXPECT_TRUE(found.stopped);
    EXPECT_GE(found.thinks, 500U);
    EXPECT_LT(found.thinks, 1000U);
}

TEST(Hunt, GivesAConfirmedAndRepeatableScenarioForAnyDefinition) {
    std::size_t breaks = 0;
    for (std::uint64_t seed = 0; seed < test::cases(40U); ++seed) {
        SCOPED_TRACE(seed);
        test::Random random{seed};
        DefinitionSpec spec = test::random_spec(random);
        test::PlainFormulas kept = test::add_format_2(random, spec);
        spec.rules.clear();
        for (const char* name : {"a", "b", "c"}) {
            RuleSpec& rule = spec.rules.emplace_back(RuleSpec{.name = name});
            (random.one_in(3) ? rule.always : rule.never) = random.pick(spec.behaviors).name;
            rule.condition = '(' + test::RandomFormulas{random, spec, kept}.condition() + ") and true";
        }
        const DefinitionPtr definition = compile(spec).value();
        const HuntOptions options{.seed = seed, .thinks = 600};
        const Hunt found = hunt(definition, options);
        for (const RuleBreak& each : found.breaks) {
            test::expect_confirmed(definition, each);
            ++breaks;
        }
        if (seed % 8 == 0 && !found.breaks.empty()) {
            EXPECT_EQ(hunt(definition, options).breaks.at(0).scenario, found.breaks[0].scenario);
        }
    }
    EXPECT_GE(breaks, test::cases(30U));
}

TEST(Lint, CountsARuleAsAReader) {
    const std::vector<Warning> warnings = lint(*test::define_2(R"(
        inputs = { mana = {}, low = { value = "mana < 5" }, spare = {} }
        targets = { enemies = { near = {} }, allies = { near = {}, hurt = {} } }
        behavior = [{ name = "hit", targets = "enemies" }]
        rule = [{ name = "r", never = "hit", if = "low and any(allies, target.hurt) and target.near" }]
    )"));
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_EQ(warnings[0].path, (SpecPath{"inputs", "spare"}));
    EXPECT_EQ(warnings[1].path, (SpecPath{"targets", "allies", "near"}));
}

} // namespace
} // namespace reckon
