#pragma once

#include <reckon/reckon.hpp>

#include <cmath>
#include <map>
#include <optional>

// The game, cut down to the numbers that the decisions need.

namespace resident {

inline constexpr reckon::TargetId home = 100;

inline float distance(reckon::MapPosition from, reckon::MapPosition to) {
    return std::hypot(to.x - from.x, to.y - from.y);
}

/// Takes one stride, and says whether that gets there.
inline bool walk(reckon::MapPosition& walker, reckon::MapPosition goal, float stride) {
    const float left = distance(walker, goal);
    const float share = left > stride ? 1 - stride / left : 0;
    walker = {goal.x + (walker.x - goal.x) * share, goal.y + (walker.y - goal.y) * share};
    return left <= stride;
}

struct Item {
    reckon::TargetId id = 0; ///< Items with one id are alike, and stack.
    int price = 0;
    float power = 0;     ///< What it adds to a skill's damage.
    int level = 0;       ///< That it takes to wield it.
    bool cursed = false; ///< The game refuses to equip it, which a bot learns only by trying.
    int count = 1;
};

using Items = std::map<reckon::TargetId, Item>;

inline void stow(Items& items, const Item& item) {
    if (const auto [stack, is_new] = items.try_emplace(item.id, item); !is_new) {
        stack->second.count += item.count;
    }
}

/// Takes one from a stack.
inline Item take(Items& items, reckon::TargetId id) {
    Item item = items.at(id);
    if (--items.at(id).count == 0) {
        items.erase(id);
    }
    item.count = 1;
    return item;
}

struct Merchant {
    reckon::Duration walk{};
    std::optional<int> potion_price{}; ///< None if it sells none. Every merchant buys loot.
};

struct Monster {
    float distance = 0;
    float hit = 0; ///< The health that one of its hits takes.
    float health = 2000;
    int level = 1;
    std::optional<Item> drop{};
};

struct Map {
    int level = 0;
    int entry_level = 0;
    int fare = 0;
    std::map<reckon::TargetId, Monster> monsters{}; ///< They respawn at once.
    std::map<reckon::TargetId, Merchant> merchants{};
    float radius = 50; ///< Of the ground that can be walked on.
};

using Maps = std::map<reckon::TargetId, Map>;

struct Skill {
    float damage = 0;
    float reach = 0;
};

/// What the game itself keeps of a character, a bot's as much as a player's.
struct Character {
    int level = 1;
    float max_health = 100;
    int money = 0;
    int potions = 10;
    Items bag{};
    std::optional<Item> weapon{};
    reckon::TargetId map = home;
    reckon::MapPosition position{};
    bool is_caster = false;
    std::map<reckon::TargetId, Skill> skills{};
    bool buffed = false;
    bool buff_works = true; ///< If not, the game refuses the cast without a word.
    bool in_party = false;
    bool in_event = false;
};

} // namespace resident
