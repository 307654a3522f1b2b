#pragma once

#include <reckon/reckon.hpp>

#include "squad_bindings.hpp"

#include <cmath>
#include <map>
#include <numbers>
#include <optional>

// The game, cut down to the numbers that the decisions need.

namespace squad {

/// In meters.
struct Point {
    float x = 0;
    float y = 0;
};

inline float distance(Point from, Point to) {
    return std::hypot(to.x - from.x, to.y - from.y);
}

/// In degrees from the x axis.
inline float direction(Point from, Point to) {
    return std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi_v<float>;
}

struct Enemy {
    Point position{};
    float health = 100;
    bool behind_glass = false; ///< It can be seen, and not hit.
    bool armored = false;
};

using Need = ai::CallsNeedValue;

struct Call {
    Point position{};
    Need need = Need::gunner;
    reckon::Time time{};
    std::optional<reckon::BotId> caller{}; ///< None for a player.
    float caller_health = 100;
};

struct World {
    Point base{0, 0};
    Point objective{100, 0};
    bool base_threatened = false;
    bool objective_open = false;
    std::map<reckon::TargetId, Enemy> enemies{};
    std::map<reckon::TargetId, Call> calls{};
    std::map<reckon::TargetId, Point> vehicles{}; ///< The faction's own.
};

} // namespace squad
