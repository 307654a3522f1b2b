#include "game.hpp"

#include <array>

namespace shooter {
namespace {

using namespace std::chrono_literals;

struct Weapon {
    std::string_view name;
    int Kit::*ammo; ///< Null if it needs none.
    float reach;
    int damage;
    reckon::Duration reload;
};

constexpr Weapon launcher{"grenade", &Kit::bombs, 13, 5, 1200ms};
constexpr float blast_radius = 2;
constexpr std::array<Weapon, 5> weapons{{
    {"hammer", nullptr, 2, 3, 600ms},
    {"gun", &Kit::bullets, 13, 1, 500ms},
    {"shotgun", &Kit::shells, 8, 4, 900ms},
    launcher,
    {"laser", &Kit::charges, 18, 4, 1200ms},
}};

struct Supply {
    char letter;
    ai::PickupsKindValue kind;
    int Kit::*gives;
};

constexpr std::array<Supply, 5> supplies{{
    {'h', ai::PickupsKindValue::health, &Kit::health},
    {'a', ai::PickupsKindValue::armor, &Kit::armor},
    {'s', ai::PickupsKindValue::shotgun, &Kit::shells},
    {'g', ai::PickupsKindValue::grenade, &Kit::bombs},
    {'l', ai::PickupsKindValue::laser, &Kit::charges},
}};

} // namespace

Game::Game(std::uint32_t seed) : random_(seed) {
    for (const std::size_t team : {0U, 1U}) {
        std::vector<Tile> starts = tiles_marked(team == 0 ? '1' : '2');
        if (team == 1) {
            std::reverse(starts.begin(), starts.end()); // The level is the same after half a turn.
        }
        for (const Tile start : starts) {
            players.push_back({{++last_id_, start}, team, start});
        }
    }
    for (const Supply& supply : supplies) {
        for (const Tile tile : tiles_marked(supply.letter)) {
            pickups.push_back({{++last_id_, tile}, supply.kind, supply.gives});
        }
    }
}

void Game::advance() {
    now += tick;
    for (Player& player : players) {
        for (const Grenade& grenade : grenades) {
            if (grenade.lands == now && distance(grenade.tile, player.tile) <= blast_radius) {
                hurt(player, launcher.damage, *find(players, grenade.thrower), launcher.name);
            }
        }
        if (now % 1s == 0s) {
            player.kit.bullets = std::min(player.kit.bullets + 1, 10);
        }
        if (!player.is_alive() && now >= player.respawns) {
            player.kit = {};
            player.tile = player.start;
        }
    }
    std::erase_if(grenades, [&](const Grenade& grenade) { return grenade.lands == now; });
}

void Game::step(Player& player, Tile to) const {
    if (now >= player.next_step && to != player.tile) {
        player.tile = to;
        player.next_step = now + 200ms;
    }
}

void Game::step_at_random(Player& player) {
    const std::vector<Tile> moves = moves_from(player.tile);
    step(player, moves[random_() % moves.size()]);
}

bool Game::fire(Player& player, std::string_view weapon_name, Player& victim) {
    const auto weapon =
        std::find_if(weapons.begin(), weapons.end(), [&](const Weapon& one) { return one.name == weapon_name; });
    if (weapon == weapons.end() || (weapon->ammo != nullptr && player.kit.*weapon->ammo == 0)) {
        return false;
    }
    if (now < player.next_shot || distance(player.tile, victim.tile) > weapon->reach ||
        !in_sight(player.tile, victim.tile)) {
        return true;
    }
    player.next_shot = now + weapon->reload;
    if (weapon->ammo != nullptr) {
        --(player.kit.*weapon->ammo);
    }
    if (weapon->name == launcher.name) {
        grenades.push_back({{++last_id_, victim.tile}, player.id, now + 600ms});
    } else if (random_() % 10 < 7) {
        hurt(victim, weapon->damage, player, weapon->name);
    }
    return true;
}

bool Game::take(Player& player, Pickup& pickup) const {
    if (player.tile != pickup.tile || now < pickup.returns) {
        return false;
    }
    player.kit.*pickup.gives = std::min(player.kit.*pickup.gives + 6, 10);
    pickup.returns = now + 12s;
    return true;
}

const Entity* Game::entity(std::uint64_t id) const {
    if (const Player* player = find(players, id)) {
        return player;
    }
    if (const Pickup* pickup = find(pickups, id)) {
        return pickup;
    }
    return find(grenades, id);
}

void Game::hurt(Player& victim, int damage, Player& attacker, std::string_view weapon) {
    if (!victim.is_alive() || victim.team == attacker.team) {
        return;
    }
    const int absorbed = std::min(damage, victim.kit.armor);
    victim.kit.armor -= absorbed;
    victim.kit.health -= damage - absorbed;
    victim.last_hit_by[attacker.id - 1] = now;
    if (!victim.is_alive()) {
        victim.respawns = now + 3s;
        ++victim.deaths;
        ++attacker.kills;
        attacker.last_kill = now;
        deaths.push_back({victim.id, attacker.id, weapon, now});
    }
}

} // namespace shooter
