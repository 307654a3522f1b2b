#include "examples/common/population.hpp"
#include "examples/resident/resident.hpp"
#include "tests/examples/starts.hpp"

#include <gtest/gtest.h>

#include <set>

namespace resident {
namespace {

using namespace std::chrono_literals;

const Monster rat{.distance = 10, .hit = 5, .health = 1e9};
constexpr int potion_price = 20;
const Items pelts{{300, {.id = 300, .price = 30, .count = 10}}};
const Monster dragon{.distance = 1, .hit = 26, .health = 1e9};

class Resident : public testing::Test {
public:
    /// Makes the host from `maps`, if there is none yet.
    Bot& spawn(Character character = {}, reckon::BotId id = 1) {
        if (!host) {
            host.emplace(definition, maps, starts.workspace);
        }
        character.skills.try_emplace(10, Skill{.damage = 20, .reach = 1});
        return host->spawn(id, character, now);
    }

    void play(reckon::Duration length, reckon::Duration step = 500ms) {
        for (const reckon::Time end = now + length; now < end; now += step) {
            host->tick(now);
        }
    }

    reckon::DefinitionPtr definition = examples::definition_of("resident");
    Maps maps{{home, {.level = 1, .fare = 10, .monsters = {{200, rat}}, .merchants = {{400, {20s, potion_price}}}}}};
    examples::Starts starts;
    std::optional<Host> host;
    reckon::Time now{};
};

TEST_F(Resident, TwoMindsThinkTwiceAndOnceASecond) {
    spawn();
    play(10s, 1ms);
    EXPECT_EQ(starts.thinks[fighter_id(1)], 20);
    EXPECT_EQ(starts.thinks[navigator_id(1)], 10);
}

TEST_F(Resident, TwoMindsLeaveTheNavigatorsChangesForTheCombatTick) {
    maps[101] = {.level = 20};
    const Bot& bot = spawn();
    while (starts.of("move_up").empty() && now < 2s) {
        play(1ms, 1ms);
    }
    const int fights = starts.thinks[fighter_id(1)];
    while (starts.thinks[fighter_id(1)] == fights) {
        ASSERT_EQ(bot.character.map, home);
        play(1ms, 1ms);
    }
    EXPECT_EQ(bot.character.map, 101U);
}

TEST_F(Resident, SpreadingOutGivesTheBestOpenMapAThirdOfTheDraws) {
    for (const int step : {1, 2, 3, 4, 5}) {
        maps[home + static_cast<unsigned>(step)] = {.level = 10 + step * 10};
    }
    maps[110] = {.level = 90, .entry_level = 50};
    maps[111] = {.level = 80, .fare = 500};
    for (reckon::BotId id = 1; id <= 1500; ++id) {
        spawn({.money = 100}, id);
    }
    play(3s);
    const auto share = [&](const char* map) { return static_cast<double>(starts.of(map).size()) / 1500; };
    EXPECT_EQ(share("move_up"), 1);
    EXPECT_NEAR(share("move_up 105"), 1.0 / 3, 0.04);
    EXPECT_NEAR(share("move_up 104"), 0.8 / 3, 0.04);
    EXPECT_NEAR(share("move_up 103"), 0.65 / 3, 0.04);
    EXPECT_NEAR(share("move_up 102"), 0.55 / 3, 0.04);
    EXPECT_EQ(share("move_up 11"), 0);
}

TEST_F(Resident, NoProgressStepsDownAndClimbsBackLater) {
    maps[101] = {.level = 20, .monsters = {{200, rat}}};
    maps[102] = {.level = 40, .monsters = {{201, dragon}}};
    const Bot& bot = spawn({.money = 100, .map = 102});
    play(179s);
    EXPECT_EQ(bot.character.map, 102U);
    play(3s);
    EXPECT_EQ(bot.character.map, 101U);
    play(14min + 50s);
    EXPECT_EQ(bot.character.map, 101U);
    play(15s);
    EXPECT_EQ(bot.character.map, 102U);
}

TEST_F(Resident, NoProgressAndNoMoneyWalksHome) {
    maps[101] = {.level = 20, .fare = 10};
    maps[102] = {.level = 40, .fare = 10};
    const Bot& bot = spawn({.map = 102});
    play(182s);
    EXPECT_EQ(starts.of("walk_home").size(), 1U);
    EXPECT_EQ(bot.character.map, home);
    EXPECT_EQ(bot.character.money, 0);
}

TEST_F(Resident, OnlySurvivableFightsAreTaken) {
    maps[home].monsters[201] = dragon;
    const Bot& frail = spawn();
    const Bot& sturdy = spawn({.max_health = 200}, 2);
    play(2s);
    EXPECT_EQ(frail.target, 200U);
    EXPECT_EQ(sturdy.target, 201U);
}

TEST_F(Resident, AMasterHuntsTheWeakestMonsterThatPays) {
    maps[home].monsters = {{200, {.distance = 1, .level = 94}},
                           {201, {.distance = 2, .level = 120}},
                           {202, {.distance = 9, .level = 96}},
                           {203, {.distance = 9, .hit = 26, .level = 95}}};
    const Bot& master = spawn({.level = 400});
    const Bot& novice = spawn({.level = 399}, 2);
    play(2s);
    EXPECT_EQ(master.target, 202U);
    EXPECT_EQ(novice.target, 200U);
}

TEST_F(Resident, LootIsTakenIfItIsAnUpgradeOrWorthCarrying) {
    const Items drops{{301, {.id = 301, .price = 10}},
                      {302, {.id = 302, .price = 9}},
                      {303, {.id = 303, .power = 20}},
                      {304, {.id = 304, .power = 50, .level = 2}},
                      {305, {.id = 305, .power = 5}}};
    const Item sword{.id = 310, .power = 10};
    spawn({.weapon = sword}).drops = drops;
    spawn({.bag = {{300, {.id = 300, .count = 20}}}, .weapon = sword}, 2).drops = drops;
    play(10s);
    const auto taken_by = [&](reckon::BotId id) {
        std::string text;
        for (const auto& start : starts.of("pick_up", fighter_id(id))) {
            text += start.text + ", ";
        }
        return text;
    };
    EXPECT_EQ(taken_by(1), "pick_up 303, pick_up 301, ");
    EXPECT_EQ(taken_by(2), "pick_up 303, "); // Its bag is full.
}

TEST_F(Resident, AGearSwapEmptiesTheHandAndThenTakesTheBestWeaponThatFits) {
    const Bot& bot = spawn({.bag = {{301, {.id = 301, .power = 20}},
                                    {302, {.id = 302, .power = 30}},
                                    {303, {.id = 303, .power = 90, .level = 2}}},
                            .weapon = Item{.id = 310, .power = 10},
                            .buffed = true});
    play(500ms, 1ms);
    EXPECT_FALSE(bot.character.weapon);
    EXPECT_TRUE(bot.character.bag.contains(310));
    play(500ms, 1ms);
    EXPECT_EQ(bot.character.weapon.value().id, 302U);
    EXPECT_FALSE(bot.target);
    play(10s);
    EXPECT_EQ(starts.of("swap_weapon").size(), 2U);
    EXPECT_EQ(bot.target, 200U);
}

TEST_F(Resident, AGearSwapThatIsRefusedPutsTheOldWeaponBack) {
    maps[home].monsters[200].health = 30;
    const Bot& bot =
        spawn({.bag = {{301, {.id = 301, .power = 20, .cursed = true}}}, .weapon = Item{.id = 310, .power = 10}});
    play(2min);
    EXPECT_EQ(bot.character.weapon.value().id, 310U);
    EXPECT_EQ(starts.of("swap_weapon 301").size(), 2U); // The two steps of one try.
    EXPECT_EQ(starts.of("swap_weapon 310").size(), 2U);
}

TEST_F(Resident, TheMerchantIsTheNearestForSellingAndWeighedByPriceForBuying) {
    maps[home].merchants = {{400, {30s, 45}}, {401, {10s}}, {402, {40s, 20}}, {403, {2min, 15}}};
    const Bot& seller = spawn({.bag = pelts});
    const Bot& buyer = spawn({.money = 100, .potions = 0}, 2);
    const Bot& poor = spawn({.money = 15, .potions = 0}, 3);
    play(9s);
    EXPECT_EQ(seller.character.money, 0);
    play(2min);
    EXPECT_EQ(starts.of("", navigator_id(1)).at(0).text, "sell_loot 401");
    EXPECT_EQ(seller.character.money, 300);
    EXPECT_EQ(starts.of("", navigator_id(2)).at(0).text, "buy_potions 402");
    EXPECT_EQ(buyer.character.potions, 5);
    EXPECT_EQ(starts.of("", navigator_id(3)).at(0).text, "buy_potions 403");
    EXPECT_EQ(poor.character.potions, 1);
}

TEST_F(Resident, ACasterKeepsItsPreyAtADistanceButInReachAndStaysOnTheMap) {
    maps[home].radius = 12;
    maps[home].monsters[200].distance = 5;
    const Bot& caster = spawn({.is_caster = true, .skills = {{12, {30, 6}}}});
    const Bot& fighter = spawn({.skills = {{12, {30, 6}}}}, 2);
    play(2s);
    for (int tick = 0; tick < 120; ++tick) {
        play(500ms);
        const float gap = distance(caster.character.position, caster.target_position);
        ASSERT_TRUE(gap >= 1.5F && gap <= 6) << gap << " in tick " << tick;
        ASSERT_LE(distance({}, caster.character.position), 12);
    }
    EXPECT_GT(starts.of("attack", fighter_id(1)).size(), 60U);
    EXPECT_EQ(distance(fighter.character.position, fighter.target_position), 0);
}

TEST_F(Resident, ItWalksBackToAPlayerWhoKilledItButOnlyOnce) {
    maps[101] = {.level = 5, .fare = 50, .monsters = {{200, rat}}};
    const Character away{.money = 50, .map = 101, .position = {20, 10}};
    Bot& avenger = spawn(away);
    const Bot& mauled = spawn(away, 2);
    host->on_death(1, true, now);
    host->on_death(2, false, now);
    EXPECT_EQ(avenger.character.map, home);
    play(20s);
    EXPECT_EQ(avenger.character.map, 101U);
    EXPECT_EQ(avenger.character.money, 0); // The fare was its last, which does not end the walk.
    EXPECT_EQ(avenger.character.position, away.position);
    EXPECT_EQ(mauled.character.map, home);

    avenger.character.money = 50;
    host->on_death(1, true, now);
    play(11min);
    EXPECT_EQ(avenger.character.map, home);
}

TEST_F(Resident, RefusedCastsDoNotKeepItFromAttacking) {
    const Bot& bot = spawn({.buff_works = false});
    play(60s);
    EXPECT_FALSE(bot.character.buffed);
    EXPECT_EQ(starts.of("buff").size(), 1U);
    EXPECT_GT(starts.of("attack").size(), 110U);
}

TEST_F(Resident, RefusedCastsAsideEqualSkillsGoToTheLongerReach) {
    spawn({.skills = {{10, {20, 1}}, {11, {20, 6}}, {12, {20, 3}}, {13, {19, 10}}}});
    play(5s);
    EXPECT_FALSE(starts.of("attack 11").empty());
    EXPECT_EQ(starts.of("attack 11").size(), starts.of("attack").size());
}

TEST_F(Resident, ErrandsNeedSomethingToGainAndTheMoneyForIt) {
    spawn({.money = potion_price - 1, .potions = 0}, 1);
    spawn({.money = 1000, .potions = 5}, 2);
    const Bot& shopper = spawn({.money = 2 * potion_price, .potions = 0}, 3);
    play(5min);
    ASSERT_EQ(starts.of("buy_potions").size(), 2U); // The two steps of one trip, after which the shopper is broke.
    EXPECT_EQ(shopper.character.potions, 2);
    EXPECT_TRUE(starts.of("sell_loot").empty());
}

TEST_F(Resident, EventsTurnTheOpenWorldBehaviorsOff) {
    maps[101] = {.level = 20};
    Bot& bot = spawn({.bag = pelts, .in_event = true});
    bot.invited_until = 1h;
    play(1min);
    EXPECT_TRUE(starts.of("", navigator_id(1)).empty());
    EXPECT_FALSE(starts.of("attack").empty());
    bot.character.in_event = false;
    play(2s);
    EXPECT_EQ(starts.of("sell_loot").size(), 1U);
}

TEST_F(Resident, CompanyIsAcceptedAfterAPauseAndLeftInTime) {
    for (reckon::BotId id = 1; id <= 10; ++id) {
        spawn({}, id).invited_until = 10s;
    }
    play(21min, 1s);
    std::set<reckon::Time> pauses;
    for (reckon::BotId id = 1; id <= 10; ++id) {
        const auto plans = starts.of("", navigator_id(id));
        ASSERT_EQ(plans.size(), 2U);
        EXPECT_EQ(plans[0].text, "accept_invitation");
        EXPECT_TRUE(plans[0].time >= 2s && plans[0].time <= 6s);
        EXPECT_EQ(plans[1].text, "leave_party");
        EXPECT_GE(plans[1].time - plans[0].time, 10min);
        pauses.insert(plans[0].time);
    }
    EXPECT_GT(pauses.size(), 1U);
}

TEST_F(Resident, CompanyIsNotAcceptedOnAnErrand) {
    Bot& bot = spawn({.bag = pelts});
    bot.invited_until = 10s;
    play(1min);
    EXPECT_TRUE(bot.character.bag.empty());
    EXPECT_FALSE(bot.character.in_party);
}

TEST_F(Resident, GrudgesAreRememberedButActedOnOnlyInTheLegalWindow) {
    Bot& bot = spawn();
    bot.memory.hit_by[900] = now;
    play(2min);
    const auto blows = starts.of("strike_back 900");
    ASSERT_FALSE(blows.empty());
    EXPECT_EQ(blows.back().time, 59500ms);
    EXPECT_TRUE(bot.memory.hit_by.contains(900));
}

TEST_F(Resident, HealingItselfSkipsOneFailingTick) {
    maps[101] = {.level = 1};
    Bot& bot = spawn({.map = 101, .buff_works = false});
    int faults = 0;
    host->on_fault = [&](reckon::BotId, const reckon::Fault&) { ++faults; };
    play(2s);
    for (int round = 0; round < 30; ++round) {
        bot.character.map = 999;
        play(500ms);
        bot.character.map = 101;
        play(1500ms);
    }
    EXPECT_GE(faults, 30);
    EXPECT_EQ(bot.character.map, 101U);
    EXPECT_EQ(starts.of("buff").size(), 1U); // A reset would have forgotten the cooldown.
}

TEST_F(Resident, HealingItselfResetsThatBotAloneAfterTwentyInARow) {
    Bot& broken = spawn({.buff_works = false});
    spawn({.buff_works = false}, 2);
    std::vector<std::pair<reckon::BotId, std::uint32_t>> resets;
    host->on_fault = [&](reckon::BotId id, const reckon::Fault& fault) {
        if (fault.reset) {
            resets.emplace_back(id, fault.in_a_row);
        }
    };
    play(2s);
    broken.character.map = 999;
    play(9500ms);
    EXPECT_TRUE(resets.empty());
    play(1min);
    EXPECT_EQ(resets, (decltype(resets){{1, 20}}));
    EXPECT_EQ(broken.character.map, home);
    EXPECT_EQ(starts.of("buff", fighter_id(1)).size(), 2U);
    EXPECT_EQ(starts.of("buff", fighter_id(2)).size(), 1U);
}

TEST_F(Resident, RestartKeepsCooldownsAndMemoryUnderAClockThatBeganAgain) {
    now = 1000h;
    spawn({.buff_works = false}).memory.hit_by[900] = now + 30s - 1min;
    play(1min);
    const reckon::Time buffed = starts.of("buff").at(0).time;
    SavedBot saved = host->save(1, now);
    saved.memory.hit_by[901] = now - 10s;
    const reckon::Duration cooldown_left = buffed + 10min - now - 30s;

    starts.all.clear();
    now = {};
    host.emplace(definition, maps, starts.workspace);
    host->wake(saved, now, 30s);
    play(10min);
    EXPECT_EQ(starts.of("buff").at(0).time, cooldown_left);
    EXPECT_EQ(starts.of("strike_back 901").back().time, 19500ms);
    EXPECT_TRUE(starts.of("strike_back 900").empty());
}

TEST_F(Resident, RestartFromADamagedBlobAddsNoBot) {
    spawn();
    SavedBot saved = host->save(1, now);
    saved.navigator.pop_back();
    host.emplace(definition, maps, starts.workspace);
    EXPECT_THROW(host->wake(saved, now, 0s), reckon::BadResult);
    play(2s);
    EXPECT_TRUE(starts.thinks.empty());
}

TEST(Population, AServerFollowsFromTheIndexAndTakesAtMostSixtyPercent) {
    const std::vector<std::size_t> capacities{1000, 1, 505};
    std::map<std::optional<std::size_t>, int> bots;
    for (std::size_t index = 0; index < 1000; ++index) {
        ++bots[examples::server_of(index, capacities)];
    }
    EXPECT_EQ(bots, (decltype(bots){{0, 600}, {2, 303}, {std::nullopt, 97}}));
    EXPECT_EQ(examples::server_of(599, capacities), 0U);
    EXPECT_EQ(examples::server_of(600, capacities), 2U);
}

TEST(Population, PresenceRotatesOneBotAtATimeAndNeverUnderTheMinimum) {
    examples::Presence presence{101, 40};
    std::set<std::size_t> online;
    for (std::size_t index = 0; index < 41; ++index) {
        online.insert(index);
    }
    std::set<std::set<std::size_t>> night_shifts;
    for (reckon::Time time{}; time < 72h; time += 1min) {
        if (const auto change = presence.step(time)) {
            ASSERT_TRUE(change->online ? online.insert(change->bot_index).second
                                       : online.erase(change->bot_index) == 1);
            ASSERT_EQ(presence.is_online(change->bot_index), change->online);
        }
        ASSERT_EQ(presence.online(), online.size());
        ASSERT_GE(online.size(), 41U);
        if (time % 24h == 4h) {
            EXPECT_EQ(online.size(), 41U);
            night_shifts.insert(online);
        } else if (time % 24h == 16h) {
            EXPECT_EQ(online.size(), 101U);
        }
    }
    EXPECT_EQ(night_shifts.size(), 3U);
}

} // namespace
} // namespace resident
