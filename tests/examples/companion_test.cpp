#include <reckon/scenario.hpp>

#include "examples/common/strategies.hpp"
#include "examples/companion/companion.hpp"
#include "tests/examples/starts.hpp"

#include <gtest/gtest.h>

namespace companion {
namespace {

using namespace std::chrono_literals;
using examples::Strategies;

class Companion : public testing::Test {
public:
    /// What runs in the next update.
    std::string update(Bot& who) {
        world.now += 500ms;
        return examples::text_of(who.brain, host.update(who, world, 500).active);
    }
    std::string update() { return update(bot); }

    void engage(float health = 1000) {
        world.enemies[7] = {.position = bot.position + 2, .health = health};
        bot.target = 7;
    }

    reckon::DefinitionPtr definition = examples::definition_of("companion");
    reckon::Workspace workspace;
    Host host{definition, workspace};
    World world;
    reckon::KindId tank = host.bindings().kinds.tank;
    Bot bot = host.spawn(1, tank);
};

TEST_F(Companion, SingleWinnerSoFollowNeverTurnsAMeleeBotFromItsEnemy) {
    world.leader = -30;
    world.herbs[20] = {.position = 10};
    bot.quest = Quest::accepted;
    engage();
    for (int tick = 0; tick < 40; ++tick) {
        world.now += 500ms;
        const reckon::Thought thought = host.update(bot, world, 500);
        ASSERT_EQ(thought.active.size(), 1U);
        EXPECT_EQ(definition->name(bot.brain.priority(thought.active[0].behavior)), "combat");
    }
    EXPECT_EQ(bot.position, 0);
    world.enemies.clear();
    EXPECT_EQ(update(), "follow");
}

TEST_F(Companion, ContextFollowsOnlyWhenGroupedAndNotTheLeader) {
    world.leader = 35;
    EXPECT_EQ(update(), "follow");
    bot.leader = bot.brain.bot();
    EXPECT_EQ(update(), "idle");
    bot.leader.reset();
    EXPECT_EQ(update(), "idle");
}

TEST_F(Companion, ContextFleesOnlyUnderTwentyPercentInCombat) {
    bot.health = 10;
    EXPECT_EQ(update(), "eat");
    engage();
    bot.health = 19.9F;
    EXPECT_EQ(update(), "flee");
    bot.health = 20;
    EXPECT_EQ(update(), "drink_potion");
    bot.health = 0;
    EXPECT_EQ(update(), "release_spirit");
}

TEST_F(Companion, AssistTakesTheLeadersTargetOnlyWithNoneOfItsOwn) {
    Bot busy = host.spawn(2, tank);
    busy.target = 8;
    world.enemies = {{7, {.position = 39}}, {8, {.position = 3}}};
    world.leaders_target = 7;
    EXPECT_EQ(update(), "assist 7");
    EXPECT_EQ(bot.target, 7U);
    EXPECT_EQ(update(busy), "strike 8");
}

TEST_F(Companion, ChangingPriorityMovesOneBotsGatheringAboveFollowInASafeZone) {
    Bot other = host.spawn(2, tank);
    world.leader = 35;
    world.herbs = {{20, {.position = -20}}, {21, {.position = -5, .reachable = false}}};
    host.set_in_safe_zone(bot, true);
    EXPECT_EQ(update(), "gather 20");
    EXPECT_EQ(update(other), "follow");
    host.set_in_safe_zone(bot, false);
    EXPECT_EQ(update(), "follow");
}

TEST_F(Companion, ChangingRulesAddsTradingMovement) {
    const reckon::PriorityId trading = definition->priority("trading").value();
    const reckon::PriorityId movement = definition->priority("movement").value();
    bot.quest = Quest::accepted;
    bot.quest_work_left = 60;
    bot.bags = 90;
    bot.brain.set_max_active(2).value();
    bot.brain.set_exclusion(trading, movement, false).value(); // The preset has this one already.
    EXPECT_EQ(update(), "pursue_quest + sell_loot");
    bot.bags = 90;
    bot.brain.set_exclusion(trading, movement, true).value();
    EXPECT_EQ(update(), "pursue_quest + idle");
}

TEST_F(Companion, ChangingRulesLetsOneBotGatherInCombatOnceAllowed) {
    Bot other = host.spawn(2, tank);
    other.target = 7;
    engage();
    bot.quest = Quest::accepted;
    world.herbs[20] = {.position = 30};
    host.allow_gathering_in_combat(bot, true);
    EXPECT_EQ(update(), "strike 7 + gather 20");
    EXPECT_EQ(update(other), "strike 7");
    host.allow_gathering_in_combat(bot, false);
    EXPECT_EQ(update(), "take_position 7"); // It had set off for the herb.
    EXPECT_EQ(bot.brain.state().changes, reckon::Changes{});

    host.allow_gathering_in_combat(bot, true);
    world.enemies.clear();
    world.leader = -30;
    EXPECT_EQ(update(), "follow");
}

TEST_F(Companion, ChangingRulesLiftsAnExclusionOnceThePlayerHasOverruledItThreeTimes) {
    Bot other = host.spawn(2, tank);
    other.target = 7;
    engage();
    world.herbs[30] = {.position = 30};
    for (const reckon::TargetId herb : {20U, 21U, 22U}) {
        EXPECT_EQ(update().find("gather"), std::string::npos);
        EXPECT_EQ(bot.brain.state().changes, reckon::Changes{});
        world.herbs[herb] = {};
        overrule(bot, herb);
        EXPECT_EQ(update(), "gather_as_told " + std::to_string(herb));
    }
    EXPECT_EQ(update(), "learn_to_gather_in_combat");
    EXPECT_TRUE(update().ends_with(" + gather 30"));
    EXPECT_EQ(update(other), "strike 7");
}

TEST_F(Companion, EachRoleStandsInItsOwnPlaceBeforeItStrikes) {
    const auto& kinds = host.bindings().kinds;
    for (const float facing : {-1.0F, 1.0F}) {
        for (const auto& [role, ahead] : {std::pair{kinds.tank, 3}, {kinds.melee, -3}, {kinds.ranged, 25}}) {
            Bot member = host.spawn(2, role);
            world.enemies[7] = {.position = 35, .facing = facing};
            for (int tick = 0; tick < 30 && world.enemies.at(7).health == 100; ++tick) {
                update(member);
            }
            EXPECT_EQ(world.enemies.at(7).health, 60) << definition->name(role);
            EXPECT_NEAR((member.position - 35) * facing, ahead, 2) << definition->name(role);
        }
    }
}

TEST_F(Companion, AStrategyWithAnIntervalIsUpdatedOnlyThatOftenAndLosesNoTime) {
    bot.quest = Quest::accepted;
    bot.quest_work_left = 60;
    for (const float left : {60.0F, 60.0F, 60.0F, 58.0F, 58.0F, 58.0F, 58.0F, 56.0F, 56.0F}) {
        EXPECT_EQ(update(), "pursue_quest");
        EXPECT_EQ(bot.quest_work_left, left);
    }
    EXPECT_EQ(host.profile().behavior("pursue_quest").executions, 2U);
    engage();
    EXPECT_EQ(update(), "strike 7"); // A fight does not wait for the interval.
}

TEST_F(Companion, SubPrioritiesPutSurvivalBeforeOffenseBeforeUtility) {
    engage();
    bot.health = 40;
    EXPECT_EQ(update(), "drink_potion");
    EXPECT_EQ(update(), "strike 7"); // Though the shout has twice its score.
    EXPECT_EQ(update(), "battle_shout");
}

TEST_F(Companion, AStateMachineGivesEachQuestStateItsOwnPriority) {
    world.leader = 40;
    world.herbs[20] = {};
    bot.quest = Quest::offered;
    EXPECT_EQ(update(), "accept_quest");
    EXPECT_EQ(update(), "follow");
    world.leader = bot.position;
    EXPECT_EQ(update(), "pursue_quest");
    bot.quest = Quest::complete;
    world.leader = 40;
    EXPECT_EQ(update(), "turn_in_quest");
    EXPECT_EQ(bot.quest, Quest::none);
}

TEST_F(Companion, ProfileCountsExecutionsTheirTimesAndExclusions) {
    workspace.set_observer(&host.profile());
    world.leader = 40;
    update();
    update();
    engage();
    for (int tick = 0; tick < 3; ++tick) {
        update();
    }
    const reckon::BehaviorProfile follow = host.profile().behavior("follow");
    EXPECT_EQ(follow.executions, 2U);
    EXPECT_EQ(follow.times(reckon::Verdict::excluded), 3U);
    EXPECT_EQ(follow.mean(), follow.total / 2);
    EXPECT_GE(follow.longest, follow.mean());
    EXPECT_LE(follow.longest, follow.total);
    EXPECT_EQ(host.profile().behavior("strike").executions, 1U);
}

TEST_F(Companion, TheFightScenarioMeetsEveryExpectation) {
    auto reader = reckon::ScenarioReader::open(definition, examples::source_file("companion/fight.jsonl")).value();
    reckon::ScenarioPlayer player{definition};
    int lines = 0;
    for (; const auto line = reader.next().value(); ++lines) {
        EXPECT_TRUE(meets(player.play(*line).value().thought, line->expect.value())) << "line " << line->number;
    }
    EXPECT_GT(lines, 10);
}

struct Old {
    float wanted = 1;
    int asked = 0;
    std::vector<std::uint32_t> diffs{};
    std::function<void()> then{};

