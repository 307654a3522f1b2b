// How quickly, and how fairly, many bots share out many claims.

#include <reckon/brain.hpp>
#include <reckon/squad.hpp>

#include "tests/support/cases.hpp"
#include "tests/support/heap_counter.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <random>

namespace reckon {
namespace {

using namespace std::chrono_literals;

/// Bots that all sense the same posts, numbered from 0, and think together.
struct Garrison {
    static DefinitionSpec spec(std::int64_t limit = 1) {
        const Consideration open{"target.open", Gate{.is = true}};
        return {.groups = {{"posts", {{"worth", {0, 1}}, {.name = "open", .lazy = true}}}},
                .behaviors = {{.name = "guard",
                               .targets = "posts",
                               .claim = ClaimSpec{limit, 1s, "post"},
                               .considerations = {{"target.worth", Curve{}}, open}},
                              {.name = "idle", .weight = 1e-4F}}};
    }

    Garrison(std::size_t bots, std::size_t post_count, const DefinitionSpec& rules = spec())
        : definition(compile(rules).value()), count(post_count), held(bots) {
        for (BotId bot = 0; bot < bots; ++bot) {
            brains.emplace_back(definition, bot);
            order.push_back(bot);
        }
    }

    void sense(BotId bot) {
        senses.clear();
        for (TargetId post = 0; post < count; ++post) {
            senses.add_target(posts, post).set(worth_input, worth(bot, post));
        }
        squad.brief(bot, now, senses);
    }

    /// Returns how many bots then guard a post.
    std::size_t round() {
        for (const BotId bot : order) {
            sense(bot);
            const Thought thought = brains[bot].think(
                now, senses, workspace, [&](const Question& question) { return is_open(question.target); });
            EXPECT_TRUE(thought);
            held[bot] = thought.active[0].target;
            squad.submit(bot, thought);
        }
        squad.settle(now);
        now += 100ms;
        return held.size() - static_cast<std::size_t>(std::count(held.begin(), held.end(), std::nullopt));
    }

    int rounds_until(std::size_t guards) {
        int rounds = 1;
        while (round() < guards && rounds < 20) {
            ++rounds;
        }
        return rounds;
    }

