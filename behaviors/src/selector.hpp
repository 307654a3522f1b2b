#pragma once

#include "behaviors/src/policy.hpp"

#include <bit>

// Step 5 of a think: which levels' choices run.

namespace reckon::detail {

/// The levels among `admitted` that keep `level` from running beside them.
inline Mask excluders(const Policy& policy, Mask admitted, std::size_t level) {
    Mask found = admitted & policy.levels[level].excludes;
    for (Mask rest = admitted; rest != 0; rest &= rest - 1) {
        const auto other = static_cast<std::size_t>(std::countr_zero(rest));
        found |= policy.levels[other].exclusive ? bit(other) : 0;
    }
    return found;
}

/// Admits levels from the highest rank down. `has_choice(level)` is what costs time and lazy inputs, so it is asked
/// only of a level that could be admitted, and of the levels that override such a one.
template <class HasChoice> Mask admit(const Policy& policy, const HasChoice& has_choice) {
    const auto is_overridden = [&](const Level& level) {
        for (Mask rest = level.overridden_by; rest != 0; rest &= rest - 1) {
            if (has_choice(static_cast<std::size_t>(std::countr_zero(rest)))) {
                return true;
            }
        }
        return false;
    };

    Mask admitted = 0;
    std::size_t places = policy.max_active;
    for (std::size_t index = 0; index < policy.levels.size(); ++index) {
        const Level& level = policy.levels[index];
        if (level.tiers.empty() || excluders(policy, admitted, index) != 0 || is_overridden(level) ||
            !has_choice(index)) {
            continue;
        }
        admitted |= bit(index);
        if (--places == 0) {
            break;
        }
    }
    return admitted;
}

} // namespace reckon::detail
