#pragma once

#include "considerations/src/kernel_lanes.hpp"
#include "considerations/src/kernel_math.hpp"

#include <utility>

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

/// Each value's bucket. NaN vetoes whatever reads it, so any bucket will do for it.
EIGEN_ALWAYS_INLINE Lanes bucket_of(const Lanes& raw, const Lanes& origin, const Lanes& scale) {
    const Lanes position = (raw - origin) * scale;
    const Lanes held = where(less(splat(0), position), lesser(position, splat(even_buckets - 1)));
    const Lanes even = (held + splat(rounder)) - splat(rounder);
    return select(less(magnitude(raw), splat(least_normal)), splat(zero_bucket), even);
}

/// Stores where each bucket's row begins in a table of rows of `Width`.
template <std::size_t Width> EIGEN_ALWAYS_INLINE void store_rows(std::uint32_t* places, const Lanes& buckets) {
    const Lanes whole = (buckets * splat(Width) + splat(rounder)) & from_bits(0xFFFF);
    std::memcpy(places, &whole, sizeof whole);
}

inline bool sift_own(const SieveTables& sieve, const float* own, const float* weights, std::uint32_t* places,
                     float* bounds) {
    Lanes numbers = equal(splat(0), splat(0));
    for (std::size_t i = 0, inputs = sieve.inputs; i < inputs; i += lane_count) {
        const Lanes raw = load(own + i);
        numbers = numbers & equal(raw, raw);
        store_rows<own_sheet>(places + i, bucket_of(raw, load(sieve.origins + i), load(sieve.scales + i)));
    }

    constexpr std::size_t blocks = own_sheet / lane_count;
    const std::uint32_t* input = sieve.sheets;
    const float* table = sieve.rows;
    for (std::size_t left = sieve.sheet_count; left != 0; --left, weights += own_sheet, bounds += own_sheet) {
        Lanes products[blocks];
        unrolled<blocks>([&](std::size_t i) { products[i] = load(weights + i * lane_count); });
        for (std::uint32_t reads = *input++; reads != 0; --reads, ++input, table += bucket_count * own_sheet) {
            const float* const row = table + places[*input];
            unrolled<blocks>([&](std::size_t i) { products[i] = products[i] * load(row + i * lane_count); });
        }
        unrolled<blocks>([&](std::size_t i) { store(bounds + i * lane_count, products[i]); });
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

    [[nodiscard]] const float* without(std::size_t cell) const {
        return values + cells - (cell < cells ? cell : cells);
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
        unrolled<lane_count>([&](std::size_t i) { products[i] = products[i] * load(table + place[i]); });
    }
    unrolled<4>([&](std::size_t i) { products[i] = greater(products[i], products[i + 4]); });
    return greater(greater(products[0], products[1]), greater(products[2], products[3]));
}

inline bool sift_targets(const SieveTables& tables, const TargetValues& targets, const Cell& left_out,
                         std::uint32_t* places, float* tops, float* bounds) {
    const SieveTables sieve = tables; // A copy, which no store can be taken to change.
    Lanes numbers = equal(splat(0), splat(0));
    const float* values = targets.values;
    // Counted from the first cell of the sheet and block in hand; it wraps around once they are past it.
    std::size_t cell = (left_out.target / lane_count * sieve.sheet_count + left_out.product / target_sheet) * cells +
                       left_out.target % lane_count * target_sheet + left_out.product % target_sheet;
    for (std::size_t first = 0, count = targets.count; first < count; first += lane_count) {
        const Lanes present = first_lanes(count - first);
        for (std::size_t i = 0; i < sieve.inputs; ++i, values += lane_count) {
            const Lanes raw = load(values);
            const Lanes bucket = bucket_of(raw, splat(sieve.origins[i]), splat(sieve.scales[i]));
            numbers = numbers & equal(raw, raw);
            store_rows<target_sheet>(places + i * lane_count, select(present, bucket, splat(no_target_bucket)));
        }

        const std::uint32_t* input = sieve.sheets;
        const float* table = sieve.rows;
        for (std::size_t at = 0; at != sieve.sheet_count * target_sheet; at += target_sheet, cell -= cells) {
            Lanes top = sift_sheet(input, table, places, starts.without(cell));
            top = first == 0 ? top : greater(top, load(tops + at));
            if (first + lane_count < count) {
                store(tops + at, top);
            } else {
                store(bounds + at, load(bounds + at) * top); // Lanes past the last product are 1.
            }
        }
    }
    return bits(numbers) != 0xFF;
}

} // namespace reckon::detail::RECKON_KERNEL

// NOLINTEND(modernize-avoid-c-arrays)
