#pragma once

#include <reckon/types/thought.hpp>

#include "names.hpp"

#include <cstdint>

// Decisions and stops as the C API lists them.

namespace reckon::c {

static_assert(static_cast<int>(StopReason::done) == RECKON_DONE &&
              static_cast<int>(StopReason::failed) == RECKON_FAILED &&
              static_cast<int>(StopReason::timed_out) == RECKON_TIMED_OUT &&
              static_cast<int>(StopReason::target_lost) == RECKON_TARGET_LOST &&
              static_cast<int>(StopReason::interrupted) == RECKON_INTERRUPTED);

inline reckon_decision to_decision(const Decision& decision, std::uint32_t row, bool targets_positions) noexcept {
    return {.behavior = to_name(decision.behavior),
            .type = to_name(decision.type),
            .target = decision.target.value_or(0),
            .run = decision.run,
            .row = row,
            .score = decision.score,
            .step = decision.step,
            .has_target = static_cast<std::uint8_t>(decision.target.has_value()),
            .reason = 0,
            .is_position = static_cast<std::uint8_t>(targets_positions && decision.target),
            .reserved = 0};
}

inline reckon_decision to_stop(const Stop& stop, std::uint32_t row, bool targets_positions) noexcept {
    reckon_decision stopped = to_decision(stop.decision, row, targets_positions);
    stopped.reason = static_cast<std::uint8_t>(stop.reason);
    return stopped;
}

} // namespace reckon::c
