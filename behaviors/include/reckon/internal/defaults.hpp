#pragma once

#include <reckon/time.hpp>
#include <reckon/types/consideration.hpp>

#include <algorithm>
#include <chrono>

// The numbers behind the rules that a definition gets without asking.

namespace reckon::detail {

inline constexpr float default_momentum = 1.25F;
inline constexpr float default_min_score = 1e-6F;

/// The score of a running candidate. Default momentum `is_capped`: it closes at most half the gap to `perfect`.
inline float with_momentum(float score, float perfect, float momentum, bool is_capped) {
    const float lifted = score * momentum;
    return is_capped ? std::min(lifted, (score + perfect) * 0.5F) : lifted;
}

/// With `backoff`, the wait after a first failure if there is no `retry_after`, and where its doubling ends.
inline constexpr Duration first_backoff = std::chrono::seconds{1};
inline constexpr Duration last_backoff = std::chrono::minutes{1};

/// The first and the longest wait after a failure.
inline TimeRange retry_waits(Duration retry_after, bool backs_off) {
    return {backs_off && retry_after == Duration{} ? first_backoff : retry_after,
            backs_off ? std::max(retry_after, last_backoff) : retry_after};
}

/// The wait after a failure that followed `repeats` others.
inline Duration retry_wait(TimeRange waits, std::uint8_t repeats) {
    return std::min(waits.to, waits.from * (std::int64_t{1} << std::min(int{repeats}, 20)));
}

/// Failures are in a row if the next comes within this time, besides the wait and `max_run`.
inline constexpr Duration failure_memory = std::chrono::minutes{5};

/// A decision that is taken up again within this time, or within its `max_run`, goes on counting towards that.
inline constexpr Duration shortest_pause_memory = std::chrono::seconds{10};

} // namespace reckon::detail
