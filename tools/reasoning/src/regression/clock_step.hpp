#pragma once

#include <reckon/internal/clock_jump.hpp>
#include <reckon/time.hpp>

#include <algorithm>

namespace reckon::detail {

/// How a brain's clock moves in one think, and what that does to the times in its state.
struct ClockStep {
    Time from{};
    Time to{};
    Time latest_kept_stop = Time::min(); ///< The latest in the history that is no later than `to`.

    /// A step back moves a time by as much, unless it may be from before a jump ahead that this step undoes.
    [[nodiscard]] Time moved(Time time) const {
        return to >= from || (is_jump(to, from) && time <= to) ? time : after(to, elapsed(from, time));
    }

    /// The same for a stop. Stops keep their order.
    [[nodiscard]] Time moved_stop(Time time) const {
        return is_jump(to, from) && time > to ? std::max(moved(time), latest_kept_stop) : moved(time);
    }

    /// The time by which history has expired after the think. A jump ahead expires none, as the clock may return.
    [[nodiscard]] Time expiry() const { return is_jump(from, to) ? from : to; }
};

} // namespace reckon::detail
