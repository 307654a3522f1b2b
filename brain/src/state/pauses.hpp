#pragma once

#include <reckon/detail/brain_data.hpp>
#include <reckon/internal/program.hpp>

// The time that a decision with a `max_run` has spent in runs that were cut off.

namespace reckon::detail {

/// The time that earlier runs of this decision count towards its `max_run`.
Duration spent_before(const BrainData& brain, const Run& run);

/// Notes the stop of a decision with a `max_run`, and forgets the pauses that have lasted too long.
void note_pause(BrainData& brain, const Run& run, StopReason reason, Time now);

/// Adds the newest.
void add_pause(BrainData& brain, const Pause& pause);

void remove_pause(IndexedList<Pause>& pauses, std::uint16_t behavior, TargetId target) noexcept;

// For `state/list_index.hpp`.
Mask keys_of(const Pause& pause) noexcept;
std::uint64_t hash_of(const Pause& pause, std::size_t key) noexcept;
Time deadline_of(const Pause& pause, const Program& program) noexcept;
std::uint64_t fingerprint_of(const Pause& pause) noexcept;

} // namespace reckon::detail
