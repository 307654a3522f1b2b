#pragma once

#include <reckon/detail/brain_data.hpp>
#include <reckon/limits.hpp>

namespace reckon::detail {

/// Whether a clock that read `latest` has wrapped, begun again or come back from a jump.
constexpr bool has_restarted(Time latest, Time now) noexcept {
    return now < latest && elapsed(now, latest) > limits::clock_jitter;
}

/// Sets the brain's clock back to `now`, and moves its times by as much. Those from before a jump ahead stay.
void move_clock(BrainData& brain, Time now) noexcept;

} // namespace reckon::detail
