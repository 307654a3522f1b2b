#pragma once

#include <reckon/time.hpp>

#include <algorithm>
#include <chrono>

namespace reckon::detail {

/// How a brain's clock moves in one think, and what that does to the times in its state.
struct ClockStep {
    Time from{};
    Time to{};
    Time latest_kept_stop = Time::min(); ///< The latest in the history that is no later than `to`.

    /// A step back moves a time by as much, unless it may be from before a jump ahead that this step undoes.
    [[nodiscard]] Time moved(Time time) const {
        return to >= from || (may_return() && time <= to) ? time : after(to, elapsed(from, time));
    }

    /// The same for a stop. Stops keep their order.
    [[nodiscard]] Time moved_stop(Time time) const {
        return may_return() && time > to ? std::max(moved(time), latest_kept_stop) : moved(time);
    }

    /// The time by which history has expired after the think. A jump ahead expires none, as the clock may return.
    [[nodiscard]] Time expiry() const { return elapsed(from, to) > shortest_jump ? from : to; }

private:
    static constexpr Duration shortest_jump = std::chrono::minutes{1};

    [[nodiscard]] bool may_return() const { return elapsed(to, from) > shortest_jump; }
};

} // namespace reckon::detail
