#pragma once

#include <reckon/internal/bytes.hpp>
#include <reckon/internal/state_changes.hpp>

// Both throw `FormatError`. `time` is the think's, and the times in the changes are steps from it.

namespace reckon::detail {

void write_state_changes(ByteWriter& out, const Definition& definition, Time time, const StateChanges& changes);
/// It checks only that each position is in the definition. `apply_changes` checks the rest.
void read_state_changes(ByteReader& in, const Definition& definition, Time time, StateChanges& changes);

} // namespace reckon::detail
