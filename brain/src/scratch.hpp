#pragma once

#include <reckon/brain_data.hpp>
#include <reckon/explanation.hpp>
#include <reckon/limits.hpp>

#include "behaviors/src/program.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace reckon::detail {

/// A cooldown or a back-off that is in force.
struct Hold {
    Verdict verdict = Verdict::cooldown;
    std::uint16_t behavior = 0;
    std::optional<TargetId> target;    ///< None: it holds every target.
    std::optional<Duration> time_left; ///< None while the behavior runs on another target.
};

/// A viable candidate, or one that may be viable once its lazy inputs are known.
struct Contender {
    TargetId target = 0;
    float score = 0;
    std::uint32_t lane = 0;
    std::uint16_t behavior = 0;
    bool running = false;
    bool in_doubt = false; ///< `score` is an upper bound.
};

/// The order of a level's pick: the score, then the running one, then the file, then the lower target id.
inline bool beats(const Contender& a, const Contender& b) {
    if (a.score != b.score) {
        return a.score > b.score;
    }
    if (a.running != b.running) {
        return a.running;
    }
    return a.behavior != b.behavior ? a.behavior < b.behavior : a.target < b.target;
}

/// What one level chose.
struct Choice {
    Contender chosen;
    Contender leader; ///< After a weighted pick: the best of its tier, which the pick may have passed over.
    bool committed = false;
};

/// What a `Workspace` holds.
struct Scratch {
    const Kernel* kernel = nullptr;
    bool busy = false;

    std::vector<std::uint32_t, LineAllocator<std::uint32_t>> places; ///< The sieves' scratch.
    Floats tops;                                                     ///< The same.
    /// For each behavior, by its place in the sieve: no candidate scores more, apart from one that is running.
    Floats bounds;
    std::array<Cell, limits::groups + 1> left_out{}; ///< For each target table. Empty between thinks.

    Floats scores;                    ///< Of the behavior being scored, one for each target.
    std::vector<std::uint8_t> doubts; ///< For each block of `scores`: the lanes that are only upper bounds.

    std::vector<Hold> holds;           ///< Sorted by behavior.
    Mask held = 0;                     ///< Bit `behavior % 64` is set for each of them.
    std::vector<Wait> waits;           ///< The brain's waits after this think.
    std::vector<Contender> contenders; ///< Those with a certain score that a pick or a `commit` may prefer to the best.
    std::vector<Contender> doubtful;
    std::array<Choice, limits::priorities> choices{};

    /// Makes the buffers that are indexed, not appended to, large enough.
    void fit(const Program& program, std::size_t targets) {
        if (bounds.size() < program.room || scores.size() < targets + lane_count) [[unlikely]] {
            grow(program.room, targets);
        }
    }

private:
    void grow(std::size_t room, std::size_t targets);
};

} // namespace reckon::detail
