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
