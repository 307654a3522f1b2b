// How a decision goes on over several thinks: its steps, its grace, and following a higher priority.

#include "tests/brain/bot.hpp"

#include <gtest/gtest.h>

namespace reckon::test {
namespace {

const std::string errand = R"(
inputs.wanted = { default = 1 }
[[behavior]]
name = "fetch"
steps = ["Goto", "Take"]
cooldown = "1s"
considerations = [{ input = "wanted", is = true, grace = "300ms" }]
)";

/// What a think tells the host, as `-Goto +Take`.
std::string orders(Bot& bot, std::int64_t ms) {
    const Thought thought = bot.think(ms);
    std::string text;
    for (const Stop& stop : thought.stopped) {
        text += " -" + std::string{bot.definition->name(stop.decision.type)};
    }
    for (const Decision& decision : thought.started) {
        text += " +" + std::string{bot.definition->name(decision.type)};
    }
    return text.erase(0, 1);
}

TEST(Steps, DoneStartsTheNextAndTheCooldownFollowsTheLast) {
    Bot bot{define_2(errand)};
    EXPECT_EQ(orders(bot, 0), "+Goto");
    const Decision first = bot.brain.running()[0];
    EXPECT_TRUE(bot.brain.finish(first, Outcome::done, Time{100}));
    EXPECT_EQ(orders(bot, 100), "-Goto +Take");
    EXPECT_FALSE(bot.brain.finish(first, Outcome::done, Time{150})) << "a late report must not end the next step";
    bot.brain.finish(bot.brain.running()[0], Outcome::done, Time{200});
    EXPECT_EQ(orders(bot, 200), "-Take");
    EXPECT_EQ(orders(bot, 1199), "");
    EXPECT_EQ(orders(bot, 1200), "+Goto");
}

TEST(Steps, AFailureEndsThemAll) {
    Bot bot{define_2(errand)};
    bot.think(0);
    bot.brain.finish(bot.brain.running()[0], Outcome::failed, Time{100});
    EXPECT_EQ(orders(bot, 100), "-Goto");
    EXPECT_EQ(orders(bot, 5000), "+Goto");
}

TEST(Steps, AnEditThatRemovesThoseStillToComeEndsTheRunAsDone) {
    Bot bot{define_2(errand)};
    bot.brain.finish(bot.think(0).started[0], Outcome::done, Time{100});
    DefinitionSpec shorter = bot.definition->spec();
    shorter.behaviors[0].steps.pop_back();
    replace(bot.definition, compile(shorter).value()).value();
    bot.senses.clear();
    EXPECT_EQ(orders(bot, 100), "-Goto");
    EXPECT_EQ(orders(bot, 1099), "");
    EXPECT_EQ(orders(bot, 1100), "+Goto");
}

TEST(Steps, ReadingTheHistoryOfAStepIsRefused) {
    for (const auto& [type, of] : {std::pair{"Take", ""}, {"Grab", "Take"}}) {
        DefinitionSpec spec = define_2(errand)->spec();
        Consideration lately{"history.since_type", Gate{.at_least = Duration{1000}}};
        lately.of = of;
        spec.behaviors.push_back({.name = "grab", .type = type, .considerations = {lately}});
        EXPECT_NE(to_string(validate(spec)).find("the history has no steps"), std::string::npos) << type;
    }
}

TEST(Steps, ChosenMatchesTheStepThatRuns) {
    Bot bot{define_2(R"(
max_active = 2
priorities = { feet.rank = 2, hands.rank = 1 }
behavior = [
  { name = "fetch", priority = "feet", steps = ["Goto", "Take"] },
  { name = "holster", priority = "hands", considerations = [{ if = "chosen.feet == 'Goto' and chosen.feet == 'fetch'" }] },
  { name = "reach", priority = "hands", considerations = [{ if = "chosen.feet == 'Take'" }] },
]
)")};
    EXPECT_EQ(bot.runs(0), "fetch holster");
    bot.brain.finish(bot.brain.running()[0], Outcome::done, Time{100});
    EXPECT_EQ(bot.runs(100), "fetch reach");
}

TEST(DurationInputs, AMaxRunThatComesToZeroTimesOutAtOnce) {
    Bot bot{define_2(R"(
inputs.patience = { type = "duration", range = ["0s", "10s"], default = "0s" }
behavior = [{ name = "chase", max_run = "patience" }]
)")};
    bot.think(0);
    const Thought next = bot.think(100);
    ASSERT_EQ(next.stopped.size(), 1U);
    EXPECT_EQ(next.stopped[0].reason, StopReason::timed_out);
}

TEST(Grace, EachGateOnAnInputHasItsOwn) {
    Bot bot{define_2(R"(
inputs.far = { default = 5 }
[[behavior]]
name = "aim"
considerations = [{ input = "far", below = 10, grace = "5s" }, { input = "far", above = 2, grace = "1s" }]
)")};
    bot.think(0);
    bot.set("far", 20);
    bot.think(100);
    bot.set("far", 1);
    EXPECT_EQ(bot.runs(2000), "aim");
    EXPECT_EQ(bot.runs(2999), "aim");
    EXPECT_EQ(bot.runs(3000), "");
}

TEST(Grace, ARunningDecisionOutlastsOnlyAShortFailure) {
    Bot bot{define_2(errand)};
    const auto runs_with = [&](std::int64_t ms, float wanted) {
        bot.set("wanted", wanted);
        return !bot.runs(ms).empty();
    };
    EXPECT_FALSE(runs_with(0, 0)) << "it does not help a start";
    EXPECT_TRUE(runs_with(100, 1));
    EXPECT_TRUE(runs_with(200, 0));
    EXPECT_TRUE(runs_with(400, 1));
    EXPECT_TRUE(runs_with(500, 0));
    EXPECT_TRUE(runs_with(799, 0));
    EXPECT_FALSE(runs_with(800, 0));
}

TEST(Chosen, ALowerPriorityFollowsAHigherOneInTheSameThink) {
    Bot bot{define_2(R"(
max_active = 2
targets.foes.threat = { range = [0, 1] }
priorities = { hands.rank = 2, feet.rank = 1 }
[[behavior]]
name = "fire"
priority = "hands"
targets = "foes"
considerations = [{ input = "target.threat", curve = "linear" }]
[[behavior]]
name = "strafe"
priority = "feet"
targets = "foes"
commit = "10s"
considerations = [{ if = "target.id == chosen.hands" }]
)")};
    for (const TargetId worst : {1U, 2U, 1U}) {
        bot.senses.clear();
        bot.add(1).set(bot.theirs("threat"), worst == 1 ? 1 : 0.1);
        bot.add(2).set(bot.theirs("threat"), worst == 2 ? 1 : 0.1);
        EXPECT_EQ(bot.runs(0), "fire:" + std::to_string(worst) + " strafe:" + std::to_string(worst));
    }
}

} // namespace
} // namespace reckon::test
