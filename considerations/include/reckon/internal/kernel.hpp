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

/// Where a lane of terms side by side finds its value.
enum class Origin : std::uint8_t { own, target, history, spare };

/// Up to eight terms, one in each lane, to score one candidate with no branch. Each lane is an interval and a curve of
/// a usual shape: a gate's curve is always 1, and a curve's interval holds every number.
struct alignas(64) PackedTerms {
    float intervals[3][lane_count];
    float curves[parameter::count][lane_count];
    float powers[lane_count];         ///< From 1 to 4; 0 for a logistic.
    std::uint16_t inputs[lane_count]; ///< Where the value is, from the first of its origin.
    Origin origins[lane_count];
    std::uint8_t rare_count; ///< Terms of other shapes are worked out one at a time.
    std::uint8_t rare_lanes[lane_count];
    Term rare[lane_count];
};

/// One candidate between the three stages of its scoring.
struct alignas(64) PackedScoreState {
    float raw[lane_count];
    float curves[lane_count];
};

/// A gate on the bot's own inputs, and a bit for each thing that needs it to pass.
struct SharedGate {
    Term term;
    std::uint64_t users;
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
    float factor[lane_count]; ///< The response with compensation.
};

struct Kernel {
    /// Bounds each product times its weight, and marks in `may_be_viable` those that reach `floor`. `row_offsets` is
    /// scratch, one for each input. True if an input is NaN.
    bool (*bound_own)(const BoundTableView& bound_table, const float* own, const float* weights,
                      std::uint32_t* row_offsets, float* bounds, float floor, TileBits* may_be_viable);

    /// Multiplies each of `bounds` by the most that its product gives for any of one or more targets, `left_out` apart.
    /// `row_offsets` is scratch, a block for each input, and `tops` too, as long as `bounds`. True if a value is NaN.
    bool (*bound_targets)(const BoundTableView& bound_table, const TargetValues& targets, Cell left_out,
                          std::uint32_t* row_offsets, float* tops, float* bounds);

    /// The product for each target. Lanes past the last target get 0.
    void (*multiply)(const Product& product, const TargetValues& targets, float* products);

    /// `multiply` and `weigh` in one.
    float (*score)(const Product& product, const TargetValues& targets, float weight, float* scores);

    /// What `score` gives for one candidate, in three stages. Each is a long chain of arithmetic that would stall the
    /// processor, so other work belongs between them. `target` is the offset of the target's first value.
    void (*begin_one)(const PackedTerms& terms, const float* own, const float* target, const float* history,
                      PackedScoreState& one);
    void (*shape_one)(const PackedTerms& terms, PackedScoreState& one);
    float (*end_one)(const PackedTerms& terms, const Segment* segments, const float* own, const PackedScoreState& one,
                     float weight);

    /// The union of `users` over the gates that fail.
    std::uint64_t (*failed_gate_users)(const SharedGate* gates, std::size_t count, const float* own);

    /// Turns products into scores in place, and returns the highest.
    float (*weigh)(float* products, std::size_t count, float weight);

    /// Bit i says whether value i of the first `count`, at most 64, is `floor` or more.
    std::uint64_t (*at_least)(const float* values, std::size_t count, float floor);

    /// The same for a whole tile of bounds.
    TileBits (*reaching)(const float* bounds, float floor);

    /// Looks among the first `count` ids.
    Positions (*find)(const std::uint64_t* ids, std::size_t count, std::uint64_t id);

    /// Multiplies some lanes of a block of products by a term's factors for a block of values.
    void (*apply)(const Term& term, const Segment* segments, const float* own, const float* values, std::uint64_t lanes,
                  float* products);

    /// One term on one block of values.
    void (*respond)(const Term& term, const Segment* segments, const float* own, const float* values, Responses& out);

    /// How many are NaN, apart from the lazy inputs that were not asked.
    std::uint32_t (*count_nan)(const float* values, std::size_t count);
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