    float relevance() {
        ++asked;
        return wanted;
    }
    void update(std::uint32_t diff) {
        diffs.push_back(diff);
        if (then) {
            then();
        }
    }
};

class ExistingStrategies : public testing::Test {
public:
    reckon::Workspace workspace;
    Strategies strategies{1};
    Old first;
    Old second;
};

TEST_F(ExistingStrategies, GetEveryDiffUnchangedAndOnlyTheWinnerRuns) {
    strategies.update(5, workspace);
    strategies.add("follow", first).value();
    strategies.add("combat", second).value();
    second.wanted = 0.01F;
    for (const std::uint32_t diff : {0U, 0U, UINT32_MAX, 16U}) {
        strategies.update(diff, workspace);
    }
    EXPECT_EQ(second.diffs, (std::vector<std::uint32_t>{0, 0, UINT32_MAX, 16}));
    EXPECT_EQ(first.asked, 0);
    EXPECT_TRUE(first.diffs.empty());
}

TEST_F(ExistingStrategies, TheMoreRelevantOfAPriorityWinsAtOnce) {
    strategies.add("melee combat", first).value();
    strategies.add("ranged combat", second).value();
    first.wanted = 50;
    strategies.update(1, workspace);
    EXPECT_EQ(strategies.last_winner(), "melee combat");
    second.wanted = 51;
    strategies.update(1, workspace);
    EXPECT_EQ(strategies.last_winner(), "ranged combat");
}

TEST_F(ExistingStrategies, TakeAPriorityFromTheNameOrACustomRank) {
    for (const auto& [name, rank] :
         {std::pair{"SoloCombat", 100}, {"flee_combat", 90}, {"follow.leader", 50}, {"idle", 10}, {"fishing", 10}}) {
        strategies.add(name, first).value();
        EXPECT_EQ(strategies.rank_of(name), rank) << name;
    }
    strategies.add("combat looting", second, {.rank = 47}).value();
    EXPECT_EQ(strategies.rank_of("combat looting"), 47);
    EXPECT_EQ(strategies.rank_of("unknown"), std::nullopt);
}

TEST_F(ExistingStrategies, MayBeExclusive) {
    strategies.brain().set_max_active(2).value();
    strategies.add("idle", first).value();
    strategies.add("quest", second, {.rank = 60, .exclusive = true}).value();
    EXPECT_TRUE(strategies.is_exclusive(60));
    strategies.update(1, workspace);
    EXPECT_TRUE(first.diffs.empty());

    EXPECT_TRUE(strategies.remove("quest"));
    strategies.add("quest", second, {.rank = 60}).value();
    EXPECT_FALSE(strategies.is_exclusive(60));
    strategies.update(2, workspace);
    EXPECT_EQ(first.diffs, std::vector<std::uint32_t>{2});
}

TEST_F(ExistingStrategies, AnswerTheHostsQuestions) {
    EXPECT_TRUE(strategies.is_exclusive(100));
    EXPECT_TRUE(strategies.excludes(50, 100));
    EXPECT_FALSE(strategies.excludes(50, 10));
    strategies.add("follow", first).value();
    EXPECT_FALSE(strategies.add("follow", second, {.rank = 3}));
    EXPECT_TRUE(strategies.is_registered("follow"));
    EXPECT_EQ(strategies.last_winner(), "");
    strategies.update(1, workspace);
    EXPECT_EQ(strategies.active_rank(), 50);
    first.wanted = 0;
    strategies.update(1, workspace);
    EXPECT_EQ(strategies.active_rank(), std::nullopt);
    EXPECT_EQ(strategies.last_winner(), "follow");
}

TEST_F(ExistingStrategies, UnregisterEvenFromTheirOwnUpdate) {
    strategies.add("combat", first).value();
    strategies.add("follow", second).value();
    first.then = [&] { strategies.remove("combat"); };
    strategies.update(1, workspace);
    strategies.update(2, workspace);
    EXPECT_FALSE(strategies.is_registered("combat"));
    EXPECT_FALSE(strategies.remove("combat"));
    EXPECT_EQ(first.diffs, std::vector<std::uint32_t>{1});
    EXPECT_EQ(second.diffs, std::vector<std::uint32_t>{2});
}

} // namespace
} // namespace companion
