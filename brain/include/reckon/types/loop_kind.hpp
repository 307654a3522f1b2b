#pragma once

#include <cstdint>

namespace reckon {

/// A way in which a bot repeats its decisions.
enum class LoopKind : std::uint8_t {
    on_and_off,  ///< One decision keeps starting and being cut off, and nothing replaces it.
    flip_flop,   ///< Two behaviors keep replacing each other.
    two_targets, ///< One behavior keeps switching between two targets.
    slow_loop,   ///< A longer cycle, or one with a failure, repeats. Fewer than half of its decisions get done.
    work_cycle,  ///< A cycle repeats, and half or more of its decisions get done. It may well be meant.
};

} // namespace reckon
