#pragma once

#include <reckon/internal/policy.hpp>

// Step 5 of a think: which levels' choices run.

namespace reckon::detail {

/// The levels among `admitted` that keep `level` from running beside them.
inline Mask excluders(const Policy& policy, Mask admitted, std::size_t level) {
    Mask found = admitted & policy.levels[level].excludes;
    for (Mask rest = admitted; rest != 0; rest &= rest - 1) {
        const auto other = lowest_bit(rest);
        found |= policy.levels[other].exclusive ? bit(other) : 0;
    }
    return found;
}

/// Admits some of `levels`, from the highest rank down. No other level has a choice. `has_choice(level)` is what costs
/// time and lazy inputs, so it is asked only of a level that could be admitted, and of those that override such a one.
template <class HasChoice> Mask admit(const Policy& policy, Mask levels, const HasChoice& has_choice) {
    const auto is_overridden = [&](const Level& level) {
        for (Mask rest = level.overridden_by & levels; rest != 0; rest &= rest - 1) {
            if (has_choice(lowest_bit(rest))) {
                return true;
            }
        }
        return false;
    };

    Mask admitted = 0;
    std::size_t places = policy.max_active;
    for (Mask rest = levels; rest != 0; rest &= rest - 1) {
        const Level& level = policy.levels[lowest_bit(rest)];
        if ((admitted & level.excludes) != 0 || is_overridden(level) || !has_choice(lowest_bit(rest))) {
            continue;
        }
        admitted |= rest & (0 - rest);
        if (--places == 0 || level.exclusive) {
            break;
        }
    }
    return admitted;
}

} // namespace reckon::detail
