#pragma once

#include "kernel_lanes.hpp"
#include "kernel_math.hpp"

// The lookups in a bound table. bound_table.hpp says what they are for.
// NOLINTBEGIN(modernize-avoid-c-arrays): see kernel.hpp.

namespace reckon::detail::RECKON_KERNEL {

/// A bucket's number in the lowest bits of a float.
EIGEN_ALWAYS_INLINE Lanes numbered(std::size_t bucket) {
    return splat(rounder + static_cast<float>(bucket));
}

/// Each value's even bucket, numbered. NaN vetoes whatever reads it, so any bucket will do for it.
EIGEN_ALWAYS_INLINE Lanes even_bucket_of(const Lanes& raw, const Lanes& origin, const Lanes& scale) {
    const Lanes position = (raw - origin) * scale;
    return where(less(splat(0), position), lesser(position, splat(even_buckets - 1))) + numbered(0);
}

EIGEN_ALWAYS_INLINE Lanes is_zero(const Lanes& raw) {
    return less(magnitude(raw), splat(least_normal));
}

/// Stores where each bucket's row begins in a table of rows of 2 to the `Power`, for `row_of`.
template <unsigned Power> EIGEN_ALWAYS_INLINE void store_rows(std::uint32_t* row_offsets, const Lanes& buckets) {
    const Lanes starts = shift<true, Power>(buckets);
    std::memcpy(row_offsets, &starts, sizeof starts);
}
static_assert(own_tile == 1U << 5U && target_tile == 1U << 3U);

EIGEN_ALWAYS_INLINE const float* row_of(const float* table, std::uint32_t offset) {
    return table + static_cast<std::uint16_t>(offset);
}

EIGEN_ALWAYS_INLINE TileBits reaching(const float* bounds, float floor) {
    TileBits found = 0;
    unrolled<own_tile / lane_count>([&](std::size_t i) {
        found |= static_cast<TileBits>(bits(less_equal(splat(floor), load(bounds + i * lane_count))) << i * lane_count);
    });
    return found;
}

/// Stores `bound_of(block)` for each block of a tile, and returns the bounds that reach their `least`.
template <class BoundOf>
EIGEN_ALWAYS_INLINE TileBits store_bounds(const float* least, float* bounds, const BoundOf& bound_of) {
    TileBits found = 0;
    unrolled<own_tile / lane_count>([&](std::size_t i) {
        const Lanes bound = bound_of(i);
        store(bounds + i * lane_count, bound);
        found |= static_cast<TileBits>(bits(less_equal(load(least + i * lane_count), bound)) << i * lane_count);
    });
    return found;
}

inline bool bound_own(const BoundTableView& bound_table, const float* own, BoundWeights weights,
                      std::uint32_t* row_offsets, float* bounds, TileBits* may_be_viable) {
    Lanes numbers = equal(splat(0), splat(0));
    const float* const origins = bound_table.origins;
    const float* const scales = bound_table.scales;
    for (std::size_t i = 0, inputs = bound_table.inputs; i < inputs; i += lane_count) {
        const Lanes raw = load(own + i);
        const Lanes even = even_bucket_of(raw, load(origins + i), load(scales + i));
        numbers = numbers & equal(raw, raw);
        store_rows<5>(row_offsets + i, select(is_zero(raw), numbered(zero_bucket), even));
    }

    constexpr std::size_t blocks = own_tile / lane_count;
    const std::uint32_t* input = bound_table.tiles;
    const float* table = bound_table.rows;
    for (std::size_t first = 0; first != bound_table.tile_count * own_tile; first += own_tile, ++may_be_viable) {
        std::uint32_t reads = *input++;
        if (*may_be_viable == 0) {
            input += reads;
            table += reads * bucket_count * own_tile;
            continue;
        }
        // Two chains of multiplications take half the time of one.
        Lanes products[2][blocks];
        unrolled<blocks>([&](std::size_t i) {
            products[0][i] = load(weights.ceilings + first + i * lane_count);
            products[1][i] = splat(1);
        });
        const auto read = [&](std::size_t turn) {
            const float* const row = row_of(table, row_offsets[*input++]);
            Lanes* const chain = products[turn % 2];
            unrolled<blocks>([&](std::size_t i) { chain[i] = chain[i] * load(row + i * lane_count); });
            table += bucket_count * own_tile;
        };
        for (; reads >= 4; reads -= 4) {
            unrolled<4>(read);
        }
        for (; reads != 0; --reads) {
            read(0);
        }
        *may_be_viable &= store_bounds(weights.least + first, bounds + first,
                                       [&](std::size_t i) { return products[0][i] * products[1][i]; });
    }
    return bits(numbers) != 0xFF;
}

inline constexpr std::size_t cells = lane_count * target_tile;

/// The initial values of a tile's products: all 1, but 0 for one cell to leave out. Each choice of that cell is a
/// window on this one array.
struct Starts {
    float values[2 * cells] = {};

