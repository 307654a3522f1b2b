#pragma once

#include <reckon/reckon.hpp>

#include <map>
#include <optional>

// The game, cut down to the numbers that the decisions need.

namespace resident {

inline constexpr reckon::TargetId home = 100;
inline constexpr int potion_price = 20;

struct Monster {
    float distance = 0;
    float hit = 0; ///< The health that one of its hits takes.
    float health = 2000;
};

struct Map {
    int level = 0;
    int entry_level = 0;
    int fare = 0;
    std::map<reckon::TargetId, Monster> monsters{}; ///< They respawn at once.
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
    int loot = 0;
    reckon::TargetId map = home;
    std::map<reckon::TargetId, Skill> skills{};
    bool buffed = false;
    bool buff_works = true; ///< If not, the game refuses the cast without a word.
    bool in_party = false;
    bool in_event = false;
};

} // namespace resident
