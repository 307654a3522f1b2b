#pragma once

#include <reckon/brain.hpp>
#include <reckon/types/loop_kind.hpp>

#include <array>
#include <functional>
#include <span>
#include <vector>

namespace reckon::detail {

/// The caller's number for a behavior. It must stay the same when the definition is replaced.
using BehaviorKey = std::uint32_t;

struct TroubleOptions {
    std::uint32_t laps = 3;     ///< A cycle is reported from this lap on. 0 is never.
    std::uint32_t failures = 3; ///< A behavior is reported from this failure in a row on. 0 is never.
    /// Failures are counted for this many behaviors. Past it, the one that began to fail first is forgotten.
    std::size_t failing_behaviors = limits::behaviors;
};

/// What one think showed. A trouble that lasts is reported again at each lap or failure.
struct Troubles {
    struct Lap {
        Decision decision{}; ///< Its start completed the lap.
        LoopKind kind{};
        std::vector<BehaviorKey> behaviors{}; ///< Of the lap, in order.
        std::uint64_t in_a_row = 0;
        Duration time{};          ///< Of the laps since the cycle was last reported.
        bool begins_loop = false; ///< This is the cycle's first report as anything but a work cycle.
    };

    struct Failure {
        BehaviorId behavior{};
        std::uint64_t in_a_row = 0;
    };

    std::vector<Lap> laps{};
    std::vector<Failure> failures{};
};

/// Finds loops and repeated failures in one bot's thinks, for reports and for the flight recorder. Its memory is
/// bounded by `limits::active` and `failing_behaviors`. Assign `{}` to it when thinks were missed.
class TroubleDetector {
public:
    /// Takes the bot's next think that was not refused.
    Troubles add(const Brain& before, const Thought& thought, const TroubleOptions& options,
                 const std::function<BehaviorKey(BehaviorId)>& key_of);

    /// Moves every stored time, so that a step of the clock adds nothing to a lap.
    void shift_clock(Duration offset) noexcept;

private:
    static constexpr std::size_t longest_cycle = 6;

    /// One run of a behavior, from its first step to its last.
    struct Entry {
        Time started{};
        std::optional<TargetId> target{};
        BehaviorKey behavior = 0;
        StopReason reason = StopReason::interrupted;
    };

    /// How long a chain has repeated with one period.
    struct Repeat {
        std::uint64_t entries = 0;
        std::uint64_t done = 0; ///< Entries of its whole laps that ended as `done`.
        Duration unreported_time{};
        bool has_failure = false;
        bool was_loop = false;
    };

    /// Decisions that replaced each other. Those that run side by side are in different chains.
    struct Chain {
        std::vector<Entry> entries{};                ///< The latest `longest_cycle`.
        std::array<Repeat, longest_cycle> repeats{}; ///< For each period, from 1.
        std::optional<std::uint64_t> run{};          ///< Of the last entry's current decision, while it runs.
        PriorityId priority{};
        bool just_stopped = false;
    };

    static bool closes_lap(std::span<const Entry> lap, const Entry& next);
    static LoopKind kind_of(std::span<const Entry> lap, const Repeat& repeat, std::uint64_t laps);
    static void extend(Chain& chain, const Entry& entry, const Decision& decision, std::uint32_t least_laps,
                       Troubles& found);
    void end_runs(const Thought& thought);
    Chain& take_chain(PriorityId priority);
    std::uint64_t count_failure(BehaviorKey behavior, std::size_t most_behaviors);

    std::vector<Chain> chains_;
    std::vector<std::pair<BehaviorKey, std::uint64_t>> failures_; ///< Each behavior's since its last `done`.
};

} // namespace reckon::detail
