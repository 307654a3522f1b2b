#pragma once

#include "kernel_lanes.hpp"

// Eigen's exp, log, sin and pow give different bits on different CPUs, so the kernel has its own. Each polynomial
// interpolates its function at the Chebyshev nodes of its interval. Changing a digit or an order of operations here
// changes scores, and so the golden hash.

namespace reckon::detail::RECKON_KERNEL {

inline constexpr float least_normal = 0x1p-126F;
inline constexpr unsigned mantissa_bits = 23;

EIGEN_ALWAYS_INLINE Lanes clamp(const Lanes& value, float lowest, float highest) {
    return lesser(greater(value, splat(lowest)), splat(highest));
}

/// c0 + c1 x + c2 x^2 + ..., two coefficients at a time: the kernel waits on long chains more than on many operations.
template <class... Rest> EIGEN_ALWAYS_INLINE Lanes polynomial(const Lanes& x, float c0, float c1, Rest... rest) {
    const Lanes pair = splat(c0) + x * splat(c1);
    if constexpr (sizeof...(rest) == 0) {
        return pair;
    } else if constexpr (sizeof...(rest) == 1) {
        return pair + x * x * splat(rest...);
    } else {
        return pair + x * x * polynomial(x, rest...);
    }
}

/// 2^x to 3e-7, held between 2^-60 and 2^60 so that nothing after it overflows or turns denormal.
EIGEN_ALWAYS_INLINE Lanes exp2(const Lanes& x) {
    const Lanes held = clamp(x, -60, 60);
    const Lanes biased = held + splat(rounder + 127);
    const Lanes fraction = held - (biased - splat(rounder + 127));
    return shift<true, mantissa_bits>(biased) *
           polynomial(fraction, 1, 0.693147181F, 0.24022349F, 0.0555038101F, 0.00966636852F, 0.00133813033F);
}

/// log2 of a positive, normal x.
EIGEN_ALWAYS_INLINE Lanes log2(const Lanes& x) {
    const Lanes one = splat(1);
    const Lanes exponent = (shift<false, mantissa_bits>(x) | splat(0x1p23F)) - splat(0x1p23F + 127);
    const Lanes mantissa = (x & from_bits(0x007FFFFF)) | one;
    const Lanes halve = less(splat(1.41421356F), mantissa);
    const Lanes near_one = select(halve, mantissa * splat(0.5F), mantissa);
    const Lanes ratio = (near_one - one) / (near_one + one);
    return exponent + where(halve, one) +
           ratio * polynomial(ratio * ratio, 2.88539008F, 0.961798841F, 0.576714945F, 0.431724216F);
}

/// sin(2 pi x).
EIGEN_ALWAYS_INLINE Lanes sine_of_turns(const Lanes& x) {
    const Lanes half = x - ((x + splat(rounder)) - splat(rounder));
    const Lanes quarter = greater(lesser(half, splat(0.5F) - half), splat(-0.5F) - half);
    return quarter * polynomial(quarter * quarter, 6.28318528F, -41.3416806F, 81.6024763F, -76.5811717F, 39.7598199F);
}

/// x to a power of 2 or more, by squaring.
EIGEN_ALWAYS_INLINE Lanes whole_power(const Lanes& x, unsigned power) {
    Lanes square = x * x;
    if (power <= 4) {
        return power == 2 ? square : square * (power == 3 ? x : square);
    }
    Lanes result = power % 2 == 1 ? x : splat(1);
    for (power /= 2; power != 0; power /= 2) {
        if (power % 2 == 1) {
            result = result * square;
        }
        square = square * square;
    }
    return result;
}

} // namespace reckon::detail::RECKON_KERNEL
