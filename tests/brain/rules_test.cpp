// The rules that keep a natural first attempt from going wrong. tests/data/first_attempts has a story for each.

#include "tests/brain/bot.hpp"
#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

#include <tuple>
#include <vector>

namespace reckon::test {
namespace {

void finish(Bot& bot, Outcome outcome, std::int64_t ms) {
    ASSERT_TRUE(bot.brain.finish(bot.brain.running()[0], outcome, Time{ms}));
}

TEST(Running, IsNeverForOthersIfItsInterruptionWouldBeForgotten) {
    Bot bot{R"(behavior = [{ name = "a", history_on = ["done"] },
        { name = "b", weight = 0.5, considerations = [{ input = "history.since_behavior", of = "a", above = "1s" }] }])"};
    bot.think(0);
    EXPECT_EQ(bot.explain(1, "b").verdict, Verdict::outscored);
}

TEST(Running, TwoBehindOneTypeGateDoNotStartTogether) {
    for (const char* gate :
         {"at_least = '60s'", "of = 'Summon', at_least = '60s'", "curve = 'linear', range = [0, '60s']"}) {
        Bot bot{std::string{"max_active = 3\nconsiderations.gate = { input = 'history.since_type', "} + gate + R"( }
priorities = { a = { rank = 3 }, b = { rank = 2 }, c = { rank = 1 } }
behavior = [
  { name = "wolf", type = "Summon", priority = "a", considerations = [{ use = "gate" }] },
  { name = "bear", type = "Summon", priority = "b", considerations = [{ use = "gate" }] },
  { name = "shout", priority = "b", weight = 0.5 },
  { name = "hawk", type = "Summon", priority = "c", considerations = [{ use = "gate" }] },
])"};
        const Candidate bear = bot.explain(0, "bear");
        EXPECT_EQ(bear.verdict, Verdict::vetoed) << gate;
        EXPECT_EQ(bear.readings[0].raw, 0.0);
        EXPECT_EQ(bot.runs(0), "wolf shout");
        EXPECT_EQ(bot.runs(100), "wolf shout");
    }
}

TEST(Running, TwoOfOneTypeThatRememberOnlySuccessDoNotRunTogether) {
    Bot bot{R"(max_active = 2
considerations.gate = { input = "history.since_type", at_least = "60s" }
priorities = { a = { rank = 2 }, b = { rank = 1 } }
behavior = [
  { name = "health", type = "Potion", priority = "a", history_on = ["done"], considerations = [{ use = "gate" }] },
  { name = "mana", type = "Potion", priority = "b", history_on = ["done"], considerations = [{ use = "gate" }] },
])"};
    EXPECT_EQ(bot.runs(0), "health");
    EXPECT_EQ(bot.runs(100), "health");
}

constexpr const char* chaser = R"(targets.prey = {}
behavior = [{ name = "chase", targets = "prey", max_run = "10s", retry_after = "5m" }])";

