#pragma once

#include "hunt/criteria.hpp"
#include "hunt/sketch_player.hpp"

#include <cstddef>
#include <optional>

namespace reckon::detail::hunting {

/// What one attempt wants of a sketch's last think.
struct Aim {
    std::size_t behavior = 0;
    bool runs = true;                  ///< Whether that behavior should run.
    std::optional<NodeId> condition{}; ///< It should hold, for that behavior's target.
    double condition_weight = 1;
    std::optional<std::size_t> rule{}; ///< That this would break.

    // Ways to keep the behavior from running.
    const GateCriterion* failing_gate = nullptr;
    std::optional<std::size_t> rival{}; ///< It should run instead.
};

/// How near a think came to an aim.
struct Nearness {
    double distance = 0;
    bool condition_holds = false;
    std::optional<TargetId> target{};     ///< For which it came nearest.
    std::optional<std::size_t> blocker{}; ///< A behavior that is in the way.
};

/// Judges the player's latest think. A distance above `worth` may be given as any other that is above it.
Nearness measure(const Aim& aim, Criteria& criteria, SketchPlayer& player, double worth);

} // namespace reckon::detail::hunting
