#pragma once

#include <reckon/brain_data.hpp>
#include <reckon/explanation.hpp>
#include <reckon/limits.hpp>

#include "behaviors/src/program.hpp"

#include <array>
#include <cstdint>
#include <new>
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
    Contender leader; ///< The best of its tier, which a weighted pick may pass over.
    bool committed = false;
};

/// Puts a buffer on a cache line, so that no block of it straddles two.
template <class T> struct LineAllocator {
    using value_type = T; // NOLINT(readability-identifier-naming): the standard's name.

    LineAllocator() = default;
    template <class Other> explicit LineAllocator(const LineAllocator<Other>&) noexcept {}
    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{64})); }
    void deallocate(T* block, std::size_t) noexcept { ::operator delete(block, std::align_val_t{64}); }
    bool operator==(const LineAllocator&) const = default;
};

using Floats = std::vector<float, LineAllocator<float>>;

/// What a `Workspace` holds.
struct Scratch {
    const Kernel* kernel = nullptr;
    bool busy = false;

    Floats xs;
    Floats factors;
    Floats products;
    Floats bounds; ///< For each behavior: the most that it can score, before momentum.
    std::array<Mask, (limits::behaviors + limits::priorities) / 64>
        hopeful{}; ///< The behaviors whose bound reaches their `min_score`.

    Floats scores;                    ///< Of the behavior being scored, one for each target.
    std::vector<std::uint8_t> doubts; ///< For each block of `scores`: the lanes that are only upper bounds.

    std::vector<Hold> holds;           ///< Sorted by behavior.
    std::vector<Wait> waits;           ///< The brain's waits after this think.
    std::vector<Contender> contenders; ///< Those with a certain score that a pick or a `commit` may prefer to the best.
    std::vector<Contender> doubtful;
    std::array<Choice, limits::priorities> choices{};

    /// Makes the buffers that are indexed, not appended to, large enough.
    void fit(const Program& program, std::size_t targets) {
        if (bounds.size() < program.own_pass.room() || scores.size() < targets + lane_count) [[unlikely]] {
            grow(program.own_pass.room(), targets);
        }
    }

private:
    void grow(std::size_t room, std::size_t targets);
};

} // namespace reckon::detail
