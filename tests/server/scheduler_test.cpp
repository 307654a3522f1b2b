#include <reckon/limits.hpp>
#include <reckon/scheduler.hpp>

#include "tests/support/heap_counter.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

namespace reckon {
namespace {

using namespace std::chrono_literals;
using Bots = std::vector<BotId>;

Bots due(Scheduler& scheduler, Time now, std::uint64_t budget = Scheduler::unlimited) {
    const auto bots = scheduler.due(now, budget);
    return {bots.begin(), bots.end()};
}

Scheduler with_bots(BotId count, Duration interval, Time now = 0ms) {
    Scheduler scheduler;
    for (BotId bot = 0; bot < count; ++bot) {
        scheduler.add(bot, interval, now).value();
    }
    return scheduler;
}

/// The milliseconds in [from, to) at which any bot is due.
std::vector<std::int64_t> turns(Scheduler& scheduler, Time from, Time to) {
    std::vector<std::int64_t> times;
    for (Time now = from; now < to; ++now) {
        if (!scheduler.due(now).empty()) {
            times.push_back(now.count());
        }
    }
    return times;
}

TEST(Scheduler, TurnsAreAnIntervalApartAtAnOffsetThatIgnoresWhenTheBotCame) {
    for (const Time start : {Time{-2003}, Time{0}, Time{777}}) {
        Scheduler scheduler;
        scheduler.add(1, 500ms, start).value();
        const auto times = turns(scheduler, start, start + 2s);
        ASSERT_EQ(times.size(), 4U);
        for (const std::int64_t time : times) {
            // SplitMix64's first number from the seed 1 is 10451216379200822465.
            EXPECT_EQ((time - 465) % 500, 0);
        }
    }
}

TEST(Scheduler, SpreadsBotsOverTheTicksWhateverTheStepOfTheirIds) {
    for (const BotId step : {BotId{1}, BotId{500}, BotId{1} << 40U}) {
        Scheduler scheduler;
        for (BotId bot = 0; bot < 10'000; ++bot) {
            scheduler.add(bot * step, 500ms, 1ms).value();
        }
        for (Time now = 50ms; now <= 500ms; now += 50ms) {
            EXPECT_NEAR(static_cast<double>(scheduler.due(now).size()), 1000, 120);
        }
    }
}

TEST(Scheduler, AfterAStallEachBotThinksOnceAndKeepsItsOffset) {
    Scheduler stalled = with_bots(100, 500ms);
    Scheduler steady = stalled;
    turns(steady, 0s, 10s + 1ms);
    EXPECT_EQ(due(stalled, 10s).size(), 100U);
    EXPECT_EQ(due(stalled, 10s), Bots{});
    EXPECT_EQ(due(stalled, 10'100ms), due(steady, 10'100ms));
}

TEST(Scheduler, WakeUpsMergeAndTheirOrderNeverMatters) {
    Scheduler scheduler = with_bots(5, forever);
    for (const BotId bot : Bots{3, 1, 3, 3}) {
        EXPECT_TRUE(scheduler.wake(bot));
    }
    EXPECT_EQ(scheduler.waiting(), 2U);
    EXPECT_EQ(due(scheduler, 0s), (Bots{1, 3}));
    EXPECT_EQ(due(scheduler, forever), Bots{});
}

TEST(Scheduler, PlannedWakeUpsAllHappenAndMoveNoTurn) {
    Scheduler scheduler;
    scheduler.add(1, 500ms, 0s).value();
    scheduler.wake_at(1, 900ms);
    scheduler.wake_at(1, 400ms);
    scheduler.wake_at(1, 400ms);
    scheduler.wake(1);
    EXPECT_EQ(turns(scheduler, 0s, 1s), (std::vector<std::int64_t>{0, 400, 465, 900, 965}));
}

TEST(Scheduler, WhatTheBudgetLeavesOverGoesFirstNextTime) {
    Scheduler scheduler = with_bots(4, forever);
    scheduler.set_cost(1, 3);
    scheduler.set_cost(2, 100);
    for (BotId bot = 0; bot < 4; ++bot) {
        scheduler.wake(bot);
    }
    EXPECT_EQ(due(scheduler, 0s, 4), (Bots{0, 1}));
    scheduler.wake(0);
    EXPECT_EQ(due(scheduler, 0s, 4), Bots{2});
    EXPECT_EQ(due(scheduler, 0s, 4), (Bots{3, 0}));
    EXPECT_EQ(scheduler.waiting(), 0U);
}

TEST(Scheduler, AFloodOfWakeUpsStarvesNobody) {
    constexpr BotId count = 50;
    Scheduler scheduler = with_bots(count, 1ms);
    scheduler.set_cost(count - 1, 1000);
    std::map<BotId, int> last_tick;
    for (int tick = 1; tick <= 500; ++tick) {
        for (BotId bot = 0; bot < 10; ++bot) {
            scheduler.wake(bot);
            scheduler.wake_at(bot, Time{-1h});
        }
        for (const BotId bot : scheduler.due(Time{tick}, 5)) {
            last_tick[bot] = tick;
        }
        for (BotId bot = 0; bot < count; ++bot) {
            ASSERT_LE(tick - last_tick[bot], 12) << "bot " << bot;
        }
    }
}

TEST(Scheduler, ANewIntervalNeverPostponesThePlannedTurn) {
    Scheduler scheduler;
    scheduler.add(1, 500ms, 0s).value();
    scheduler.set_interval(1, 10s, 0s).value();
    EXPECT_EQ(turns(scheduler, 0s, 9s), (std::vector<std::int64_t>{465, 2465}));
    scheduler.set_interval(1, 100ms, 9s).value();
    EXPECT_EQ(turns(scheduler, 9s, 9200ms), (std::vector<std::int64_t>{9065, 9165}));
    scheduler.set_interval(1, forever, 9200ms).value();
    EXPECT_EQ(turns(scheduler, 9200ms, 20s), std::vector<std::int64_t>{9265});
}

TEST(Scheduler, ABotThatComesBackInheritsNothing) {
    Scheduler scheduler = with_bots(20, forever);
    for (BotId bot = 1; bot < 20; ++bot) {
        scheduler.wake_at(bot, Time{1h});
    }
    scheduler.wake(0);
    scheduler.wake_at(0, 1000ms);
    EXPECT_TRUE(scheduler.remove(0));
    EXPECT_FALSE(scheduler.contains(0));
    scheduler.add(0, forever, 0s).value();
    EXPECT_EQ(scheduler.waiting(), 0U);
    EXPECT_EQ(due(scheduler, 2s), Bots{});
}

TEST(Scheduler, RefusesBadIntervalsAndUnknownBots) {
    Scheduler scheduler = with_bots(1, 1s);
    for (const Duration wrong : {Duration{0}, Duration{-1}, limits::duration + 1ms}) {
        EXPECT_FALSE(scheduler.add(1, wrong, 0s));
        EXPECT_FALSE(scheduler.set_interval(0, wrong, 0s));
    }
    EXPECT_EQ(to_string(scheduler.add(0, 1s, 0s).errors()), "bot 0 is already scheduled");
    EXPECT_FALSE(scheduler.set_interval(1, 1s, 0s));
    EXPECT_FALSE(scheduler.wake(1) || scheduler.wake_at(1, 0ms) || scheduler.set_cost(1, 1) || scheduler.remove(1));
    EXPECT_EQ(scheduler.size(), 1U);
}

TEST(Scheduler, WorksAtBothEndsOfTime) {
    Scheduler scheduler = with_bots(3, limits::duration, Time{INT64_MIN});
    EXPECT_EQ(due(scheduler, Time{INT64_MIN} + limits::duration).size(), 3U);
    EXPECT_EQ(due(scheduler, forever).size(), 3U);
    EXPECT_EQ(due(scheduler, forever), Bots{});
}

TEST(Scheduler, UnderChurnListsOnlyLiveBotsOnceAndLosesNoWakeUp) {
    std::mt19937 random{1};
    Scheduler scheduler;
    std::set<BotId> woken;
    for (Time now = 0s; now < 20s; now += 10ms) {
        const BotId bot = random() % 30;
        const Duration interval{1 + random() % 3000};
        if (!scheduler.contains(bot)) {
            scheduler.add(bot, interval, now).value();
        } else if (random() % 3 == 0) {
            scheduler.remove(bot);
            woken.erase(bot);
        } else {
            scheduler.set_interval(bot, interval, now).value();
            scheduler.wake_at(bot, now);
            woken.insert(bot);
        }
        if (random() % 8 == 0) {
            const Bots list = due(scheduler, now);
            const std::set<BotId> listed{list.begin(), list.end()};
            ASSERT_EQ(listed.size(), list.size());
            ASSERT_TRUE(std::includes(listed.begin(), listed.end(), woken.begin(), woken.end()));
            ASSERT_TRUE(std::all_of(list.begin(), list.end(), [&](BotId id) { return scheduler.contains(id); }));
            woken.clear();
        }
    }
}

TEST(Scheduler, BotsThatComeAndGoLeaveNoMemoryBehind) {
    Scheduler scheduler = with_bots(10, 500ms);
    const auto churn = [&](BotId from, BotId to) {
        for (BotId bot = from; bot < to; ++bot) {
            scheduler.add(bot, 24h, 0s).value();
            scheduler.wake(bot);
            for (Time time = 1h; time <= 8h; time += 1h) {
                scheduler.wake_at(bot, time);
            }
            scheduler.remove(bot);
        }
    };
    churn(10, 100);
    const std::size_t before = test::heap_bytes();
    churn(100, 5000);
    EXPECT_EQ(test::heap_bytes(), before);
    EXPECT_EQ(due(scheduler, 48h).size(), 10U);
}

TEST(Scheduler, EqualWakeUpsDoNotPileUp) {
    Scheduler scheduler = with_bots(10, forever);
    const auto plan = [&](int times) {
        for (int count = 0; count < times; ++count) {
            scheduler.wake_at(static_cast<BotId>(count % 10), Time{1000 + count % 3});
        }
    };
    plan(300);
    const std::size_t before = test::heap_bytes();
    plan(20'000);
    EXPECT_EQ(test::heap_bytes(), before);
    for (Time now = 999ms; now < 1004ms; ++now) {
        EXPECT_EQ(scheduler.due(now).size(), now >= 1000ms && now <= 1002ms ? 10U : 0U);
    }
}

template <class When>
constexpr bool can_wake_at = requires(Scheduler scheduler, When when) { scheduler.wake_at(1, when); };
static_assert(!can_wake_at<decltype(5s)> && !can_wake_at<decltype(1min)>);
static_assert(can_wake_at<decltype(Time{} + 5s)>);
static_assert(can_wake_at<decltype(Time{} + 5ms)>);

TEST(Scheduler, TurnsAndWakeUpsCarryOnAfterTheClockWraps) {
    constexpr Time last{UINT32_MAX};
    Scheduler scheduler;
    scheduler.add(1, 500ms, last).value();
    scheduler.wake_at(1, last + 700ms);
    EXPECT_EQ(due(scheduler, last), Bots{});
    // The first turn was 170 ms away. The later ones are at the bot's offset again.
    EXPECT_EQ(turns(scheduler, 0s, 1s), (std::vector<std::int64_t>{170, 465, 700, 965}));
    EXPECT_EQ(scheduler.clock_went_back(), 1U);
}

TEST(Scheduler, EveryBotThinksOnWhicheverCallGetsAWrongTime) {
    for (const Time wrong : {Time{0}, Time{1000h}, Time{INT64_MIN}, forever}) {
        for (int call = 0; call < 3; ++call) {
            Scheduler scheduler = with_bots(20, 500ms, 1h);
            due(scheduler, 1h);
            if (call == 0) {
                due(scheduler, wrong);
            }
            scheduler.add(20, call == 2 ? forever : 500ms, call == 1 ? wrong : 1h).value();
            scheduler.set_interval(20, 500ms, call == 2 ? wrong : 1h).value();
            std::map<BotId, int> thinks;
            for (Time now = 1h + 50ms; now <= 1h + 5s; now += 50ms) {
                for (const BotId bot : scheduler.due(now)) {
                    ++thinks[bot];
                }
            }
            for (BotId bot = 0; bot <= 20; ++bot) {
                ASSERT_NEAR(thinks[bot], 10, 1) << "bot " << bot << ", call " << call << " at " << wrong.count();
            }
            EXPECT_EQ(scheduler.clock_went_back(), call == 0 || wrong > 1h ? 1U : 0U);
        }
    }
}

TEST(Scheduler, ASmallStepBackCountsAsTheLatestTime) {
    Scheduler scheduler = with_bots(1, forever);
    scheduler.wake_at(0, Time{61s});
    for (const Time now : {Time{60s}, 60s - limits::clock_jitter, Time{55s}}) {
        EXPECT_EQ(due(scheduler, now), Bots{});
    }
    EXPECT_EQ(due(scheduler, 61s), Bots{0});
    EXPECT_EQ(scheduler.clock_went_back(), 0U);
}

TEST(Scheduler, AWarmTickAllocatesNothing) {
    Scheduler scheduler = with_bots(1000, 500ms);
    std::size_t thinks = 0;
    const auto run = [&](Time from, Time to) {
        for (Time now = from; now < to; now += 50ms) {
            scheduler.wake(7);
            scheduler.wake_at(8, now + 200ms);
            scheduler.set_interval(9, now % 100ms == 0ms ? 1h : 100ms, now).value();
            thinks += scheduler.due(now, 150).size();
        }
    };
    run(0s, 5s);
    const std::size_t before = test::allocations();
    run(5s, 60s);
    EXPECT_EQ(test::allocations(), before);
    EXPECT_GT(thinks, 100'000U);
}

} // namespace
} // namespace reckon
