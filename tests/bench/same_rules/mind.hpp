#pragma once

#include <reckon/brain.hpp>

#include "tests/bench/same_rules/rules.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace reckon::bench::same_rules {

/// What one bot remembers. A target is 0 where a behavior has none.
struct Mind {
    struct Run {
        TargetId target = 0;
        Milliseconds started = 0;
        Milliseconds spent = 0; ///< Towards `max_run`, before it started.
        std::uint8_t row = 0;
        std::optional<StopReason> reported{};
    };

    /// A time that is kept for a behavior on a target.
    struct Note {
        TargetId target = 0;
        Milliseconds time = 0;
        std::uint8_t row = 0;
    };

    struct Pause : Note {
        Milliseconds spent = 0;
    };

    struct Failure : Note {
        Milliseconds retry = 0; ///< When it may be tried again.
        int repeats = 0;
    };

    /// Takes over the state of one of Reckon's brains.
    Mind(const Rules& rules, const Brain& brain);

    /// As `Brain::finish`.
    void finish(const Rules& rules, std::uint32_t behavior_slot, TargetId target, Outcome outcome, Milliseconds now);

    void remember_stop(const Rules& rules, const Run& run, Milliseconds now);

    /// Keeps the back-offs and the time spent towards `max_run`.
    void note_outcome(const Rules& rules, const Run& run, StopReason reason, Milliseconds now);

    /// Keeps a behavior off a target in the think that lists its failure.
    void sit_out(const Run& run, Milliseconds now);

    [[nodiscard]] Run start(const Row& row, TargetId target, Milliseconds now) const;

    [[nodiscard]] std::span<Run> all_runs() { return {runs.data(), run_count}; }

    std::uint64_t draw_seed = 0;
    std::uint32_t starts = 0;
    std::uint32_t run_count = 0;
    std::array<Run, most_runs> runs{};
    Milliseconds retries_end = long_ago; ///< No back-off lasts until then.
    std::array<Milliseconds, most_timers> timers{};
    std::vector<Note> waits; ///< Each has the time when it may start.
    std::vector<Note> stops; ///< The oldest first.
    std::vector<Failure> failures;
    std::vector<Pause> pauses;
};

/// Null if there is none.
template <class Notes> auto* find_note(Notes& notes, std::uint8_t row, TargetId target) {
    for (auto& note : notes) {
        if (note.row == row && note.target == target) {
            return &note;
        }
    }
    return decltype(notes.data()){};
}

} // namespace reckon::bench::same_rules
