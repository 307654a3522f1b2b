#pragma once

#include <reckon/internal/policy.hpp>

// Step 5 of a think: which priorities' choices run.

namespace reckon::detail {

/// The priorities among `admitted` that keep `priority` from running beside them.
inline Mask excluders(const Policy& policy, Mask admitted, std::size_t priority) {
    Mask found = admitted & policy.priorities[priority].excludes;
    for (Mask rest = admitted; rest != 0; rest &= rest - 1) {
        const auto other = lowest_bit(rest);
        found |= policy.priorities[other].exclusive ? bit(other) : 0;
    }
    return found;
}

/// Admits some of `priorities`, from the highest rank down. No other priority has a choice. `has_choice(priority)` is
/// what costs time and lazy inputs, so it is asked only of a priority that could be admitted, and of those that
/// override such a one. `on_admit(priority)` is called for each as it is admitted.
template <class HasChoice, class OnAdmit>
Mask admit(const Policy& policy, Mask priorities, const HasChoice& has_choice, const OnAdmit& on_admit) {
    const auto is_overridden = [&](const Priority& priority) {
        for (Mask rest = priority.overridden_by & priorities; rest != 0; rest &= rest - 1) {
            if (has_choice(lowest_bit(rest))) {
                return true;
            }
        }
        return false;
    };

    Mask admitted = 0;
    std::size_t remaining = policy.max_active;
    for (Mask rest = priorities; rest != 0; rest &= rest - 1) {
        const Priority& priority = policy.priorities[lowest_bit(rest)];
        if ((admitted & priority.excludes) != 0 || is_overridden(priority) || !has_choice(lowest_bit(rest))) {
            continue;
        }
        admitted |= rest & (0 - rest);
        on_admit(lowest_bit(rest));
        if (--remaining == 0 || priority.exclusive) {
            break;
        }
    }
    return admitted;
}

} // namespace reckon::detail
