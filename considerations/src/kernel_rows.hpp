#pragma once

#include "kernel_bounds.hpp"
#include "kernel_lanes.hpp"
#include "kernel_terms.hpp"

// Scoring with many bots, or all their targets, in the lanes.
// NOLINTBEGIN(modernize-avoid-c-arrays): see kernel.hpp.

namespace reckon::detail::RECKON_KERNEL {

/// The term is a copy, which no store can change, so that its parameters stay in registers.
template <Shape Of>
void respond_rows_as(const Term term, const Segment* segments, const float* values, const float* bounds,
                     std::size_t rows, float* responses) {
    const auto each_block = [&](const auto& result_of) {
        for (std::size_t row = 0; row < rows; row += lane_count) {
            store(responses + row, result_of(row));
        }
    };
    if constexpr (Of == Shape::interval) {
        each_block([&](std::size_t row) { return if_inside(term, load(values + row), splat(1)); });
    } else if constexpr (Of == Shape::comparison) {
        each_block([&](std::size_t row) { return compared(term, load(values + row), load(bounds + row)); });
    } else if constexpr (Of == Shape::linear) {
        each_block([&](std::size_t row) { return response_of(Of, term, segments, load(values + row)); });
    } else {
        // A processor overlaps the blocks of three short loops, and hardly those of one long one.
        each_block([&](std::size_t row) { return x_of(term, load(values + row)); });
        each_block([&](std::size_t row) { return shaped(Of, term, segments, load(responses + row)); });
        each_block([&](std::size_t row) { return scaled(term, load(values + row), load(responses + row)); });
    }
}

inline void respond_rows(const Term& term, const Segment* segments, const float* values, const float* bounds,
                         std::size_t rows, float* responses) {
    using Loop = decltype(&respond_rows_as<Shape::interval>);
    static constexpr Loop loops[] = {respond_rows_as<Shape::interval>, respond_rows_as<Shape::comparison>,
                                     respond_rows_as<Shape::linear>,   respond_rows_as<Shape::whole_power>,
                                     respond_rows_as<Shape::logistic>, respond_rows_as<Shape::real_power>,
                                     respond_rows_as<Shape::logit>,    respond_rows_as<Shape::normal>,
                                     respond_rows_as<Shape::sine>,     respond_rows_as<Shape::points>};
    loops[static_cast<std::size_t>(term.shape)](term, segments, values, bounds, rows, responses);
}

inline void multiply_rows(const float* first, const RowFactor* factors, std::size_t count, std::size_t rows,
                          float* products) {
    constexpr std::size_t blocks = row_step / lane_count;
    for (std::size_t row = 0; row < rows; row += row_step) {
        Lanes lanes[blocks];
        unrolled<blocks>([&](std::size_t i) { lanes[i] = load(first + row + i * lane_count); });
        for (const RowFactor* factor = factors; factor != factors + count; ++factor) {
            const float* const responses = factor->responses + row;
            if (factor->compensation == 0) {
                unrolled<blocks>([&](std::size_t i) { lanes[i] = lanes[i] * load(responses + i * lane_count); });
                continue;
            }
            const Lanes compensation = splat(factor->compensation);
            unrolled<blocks>([&](std::size_t i) {
                lanes[i] = lanes[i] * compensated(load(responses + i * lane_count), compensation);
            });
        }
        unrolled<blocks>([&](std::size_t i) { store(products + row + i * lane_count, lanes[i]); });
    }
}

inline void spread(const float* values, const std::uint32_t* offsets, std::size_t bots, float* rows) {
    for (std::size_t bot = 0; bot < bots; ++bot) {
        const Lanes value = splat(values[bot]);
        // The first block needs no test, as the next bot writes over what is too much.
        std::size_t row = offsets[bot];
        do {
            store(rows + row, value);
            row += lane_count;
        } while (row < offsets[bot + 1]);
    }
}

/// Calls `visit(row, block)` with each row of a block of `products`, and with those up to the end of its own block.
template <class Visit>
EIGEN_ALWAYS_INLINE void across(const float* const* products, std::size_t rows, const Visit& visit) {
    for (std::size_t row = 0; row < rows; row += lane_count) {
        Lanes square[lane_count];
        unrolled<lane_count>([&](std::size_t i) { square[i] = load(products[i] + row); });
        transpose(square);
        unrolled<lane_count>([&](std::size_t i) { visit(row + i, square[i]); });
    }
}

inline void transpose_rows(const float* const* products, std::size_t stride, std::size_t rows, float* bounds) {
    across(products, rows, [&](std::size_t row, const Lanes& block) { store(bounds + row * stride, block); });
}

inline void bound_rows(const float* const* products, const float* places, std::size_t rows, float* bounds) {
    across(products, rows, [&](std::size_t row, const Lanes& block) {
        float* const highest = bounds + static_cast<std::ptrdiff_t>(places[row]);
        store(highest, greater(load(highest), block));
    });
}

inline void weigh_bounds(const float* products, BoundWeights weights, std::size_t tiles, float* bounds,
                         TileBits* may_be_viable) {
    for (std::size_t first = 0; first != tiles * own_tile; first += own_tile, ++may_be_viable) {
        if (*may_be_viable == 0) {
            continue;
        }
        *may_be_viable &= store_bounds(weights.least + first, bounds + first, [&](std::size_t i) {
            return load(products + first + i * lane_count) * load(weights.ceilings + first + i * lane_count);
        });
    }
}

inline bool has_nan_row(const float* values, std::size_t rows) {
    Lanes numbers = equal(splat(0), splat(0));
    std::size_t row = 0;
    for (; row + 2 * lane_count < rows; row += 2 * lane_count) {
        const Lanes first = load(values + row);
        const Lanes second = load(values + row + lane_count);
        numbers = numbers & equal(first, first) & equal(second, second);
    }
    if (row + lane_count < rows) {
        numbers = numbers & equal(load(values + row), load(values + row));
        row += lane_count;
    }
    const Lanes last = where(first_lanes(rows - row), load(values + row));
    return bits(numbers & equal(last, last)) != 0xFF;
}

} // namespace reckon::detail::RECKON_KERNEL

// NOLINTEND(modernize-avoid-c-arrays)
