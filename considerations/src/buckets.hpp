#pragma once

#include <reckon/internal/kernel.hpp>

#include <array>
#include <span>

namespace reckon::detail {

/// How the bound table splits one input's values: evenly, over the part in which its terms change.
struct Buckets {
    float origin = 0;
    float scale = 0;
    /// Bucket i holds values from `edges[i]` up to but not including `edges[i + 1]`. The last includes infinity.
    std::array<float, even_buckets + 1> edges{};
};

Buckets buckets_for(std::span<const Term* const> terms);

/// For each even bucket, and then for the value 0: an upper bound on the term's factor, apart from rounding in the last
/// bits.
using BucketBounds = std::array<float, even_buckets + 1>;

BucketBounds bounds_of_term(const Term& term, const Buckets& buckets, std::span<const Segment> segments);

} // namespace reckon::detail
