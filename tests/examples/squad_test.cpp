#include "examples/squad/squad.hpp"
#include "tests/examples/starts.hpp"

#include <gtest/gtest.h>

#include <set>

namespace squad {
namespace {

using namespace std::chrono_literals;

class Shooter : public testing::Test {
public:
    void play(reckon::Duration length) {
        for (const reckon::Time end = now + length; now < end; now += Host::tick_length) {
            host.tick(now);
        }
    }

    static std::string doing(const Soldier& soldier) {
        return examples::text_of(soldier.brain, soldier.brain.running());
    }

    /// One that takes a long time to kill.
    void add_enemy(reckon::TargetId id, Point position) { world.enemies[id] = {position, 1e6}; }

    World world;
    examples::Starts starts;
    Host host{examples::definition_of("squad"), world, starts.workspace};
    reckon::Time now{};
    reckon::KindId newbie = host.bindings().kinds.newbie;
    reckon::KindId veteran = host.bindings().kinds.veteran;
    reckon::KindId ace = host.bindings().kinds.ace;
};

TEST_F(Shooter, KnownTargetsAreSpottedPartlyThenFullyInsideRangeAndCone) {
    const Soldier& soldier = host.spawn(veteran);
    add_enemy(901, {30, 0});
    add_enemy(902, {71, 0});
    add_enemy(903, {10, 20});
    play(600ms);
    ASSERT_EQ(soldier.memory.known().size(), 1U);
    EXPECT_EQ(soldier.memory.spotted(soldier.memory.known().at(901)), 0.5F);
    EXPECT_EQ(doing(soldier), "patrol");
    play(1300ms);
    EXPECT_EQ(soldier.memory.spotted(soldier.memory.known().at(901)), 1);
    EXPECT_EQ(doing(soldier), "engage 901");
}

TEST_F(Shooter, KnownTargetsAreEngagedInTriggerRangeAndKeptUntilEscapeRange) {
    const Soldier& soldier = host.spawn(veteran);
    for (const auto& [meters, expected] : {std::pair{41.0F, "patrol"},
                                           {40.0F, "engage 901"},
                                           {55.0F, "engage 901"},
                                           {56.0F, "patrol"},
                                           {50.0F, "patrol"}}) {
        add_enemy(901, {meters, 0});
        play(2s);
        EXPECT_EQ(doing(soldier), expected) << meters;
    }
}

TEST_F(Shooter, KnownTargetsAreForgottenWhenDestroyedOrLongUnseen) {
    const Soldier& soldier = host.spawn(veteran);
    world.enemies[901] = {.position = {20, 0}, .health = 10};
    add_enemy(902, {60, 0});
    play(2s);
    EXPECT_FALSE(soldier.memory.known().contains(901));
    add_enemy(902, {200, 0});
    play(9s);
    EXPECT_TRUE(soldier.memory.known().contains(902));
    play(1s);
    EXPECT_TRUE(soldier.memory.known().empty());
}

TEST_F(Shooter, PausesBeforeANewTargetAndAfterAKill) {
    host.spawn(ace);
    world.enemies = {{901, {.position = {20, 0}, .health = 10}}, {902, {.position = {30, 0}, .health = 10}}};
    play(6s);
    const auto engaged = starts.of("engage");
    ASSERT_EQ(engaged.size(), 2U);
    const reckon::Duration reaction = engaged[0].time - 1s; // Spotting takes the first second, and one shot kills.
    EXPECT_TRUE(reaction >= 300ms && reaction <= 700ms) << reaction.count();
    EXPECT_EQ(engaged[1].time - engaged[0].time, 1500ms); // The second target's delay passed during the cooldown.
}

TEST_F(Shooter, PausesByGivingUpAfterUnconfirmedShots) {
    host.spawn(veteran);
    world.enemies[901] = {.position = {20, 0}, .behind_glass = true};
    play(22s);
    const auto engaged = starts.of("engage 901");
    const reckon::Time gave_up = starts.of("give_up 901").at(0).time;
    ASSERT_EQ(engaged.size(), 2U);
    EXPECT_EQ(gave_up - engaged[0].time, 9 * 300ms + Host::tick_length);
    EXPECT_GE(engaged[1].time - gave_up, 15s);
}

TEST_F(Shooter, RetaliationMakesAnAttackerKnownAtOnce) {
    const Soldier& soldier = host.spawn(veteran);
    add_enemy(901, {-20, 0});
    play(3s);
    EXPECT_EQ(doing(soldier), "patrol");
    host.on_hit(1, 901, 5, now);
    play(100ms);
    EXPECT_EQ(doing(soldier), "take_cover 901");
    play(700ms);
    EXPECT_EQ(doing(soldier), "engage 901");
}

TEST_F(Shooter, PersonalitySetsAggressionRetreatThresholdAndRole) {
    for (const reckon::KindId kind : {newbie, veteran, ace}) {
        host.spawn(kind);
    }
    const auto all_at = [&](float health) {
        std::string text;
        for (auto& [id, soldier] : host.soldiers()) {
            soldier.position = {50, 0};
            soldier.health = health;
        }
        play(2s);
        for (const auto& [id, soldier] : host.soldiers()) {
            text += doing(soldier) + ", ";
        }
        return text;
    };
    add_enemy(901, {85, 0});
    EXPECT_EQ(all_at(100), "take_cover 901, engage 901, engage 901, ");
    EXPECT_EQ(all_at(40), "retreat, engage 901, engage 901, ");
    EXPECT_EQ(all_at(20), "retreat, retreat, engage 901, ");
    EXPECT_EQ(all_at(5), "retreat, retreat, retreat, ");

    world.objective_open = true;
    all_at(100);
    ASSERT_EQ(starts.of("order_attack").size(), 1U);
    EXPECT_EQ(starts.of("order_attack")[0].bot, 3U);
}

TEST_F(Shooter, OrdersBindTheSquadUntilTheyExpireButSurvivalComesFirst) {
    world.objective = {1000, 0};
    host.spawn(ace);
    const Soldier& obedient = host.spawn(veteran);
    Soldier& wounded = host.spawn(veteran);
    world.objective_open = true;
    play(100ms);
    world.objective_open = false;
    play(30s); // The order counts from the settle after it was given.
    EXPECT_EQ(doing(obedient), "advance");
    play(100ms);
    EXPECT_EQ(doing(obedient), "patrol");

    world.base_threatened = true;
    wounded.health = 10;
    play(200ms);
    EXPECT_EQ(doing(obedient), "fall_back");
    EXPECT_EQ(doing(wounded), "retreat");
}

TEST_F(Shooter, CallsForHelpAreAnsweredByOneAbleBot) {
    host.spawn(newbie).position = {0, 90};
    host.spawn(veteran);
    host.spawn(veteran).position = {0, 20};
    host.spawn(ace);
    world.calls = {{950, {{0, 100}, Need::gunner}}, {951, {{0, 100}, Need::hacker}}};
    play(20s);
    ASSERT_EQ(starts.of("man_gun").size(), 1U);
    EXPECT_EQ(starts.of("man_gun 950", 3).size(), 1U);
    ASSERT_EQ(starts.of("hack").size(), 1U);
    EXPECT_EQ(starts.of("hack 951", 4).size(), 1U);
    EXPECT_TRUE(world.calls.empty());
}

TEST_F(Shooter, CallsForHelpPassOnWhenTheAnswererDies) {
    host.spawn(veteran);
    const Soldier& second = host.spawn(veteran);
    world.calls[950] = {{0, 100}, Need::gunner};
    add_enemy(901, {-500, 0});
    play(1s);
    EXPECT_EQ(doing(second), "patrol");
    host.on_hit(1, 901, 100, now);
    play(200ms);
    EXPECT_EQ(doing(second), "man_gun 950");
}

TEST_F(Shooter, CelebrationHasOneToSixLivingBotsCheerEachAfterItsOwnPause) {
    host.backfill(88);
    for (const reckon::BotId dead : {2U, 5U, 9U}) {
        host.soldiers().at(dead).health = 0;
    }
    std::set<std::size_t> counts;
    std::set<reckon::Duration> pauses;
    for (int capture = 0; capture < 40; ++capture) {
        starts.all.clear();
        const reckon::Time captured = now;
        host.on_capture(now);
        play(4s);
        std::set<reckon::BotId> cheering;
        for (const auto& cheer : starts.of("cheer")) {
            EXPECT_TRUE(cheering.insert(cheer.bot).second);
            EXPECT_GT(host.soldiers().at(cheer.bot).health, 0);
            pauses.insert(cheer.time - captured);
        }
        counts.insert(cheering.size());
    }
    EXPECT_EQ(counts, (std::set<std::size_t>{1, 2, 3, 4, 5, 6}));
    EXPECT_GT(pauses.size(), 10U);
    EXPECT_LE(*pauses.rbegin(), 1500ms);
}

TEST_F(Shooter, BackfillKeepsAHundredAndTheAceLeavesLast) {
    for (const std::size_t players : {0U, 30U, 10U, 98U, 99U}) {
        host.backfill(players);
        ASSERT_EQ(host.soldiers().size(), 100 - players);
        EXPECT_EQ(host.soldiers().at(1).brain.kind(), ace);
    }
    host.backfill(120);
    EXPECT_TRUE(host.soldiers().empty());
    host.backfill(99);
    EXPECT_EQ(host.soldiers().begin()->second.brain.kind(), ace);
}

} // namespace
} // namespace squad
