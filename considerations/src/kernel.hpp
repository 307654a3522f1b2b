#pragma once

#include <cstddef>
#include <cstdint>

// The scoring kernel's interface. kernel.cpp is compiled once for each instruction set, so only plain structs and
// pointers cross it: an inline std:: function shared with it could carry AVX2 into the baseline path.
// NOLINTBEGIN(modernize-avoid-c-arrays)

namespace reckon::detail {

/// The values in a block. Every buffer that the kernel is given is a whole number of blocks long.
inline constexpr std::size_t lane_count = 8;

/// A score or a product under this is 0, so denormals never show in a result.
inline constexpr float least_product = 1e-30F;

/// What a term computes. The first two are gates.
enum class Shape : std::uint8_t {
    interval,
    comparison,
    linear,
    whole_power,
    logistic,
    real_power,
    logit,
    normal,
    sine,
    points,
};

/// Positions in a term's parameters.
namespace parameter {

// A curve: x = (value - from) / width, and y = scale * shape(rate, x - center) + offset, `invert` included.
inline constexpr std::size_t from = 0;
inline constexpr std::size_t width = 1;
inline constexpr std::size_t center = 2;
inline constexpr std::size_t rate = 3;
inline constexpr std::size_t scale = 4;
inline constexpr std::size_t offset = 5;
inline constexpr std::size_t compensation = 6;
inline constexpr std::size_t count = 7;

// An interval passes from `lowest` to `highest`, apart from `except`.
inline constexpr std::size_t lowest = 0;
inline constexpr std::size_t highest = 1;
inline constexpr std::size_t except = 2;

// A comparison with another input gives one of these.
inline constexpr std::size_t if_below = 0;
inline constexpr std::size_t if_equal = 1;
inline constexpr std::size_t if_above = 2;

} // namespace parameter

/// A stretch of a `points` curve, from `x` to the next segment's. One with an infinite `x` ends the curve.
struct Segment {
    float x;
    float y;
    float slope;
};

/// A curve, or one comparison of a gate, ready to evaluate.
struct Term {
    Shape shape;
    std::uint8_t power;   ///< For `whole_power`.
    std::uint32_t input;  ///< A position among the bot's own inputs, or among its group's.
    std::uint32_t second; ///< For a comparison, the own input compared with; for points, the first segment.
    float parameters[parameter::count];
};

/// Where each lane of a block comes from.
struct Gather {
    std::uint32_t index[lane_count];
};

/// The values that a block's `window` spans. The bot's own inputs, and their x, are padded by as many.
inline constexpr std::uint32_t window_size = 16;
inline constexpr std::uint32_t no_window = UINT32_MAX;

/// Marks an index in the upper half of a window, for a blend to see.
inline constexpr std::uint32_t upper_half = 0x80000000;

/// Eight terms of one shape. Gates read the bot's own inputs, and curves the x that an earlier block made of them.
struct alignas(32) Block {
    float parameters[parameter::count][lane_count];
    Gather input;
    Gather second;
    Shape shape;
    std::uint8_t power;
    std::uint16_t run;    ///< The blocks from this one on that have its shape and power, and like it a window or none.
    std::uint32_t window; ///< Unless `no_window`: every input is in the window from here, and `input` counts from it.
};

/// All terms on the bot's own inputs, and how their factors multiply into products, eight products at a time.
struct OwnTerms {
    const Block* blocks; ///< Those that make x, then the gates and curves.
    std::size_t x_blocks;
    std::size_t term_blocks;
    const Gather* rows; ///< Positions in the factors. Term block i's begin at 8 * (i + 1); the first 8 are 1.
    const std::uint16_t* row_counts; ///< For each block of products.
    std::size_t product_blocks;
};

/// One behavior's terms on its targets' inputs.
struct TargetTerms {
    const Term* terms;
    std::size_t count;
    const Segment* segments;
    const float* own;
};

/// A group's values: a block for each input, and then the same for the next eight targets, `stride` values on.
struct TargetValues {
    const float* values;
    std::size_t stride;
    std::size_t count;
};

/// One term's results for a block.
struct Responses {
    float x[lane_count];
    float response[lane_count];
    float factor[lane_count]; ///< The response with compensation.
};

/// Where the own pass writes.
struct OwnResults {
    float* xs;
    float* factors;
    float* products;
    float* scores;         ///< The weighed products.
    std::uint64_t* viable; ///< Bit i says whether score i reaches its `min_scores`.
};

struct Kernel {
    /// Evaluates all own terms, multiplies them into products, and weighs them.
    void (*score_own)(const OwnTerms& terms, const Segment* segments, const float* own, const float* weights,
                      const float* min_scores, const OwnResults& out);

    /// For each target, `base` times the factor of each term in turn. Lanes past the last target get 0.
    void (*multiply_targets)(const TargetTerms& terms, const TargetValues& targets, float base, float* products);

    /// `multiply_targets` and `weigh` in one.
    float (*score_targets)(const TargetTerms& terms, const TargetValues& targets, float base, float weight,
                           float* scores);

    /// Turns products into scores in place, and returns the highest.
    float (*weigh)(float* products, std::size_t count, float weight);

    /// Bit i says whether value i of the first `count`, at most 64, is `floor` or more.
    std::uint64_t (*at_least)(const float* values, std::size_t count, float floor);

    /// One term on one block of values.
    void (*respond)(const Term& term, const Segment* segments, const float* own, const float* values, Responses& out);

    bool (*any_nan)(const float* values, std::size_t count);
};

namespace baseline {
extern const Kernel kernel;
} // namespace baseline

namespace avx2 {
extern const Kernel kernel;
} // namespace avx2

/// The AVX2 kernel if this build has one and this CPU can run it, else null.
const Kernel* find_avx2_kernel() noexcept;

} // namespace reckon::detail

// NOLINTEND(modernize-avoid-c-arrays)
