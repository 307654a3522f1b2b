#include "examples/squad/squad.hpp"
#include "tests/examples/starts.hpp"

#include <gtest/gtest.h>

#include <set>

namespace squad {
namespace {

using namespace std::chrono_literals;

class Soldiers : public testing::Test {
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
    reckon::KindId driver = host.bindings().kinds.driver;
    reckon::KindId anti_vehicle = host.bindings().kinds.anti_vehicle;
};

TEST_F(Soldiers, KnownTargetsAreSpottedPartlyThenFullyInsideRangeAndCone) {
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

TEST_F(Soldiers, KnownTargetsAreEngagedInTriggerRangeAndKeptUntilEscapeRange) {
    const Soldier& soldier = host.spawn(driver); // It does not strafe, so the distances are exact.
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

TEST_F(Soldiers, KnownTargetsAreKeptThroughAMomentOutOfRange) {
    const Soldier& soldier = host.spawn(veteran);
    add_enemy(901, {30, 0});
    play(2s);
    add_enemy(901, {60, 0});
    play(1s);
    EXPECT_EQ(doing(soldier), "engage 901");
    play(100ms);
    EXPECT_EQ(doing(soldier), "patrol");
}

TEST_F(Soldiers, KnownTargetsAreForgottenWhenDestroyedOrLongUnseen) {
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

TEST_F(Soldiers, PausesBeforeANewTargetAndAfterAKill) {
    host.spawn(ace);
    world.enemies = {{901, {.position = {20, 0}, .health = 10}}, {902, {.position = {30, 0}, .health = 10}}};
    play(6s);
    const auto engaged = starts.of("engage");
    ASSERT_EQ(engaged.size(), 2U);
    const reckon::Duration reaction = engaged[0].time - 1s; // Spotting takes the first second, and one shot kills.
    EXPECT_TRUE(reaction >= 300ms && reaction <= 700ms) << reaction.count();
    EXPECT_EQ(engaged[1].time - engaged[0].time, 1500ms); // The second target's delay passed during the cooldown.
}

TEST_F(Soldiers, PausesByGivingUpAfterUnconfirmedShots) {
    host.spawn(veteran);
    world.enemies[901] = {.position = {20, 0}, .behind_glass = true};
    play(22s);
    const auto engaged = starts.of("engage 901");
    const reckon::Time gave_up = starts.of("give_up 901").at(0).time;
    ASSERT_EQ(engaged.size(), 2U);
    EXPECT_EQ(gave_up - engaged[0].time, 9 * 300ms + Host::tick_length);
    EXPECT_GE(engaged[1].time - gave_up, 15s);
}

TEST_F(Soldiers, RetaliationMakesAnAttackerKnownAtOnce) {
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

TEST_F(Soldiers, PersonalitySetsAggressionRetreatThresholdAndRole) {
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

TEST_F(Soldiers, OrdersBindTheSquadUntilTheyExpireButSurvivalComesFirst) {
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

TEST_F(Soldiers, ExperienceSetsAccuracyAndStrafing) {
    std::vector<std::size_t> sidesteps;
    for (const auto& [kind, hits] : {std::pair{newbie, 40}, {veteran, 75}, {ace, 90}}) {
        host.backfill(100);
        const Soldier& soldier = host.spawn(kind);
        world.enemies[901] = {.position = {10, 0}, .health = 10'000};
        play(3s);
        starts.all.clear();
        const float before = world.enemies.at(901).health;
        play(100 * 300ms);
        EXPECT_NEAR((before - world.enemies.at(901).health) / 10, hits, 1);
        EXPECT_EQ(doing(soldier), "engage 901");
        sidesteps.push_back(starts.of("strafe 901").size());
    }
    EXPECT_EQ(sidesteps, (std::vector<std::size_t>{0, 30, 100}));
}

TEST_F(Soldiers, StrafingIsOnlyAgainstTheTargetThatItShootsAt) {
    host.spawn(veteran);
    add_enemy(901, {30, 0});
    add_enemy(902, {20, 0});
    play(5s);
    EXPECT_EQ(starts.of("strafe").at(0).time, starts.of("engage 902").at(0).time);
    EXPECT_TRUE(starts.of("strafe 901").empty());
}

TEST_F(Soldiers, VengeanceGoesBackAndPrefersTheKillerWhileTheGrudgeLasts) {
    Soldier& avenger = host.spawn(veteran);
    Soldier& timid = host.spawn(newbie);
    add_enemy(901, {0, 130});
    add_enemy(902, {0, 125});
    for (Soldier* soldier : {&avenger, &timid}) {
        soldier->position = {0, 100};
        host.on_hit(soldier->brain.bot(), 901, 100, now);
        host.on_respawn(soldier->brain.bot());
    }
    play(1s);
    EXPECT_EQ(doing(avenger), "seek_killer");
    EXPECT_EQ(doing(timid), "patrol");
    play(19s);
    avenger.position = {0, 110};
    add_enemy(901, {0, 145});
    add_enemy(902, {0, 115});
    play(39s);
    EXPECT_EQ(doing(avenger), "engage 901");
    play(3s);
    EXPECT_EQ(doing(avenger), "engage 902");
}

TEST_F(Soldiers, RolesPutOneDriverInAVehicleWhileTheRestWalk) {
    world.objective = {300, 0};
    world.vehicles[940] = {0, 20};
    world.objective_open = true;
    host.spawn(ace).position = {0, 20};
    const Soldier& second = host.spawn(driver);
    Soldier& first = host.spawn(driver);
    first.position = {0, 5};
    play(1s);
    EXPECT_EQ(doing(first), "drive_to_objective 940");
    EXPECT_EQ(world.vehicles.at(940).x, 0); // It has yet to board.
    play(12s);
    EXPECT_EQ(starts.of("drive_to_objective").size(), 2U);
    EXPECT_LE(distance(world.vehicles.at(940), world.objective), 5);
    EXPECT_EQ(doing(first), "hold_position");
    EXPECT_EQ(doing(second), "advance");
}

TEST_F(Soldiers, RolesLeaveArmorToTheSoldierWithRocketsWhoPrefersIt) {
    const Soldier& rifleman = host.spawn(veteran);
    const Soldier& specialist = host.spawn(anti_vehicle);
    world.enemies[901] = {.position = {35, 0}, .health = 1e6, .armored = true};
    play(3s);
    EXPECT_EQ(doing(rifleman), "take_cover 901");
    EXPECT_EQ(doing(specialist), "fire_rocket 901");
    add_enemy(902, {5, 0});
    play(3s);
    EXPECT_EQ(doing(rifleman), "engage 902");
    EXPECT_EQ(doing(specialist), "fire_rocket 901");
    EXPECT_TRUE(starts.of("call_for_rockets", 2).empty());
}

TEST_F(Soldiers, CallsForHelpAreMadeOnceByThoseWhoAreOutnumbered) {
    for (const reckon::KindId kind : {veteran, newbie, newbie}) {
        host.spawn(kind);
    }
    add_enemy(901, {30, 0});
    play(3s);
    EXPECT_TRUE(world.calls.empty());
    add_enemy(902, {30, 5});
    play(10s);
    ASSERT_EQ(starts.of("call_for").size(), 1U);
    EXPECT_EQ(starts.of("call_for_backup", 2).size(), 1U);
    EXPECT_EQ(world.calls.at(call_id(2)).need, Need::backup);
}

TEST_F(Soldiers, CallsForHelpTakeTurnsOnTheRadio) {
    host.spawn(veteran).position = {0, 500};
    host.spawn(newbie);
    world.enemies[901] = {.position = {30, 500}, .armored = true};
    add_enemy(902, {30, 0});
    add_enemy(903, {30, 5});
    play(3s);
    const auto calls = starts.of("call_for");
    ASSERT_EQ(calls.size(), 2U);
    EXPECT_LT(calls[0].time, calls[1].time);
}

TEST_F(Soldiers, CallsForHelpBringRocketsToATank) {
    host.spawn(newbie).position = {100, 0};
    host.spawn(veteran);
    host.spawn(anti_vehicle);
    world.enemies[901] = {.position = {120, 0}, .armored = true};
    play(15s);
    EXPECT_EQ(starts.of("bring_rockets").at(0).bot, 3U);
    EXPECT_TRUE(starts.of("bring_rockets", 2).empty());
    EXPECT_TRUE(world.enemies.empty());
}

TEST_F(Soldiers, CallsForHelpAreJudgedByDistanceAgeHealthAndCaller) {
    const auto answer = [&](const Call& call, float health = 100) {
        host.backfill(100);
        Soldier& soldier = host.spawn(veteran);
        soldier.health = health;
        world.calls = {{950, call}};
        play(300ms);
        return doing(soldier);
    };
    now = 1h;
    EXPECT_EQ(answer({{0, 100}, Need::backup, now, 1}), "patrol"); // Its own.
    EXPECT_EQ(answer({{0, 100}, Need::backup, now, 1}), "back_up 950");
    EXPECT_EQ(answer({{0, 151}, Need::backup, now}), "patrol");
    EXPECT_EQ(answer({{0, 100}, Need::backup, now - 30s}), "patrol");
    EXPECT_EQ(answer({{0, 100}, Need::backup, now}, 49), "patrol");
}

TEST_F(Soldiers, CallsForHelpGetTwoSoldiersEachAndTheWoundedCallerFirst) {
    for (int count = 0; count < 3; ++count) {
        host.spawn(veteran);
    }
    world.calls = {{950, {{0, 50}, Need::backup}},
                   {951, {.position = {0, 100}, .need = Need::backup, .caller_health = 49}}};
    play(1s);
    EXPECT_EQ(starts.of("back_up 951").size(), 2U);
    EXPECT_EQ(starts.of("back_up 950").size(), 1U);
}

TEST_F(Soldiers, CallsForHelpAreAnsweredByOneAbleBot) {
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

TEST_F(Soldiers, CallsForHelpPassOnWhenTheAnswererDies) {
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

TEST_F(Soldiers, CelebrationHasOneToSixLivingBotsCheerEachAfterItsOwnPause) {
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

TEST_F(Soldiers, BackfillKeepsAHundredAndTheAceLeavesLast) {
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
