#pragma once

#include <reckon/detail/brain_data.hpp>
#include <reckon/limits.hpp>

namespace reckon::detail {

/// Whether a clock that read `latest` has wrapped, begun again or come back from a jump.
constexpr bool has_restarted(Time latest, Time now) noexcept {
    return now < latest && elapsed(now, latest) > limits::clock_jitter;
}

/// Sets the brain's clock to `now`, and moves every time in it by as much.
void move_clock(BrainData& brain, Time now) noexcept;

} // namespace reckon::detail
