#pragma once

#include "kernel_lanes.hpp"
#include "kernel_math.hpp"

// The lookups in a sieve's tables. sieve.hpp says what they are for.
// NOLINTBEGIN(modernize-avoid-c-arrays): see kernel.hpp.

namespace reckon::detail::RECKON_KERNEL {

/// Calls `visit(0)` to `visit(Count - 1)` with no loop, so that the arrays that it indexes stay in registers.
template <std::size_t Count, class Visit> EIGEN_ALWAYS_INLINE void unrolled(const Visit& visit) {
    if constexpr (Count > 0) {
        unrolled<Count - 1>(visit);
        visit(Count - 1);
    }
}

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
template <unsigned Power> EIGEN_ALWAYS_INLINE void store_rows(std::uint32_t* places, const Lanes& buckets) {
    const Lanes starts = shift<true, Power>(buckets);
    std::memcpy(places, &starts, sizeof starts);
}
static_assert(own_sheet == 1U << 5U && target_sheet == 1U << 3U);

EIGEN_ALWAYS_INLINE const float* row_of(const float* table, std::uint32_t place) {
    return table + static_cast<std::uint16_t>(place);
}

EIGEN_ALWAYS_INLINE SheetBits reaching(const float* bounds, float floor) {
    SheetBits found = 0;
    unrolled<own_sheet / lane_count>([&](std::size_t i) {
        found |=
            static_cast<SheetBits>(bits(less_equal(splat(floor), load(bounds + i * lane_count))) << i * lane_count);
    });
    return found;
}

inline bool sift_own(const SieveTables& sieve, const float* own, const float* weights, std::uint32_t* places,
                     float* bounds, float floor, SheetBits* hopeful) {
    Lanes numbers = equal(splat(0), splat(0));
    const float* const origins = sieve.origins;
    const float* const scales = sieve.scales;
    for (std::size_t i = 0, inputs = sieve.inputs; i < inputs; i += lane_count) {
        const Lanes raw = load(own + i);
        const Lanes even = even_bucket_of(raw, load(origins + i), load(scales + i));
        numbers = numbers & equal(raw, raw);
        store_rows<5>(places + i, select(is_zero(raw), numbered(zero_bucket), even));
    }

    constexpr std::size_t blocks = own_sheet / lane_count;
    const std::uint32_t* input = sieve.sheets;
    const float* table = sieve.rows;
    for (std::size_t left = sieve.sheet_count; left != 0; --left, weights += own_sheet, bounds += own_sheet) {
        // Two chains of multiplications take half the time of one.
        Lanes products[2][blocks];
        unrolled<blocks>([&](std::size_t i) {
            products[0][i] = load(weights + i * lane_count);
            products[1][i] = splat(1);
        });
        const auto read = [&](std::size_t turn) {
            const float* const row = row_of(table, places[*input++]);
            Lanes* const chain = products[turn % 2];
            unrolled<blocks>([&](std::size_t i) { chain[i] = chain[i] * load(row + i * lane_count); });
            table += bucket_count * own_sheet;
        };
        std::uint32_t reads = *input++;
        for (; reads >= 4; reads -= 4) {
            unrolled<4>(read);
        }
        for (; reads != 0; --reads) {
            read(0);
        }
        unrolled<blocks>([&](std::size_t i) { store(bounds + i * lane_count, products[0][i] * products[1][i]); });
        *hopeful++ = reaching(bounds, floor);
    }
    return bits(numbers) != 0xFF;
}

inline constexpr std::size_t cells = lane_count * target_sheet;

/// Ones around a single 0. A window on it is where a sheet's products start for each target, with one cell left out.
struct Starts {
    float values[2 * cells] = {};

    constexpr Starts() {
        for (std::size_t i = 0; i < 2 * cells; ++i) {
            values[i] = i == cells ? 0 : 1;
        }
    }

    /// Either may lie outside the block and the sheet, and then nothing is left out.
    [[nodiscard]] const float* without(std::uint32_t product, std::uint32_t target) const {
        const std::size_t inside = (product | target) < lane_count ? ~std::size_t{0} : 0;
        return values + ((cells - (target * target_sheet + product)) & inside);
    }
};
inline constexpr Starts starts;

/// For each product of a sheet, the most that it gives for any target of a block. Moves on to the next sheet.
EIGEN_ALWAYS_INLINE Lanes sift_sheet(const std::uint32_t*& input, const float*& table, const std::uint32_t* places,
                                     const float* start) {
    Lanes products[lane_count]; // For each target.
    unrolled<lane_count>([&](std::size_t i) { products[i] = load(start + i * target_sheet); });
    for (std::uint32_t left = *input++; left != 0; --left, ++input, table += bucket_count * target_sheet) {
        const std::uint32_t* const place = places + std::size_t{*input} * lane_count;
        unrolled<lane_count>([&](std::size_t i) { products[i] = products[i] * load(row_of(table, place[i])); });
    }
    unrolled<4>([&](std::size_t i) { products[i] = greater(products[i], products[i + 4]); });
    return greater(greater(products[0], products[1]), greater(products[2], products[3]));
}

/// `Small` promises one block of targets and one sheet, as most groups have. Its loops then cost nothing.
template <bool Small>
EIGEN_DONT_INLINE bool sift_blocks(const SieveTables& sieve, const TargetValues& targets, Cell left_out,
                                   std::uint32_t* places, float* tops, float* bounds) {
    Lanes numbers = equal(splat(0), splat(0));
    const float* values = targets.values;
    for (std::size_t first = 0; first < (Small ? 1 : targets.count);
         first += lane_count, left_out.target -= std::uint32_t{lane_count}) {
        const Lanes present = first_lanes(targets.count - first);
        const Lanes special = select(present, numbered(zero_bucket), numbered(no_target_bucket));
        const float* const origins = sieve.origins;
        const float* const scales = sieve.scales;
        const std::size_t stride = targets.stride;
        for (std::size_t i = 0; i != stride; i += lane_count) {
            const Lanes raw = where(present, load(values + i));
            const Lanes even = even_bucket_of(raw, load(origins + i), load(scales + i));
            numbers = numbers & equal(raw, raw);
            store_rows<3>(places + i, select(is_zero(raw), special, even));
        }
        values += stride;

        const std::uint32_t* input = sieve.sheets;
        const float* table = sieve.rows;
        for (std::uint32_t at = 0; at != (Small ? 1 : sieve.sheet_count) * target_sheet; at += target_sheet) {
            Lanes top = sift_sheet(input, table, places, starts.without(left_out.product - at, left_out.target));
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

inline bool sift_targets(const SieveTables& sieve, const TargetValues& targets, Cell left_out, std::uint32_t* places,
                         float* tops, float* bounds) {
    return targets.count <= lane_count && sieve.sheet_count == 1
               ? sift_blocks<true>(sieve, targets, left_out, places, tops, bounds)
               : sift_blocks<false>(sieve, targets, left_out, places, tops, bounds);
}

} // namespace reckon::detail::RECKON_KERNEL

// NOLINTEND(modernize-avoid-c-arrays)
