#pragma once

#include "fit/goals.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <span>

namespace reckon::detail {

/// Values for a definition's numbers, and what the models make of them.
struct FitProposal {
    NumberValues values{};
    std::size_t broken = 0;        ///< Protected goals that are wrong.
    std::size_t faults = 0;        ///< All that are, of those that have a test and no obstacle.
    std::set<std::size_t> unmet{}; ///< The tests that fail.
    double cost = 0;               ///< Of the edits and the flips.

    [[nodiscard]] bool is_better_than(const FitProposal& other) const;
};

struct SearchLimits {
    std::uint64_t seed = 0;
    std::uint64_t thinks = 0; ///< No further move is made once the search has taken so many.
    std::size_t patience = 0; ///< It ends after this many attempts in a row, for each edit, that found nothing better.
    std::set<std::size_t> barred{}; ///< Numbers that stay, besides those that are locked.
    std::function<void(const FitProposal&)> on_better{};
};

/// Looks for the cheapest values that meet the goals, starting from those that the parts have. The result is valid.
///
/// The losses are steps, the values should be round, and each edit has a price, so a gradient is of no use. An attempt
/// makes the one move that gains most until none gains, and doubles the weight of each goal that is still wrong. Later
/// attempts take back a few edits of the best so far, and look for others in their place.
FitProposal search_values(std::span<FitGoal* const> goals, MovedParts& parts, FitEffort& effort,
                          const SearchLimits& limits);

} // namespace reckon::detail
