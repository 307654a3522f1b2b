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
    float product = 0; ///< Of the first stage.
    std::uint16_t lane = 0;
    std::uint16_t behavior = 0;
    bool running = false;
    bool is_upper_bound = false; ///< `score` is an upper bound.
    std::uint16_t answers = 0;   ///< How many the think had when it was scored, modulo 2^16.

    /// Goes member by member. A wide load would stall on the narrow stores that have just filled it; and a contender
    /// whose copy is handed to a call, in place of itself, can stay in registers.
    [[nodiscard]] Contender copy() const {
        return {target, score, product, lane, behavior, running, is_upper_bound, answers};
    }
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
    explicit Scratch(const Kernel& chosen) : kernel(chosen) { questions.reserve(1); }

    Kernel kernel;
    bool busy = false;

    std::vector<Wait> waits;           ///< The brain's waits after this think.
    std::vector<Contender> contenders; ///< Fully scored, for a weighted pick to draw from.
    std::vector<Contender> unresolved; ///< Their scores wait for a lazy input.
    std::array<Choice, limits::priorities> choices{};

    /// In a batch, a think that lacks an answer lists here all that it is sure to ask, and is not counted as refused.
    bool lists_questions = false;
    std::size_t spare_questions = 0; ///< How many more it may list, which it is only likely to ask.
    std::vector<InputAt> questions;

    /// For each tile of the bound table: the behaviors that may have a viable candidate, apart from one that is
    /// running.
    std::array<TileBits, limits::behaviors / own_tile> may_be_viable{};
    /// For each behavior, by its column: the most that any of its candidates but a running one can score.
    /// A group's last tile may reach past the last.
    alignas(64) std::array<float, limits::behaviors + target_tile> bounds{};
    alignas(64) std::array<std::uint32_t, limits::inputs * lane_count> row_offsets{}; ///< The bound tables' scratch.
    alignas(64) std::array<float, limits::behaviors> tops{};                          ///< More of it.

    // By column too. The first two are for a bot that has scaled a weight.
    alignas(64) std::array<float, limits::behaviors> weights{};
    alignas(64) std::array<float, limits::behaviors> ceilings{};
    /// For a behavior that `is_bounded_by_waits`: the best score of those that may start now.
    alignas(64) std::array<float, limits::behaviors> best_ready{};

    std::array<TileBits, limits::behaviors / own_tile> unscored{}; ///< Of the tier that is being decided.
    alignas(64) std::array<float, limits::targets> products{};     ///< Of the behavior being scored, for each target.

    std::vector<Lapse> lapses; ///< The brain's lapses after this think.
    Evaluator evaluator;       ///< Begun only for a definition that needs it.
};

} // namespace reckon::detail