    DefinitionPtr definition;
    GroupId posts = definition->group("posts").value();
    TargetInputId worth_input = definition->input(posts, "worth").value();
    std::size_t count;
    std::function<float(BotId, TargetId)> worth = [](BotId, TargetId post) { return 1 / static_cast<float>(post + 1); };
    std::function<bool(TargetId)> is_open = [](TargetId) { return true; };
    Squad squad{definition};
    Senses senses{definition};
    Workspace workspace;
    std::vector<Brain> brains;
    std::vector<BotId> order;
    std::vector<std::optional<TargetId>> held;
    Time now{};
};

TEST(ClaimRounds, AHundredBotsWithEqualPreferencesAllRunInTheThirdRound) {
    Garrison garrison{100, 100};
    EXPECT_EQ(garrison.rounds_until(100), 3);
    for (BotId bot = 0; bot < 100; ++bot) {
        EXPECT_EQ(garrison.held[bot], bot);
    }
}

TEST(ClaimRounds, SoDoBotsToWhichAllTargetsAreAlike) {
    Garrison garrison{40, 40};
    garrison.worth = [](BotId, TargetId) { return 1.0F; };
    EXPECT_EQ(garrison.rounds_until(40), 3);
}

TEST(ClaimRounds, AHundredBotsWhosePreferencesDifferAllRunWithinTenRounds) {
    for (const float own_taste : {0.1F, 1.0F}) {
        std::mt19937 random{1};
        std::vector<float> tastes(std::size_t{100} * 100);
        std::generate(tastes.begin(), tastes.end(), [&] { return static_cast<float>(1 + random() % 1000) / 1000; });
        Garrison garrison{100, 100};
        garrison.worth = [&](BotId bot, TargetId post) {
            return own_taste * tastes[bot * 100 + post] + (1 - own_taste) * (1 - static_cast<float>(post) / 110);
        };
        EXPECT_LE(garrison.rounds_until(100), 10) << own_taste;
    }
}

TEST(ClaimRounds, TheBestScoresGetTheBestTargetsHoweverManyThereAre) {
    for (const std::size_t posts : {10U, 30U, 90U}) {
        Garrison garrison{30, posts};
        garrison.worth = [](BotId bot, TargetId post) {
            return static_cast<float>(bot + 1) / 30 / static_cast<float>(post + 1);
        };
        EXPECT_EQ(garrison.rounds_until(std::min<std::size_t>(posts, 30)), 3) << posts;
        for (BotId rank = 0; rank < 30; ++rank) {
            EXPECT_EQ(garrison.held[29 - rank], rank < posts ? std::optional{rank} : std::nullopt) << posts;
        }
    }
}

TEST(ClaimRounds, EachTargetIsFilledToItsLimitBeforeTheNext) {
    Garrison garrison{40, 40, Garrison::spec(4)};
    EXPECT_EQ(garrison.rounds_until(40), 3);
    for (BotId bot = 0; bot < 40; ++bot) {
        EXPECT_EQ(garrison.held[bot], bot / 4);
    }
}

TEST(ClaimRounds, TargetsThatALazyInputVetoesAreSkipped) {
    Garrison garrison{20, 60};
    garrison.is_open = [](TargetId post) { return post % 3 == 2; };
    EXPECT_EQ(garrison.rounds_until(20), 3);
    EXPECT_EQ(garrison.held[19], 59U);
}

TEST(ClaimRounds, TwoBehaviorsThatShareAClaimCountOnce) {
    DefinitionSpec spec = Garrison::spec();
    spec.behaviors.push_back(spec.behaviors[0]);
    spec.behaviors.back().name = "watch";
    Garrison garrison{40, 40, spec};
    EXPECT_EQ(garrison.rounds_until(40), 3);
}

TEST(ClaimRounds, ABotFallsBackOnNothingThatItWouldNotRun) {
    DefinitionSpec spec = Garrison::spec();
    spec.behaviors[1].weight = 0.15F;
    spec.momentum = 1;
    Garrison garrison{20, 20, spec};
    garrison.round();
    garrison.round();
    EXPECT_EQ(garrison.squad.leases().size(), 6U);
    EXPECT_EQ(garrison.round(), 6U);
}

TEST(ClaimRounds, FallbacksNeverChangeOrRefuseAThink) {
    Garrison garrison{10, 10};
    garrison.round();
    garrison.sense(9);
    const TargetInputId open = garrison.definition->input(garrison.posts, "open").value();
    garrison.senses.find_target(garrison.posts, 1).value().set(open, true);
    const Thought unasked = garrison.brains[9].decide(garrison.now, garrison.senses, garrison.workspace);
    const Thought asked =
        garrison.brains[9].think(garrison.now, garrison.senses, garrison.workspace, [](const Question&) { return 1; });
    EXPECT_TRUE(unasked);
    EXPECT_EQ(unasked, asked);
    EXPECT_TRUE(unasked.fallbacks.empty());
    EXPECT_EQ(asked.fallbacks.size(), 8U);
}

TEST(ClaimRounds, AnyPreferencesSettleQuicklyWithinTheLimitsInAnyOrderOfThinking) {
    for (unsigned seed = 0; seed < test::cases(20U); ++seed) {
        std::mt19937 random{seed};
        const std::size_t bots = 2 + random() % 30;
        const std::size_t posts = 1 + random() % 30;
        const std::size_t limit = 1 + random() % 3;
        const std::size_t tastes = 1 + random() % 4;
        std::vector<float> worths(tastes * posts);
        std::generate(worths.begin(), worths.end(), [&] { return static_cast<float>(1 + random() % 50) / 50; });
        Garrison one{bots, posts, Garrison::spec(static_cast<std::int64_t>(limit))};
        Garrison other{bots, posts, Garrison::spec(static_cast<std::int64_t>(limit))};
        one.worth = other.worth = [&](BotId bot, TargetId post) { return worths[bot % tastes * posts + post]; };
        std::size_t guards = 0;
        for (int round = 0; round < 6; ++round) {
            std::shuffle(other.order.begin(), other.order.end(), random);
            guards = one.round();
            other.round();
            ASSERT_EQ(one.held, other.held) << seed;
            for (TargetId post = 0; post < posts; ++post) {
                ASSERT_LE(static_cast<std::size_t>(std::count(one.held.begin(), one.held.end(), post)), limit) << seed;
            }
        }
        EXPECT_EQ(guards, std::min(bots, posts * limit)) << seed;
    }
}

TEST(ClaimRounds, AWarmSquadSharesOutWithoutAllocating) {
    Garrison garrison{20, 20};
    const auto share_out = [&] {
        garrison.count = 0;
        garrison.round();
        garrison.count = 20;
        return garrison.rounds_until(20);
    };
    share_out();
    share_out();
    const std::size_t before = test::allocations();
    const int rounds = share_out();
    EXPECT_EQ(test::allocations(), before);
    EXPECT_EQ(rounds, 3);
}

} // namespace
} // namespace reckon
