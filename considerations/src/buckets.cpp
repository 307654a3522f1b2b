#include "buckets.hpp"

#include <reckon/internal/terms.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace reckon::detail {
namespace {

constexpr float infinite = std::numeric_limits<float>::infinity();

/// The values from `low` to `high`; at first none.
struct Interval {
    double low = infinite;
    double high = -infinite;

    void include(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
};

/// Where the terms change: the curves' ranges, and the gates' bounds with a bucket to spare on each side.
Interval interval_of(std::span<const Term* const> terms) {
    Interval curves;
    Interval gates;
    for (const Term* term : terms) {
        const auto& values = term->parameters;
        if (term->shape == Shape::interval) {
            for (const float bound : {values[parameter::lowest], values[parameter::highest]}) {
                if (std::isfinite(bound)) {
                    gates.include(bound);
                }
            }
        } else if (term->shape != Shape::comparison) {
            curves.include(values[parameter::from]);
            curves.include(double{values[parameter::from]} + values[parameter::width]);
        }
    }
    Interval all = curves;
    if (gates.low <= gates.high) {
        const double width = std::max(curves.high, gates.high) - std::min(curves.low, gates.low);
        const double spare = std::max({width / (even_buckets - 3), std::abs(gates.low) * 1e-3, 1e-6});
        all.include(gates.low - spare);
        all.include(gates.high + spare);
    }
    return all.low <= all.high ? all : Interval{0, 1};
}

/// Floats as whole numbers in the same order. Each of the two is the other's inverse.
std::int64_t order_of(float value) {
    const std::int64_t bits = std::bit_cast<std::uint32_t>(value) & 0x7FFFFFFFU;
    return std::signbit(value) ? -bits : bits;
}

float float_at(std::int64_t order) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(order < 0 ? -order | 0x80000000 : order));
}

/// The least value that the kernel puts in `bucket` or a later one. This must round as the kernel does.
float first_in(const Buckets& buckets, std::size_t bucket) {
    const float reached = rounder + static_cast<float>(bucket);
    std::int64_t before = order_of(-infinite);
    std::int64_t first = order_of(infinite);
    while (first - before > 1) {
        const std::int64_t middle = before + (first - before) / 2;
        const float rounded = (float_at(middle) - buckets.origin) * buckets.scale + rounder;
        (rounded >= reached ? first : before) = middle;
    }
    return float_at(first);
}

BucketBounds gate_bounds(const Term& gate, const Buckets& buckets) {
    const float lowest = gate.parameters[parameter::lowest];
    const float highest = gate.parameters[parameter::highest];
    BucketBounds bounds{};
    for (std::size_t i = 0; i < even_buckets; ++i) {
        const float last = i + 1 == even_buckets ? infinite : float_at(order_of(buckets.edges[i + 1]) - 1);
        const float low = std::max(lowest, flushed(buckets.edges[i]));
        const float high = std::min(highest, flushed(last));
        bounds[i] = low <= high && (low != 0 || high != 0) ? 1 : 0;
    }
    bounds[zero_bucket] = lowest <= 0 && highest >= 0 && gate.parameters[parameter::except] != 0 ? 1 : 0;
    return bounds;
}

/// The highest response at an x from `low` to `high` where the curve turns around; 0 if there is none.
float highest_turn(const Term& curve, std::span<const Segment> segments, float low, float high) {
    const float center = curve.parameters[parameter::center];
    const float scale = curve.parameters[parameter::scale];
    const float offset = curve.parameters[parameter::offset];
    const bool holds_center = low <= center && center <= high;
    switch (curve.shape) {
    case Shape::whole_power:
        return holds_center ? offset : 0;
    case Shape::normal:
        return holds_center ? scale + offset : 0;
    case Shape::real_power:
        return holds_center && curve.parameters[parameter::rate] <= 0 ? 1 : 0;
    case Shape::sine:
        return std::abs(scale) + offset;
    case Shape::points: {
        float highest = 0;
        for (const Segment* point = &segments[curve.second]; point->x <= high; ++point) {
            highest = point->x >= low ? std::max(highest, scale * point->y + offset) : highest;
        }
        return highest;
    }
    default:
        return 0;
    }
}

/// How far the kernel's approximations and roundings may lift a response above those on both sides of it.
float error_margin(const Term& curve) {
    if (curve.shape == Shape::linear || curve.shape == Shape::whole_power) {
        return 0; // Each of their roundings keeps the order.
    }
    return 1e-4F * (1 + std::abs(curve.parameters[parameter::offset]) + std::abs(curve.parameters[parameter::scale]));
}

BucketBounds curve_bounds(const Term& curve, const Buckets& buckets, std::span<const Segment> segments) {
    std::array<float, padded(even_buckets + 2)> values{}; // The edges, and then 0.
    std::copy(buckets.edges.begin(), buckets.edges.end(), values.begin());
    std::array<Responses, values.size() / lane_count> blocks{};
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        baseline::kernel.respond(curve, segments.data(), &values[i * lane_count], blocks[i]);
    }
    const auto x = [&](std::size_t i) { return blocks[i / lane_count].x[i % lane_count]; };
    const auto y = [&](std::size_t i) { return blocks[i / lane_count].response[i % lane_count]; };
    const auto factor = [&](float response) {
        return response + (1 - response) * curve.parameters[parameter::compensation] * response;
    };

    BucketBounds bounds{};
    for (std::size_t i = 0; i < even_buckets; ++i) {
        float response = std::max(y(i), y(i + 1));
        if (x(i) != x(i + 1)) {
            const float turn = highest_turn(curve, segments, std::min(x(i), x(i + 1)), std::max(x(i), x(i + 1)));
            response = std::min(std::max(response, turn) + error_margin(curve), 1.0F);
        }
        bounds[i] = factor(response);
    }
    bounds[zero_bucket] = factor(y(even_buckets + 1));
    return bounds;
}

} // namespace

Buckets buckets_for(std::span<const Term* const> terms) {
    // Within these, no step of finding a bucket is denormal or NaN where that would matter.
    const auto [low, high] = interval_of(terms);
    const double width = std::clamp((high - low) / even_buckets, 1e-20, 1e30);
    Buckets buckets{static_cast<float>(std::clamp(low + width / 2, -1e36, 1e36)), static_cast<float>(1 / width)};
    buckets.edges.front() = -infinite;
    buckets.edges.back() = infinite;
    for (std::size_t bucket = 1; bucket < even_buckets; ++bucket) {
        buckets.edges[bucket] = first_in(buckets, bucket);
    }
    return buckets;
}

BucketBounds bounds_of_term(const Term& term, const Buckets& buckets, std::span<const Segment> segments) {
    if (term.shape == Shape::comparison) {
        BucketBounds bounds{};
        bounds.fill(1);
        return bounds;
    }
    return term.shape == Shape::interval ? gate_bounds(term, buckets) : curve_bounds(term, buckets, segments);
}

} // namespace reckon::detail
