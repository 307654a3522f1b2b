#pragma once

#include "map.hpp"
#include "shooter_bindings.hpp"

#include <reckon/time.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <string_view>
#include <vector>

// The rules of a team deathmatch. Nothing here chooses what a player does.

namespace shooter {

inline constexpr reckon::Duration tick{100};

struct Entity {
    std::uint64_t id = 0;
    Tile tile{};
};

/// What a player has. It starts afresh with each life.
struct Kit {
    int health = 10;
    int armor = 0;
    int bullets = 10;
    int shells = 0;
    int bombs = 0;
    int charges = 0;
};

struct Player : Entity {
    std::size_t team = 0;
    Tile start{};
    Kit kit{};
    reckon::Time next_step{};
    reckon::Time next_shot{};
    reckon::Time respawns{};
    std::optional<reckon::Time> last_kill{};
    std::array<std::optional<reckon::Time>, 6> last_hit_by{}; ///< Each player, in order of id.
    int kills = 0;
    int deaths = 0;

    [[nodiscard]] bool is_alive() const { return kit.health > 0; }
};

struct Pickup : Entity {
    ai::PickupsKindValue kind{};
    int Kit::*gives = nullptr;
    reckon::Time returns{}; ///< It is there from this time on.
};

/// Its tile is where it will land.
struct Grenade : Entity {
    std::uint64_t thrower = 0;
    reckon::Time lands{};
};

struct Death {
    std::uint64_t victim = 0;
    std::uint64_t killer = 0;
    std::string_view weapon{};
    reckon::Time time{};
};

class Game {
public:
    /// Two teams of three. The players' ids count from 1.
    explicit Game(std::uint32_t seed);

    /// Moves the time on by one tick: grenades land, guns recharge and the dead return.
    void advance();

    /// Steps to a neighboring tile, unless the player's last step is still under way.
    void step(Player& player, Tile to) const;
    void step_at_random(Player& player);

    /// Fires if the weapon is ready and the victim is in sight and in reach. False for an unknown or empty weapon.
    bool fire(Player& player, std::string_view weapon_name, Player& victim);

    /// False if the player is not on it, or another was quicker.
    bool take(Player& player, Pickup& pickup) const;

    /// A player, a pickup or a grenade. Null if it is gone.
    [[nodiscard]] const Entity* entity(std::uint64_t id) const;

    reckon::Time now{};
    std::vector<Player> players;
    std::vector<Pickup> pickups;
    std::vector<Grenade> grenades;
    std::vector<Death> deaths; ///< Since the host last cleared it.

private:
    void hurt(Player& victim, int damage, Player& attacker, std::string_view weapon);

    std::mt19937 random_;
    std::uint64_t last_id_ = 0;
};

/// The one with this id, or null.
template <class Entities> auto* find(Entities& entities, std::uint64_t id) {
    const auto found = std::find_if(entities.begin(), entities.end(), [&](const Entity& one) { return one.id == id; });
    return found == entities.end() ? nullptr : &*found;
}

} // namespace shooter
