#include <reckon/brain.hpp>
#include <reckon/squad.hpp>

#include "tests/support/heap_counter.hpp"
#include "tests/support/random.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <map>
#include <random>
#include <set>
#include <thread>

namespace reckon {
namespace {

using namespace std::chrono_literals;
using Bots = std::vector<BotId>;

DefinitionSpec squad_spec() {
    return {
        .inputs = {{"defend", {0, 1}, 0.0F}, {"skill", {0, 1}, 0.0F}},
        .groups = {{"terminals", {{"marked", {0, 1}, 0.0F}}}},
        .behaviors = {
            {.name = "hack", .targets = "terminals", .claim = ClaimSpec{2, 1s}, .considerations = {{"skill", Curve{}}}},
            {.name = "patrol", .weight = 0.01F},
            {.name = "cheer", .weight = 0, .claim = ClaimSpec{1, 1s}}}};
}

struct SquadTest : ::testing::Test {
    DefinitionPtr definition = compile(squad_spec()).value();
    InputId defend = definition->input("defend").value();
    InputId skill = definition->input("skill").value();
    GroupId terminals = definition->group("terminals").value();
    TargetInputId marked = definition->input(terminals, "marked").value();
    BehaviorId hack = definition->behavior("hack").value();
    Squad squad{definition};
    Senses senses{definition};

    /// Senses terminals 7 and 8.
    Senses& briefed(BotId bot, Time now) {
        senses.clear();
        senses.add_target(terminals, 7);
        senses.add_target(terminals, 8);
        squad.brief(bot, now, senses);
        return senses;
    }

    void request(BotId bot, Time now, float score, TargetId target = 7) {
        Thought thought{.time = now};
        thought.claims.push_back({hack, target, score});
        squad.submit(bot, thought);
    }

    Bots holders() const {
        Bots bots;
        for (const Lease& lease : squad.leases()) {
            bots.push_back(lease.bot);
        }
        std::sort(bots.begin(), bots.end());
        return bots;
    }

    Bots settled(Time now) {
        squad.settle(now);
        return holders();
    }

    std::optional<ClaimStatus> status(BotId bot, Time now) {
        const auto claims = briefed(bot, now).claims();
        return claims.empty() ? std::nullopt : std::optional{claims[0].status};
    }

    void reload(const DefinitionSpec& spec) {
        definition = compile(spec, definition).value();
        squad.rebind(definition);
        senses = Senses{definition};
    }

