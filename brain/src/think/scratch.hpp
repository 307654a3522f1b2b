#pragma once

#include <reckon/detail/brain_data.hpp>
#include <reckon/internal/evaluator.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/limits.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace reckon::detail {

/// A viable candidate, or one that may be viable once its lazy inputs are known.
struct Contender {
    TargetId target = 0;
    float score = 0;
    std::uint32_t lane = 0;
    std::uint16_t behavior = 0;
    bool running = false;
    bool is_upper_bound = false; ///< `score` is an upper bound.
};

/// The order of a priority's pick: the score, then the running one, then the file, then the lower target id.
inline bool beats(const Contender& a, const Contender& b) {
    if (a.score != b.score) {
        return a.score > b.score;
    }
    if (a.running != b.running) {
        return a.running;
    }
    return a.behavior != b.behavior ? a.behavior < b.behavior : a.target < b.target;
}

/// What one priority chose.
struct Choice {
    Contender chosen;
    Contender leader; ///< After a weighted pick: the best of its tier, which the pick may have passed over.
    bool committed = false;
};

/// What a `Workspace` holds. Its arrays are as large as the limits allow, and a think touches only their beginnings.
struct Scratch {
    explicit Scratch(const Kernel& chosen) : kernel(chosen) {}

    Kernel kernel;
    bool busy = false;

    std::vector<Wait> waits;           ///< The brain's waits after this think.
    std::vector<Contender> contenders; ///< Fully scored, for a weighted pick to draw from.
    std::vector<Contender> unresolved; ///< Their scores wait for a lazy input.
    std::array<Choice, limits::priorities> choices{};

    std::array<PackedScoreState, limits::active> packed_state{}; ///< For each running decision.

    /// For each target table, the running candidate, which bounding skips. The last entry is always empty.
    std::array<Cell, limits::groups + 2> left_out{};

    /// For each tile of the bound table: the behaviors that may have a viable candidate, apart from one that is
    /// running.
    std::array<TileBits, limits::behaviors / own_tile> may_be_viable{};
    /// For each behavior, by its column: the most that any of its candidates but a running one can score.
    /// A group's last tile may reach past the last.
    alignas(64) std::array<float, limits::behaviors + target_tile> bounds{};
    alignas(64) std::array<std::uint32_t, limits::inputs * lane_count> row_offsets{}; ///< The bound tables' scratch.
    alignas(64) std::array<float, limits::behaviors> tops{};                          ///< More of it.

    /// For each block of `scores`: the lanes that are only upper bounds.
    std::array<std::uint8_t, limits::targets / lane_count> upper_bound_lanes{};
    alignas(64) std::array<float, limits::targets> scores{}; ///< Of the behavior being scored, one for each target.

    std::vector<Lapse> lapses; ///< The brain's lapses after this think.
    Evaluator evaluator;       ///< Begun only for a definition that needs it.
};

} // namespace reckon::detail
