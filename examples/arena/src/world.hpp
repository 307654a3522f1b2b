#pragma once

#include "geometry.hpp"

#include <arena/arena.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The game's data. Each party has a glade to itself, so the cost of a tick is linear in bots.

namespace arena {

using reckon::Duration;
using reckon::Time;

inline constexpr Duration think_interval = 2 * tick;
inline constexpr float tick_seconds = static_cast<float>(tick.count()) / 1000;
inline constexpr float melee_reach = 2;
inline constexpr float splash_radius = 4;
inline constexpr float blast_radius = 3;

/// Anything on the map.
struct Entity {
    std::uint64_t id = 0;
    std::string name{};
    std::string_view kind{};
    Point position = Point::Zero();
    std::optional<reckon::MapPosition> shown_at{}; ///< What the map sink was last told.
    std::string_view shown_kind{};
};

/// Health and damage are in hit points.
struct Role {
    std::string_view name; ///< Also that of its behavior set.
    float health;
    float reach;
    float damage; ///< Of one plain attack.
    float threat; ///< For each point of damage.
};

/// By `Bot::member_index`.
inline constexpr std::array<Role, party_size> roles{{
    {"tank", 260, melee_reach, 9, 4},
    {"healer", 100, 13, 4, 1},
    {"rogue", 120, melee_reach, 14, 0.8F},
    {"mage", 90, 12, 6, 1},
    {"ranger", 110, 11, 10, 1},
}};
inline constexpr std::size_t tank = 0;
inline constexpr std::size_t healer = 1;

struct Action;

/// A decision that the bot is carrying out.
struct Task {
    reckon::Decision decision{};
    const Action* action = nullptr; ///< Null for a type that the game does not know.
    Duration worked{};              ///< Time spent in reach of the target.
    Duration missed{};              ///< Time spent without finding it.
};

struct Bot : Entity {
    reckon::Brain brain;
    std::size_t member_index = 0; ///< In its party.
    float health = 100;           ///< Percent, like `mana`.
    float mana = 100;
    float retreat_health = 0;
    float sociability = 0;
    int potions = 1;
    Time shielded_until{};
    Time renewed_until{};
    Time moved_at = -reckon::forever;
    std::vector<Task> tasks{};

    [[nodiscard]] const Role& role() const { return roles[member_index]; }
    [[nodiscard]] bool alive() const { return health > 0; }
};

struct Species {
    std::string_view name;
    float health;
    float reach;
    float damage;
    Duration swing;
    float speed;
    float danger;
    bool casts;
};

struct Monster : Entity {
    const Species* species = nullptr;
    std::size_t camp = 0;
    Point home = Point::Zero();
    float health = 100; ///< Percent.
    bool engaged = false;
    std::array<float, party_size> threat{};
    std::size_t victim = 0; ///< The `member_index` of the bot that it is after, while engaged.
    Time next_swing{};
    Time next_cast{};
};

/// The mark on the ground where a shaman's spell will land.
struct Blast : Entity {
    std::uint64_t caster = 0;
    Time lands{};
};

struct Camp : Entity {
    std::size_t monsters = 0;
    Time refills{};
};

struct Villager : Entity {
    Point goal = Point::Zero();
};

struct Glade {
    Random random;
    reckon::Squad squad;
    Point center = Point::Zero();
    Entity village{};
    std::vector<Bot> bots{}; ///< By `member_index`.
    std::vector<Monster> monsters{};
    std::vector<Blast> blasts{};
    std::vector<Camp> camps{};
    std::vector<Villager> villagers{};
    std::vector<Entity> herbs{};
    std::vector<Entity> boulders{};
    int herbs_carried = 0;
    Time next_herb{};

    /// The first living bot, or the tank if all are dead.
    [[nodiscard]] const Bot& leader() const;
    [[nodiscard]] const Blast* nearest_blast(const Point& point) const;
    [[nodiscard]] bool in_sight(const Point& from, const Point& to) const;
};

/// What all glades share.
struct World {
    Time now{};
    std::uint64_t next_id = 0;
    std::vector<std::uint64_t> despawned{}; ///< In this tick.
    Statistics statistics{};
    reckon::Workspace workspace{}; ///< Its observer sees the thinks and the marks.
};

template <class Entities> auto* find(Entities& entities, std::optional<std::uint64_t> id) {
    const auto found = std::find_if(entities.begin(), entities.end(), [&](const Entity& one) { return one.id == id; });
    return found == entities.end() ? nullptr : &*found;
}

template <class Entities, class Predicate> void despawn_if(World& world, Entities& entities, const Predicate& is_gone) {
    for (const auto& entity : entities) {
        if (is_gone(entity)) {
            world.despawned.push_back(entity.id);
        }
    }
    std::erase_if(entities, is_gone);
}

/// One tick's walk, at `speed` meters a second. True if the walker was already within `reach`.
bool walk(Entity& walker, const Point& goal, float speed, float reach);

/// Lays out the glade of the party with this index.
Glade make_glade(World& world, const reckon::DefinitionPtr& definition, const Options& options, std::size_t party);

/// One tick of regeneration, strolling villagers and growing herbs.
void update_nature(World& world, Glade& glade);

/// One tick of the monsters, which follow fixed rules.
void update_monsters(World& world, Glade& glade);

} // namespace arena
