#include <reckon/rules.hpp>

#include <reckon/carry.hpp>

#include "tests/why/stage.hpp"

#include <gtest/gtest.h>

namespace reckon {
namespace {

const std::string ruled_bot = R"(
max_active = 2
sets = ["armed"]
inputs.health = { default = 9 }
inputs.tired = { default = 0 }
inputs.boxed_in = { lazy = true }
targets.foes.far = {}
targets.foes.seen = { lazy = true }
targets.loot.far = {}
priorities.hands.rank = 2
priorities.feet.rank = 1
[[behavior]]
name = "shoot"
type = "Fire"
priority = "hands"
set = "armed"
targets = "foes"
considerations = [{ input = "target.far", range = [0, 100], curve = "linear", invert = true }]
[[behavior]]
name = "fetch"
priority = "feet"
targets = "loot"
steps = ["Goto", "Take"]
[[behavior]]
name = "rest"
priority = "feet"
considerations = [{ if = "tired" }]
)";

/// One rule, and the last think of a scenario in which the bot is armed and has foe 7 at 10 and foe 8 at 60.
struct RuledThink {
    explicit RuledThink(const std::string& rule, const std::string& more = {})
        : definition(test::define_2(ruled_bot + "[[rule]]\nname = 'r'\n" + rule)), checker(definition),
          think(test::play(definition, R"({"t": 0, "enable": ["armed"], "targets": {"foes": [{"id": 7, "far": 10}, )"
                                       R"({"id": 8, "far": 60}]}})"
                                       "\n" +
                                           more)) {}

    /// The text, or `? KEY`, or nothing.
    std::string verdict() {
        const std::vector<BrokenRule> broken = checker.broken(think.before, think.senses, think.thought);
        if (broken.empty()) {
            return {};
        }
        return broken.front().lacking.empty() ? broken.front().text : "? " + broken.front().lacking;
    }

    std::vector<RuleDemand> demands() { return checker.demands(think.before, think.senses, think.thought); }
    [[nodiscard]] Choice shoot(TargetId target) const { return {definition->behavior("shoot").value(), target}; }

