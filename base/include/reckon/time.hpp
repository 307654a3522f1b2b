#pragma once

#include <chrono>
#include <cstdint>

namespace reckon {

using Duration = std::chrono::duration<std::int64_t, std::milli>;

/// A moment on the host's clock, in milliseconds from any epoch. Reckon never reads a clock to decide.
using Time = Duration;

/// The largest duration, which stands for "never happened" and "never ends".
inline constexpr Duration forever{INT64_MAX};

/// `to - from`, saturating instead of overflowing.
constexpr Duration elapsed(Time from, Time to) noexcept {
    if (from.count() < 0 && to.count() > INT64_MAX + from.count()) {
        return forever;
    }
    if (from.count() > 0 && to.count() < INT64_MIN + from.count()) {
        return Duration{INT64_MIN};
    }
    return to - from;
}

/// `time + duration`, saturating instead of overflowing.
constexpr Time after(Time time, Duration duration) noexcept {
    if (duration.count() > 0 && time.count() > INT64_MAX - duration.count()) {
        return forever;
    }
    if (duration.count() < 0 && time.count() < INT64_MIN - duration.count()) {
        return Time{INT64_MIN};
    }
    return time + duration;
}

} // namespace reckon