    /// One bot's think at terminal 7, and the behavior that it then runs.
    std::string_view think(Brain& brain, Time now, float skill_level, Senses& own, Workspace& workspace) {
        own.clear();
        own.set(skill, skill_level);
        own.add_target(terminals, 7);
        squad.brief(brain.bot(), now, own);
        const Thought thought = brain.think(now, own, workspace);
        squad.submit(brain.bot(), thought);
        return thought.active.empty() ? "" : definition->name(thought.active[0].behavior);
    }
};

TEST_F(SquadTest, AnOrderHoldsUntilItsTimeAndIsThenForgotten) {
    squad.order(defend, true, 5000ms).value();
    EXPECT_EQ(briefed(1, 4999ms).get(defend), 1.0F);
    EXPECT_EQ(briefed(1, 5s).get(defend), 0.0F);
    squad.settle(5s);
    EXPECT_TRUE(squad.orders().empty());
}

TEST_F(SquadTest, AnOrderReplacesTheLastOneAndCanBeCancelled) {
    squad.order(defend, 1, forever).value();
    squad.order(defend, 0.5, 2000ms).value();
    squad.order(skill, 1, forever).value();
    EXPECT_EQ(briefed(1, 1s).get(defend), 0.5F);
    EXPECT_EQ(briefed(1, 3s).get(defend), 0.0F);
    squad.cancel(defend);
    EXPECT_EQ(briefed(1, 1s).get(defend), 0.0F);
    EXPECT_EQ(senses.get(skill), 1.0F);
}

TEST_F(SquadTest, AnOrderOnATargetReachesOnlyThatTarget) {
    squad.order(marked, 8, 1, 5000ms).value();
    squad.order(marked, 9, 1, 5000ms).value();
    EXPECT_EQ(briefed(1, 0s).get(marked, 0), 0.0F);
    EXPECT_EQ(senses.get(marked, 1), 1.0F);
    EXPECT_EQ(senses.targets(terminals).size(), 2U);
    squad.cancel(marked, 8);
    EXPECT_EQ(briefed(1, 0s).get(marked, 1), 0.0F);
    EXPECT_EQ(squad.orders().size(), 1U);
    squad.cancel(marked);
    EXPECT_TRUE(squad.orders().empty());
}

TEST_F(SquadTest, AnOrderForAnUnknownHandleIsAnError) {
    const DefinitionPtr other = compile({.inputs = {{"hunger"}}}).value();
    EXPECT_FALSE(squad.order(other->input("hunger").value(), 1, 1000ms));
    EXPECT_FALSE(squad.order(InputId{}, 1, 1000ms));
    EXPECT_FALSE(squad.order(TargetInputId{}, 7, 1, 1000ms));
    EXPECT_TRUE(squad.orders().empty());
}

TEST_F(SquadTest, GrantsByScoreAndThenIdInWhateverOrderTheyCome) {
    std::vector<std::pair<BotId, float>> bids{
        {1, std::numeric_limits<float>::quiet_NaN()}, {2, 0.5F}, {3, 0.5F}, {4, 0.9F}, {5, 0.1F}};
    std::mt19937 random{1};
    for (int round = 0; round < 30; ++round) {
        squad = Squad{definition};
        std::shuffle(bids.begin(), bids.end(), random);
        for (const auto& [bot, score] : bids) {
            request(bot, 0s, score);
        }
        EXPECT_EQ(settled(0s), (Bots{2, 4}));
    }
}

TEST_F(SquadTest, EachTargetHasItsOwnLimitAndABotTakesOnePlace) {
    Thought twice;
    twice.claims.push_back({hack, 7, 0.1F});
    twice.claims.push_back({hack, 7, 1});
    squad.submit(1, twice);
    request(2, 0s, 0.5F);
    request(3, 0s, 0.4F);
    request(4, 0s, 0.1F, 8);
    EXPECT_EQ(settled(0s), (Bots{1, 2, 4}));
}

TEST_F(SquadTest, TellsHoldersGrantedAndOthersTakenOnlyWhenFull) {
    request(1, 0s, 1);
    squad.settle(0s);
    EXPECT_EQ(status(1, 0s), ClaimStatus::granted);
    EXPECT_EQ(status(3, 0s), std::nullopt);
    request(2, 500ms, 1);
    squad.settle(500ms);
    EXPECT_EQ(status(3, 500ms), ClaimStatus::taken);
}

TEST_F(SquadTest, ABehaviorWithoutTargetsHasOneClaim) {
    const BehaviorId cheer = definition->behavior("cheer").value();
    Thought thought;
    thought.claims.push_back({cheer, std::nullopt, 1});
    squad.submit(2, thought);
    squad.submit(1, thought);
    EXPECT_EQ(settled(0s), Bots{1});
    ASSERT_EQ(briefed(2, 0s).claims().size(), 1U);
    EXPECT_TRUE(senses.claims()[0] == (Claim{cheer, std::nullopt, ClaimStatus::taken}));
}

TEST_F(SquadTest, AHolderThatAsksAgainIsRenewedAndNeverPreEmpted) {
    request(1, 0s, 0.1F);
    request(2, 0s, 0.1F);
    EXPECT_EQ(squad.settle(0s).size(), 2U);
    for (Time now = 900ms; now < 10s; now += 900ms) {
        request(3, now, 1);
        request(1, now, 0.1F);
        request(2, now, 0.1F);
        // The serial step may come after the old lease's end.
        EXPECT_TRUE(squad.settle(now + 200ms).empty());
        EXPECT_EQ(holders(), (Bots{1, 2}));
    }
}

TEST_F(SquadTest, AHolderThatStopsAskingLetsGoAtOnce) {
    request(1, 0s, 1);
    request(2, 0s, 1);
    squad.settle(0s);
    squad.submit(1, Thought{.time = 100ms});
    request(3, 100ms, 0.1F);
    EXPECT_EQ(settled(100ms), (Bots{2, 3}));
}

TEST_F(SquadTest, AHolderThatStopsThinkingLosesItsPlaceWhenOverdueAndOnlyToAnotherBot) {
    for (Time now = 0s; now <= 1s; now += 100ms) {
        request(1, now, 0.2F);
        request(2, now, 0.1F);
        squad.settle(now);
    }
    squad.submit(1, Thought{.time = 2199ms, .refusal = Refusal::unanswered});
    request(3, 2199ms, 1);
    EXPECT_EQ(settled(2199ms), (Bots{1, 2}));
    EXPECT_EQ(status(3, 2199ms), ClaimStatus::taken);
    EXPECT_EQ(settled(2200ms), (Bots{1, 2}));
    EXPECT_EQ(status(3, 2300ms), std::nullopt);
    request(3, 2300ms, 0.01F);
    EXPECT_EQ(settled(2300ms), (Bots{1, 3}));
    EXPECT_EQ(status(1, 1h), ClaimStatus::granted);
}

TEST_F(SquadTest, ANewBotHasAMinuteAndTheLeaseForItsNextThink) {
    request(1, 0s, 1);
    EXPECT_EQ(squad.settle(0s)[0].until, 61s);
}

TEST_F(SquadTest, ASlowBotStartsAClaimedBehaviorAndKeepsItAgainstQuickRivals) {
    const auto initials = [&](Duration interval, bool woken) {
        squad = Squad{definition};
        Brain slow{definition, 1};
        std::vector<Brain> rivals{{definition, 2}, {definition, 3}};
        Workspace workspace;
        // A bot whose very first gap is over a minute cannot be told from one that has gone.
        const int rivals_after = interval < 1min ? 0 : 10;
        std::string doing;
        for (int tick = 0; tick < 120; ++tick) {
            const Time now = tick * interval / 10;
            if (tick % 10 == 0 || (woken && tick == 1)) {
                doing += think(slow, now, 0.5F, senses, workspace).front();
            }
            for (Brain& rival : rivals) {
                think(rival, now, tick > rivals_after ? 1.0F : 0.0F, senses, workspace);
            }
            squad.settle(now);
        }
        return doing;
    };
    for (const Duration interval : std::vector<Duration>{5s, 20s, 10min, 48h}) {
        EXPECT_EQ(initials(interval, false), 'p' + std::string(11, 'h')) << interval.count();
        EXPECT_EQ(initials(interval, true), 'p' + std::string(12, 'h')) << interval.count();
    }
}

TEST_F(SquadTest, OrdersAndLeasesCarryOnAfterTheClockWraps) {
    constexpr Time last{UINT32_MAX};
    squad.order(defend, 1, last + 5s).value();
    squad.order(skill, 1, forever).value();
    request(1, last, 1);
    request(2, last, 1);
    squad.settle(last);
    squad.order_for(marked, 7, 1, 2s).value();
    EXPECT_EQ(status(3, 0s), ClaimStatus::taken);
    EXPECT_EQ(settled(0s), (Bots{1, 2}));
    EXPECT_EQ(squad.clock_went_back(), 1U);
    ASSERT_EQ(squad.orders().size(), 3U);
    EXPECT_EQ(squad.orders()[0].until, 5s);
    EXPECT_EQ(squad.orders()[1].until, forever);
    EXPECT_EQ(squad.orders()[2].until, 2s);
    request(1, 50s, 1);
    squad.settle(50s);
    squad.settle(61s);
    request(3, 62s, 1);
    EXPECT_EQ(settled(62s), (Bots{1, 3}));
}

TEST_F(SquadTest, AClockThatJumpsAheadOnceAndReturnsEndsNoOrderAndNoLease) {
    squad.order(defend, 1, 5000ms).value();
    request(1, 0s, 0.1F);
    request(2, 0s, 0.1F);
    squad.settle(0s);
    EXPECT_EQ(status(3, 1000h), ClaimStatus::taken);
    request(1, 1000h, 0.1F);
    request(3, 1000h, 1);
    squad.settle(1000h);
    squad.order(skill, 1, Time{1000h} + 2s).value();
    EXPECT_EQ(status(3, 100ms), ClaimStatus::taken);
    EXPECT_EQ(senses.get(defend), 1.0F);
    request(3, 100ms, 1);
    EXPECT_EQ(settled(100ms), (Bots{1, 2}));
    EXPECT_EQ(squad.clock_went_back(), 1U);
    ASSERT_EQ(squad.orders().size(), 2U);
    EXPECT_EQ(squad.orders()[0].until, 5s);
    EXPECT_EQ(squad.orders()[1].until, 2100ms);
    EXPECT_EQ(squad.leases()[0].until, 61'100ms);
}

TEST_F(SquadTest, AWrapBringsNoExpiredOrderBack) {
    squad.settle(1000h);
    squad.order(defend, 1, Time{1000h} + 5s).value();
    squad.settle(1001h);
    squad.settle(0s);
    EXPECT_TRUE(squad.orders().empty());
}

template <class Until>
constexpr bool can_order_until = requires(Squad squad, Until until) { squad.order(InputId{}, 1, until); };
template <class Until>
constexpr bool can_mark_until = requires(Squad squad, Until until) { squad.order(TargetInputId{}, 7, 1, until); };
static_assert(!can_order_until<decltype(5s)> && !can_mark_until<decltype(1min)>);
static_assert(can_order_until<decltype(Time{} + 5s)> && can_mark_until<decltype(Time{} + 5ms)>);

TEST_F(SquadTest, AnOrderThatHasAlreadyExpiredIsAnErrorAndChangesNothing) {
    squad.order(defend, 1, forever).value();
    squad.settle(1min);
    EXPECT_EQ(to_string(squad.order(defend, 0, 500ms).errors()),
              "the order has already expired: it ends at 500 ms, and the squad's clock is at 60000 ms; for a duration, "
              "use order_for");
    EXPECT_FALSE(squad.order(marked, 7, 1, Time{1min}));
    EXPECT_FALSE(squad.order_for(defend, 0, 0s));
    EXPECT_EQ(briefed(1, 1min).get(defend), 1.0F);
    EXPECT_EQ(squad.orders().size(), 1U);
}

TEST_F(SquadTest, AnOrderForADurationHoldsAtOnceAndForThatLong) {
    squad.order_for(defend, 1, 5s).value();
    squad.order_for(skill, 1, forever).value();
    EXPECT_EQ(briefed(1, 1h).get(defend), 1.0F);
    squad.settle(1h);
    squad.settle(1h + 1s);
    EXPECT_EQ(briefed(1, 1h + 4999ms).get(defend), 1.0F);
    EXPECT_EQ(briefed(1, 1h + 5s).get(defend), 0.0F);
    EXPECT_EQ(briefed(1, 1000h).get(skill), 1.0F);
}

TEST_F(SquadTest, BotsThatAreNeverReleasedAreForgottenInTheEnd) {
    for (BotId bot = 0; bot < 1000; ++bot) {
        const Time now = static_cast<std::int64_t>(bot) * 10min;
        request(bot, now, 1, bot);
        squad.settle(now);
        ASSERT_LE(squad.leases().size(), 257U);
    }
}

TEST_F(SquadTest, OfABotsThoughtsTheLatestCounts) {
    request(1, 0s, 1);
    squad.submit(1, Thought{});
    request(2, 10ms, 1);
    squad.submit(2, Thought{});
    EXPECT_EQ(settled(10ms), Bots{2});
}

TEST_F(SquadTest, ADespawnFreesItsPlacesAndDropsItsRequests) {
    request(1, 0s, 1);
    squad.settle(0s);
    request(1, 100ms, 1);
    squad.release(1);
    EXPECT_EQ(holders(), Bots{});
    EXPECT_EQ(settled(100ms), Bots{});
}

TEST_F(SquadTest, AReloadKeepsTheBestHoldersAndDropsWhatIsGone) {
    request(1, 0s, 0.2F);
    request(2, 0s, 0.9F);
    squad.settle(0s);
    squad.order(defend, 1, forever).value();
    squad.order(marked, 7, 1, forever).value();

    DefinitionSpec spec = squad_spec();
    spec.behaviors[0].claim = ClaimSpec{1, 1s};
    std::swap(spec.behaviors[0], spec.behaviors[2]);
    spec.inputs.erase(spec.inputs.begin());
    reload(spec);
    EXPECT_EQ(status(2, 0s), ClaimStatus::granted);
    EXPECT_EQ(status(1, 0s), ClaimStatus::taken);
    EXPECT_EQ(senses.get(marked, 0), 1.0F);
    EXPECT_TRUE(squad.order(defend, 1, forever));
    EXPECT_EQ(squad.orders().size(), 1U);

    request(2, 100ms, 1);
    spec.behaviors.pop_back();
    reload(spec);
    EXPECT_EQ(holders(), Bots{});
    EXPECT_EQ(settled(100ms), Bots{});
}

TEST_F(SquadTest, AReloadThatTakesAwayTheTargetsEndsTheLeases) {
    request(1, 0s, 1);
    squad.settle(0s);
    DefinitionSpec spec = squad_spec();
    spec.behaviors[0].targets.clear();
    reload(spec);
    EXPECT_EQ(holders(), Bots{});
}

TEST_F(SquadTest, ABotThatIsNotReloadedYetIsToldOnlyWhatItKnows) {
    Brain brain{definition, 1};
    Senses old_senses{definition};
    DefinitionSpec spec = squad_spec();
    spec.inputs.push_back({"regroup", {0, 1}, 0.0F});
    reload(spec);
    squad.order(definition->input("regroup").value(), 1, forever).value();
    Workspace workspace;
    EXPECT_EQ(think(brain, 0s, 0, old_senses, workspace), "patrol");
}

TEST_F(SquadTest, ManyOrdersAreGivenReplacedCancelledAndForgottenAsInAPlainMap) {
    test::Random random{1};
    std::map<TargetId, std::pair<float, Time>> plain;
    Time now{};
    for (int step = 0; step < 4000; ++step) {
        const TargetId target = random.below(300);
        if (random.one_in(1000)) {
            squad.cancel(marked);
            plain.clear();
        } else if (random.one_in(4)) {
            squad.cancel(marked, target);
            plain.erase(target);
        } else {
            plain[target] = {1 + random.unit(), now + Duration{1 + random.below(2000)}};
            squad.order(marked, target, plain[target].first, plain[target].second).value();
        }
        if (step % 50 == 0) {
            squad.order(defend, step, forever).value();
            squad.settle(now += 100ms);
            std::erase_if(plain, [&](const auto& order) { return order.second.second <= now; });
            ASSERT_EQ(squad.orders().size(), plain.size() + 1);
            senses.clear();
            senses.add_targets(terminals, 300, [](std::size_t i) { return i; });
            squad.brief(1, now, senses);
            ASSERT_EQ(senses.get(defend), static_cast<float>(step));
            for (std::size_t i = 0; i < 300; ++i) {
                ASSERT_EQ(senses.get(marked, i), plain.contains(i) ? plain[i].first : 0.0F);
            }
        }
    }
}

TEST_F(SquadTest, AnOrderReachesEachCopyOfATargetThatWasAddedTwice) {
    squad.order(marked, 7, 1, forever).value();
    senses.add_targets(terminals, 3, [](std::size_t i) { return 7 + i % 2; });
    squad.brief(1, 0s, senses);
    EXPECT_EQ((std::vector{senses.get(marked, 0), senses.get(marked, 1), senses.get(marked, 2)}),
              (std::vector<std::optional<float>>{1, 0, 1}));
}

TEST_F(SquadTest, ReleasingSomeOfManyMembersLeavesTheLeasesAndRequestsOfTheRest) {
    test::Random random{2};
    std::set<BotId> left;
    for (const Time now : {0s, 1s}) {
        for (BotId bot = 0; bot < 400; ++bot) {
            request(bot, now, 1, bot / 2);
            left.insert(bot);
        }
        for (int i = 0; i < 300; ++i) {
            const BotId bot = random.below(400);
            squad.release(bot);
            left.erase(bot);
            ASSERT_FALSE(std::ranges::binary_search(holders(), bot));
        }
        ASSERT_EQ(settled(now), Bots(left.begin(), left.end()));
    }
    senses.add_targets(terminals, 200, [](std::size_t i) { return 199 - i; });
    squad.brief(1000, 1s, senses);
    for (TargetId target = 0; target < 200; ++target) {
        EXPECT_EQ(senses.claim(hack, target) == ClaimStatus::taken,
                  left.contains(2 * target) && left.contains(2 * target + 1));
    }
}

TEST_F(SquadTest, AWarmSquadAllocatesNothingForEverNewTargets) {
    const auto run = [&](TargetId from, TargetId to) {
        for (TargetId target = from; target < to; ++target) {
            const Time now{static_cast<std::int64_t>(target) * 100};
            squad.order(marked, target, 1, now + 1s).value();
            request(2 + target % 10, now, 1, target);
            request(1, now, 1);
            squad.settle(now);
            briefed(1, now);
        }
    };
    run(100, 200);
    const std::size_t before = test::allocations();
    run(200, 3000);
    EXPECT_EQ(test::allocations(), before);
    EXPECT_EQ(squad.leases().size(), 11U);
    EXPECT_EQ(senses.claims().size(), 1U);
}

TEST_F(SquadTest, TheAblestBrainsTakeAClaimAndTheNextStepsInWhenOneLeaves) {
    std::vector<Brain> brains{{definition, 0}, {definition, 1}, {definition, 2}};
    std::vector<float> skills{0.3F, 0.9F, 0.6F};
    Workspace workspace;
    const auto tick = [&](Time now) {
        std::string doing;
        for (Brain& brain : brains) {
            doing += think(brain, now, skills[brain.bot()], senses, workspace);
            doing += ' ';
        }
        squad.settle(now);
        return doing;
    };
    EXPECT_EQ(tick(0s), "patrol patrol patrol ");
    for (Time now = 500ms; now < 5s; now += 500ms) {
        EXPECT_EQ(tick(now), "patrol hack hack ");
    }
    skills[1] = 0;
    EXPECT_EQ(tick(5s), "patrol patrol hack ");
    EXPECT_EQ(tick(5500ms), "patrol patrol hack ");
    EXPECT_EQ(tick(6s), "hack patrol hack ");
}

TEST_F(SquadTest, ManyThreadsMayBriefAndSubmitAtOnce) {
    constexpr BotId workers = 4;
    std::vector<Brain> brains;
    for (BotId bot = 0; bot < 200; ++bot) {
        brains.emplace_back(definition, bot);
    }
    for (Time now = 0s; now < 2s; now += 500ms) {
        std::vector<std::thread> threads;
        for (BotId worker = 0; worker < workers; ++worker) {
            threads.emplace_back([&, worker] {
                Senses own{definition};
                Workspace workspace;
                for (BotId bot = worker; bot < brains.size(); bot += workers) {
                    think(brains[bot], now, static_cast<float>(bot % 50) / 50, own, workspace);
                }
            });
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
        EXPECT_EQ(settled(now), (Bots{49, 99}));
    }
}

} // namespace
} // namespace reckon
