#pragma once

#include <reckon/internal/program.hpp>

#include <limits>
#include <map>
#include <vector>

namespace reckon::detail {

/// Values from `low` to `high`.
struct ClosedSpan {
    float low = -std::numeric_limits<float>::infinity();
    float high = std::numeric_limits<float>::infinity();

    [[nodiscard]] bool contains(float value) const { return value >= low && value <= high; }
};

/// A place where a definition clamps an input: a curve on it, or a duration that it gives.
struct Clamp {
    ClosedSpan kept{};     ///< The values that it does not clamp.
    ClosedSpan admitted{}; ///< The values that its behavior's gates let through.
    /// It spans the input's whole range, and still slopes at that end, so that values past it should have differed.
    bool loses_below = false;
    bool loses_above = false;
};

/// For the node of each input that is clamped anywhere. `ranges` has the range of every input's node.
std::map<NodeId, std::vector<Clamp>> find_clamps(const Program& program, const std::map<NodeId, Range>& ranges);

} // namespace reckon::detail