TEST(MaxRun, CountsOnAcrossABriefLossOfTheTargetButNotALongOne) {
    for (const auto& [back, end] : {std::pair{9000, 12'000}, {17'000, 20'000}, {17'001, 27'001}}) {
        Bot bot{chaser};
        bot.add(1);
        bot.think(0);
        bot.senses.clear();
        EXPECT_EQ(bot.think(7000).stopped[0].reason, StopReason::target_lost);
        bot.add(1);
        EXPECT_EQ(bot.runs(back), "chase:1");
        EXPECT_EQ(bot.runs(end - 1), "chase:1");
        EXPECT_EQ(bot.think(end).stopped[0].reason, StopReason::timed_out);
    }
}

TEST(MaxRun, EndsAChaseOfATargetThatIsThereAtEverySecondThink) {
    Bot bot{chaser};
    std::size_t starts = 0;
    for (std::int64_t second = 0; second < 60; ++second) {
        bot.senses.clear();
        if (second % 2 == 0) {
            bot.add(1);
        }
        starts += bot.think(second * 1000).started.size();
    }
    EXPECT_EQ(starts, 11U);
}

TEST(MaxRun, BeginsAfreshAfterASuccess) {
    Bot bot{chaser};
    bot.add(1);
    bot.think(0);
    (void)bot.brain.stop_all(Time{5000});
    bot.think(5000);
    finish(bot, Outcome::done, 9000);
    bot.think(9000);
    EXPECT_EQ(bot.runs(18'999), "chase:1");
}

TEST(Delay, IsNotPaidAgainAfterAnyWaitOfTheBehaviorsOwn) {
    for (const char* rule : {"cooldown = '5s'", "target_cooldown = '5s'", "retry_after = '5s'",
                             "considerations = [{ input = 'history.since_type', at_least = '5s' }]"}) {
        Bot bot{std::string{"targets.foes = {}\nbehavior = [{ name = 'a', targets = 'foes', delay = '3s', "} + rule +
                " }]"};
        bot.add(1);
        bot.think(0);
        EXPECT_EQ(bot.runs(3000), "a:1");
        finish(bot, Outcome::failed, 4000);
        EXPECT_EQ(bot.runs(4000), "");
        EXPECT_EQ(bot.runs(8999), "");
        EXPECT_EQ(bot.runs(9000), "a:1") << rule;

        finish(bot, Outcome::failed, 9000);
        bot.senses.clear();
        bot.think(12'000);
        bot.add(1);
        bot.think(13'000);
        EXPECT_EQ(bot.runs(15'999), "") << "it was out of sight meanwhile";
        EXPECT_EQ(bot.runs(16'000), "a:1");
    }
}

/// The wait after each of some failures in a row.
std::vector<std::int64_t> waits_after_failures(Bot& bot, std::int64_t& now, std::size_t count) {
    std::vector<std::int64_t> waits;
    for (; waits.size() < count; now += waits.back()) {
        EXPECT_EQ(bot.runs(now), "a");
        finish(bot, Outcome::failed, now);
        bot.think(now);
        const Candidate candidate = bot.explain(now, "a");
        waits.push_back(candidate.obstacles.empty() ? 0 : candidate.obstacles[0].time_left.value().count());
    }
    return waits;
}

TEST(Backoff, DoublesUpToAMinuteUntilASuccess) {
    using Waits = std::vector<std::int64_t>;
    Bot bot{define_2("behavior = [{ name = 'a' }]")};
    std::int64_t now = 0;
    EXPECT_EQ(waits_after_failures(bot, now, 8), (Waits{1000, 2000, 4000, 8000, 16'000, 32'000, 60'000, 60'000}));
    EXPECT_EQ(waits_after_failures(bot, now, 300).back(), 60'000);
    bot.think(now);
    finish(bot, Outcome::done, now);
    EXPECT_EQ(waits_after_failures(bot, now, 2), (Waits{1000, 2000}));

    for (const auto& [keys, waits] : {std::pair{"retry_after = '20s'", Waits{20'000, 40'000, 60'000}},
                                      {"retry_after = '5m'", {300'000, 300'000, 300'000}},
                                      {"retry_after = '2s', backoff = false", {2000, 2000, 2000}},
                                      {"backoff = false", {0, 0, 0}}}) {
        Bot other{define_2(std::string{"behavior = [{ name = 'a', "} + keys + " }]")};
        EXPECT_EQ(waits_after_failures(other, now, 3), waits) << keys;
    }
}

TEST(Momentum, ByDefaultClosesAtMostHalfTheGapToAPerfectScore) {
    for (const auto& [key, value, score] :
         {std::tuple{"", 0.5F, 1.25F}, {"", 0.875F, 1.875F}, {"", 1.0F, 2.0F}, {"momentum = 1.25\n", 1.0F, 2.5F}}) {
        Bot bot{define_2(key + std::string{R"(inputs.need = { range = [0, 1] }
behavior = [{ name = "a", weight = 2, considerations = [{ input = "need", curve = "linear" }] }])"})};
        bot.set("need", value);
        bot.think(0);
        EXPECT_EQ(bot.think(1).active[0].score, score);
        EXPECT_FLOAT_EQ(bot.explain(2, "a").momentum, score / (2 * value));
    }
}

TEST(Refund, IsOnlyForARunThatAHigherTierCutsOffInsideItsCommit) {
    const auto verdict_after = [](const std::string& keys, const char* input, std::int64_t at) {
        Bot bot{define_2(keys + R"(
inputs = { dodge = { default = 0 }, moved = { default = 0 } }
behavior = [
  { name = "cast", commit = "3s", cooldown = "20s", considerations = [{ input = "moved", is = false }] },
  { name = "dodge", tier = 1, considerations = [{ input = "dodge", is = true }] },
  { name = "idle", weight = 0.1 },
])")};
        bot.think(0);
        bot.set(input, 1);
        EXPECT_EQ(bot.think(at).stopped.size(), 1U);
        bot.senses.clear();
        return bot.explain(at + 1, "cast").verdict;
    };
    EXPECT_EQ(verdict_after("", "dodge", 2999), Verdict::chosen);
    EXPECT_EQ(verdict_after("", "dodge", 3000), Verdict::cooldown);
    EXPECT_EQ(verdict_after("", "moved", 1000), Verdict::cooldown);
    EXPECT_EQ(verdict_after("refund_cooldown = false", "dodge", 1000), Verdict::cooldown);
}

TEST(Refund, IsNotForARunThatEndedItself) {
    Bot bot{define_2(R"(inputs.hurt = {}
behavior = [
  { name = "potion", commit = "3s", cooldown = "20s", considerations = [{ input = "hurt", is = true }] },
  { name = "attack", tier = 1, considerations = [{ input = "hurt", is = false }] },
])")};
    bot.set("hurt", 1);
    EXPECT_EQ(bot.runs(0), "potion");
    bot.set("hurt", 0);
    EXPECT_EQ(bot.runs(100), "attack");
    bot.set("hurt", 1);
    EXPECT_EQ(bot.explain(200, "potion").verdict, Verdict::cooldown);
}

/// The errors of a behavior with these keys, in a tier above a behavior with those.
std::string tail_errors(const std::string& upper, const std::string& lower = "targets = 'foes'") {
    return to_string(parse_definition(R"(format = 2
inputs = { health = { range = [0, 100] }, fighting = {}, nerve = {} }
targets.foes = { distance = { range = [0, 40] } }
behavior = [{ name = "upper", tier = 1, )" +
                                          upper + " }, { name = 'lower', " + lower + " }]",
                                      "t")
                         .errors());
}

TEST(Tails, LoadingAsksWhereABehaviorThatOutranksOthersGivesWay) {
    const std::string hurt = "{ input = 'health', curve = 'logistic', invert = true }";
    const std::string near =
        "targets = 'foes', considerations = [{ input = 'target.distance', curve = 'logistic', invert = true }]";
    EXPECT_TRUE(
        mentions(tail_errors("considerations = [" + hurt + "]"),
                 R"(behavior "upper" would shut out "lower" by rank even when "health" is 100, where this curve )"
                 R"(gives only 0.0067. Say when it gives way: add a gate on "health" that fails there, or)"));
    for (const std::string& upper :
         {"targets = 'foes', considerations = [" + hurt + "]",
          "considerations = [{ input = 'fighting', is = true }, " + hurt + "]",
          "considerations = [{ input = 'health', above = 0 }, " + hurt + "]",
          "considerations = [{ input = 'health', above = 'nerve' }, " + hurt + "]",
          "considerations = [{ input = 'health', below = 50, when = 'starting' }, " + hurt + "]",
          "considerations = [{ input = 'health', below = 50, when = 'running' }, " + hurt + "]",
          std::string{"considerations = [{ input = 'health', curve = 'logistic', exponent = 3, invert = true }]"},
          std::string{"considerations = [{ input = 'health', curve = 'polynomial', exponent = 3, range = [100, 0] }]"},
          std::string{"considerations = [{ input = 'health', curve = 'logistic', exponent = 0.4, invert = true }]"},
          std::string{"considerations = [{ input = 'health', curve = 'normal' }]"}}) {
        EXPECT_TRUE(mentions(tail_errors(upper), "would shut out")) << upper;
        EXPECT_TRUE(mentions(tail_errors(upper, "weight = 0.1"), "would shut out")) << upper;
    }
    EXPECT_TRUE(mentions(tail_errors(near), "would shut out"));
    const std::string line = "considerations = [{ input = 'health', curve = 'linear', invert = true }]";
    EXPECT_TRUE(mentions(tail_errors(line), R"("health" is 99, where this curve gives only 0.01)"));
    EXPECT_EQ(tail_errors(line, "weight = 0.1"), "") << "a slight need is better than idling";

    EXPECT_TRUE(mentions(
        tail_errors("considerations = [{ input = 'history.since_type', range = [0, '9s'], curve = 'logistic' }]"),
        R"(add a gate on "history.since_type" that fails there, with when = "starting")"));

    EXPECT_EQ(tail_errors("considerations = [{ input = 'fighting', is = true }, " + hurt + "]",
                          "considerations = [{ input = 'fighting', is = false }]"),
              "")
        << "they are never viable together";
    EXPECT_EQ(tail_errors(near, "weight = 0.1"), "") << "a poor shot is better than idling";
    EXPECT_EQ(tail_errors("considerations = [" + hurt + "]", "tier = 1"), "");
    for (const std::string& upper :
         {"min_score = 0.5, considerations = [" + hurt + "]",
          "considerations = [{ input = 'health', below = 50 }, " + hurt + "]",
          "considerations = [{ input = 'health', below = 'nerve' }, " + hurt + "]",
          "considerations = [{ input = 'health', below = 30, when = 'starting' }, { input = 'health', below = 60 }, " +
              hurt + "]",
          std::string{"considerations = [{ input = 'health', curve = 'points', points = [[0, 1], [0.4, 0]] }]"},
          std::string{"considerations = [{ input = 'health', curve = 'linear', slope = 0.5, y_shift = 0.5 }]"}}) {
        EXPECT_EQ(tail_errors(upper), "") << upper;
    }
}

TEST(Tails, PrioritiesThatRunSideBySideShutNothingOut) {
    const auto loads = [](const char* top) {
        return static_cast<bool>(parse_definition(std::string{"format = 2\n"} + top + R"(
inputs.health = { range = [0, 100] }
behavior = [{ name = "a", priority = "high", considerations = [{ input = "health", curve = "logistic" }] },
            { name = "b", priority = "low" }])",
                                                  "t"));
    };
    EXPECT_TRUE(loads("max_active = 2\npriorities = { high = { rank = 2 }, low = { rank = 1 } }"));
    EXPECT_TRUE(loads("priorities = { high = { rank = 2 }, low = { rank = 1, overrides = ['high'] } }"));
    EXPECT_FALSE(loads("priorities = { high = { rank = 2 }, low = { rank = 1 } }"));
    EXPECT_FALSE(
        loads("max_active = 2\npriorities = { high = { rank = 2 }, low = { rank = 1, excludes = ['high'] } }"));
    EXPECT_FALSE(loads("max_active = 2\npriorities = { high = { rank = 0, overrides = 'all' }, low = { rank = 1 } }"));
}

} // namespace
} // namespace reckon::test
