#pragma once

#include <reckon/time.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace reckon::detail {

/// On the host's clock: how often a recording is flushed, a chunk is closed and each bot's state is repeated.
inline constexpr Duration recording_interval = std::chrono::seconds{5};

/// In either direction, as a clock may wrap, begin again or return from a jump.
constexpr bool is_an_interval_apart(Time a, Time b) noexcept {
    return elapsed(std::min(a, b), std::max(a, b)) > recording_interval;
}

/// Divides the times of all bots' records into intervals.
class IntervalTimer {
public:
    /// Notes a record's time, and returns whether it begins another interval.
    bool begin_interval_if_due(Time now) noexcept {
        ++records_since_step_back_;
        start_ = start_.value_or(now);
        if (!is_an_interval_apart(*start_, now)) {
            return false;
        }
        if (now < *start_) {
            if (records_since_step_back_ < records_between_steps_back) {
                return false;
            }
            records_since_step_back_ = 0;
        }
        start_ = now;
        return true;
    }

private:
    /// Where each map of a server has its own clock, every other record is a step back.
    static constexpr std::uint64_t records_between_steps_back = 32;

    std::optional<Time> start_;
    std::uint64_t records_since_step_back_ = records_between_steps_back;
};

} // namespace reckon::detail