    DefinitionPtr definition;
    RuleChecker checker;
    PlayedThink think;
};

std::string rule_verdict(const std::string& rule, const std::string& more = {}) {
    return RuledThink{rule, more}.verdict();
}

TEST(Rules, NeverReadsTheTargetOfTheDecision) {
    EXPECT_EQ(rule_verdict("never = 'shoot'\nif = 'target.far < 50'"),
              "shoot runs on 7 while target.far < 50 (10 < 50)");
    EXPECT_EQ(rule_verdict("never = 'shoot'\nif = 'target.far > 50'"), "");
    EXPECT_EQ(rule_verdict("never = ['rest', 'Fire']"), "shoot runs on 7");
    EXPECT_EQ(rule_verdict("never = 'rest'"), "");
    EXPECT_EQ(rule_verdict("never = 'shoot'\nif = '0 / (health - 9) < 1'"), "");
}

TEST(Rules, CallTargetsByTheNamesGiven) {
    RuledThink ruled{"always = 'shoot'\nif = 'target.id == 8'"};
    const std::vector<Annotation> names{{.id = 7, .name = "Wolf"}, {.id = 8, .name = "Bear"}};
    const PlayedThink& think = ruled.think;
    EXPECT_EQ(ruled.checker.broken(think.before, think.senses, think.thought, TargetNames{names}).at(0).text,
              "shoot does not run on Bear while target.id == 8 (Bear == 8); shoot on Wolf runs instead");
}

TEST(Rules, ReadWhatAnyPriorityRunsAfterTheThink) {
    const std::string rule = "never = 'shoot'\nif = \"chosen.feet == 'rest'\"";
    EXPECT_EQ(rule_verdict(rule), "");
    EXPECT_EQ(rule_verdict(rule, R"({"t": 1, "inputs": {"tired": 1}})"),
              "shoot runs on 7 while chosen.feet == 'rest' (rest == 'rest')");
}

TEST(Rules, TheTypeOfAStepCountsOnlyAtThatStep) {
    const std::string going = R"({"t": 1, "targets": {"loot": [{"id": 3, "far": 1}]}})";
    const std::string taking = going + "\n" + R"({"t": 2, "finish": [{"behavior": "fetch", "outcome": "done"}]})";
    EXPECT_EQ(rule_verdict("never = 'Take'", going), "");
    EXPECT_EQ(rule_verdict("never = 'Take'", taking), "fetch runs on 3");
    EXPECT_EQ(rule_verdict("never = 'Goto'", taking), "");
}

TEST(Rules, AlwaysSaysWhatRanInstead) {
    EXPECT_EQ(rule_verdict("always = 'shoot'\nif = 'target.far < 50'"), "");
    EXPECT_EQ(rule_verdict("always = 'shoot'\nif = 'target.far > 50'"),
              "shoot does not run on 8 while target.far > 50 (60 > 50); shoot on 7 runs instead");
    EXPECT_EQ(rule_verdict("always = ['rest', 'fetch']\nif = 'health > 3'"),
              "none of rest, fetch runs while health > 3 (9 > 3); only shoot on 7 runs");
    EXPECT_EQ(rule_verdict("always = 'rest'", R"({"t": 1, "disable": ["armed"]})"), "rest does not run; nothing runs");
    EXPECT_EQ(rule_verdict("always = 'rest'\nif = 'health < 3'"), "");
}

TEST(Rules, AlwaysSparesABotWhoseSetsAreOff) {
    const std::string unarmed = R"({"t": 1, "disable": ["armed"]})";
    EXPECT_EQ(rule_verdict("always = 'shoot'", unarmed), "");
    EXPECT_EQ(rule_verdict("always = ['shoot', 'fetch']\nif = 'target.far < 50'", unarmed), "");
    EXPECT_TRUE((RuledThink{"always = 'shoot'", unarmed}.demands().empty()));
}

TEST(Rules, LackALazyInputOnlyWhereItsAnswerWouldMatter) {
    EXPECT_EQ(rule_verdict("never = 'shoot'\nif = 'target.seen'"), "? foes.seen");
    EXPECT_EQ(rule_verdict("never = 'shoot'\nif = 'target.seen and target.far > 50'"), "");
    EXPECT_EQ(rule_verdict("never = 'shoot'\nif = 'boxed_in or health'"),
              "shoot runs on 7 while boxed_in or health (? or 9)");
    EXPECT_EQ(rule_verdict("never = 'rest'\nif = 'boxed_in'"), "");
    EXPECT_EQ(rule_verdict("always = 'rest'\nif = 'boxed_in'"), "? boxed_in");
    EXPECT_EQ(rule_verdict("always = 'shoot'\nif = 'boxed_in'"), "");
    // Only the target that it runs on is in doubt, and either answer keeps the rule.
    EXPECT_EQ(rule_verdict("always = 'shoot'\nif = 'target.seen and target.far < 50'"), "");
    EXPECT_EQ(rule_verdict("always = 'shoot'\nif = 'target.seen and target.far > 50'"), "? foes.seen");
    EXPECT_EQ(rule_verdict("always = 'shoot'\nif = 'target.seen or target.far > 50'"), "? foes.seen");
    EXPECT_EQ(rule_verdict("always = 'shoot'\nif = 'target.seen or target.far < 50'"), "");
}

TEST(Rules, LackAnInputThatACarriedThinkDoesNotHave) {
    const RuledThink old{"never = 'rest'"};
    const DefinitionPtr edited =
        test::define_2("inputs.mana = {}\n" + ruled_bot + "[[rule]]\nname = 'r'\nnever = 'shoot'\nif = 'mana < 1'");
    const Snapshot carried = Carrier::create(edited)
                                 .value()
                                 .carry({old.think.before, Time{}, old.think.senses, old.think.thought})
                                 .value()
                                 .snapshot;
    EXPECT_EQ(RuleChecker{edited}.broken(carried.before, carried.senses, carried.thought).at(0).lacking, "mana");
}

TEST(Rules, DemandTheChoicesForWhichTheirConditionHolds) {
    RuledThink never{"never = 'shoot'\nif = 'target.far > 50'"};
    ASSERT_EQ(never.demands().size(), 1U);
    EXPECT_FALSE(never.demands()[0].runs);
    EXPECT_EQ(never.demands()[0].choices, std::vector{never.shoot(8)});

    RuledThink always{"always = 'Fire'\nif = 'health'"};
    EXPECT_TRUE(always.demands().at(0).runs);
    EXPECT_EQ(always.demands().at(0).choices, (std::vector{always.shoot(7), always.shoot(8)}));

    EXPECT_TRUE(RuledThink{"always = 'fetch'"}.demands().at(0).choices.empty());
    EXPECT_TRUE(RuledThink{"never = 'shoot'\nif = 'boxed_in'"}.demands().empty());
}

} // namespace
} // namespace reckon
