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

/// The value of a lazy input that was not asked: a NaN that no arithmetic produces.
inline constexpr std::uint32_t not_asked_bits = 0x7FD1A2E5;

/// Adding this rounds a small float to a whole number, which then sits in the sum's lowest bits.
inline constexpr float rounder = 0x1.8p23F;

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

/// Terms to multiply in order: those on the bot's own inputs, then those on its targets'.
struct Product {
    const Term* terms;
    const Term* target_terms; ///< Where the first kind ends.
    const Term* end;
    const Segment* segments;
    const float* own;
};

/// Up to eight terms of the usual shapes, one in each lane. Each lane is an interval and a curve: a gate's curve is
/// always 1, and a curve's interval holds every number.
struct alignas(64) PackedTerms {
    float intervals[3][lane_count];
    float curves[parameter::count][lane_count];
    float powers[lane_count];              ///< From 1 to 4; 0 for a logistic.
    std::uint16_t offsets[lane_count];     ///< Of each value, from the first of the bot's own or of the target's.
    std::uint8_t reads_target[lane_count]; ///< 1 or 0.
};

/// Terms to multiply `base` by, on the targets of one bot in a batch.
struct ColumnProduct {
    float base;
    const Term* terms;
    const Term* end;
    const Segment* segments;
    const float* const* columns; ///< For each of the targets' inputs.
    const float* const* own;     ///< For each of the bots' own.
    std::size_t bot;
};

/// One term's responses for many rows, and how a product takes them.
struct RowFactor {
    const float* responses;
    float compensation;
};

/// The rows that `Kernel::multiply_rows` takes at a time. Its buffers are a whole number of these long.
inline constexpr std::size_t row_step = 4 * lane_count;

/// What a think does with the bounds of one bot's behaviors. Each array goes by column, to the end of the last tile.
struct BoundWeights {
    const float* ceilings; ///< The most that a product is multiplied by.
    const float* least;    ///< The lowest score that is viable.
};

/// The first and the last position of an id; `first` is past `last` if it has none.
struct Positions {
    std::uint32_t first;
    std::uint32_t last;
};

/// A value's bucket is round((value - origin) * scale), clamped to this many of equal width. Two special ones follow.
inline constexpr std::size_t even_buckets = 16;
inline constexpr std::size_t zero_bucket = even_buckets;          ///< For 0, so that a flag's bound is exact.
inline constexpr std::size_t no_target_bucket = even_buckets + 1; ///< For the lanes past the last target.
inline constexpr std::size_t bucket_count = even_buckets + 2;

/// A bound table has a column for each behavior, and is stored in tiles. These are a tile's widths, in the table of the
/// bot's own inputs and in a group's.
inline constexpr std::size_t own_tile = 4 * lane_count;
inline constexpr std::size_t target_tile = lane_count;

/// A bit for each product in a tile of a bound table of own inputs.
using TileBits = std::uint32_t;

struct BoundTableView {
    const float* origins; ///< Laid out as the values are: for a group, a block for each input.
    const float* scales;
    std::size_t inputs;
    const std::uint32_t* tiles; ///< For each tile: how many inputs it reads, and then those inputs.
    std::size_t tile_count;
    const float* rows; ///< For each tile, each of its inputs and each bucket.
};

/// A group's values: a block for each input, and then the same for the next eight targets, `stride` values on.
struct TargetValues {
    const float* values;
    std::size_t stride;
    std::size_t count;
};

/// One column of a bound table, on one target.
struct Cell {
    std::uint32_t product = no_product;
    std::uint32_t target = 0;

    static constexpr std::uint32_t no_product = 1U << 31U;
};

/// One term's results for a block.
struct Responses {
    float x[lane_count];
    float response[lane_count];
};

struct Kernel {
    // One bot

    /// Bounds each product times its ceiling, and clears in `may_be_viable` those that fall short. It skips a tile that
    /// has no bit there. `row_offsets` is scratch, one for each input. True if an input is NaN.
    bool (*bound_own)(const BoundTableView& bound_table, const float* own, BoundWeights weights,
                      std::uint32_t* row_offsets, float* bounds, TileBits* may_be_viable);

    /// Multiplies each of `bounds` by the most that its product gives for any of one or more targets, `left_out` apart.
    /// `row_offsets` is scratch, a block for each input, and `tops` too, as long as `bounds`. True if a value is NaN.
    bool (*bound_targets)(const BoundTableView& bound_table, const TargetValues& targets, Cell left_out,
                          std::uint32_t* row_offsets, float* tops, float* bounds);

    /// The product for each target.
    void (*multiply)(const Product& product, const TargetValues& targets, float* products);

    /// The same for one candidate. It has no branch on the terms' shapes, which cannot be predicted.
    float (*multiply_one)(const PackedTerms& terms, const float* own, const float* target);

    /// Whether a value is NaN, unless it has the very bits that `may_lack` has in its place in a block.
    bool (*has_nan)(const TargetValues& targets, const float* may_lack);

    // Many bots. A row is one of them, or one of their targets.

    /// One term's response for each row. `bounds` has what a comparison compares each value with.
    void (*respond_rows)(const Term& term, const Segment* segments, const float* values, const float* bounds,
                         std::size_t rows, float* responses);

    /// `first` times the factors, in order, for each row. `products` may be `first`.
    void (*multiply_rows)(const float* first, const RowFactor* factors, std::size_t count, std::size_t rows,
                          float* products);

    /// `multiply` for one bot's targets, given the product of its own terms.
    void (*multiply_columns)(const ColumnProduct& product, std::size_t first_row, std::size_t count, float* products);

    /// Copies each bot's value to its rows, which `offsets` gives. It may write a block past the last.
    void (*spread)(const float* values, const std::uint32_t* offsets, std::size_t bots, float* rows);

    /// For each row, makes the block at `bounds + row * stride` that row of a block of `products`.
    void (*transpose_rows)(const float* const* products, std::size_t stride, std::size_t rows, float* bounds);

    /// For each row, raises the block at `bounds + places[row]` to that row of a block of `products`.
    void (*bound_rows)(const float* const* products, const float* places, std::size_t rows, float* bounds);

    /// What `bound_own` and `bound_targets` give, from the bounds of one bot's products.
    void (*weigh_bounds)(const float* products, BoundWeights weights, std::size_t tiles, float* bounds,
                         TileBits* may_be_viable);

    /// Whether one of the first `rows` values is NaN.
    bool (*has_nan_row)(const float* values, std::size_t rows);

    // Either

    /// A curve's response to one value, with compensation.
    float (*factor)(const Term& curve, const Segment* segments, float value);

    /// One curve on one block of values.
    void (*respond)(const Term& curve, const Segment* segments, const float* values, Responses& out);

    /// Bit i says whether value i of the first `count`, at most 64, times `scale` is `floor` or more.
    std::uint64_t (*at_least)(const float* values, std::size_t count, float scale, float floor);

    /// The same for a whole tile of bounds.
    TileBits (*reaching)(const float* bounds, float floor);

    /// Looks among the first `count` ids.
    Positions (*find)(const std::uint64_t* ids, std::size_t count, std::uint64_t id);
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
