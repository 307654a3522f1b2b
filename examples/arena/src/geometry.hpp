#pragma once

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <cstdint>

// Only + - * / and sqrt are used: IEEE 754 fixes their results, and not those of sin, exp or hypot.

namespace arena {

/// In meters.
using Point = Eigen::Vector2f;

inline float distance(const Point& from, const Point& to) {
    return std::sqrt((to - from).squaredNorm());
}

/// The point `length` from `from` in the direction of `to`; a negative length leads away.
inline Point along(const Point& from, const Point& to, float length) {
    const float whole = distance(from, to);
    return whole > 0.001F ? Point{from + (to - from) * (length / whole)} : Point{from.x() + length, from.y()};
}

inline float distance_to_segment(const Point& point, const Point& from, const Point& to) {
    const Point span = to - from;
    const float share = (point - from).dot(span) / std::max(span.squaredNorm(), 0.001F);
    return distance(point, from + span * std::clamp(share, 0.0F, 1.0F));
}

/// SplitMix64, since the standard distributions differ between libraries. Draw once in a statement: the order in which
/// arguments and operands are evaluated differs between compilers.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        state_ += 0x9e3779b97f4a7c15;
        std::uint64_t bits = (state_ ^ (state_ >> 30U)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31U);
    }

    float between(float low, float high) { return low + (high - low) * (static_cast<float>(next() >> 40U) / 0x1p24F); }
    bool chance(float probability) { return between(0, 1) < probability; }

    Point around(const Point& center, float reach) {
        const float x = between(-reach, reach);
        const float y = between(-reach, reach);
        return center + Point{x, y};
    }

private:
    std::uint64_t state_;
};

} // namespace arena
