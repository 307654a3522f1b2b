#pragma once

#include <reckon/internal/program.hpp>
#include <reckon/types/spec.hpp>

#include <cstddef>
#include <optional>
#include <span>

// What a consideration or a behavior can give at most and at least, over all inputs but NaN.

namespace reckon::detail {

/// Whether it reads how long its own candidate has run, which is 0 for one that has yet to start.
inline bool reads_own_runtime(const Consideration& consideration) {
    return consideration.input == "history.runtime" && consideration.of.empty();
}

struct ResponseBounds {
    float lowest = 0;
    float highest = 0;
    float lowest_x = 0; ///< Where the response is `lowest`.
};

ResponseBounds response_bounds(const Curve& curve);

/// The most that a resolved curve gives to a candidate that is not running. `bounds` are the curve's.
float highest_at_start(const Consideration& consideration, const ResponseBounds& bounds);

/// The score, without momentum, of a candidate whose gates pass and whose curves give these responses.
double score_of(float weight, std::span<const float> responses, bool compensation);

/// Two gates, or one gate twice, as positions in the list that was searched.
struct Contradiction {
    std::size_t first = 0;
    std::size_t second = 0;
};

/// Gates that no candidate can pass together when it is not yet running. Curves and factors are ignored.
std::optional<Contradiction> find_contradiction(std::span<const CompiledConsideration* const> considerations);

} // namespace reckon::detail
