#pragma once

#include "kernel_lanes.hpp"
#include "kernel_math.hpp"

// What one term makes of a block of values. Every score comes from these functions.

namespace reckon::detail::RECKON_KERNEL {

inline constexpr float least_response = 1e-5F;

EIGEN_ALWAYS_INLINE Lanes get(const Term& term, std::size_t which) {
    return splat(term.parameters[which]);
}

/// A parameter for each lane.
template <std::size_t Count>
EIGEN_ALWAYS_INLINE Lanes get(const float (&terms)[Count][lane_count], // NOLINT(modernize-avoid-c-arrays)
                              std::size_t which) {
    return load(terms[which]);
}

EIGEN_ALWAYS_INLINE Lanes flush_denormal(const Lanes& value) {
    return unless(less(magnitude(value), splat(least_normal)), value);
}

/// `result` where the value is in the interval, else 0.
template <class Terms>
EIGEN_ALWAYS_INLINE Lanes if_inside(const Terms& interval, const Lanes& raw, const Lanes& result) {
    const Lanes value = flush_denormal(raw);
    const Lanes inside =
        less_equal(get(interval, parameter::lowest), value) & less_equal(value, get(interval, parameter::highest));
    return unless(equal(value, get(interval, parameter::except)), where(inside, result));
}

EIGEN_ALWAYS_INLINE Lanes compared(const Term& comparison, const Lanes& raw, const Lanes& raw_bound) {
    using namespace parameter;
    const Lanes value = flush_denormal(raw);
    const Lanes bound = flush_denormal(raw_bound);
    return where(less(value, bound), get(comparison, if_below)) |
           where(equal(value, bound), get(comparison, if_equal)) | where(less(bound, value), get(comparison, if_above));
}

EIGEN_ALWAYS_INLINE Lanes through_points(const Segment* segment, const Lanes& x) {
    const auto along = [&] { return splat(segment->y) + (x - splat(segment->x)) * splat(segment->slope); };
    Lanes y = along();
    // An x is never NaN or over 1.
    for (++segment; segment->x <= 1; ++segment) {
        y = select(less_equal(splat(segment->x), x), along(), y);
    }
    return y;
}

EIGEN_ALWAYS_INLINE Lanes logistic(const Lanes& rate, const Lanes& d) {
    return splat(1) / (splat(1) + exp2(rate * d));
}

/// The curve before its scale and offset. `shape` is the term's, so that a loop can make it a constant.
EIGEN_ALWAYS_INLINE Lanes shaped(Shape shape, const Term& term, const Segment* segments, const Lanes& x) {
    const Lanes one = splat(1);
    const Lanes d = x - get(term, parameter::center);
    // Branches and not a jump table, with the usual shapes first: they are predicted better.
    if (shape == Shape::linear) {
        return d;
    }
    if (shape == Shape::whole_power) {
        return whole_power(d, term.power);
    }
    const Lanes rate = get(term, parameter::rate);
    if (shape == Shape::logistic) [[likely]] {
        return logistic(rate, d);
    }
    switch (shape) {
    case Shape::real_power:
        return where(less_equal(splat(least_normal), d), exp2(rate * log2(greater(d, splat(least_normal)))));
    case Shape::logit: {
        const Lanes u = clamp(d, 0x1p-16F, 1 - 0x1p-16F);
        return log2(u / (one - u));
    }
    case Shape::normal:
        return exp2(rate * d * d);
    case Shape::sine:
        return sine_of_turns(d);
    default:
        return through_points(segments + term.second, x);
    }
}

/// In [0, 1]; 0 for NaN. It divides so that the end of the range is exactly 1.
template <class Terms> EIGEN_ALWAYS_INLINE Lanes x_of(const Terms& term, const Lanes& raw) {
    const Lanes x = (flush_denormal(raw) - get(term, parameter::from)) / get(term, parameter::width);
    return where(less_equal(splat(least_normal), x), lesser(x, splat(1)));
}

/// The response to a value, from the curve before its scale and offset.
template <class Terms> EIGEN_ALWAYS_INLINE Lanes scaled(const Terms& term, const Lanes& raw, const Lanes& curve) {
    const Lanes y = get(term, parameter::scale) * curve + get(term, parameter::offset);
    return where(equal(raw, raw) & less_equal(splat(least_response), y), lesser(y, splat(1)));
}

EIGEN_ALWAYS_INLINE Lanes response_of(Shape shape, const Term& term, const Segment* segments, const Lanes& raw) {
    return scaled(term, raw, shaped(shape, term, segments, x_of(term, raw)));
}

EIGEN_ALWAYS_INLINE Lanes compensated(const Lanes& response, const Lanes& compensation) {
    return response + (splat(1) - response) * (compensation * response);
}

EIGEN_ALWAYS_INLINE Lanes curve_factor(const Term& curve, const Segment* segments, const Lanes& raw) {
    return compensated(response_of(curve.shape, curve, segments, raw), get(curve, parameter::compensation));
}

} // namespace reckon::detail::RECKON_KERNEL
