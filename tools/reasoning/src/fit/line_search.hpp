#pragma once

#include "fit/goals.hpp"

#include <cstddef>
#include <set>
#include <span>

// Moving one number while the others stay.

namespace reckon::detail {

struct NumberMove {
    std::size_t number = 0;
    float value = 0;
    double gain = 0; ///< By how much it lowers the weighed losses and the cost of the edits.
};

/// Replaces `best` if a value of this number gains more. `grid` is its `NumberScale::grid`, and the values between
/// those are tried only where one goal is gained as another is lost.
void improve_move(WeighedGoals& goals, std::size_t number, std::span<const float> grid, const std::set<float>& refused,
                  NumberMove& best);

/// Keeps every goal that has a test and a weight. If the number need not have moved it goes back, and else it takes
/// a round value that is clear of the edges of what those goals allow.
void settle_number(WeighedGoals& goals, std::size_t number);

} // namespace reckon::detail