    constexpr Starts() {
        for (std::size_t i = 0; i < 2 * cells; ++i) {
            values[i] = i == cells ? 0 : 1;
        }
    }

    /// Either may lie outside the block and the tile, and then nothing is left out.
    [[nodiscard]] const float* without(std::uint32_t product, std::uint32_t target) const {
        const std::size_t inside = (product | target) < lane_count ? ~std::size_t{0} : 0;
        return values + ((cells - (target * target_tile + product)) & inside);
    }
};
inline constexpr Starts starts;

/// For each product of a tile, the most that it gives for any target of a block. Moves on to the next tile.
EIGEN_ALWAYS_INLINE Lanes bound_tile(const std::uint32_t*& input, const float*& table, const std::uint32_t* row_offsets,
                                     const float* start) {
    Lanes products[lane_count]; // For each target.
    unrolled<lane_count>([&](std::size_t i) { products[i] = load(start + i * target_tile); });
    for (std::uint32_t left = *input++; left != 0; --left, ++input, table += bucket_count * target_tile) {
        const std::uint32_t* const offset = row_offsets + std::size_t{*input} * lane_count;
        unrolled<lane_count>([&](std::size_t i) { products[i] = products[i] * load(row_of(table, offset[i])); });
    }
    unrolled<4>([&](std::size_t i) { products[i] = greater(products[i], products[i + 4]); });
    return greater(greater(products[0], products[1]), greater(products[2], products[3]));
}

/// `Small` promises one block of targets and one tile, as most groups have. Its loops then cost nothing.
template <bool Small>
EIGEN_DONT_INLINE bool bound_blocks(const BoundTableView& bound_table, const TargetValues& targets, Cell left_out,
                                    std::uint32_t* row_offsets, float* tops, float* bounds) {
    Lanes numbers = equal(splat(0), splat(0));
    const float* values = targets.values;
    for (std::size_t first = 0; first < (Small ? 1 : targets.count);
         first += lane_count, left_out.target -= std::uint32_t{lane_count}) {
        const Lanes present = first_lanes(targets.count - first);
        const Lanes special = select(present, numbered(zero_bucket), numbered(no_target_bucket));
        const float* const origins = bound_table.origins;
        const float* const scales = bound_table.scales;
        const std::size_t stride = targets.stride;
        for (std::size_t i = 0; i != stride; i += lane_count) {
            const Lanes raw = where(present, load(values + i));
            const Lanes even = even_bucket_of(raw, load(origins + i), load(scales + i));
            numbers = numbers & equal(raw, raw);
            store_rows<3>(row_offsets + i, select(is_zero(raw), special, even));
        }
        values += stride;

        const std::uint32_t* input = bound_table.tiles;
        const float* table = bound_table.rows;
        for (std::uint32_t at = 0; at != (Small ? 1 : bound_table.tile_count) * target_tile; at += target_tile) {
            Lanes top = bound_tile(input, table, row_offsets, starts.without(left_out.product - at, left_out.target));
            top = first == 0 ? top : greater(top, load(tops + at));
            if (!Small && first + lane_count < targets.count) {
                store(tops + at, top);
            } else {
                store(bounds + at, load(bounds + at) * top); // Lanes past the last product are 1.
            }
        }
    }
    return bits(numbers) != 0xFF;
}

inline bool bound_targets(const BoundTableView& bound_table, const TargetValues& targets, Cell left_out,
                          std::uint32_t* row_offsets, float* tops, float* bounds) {
    return targets.count <= lane_count && bound_table.tile_count == 1
               ? bound_blocks<true>(bound_table, targets, left_out, row_offsets, tops, bounds)
               : bound_blocks<false>(bound_table, targets, left_out, row_offsets, tops, bounds);
}

} // namespace reckon::detail::RECKON_KERNEL

// NOLINTEND(modernize-avoid-c-arrays)
