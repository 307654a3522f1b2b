// Compiled once for each instruction set. The build names the namespace in RECKON_KERNEL, and renames Eigen's.

#include <reckon/internal/kernel.hpp>

#include "kernel_bounds.hpp"
#include "kernel_lanes.hpp"
#include "kernel_rows.hpp"
#include "kernel_terms.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): see kernel.hpp.

namespace reckon::detail::RECKON_KERNEL {
namespace {

/// For each byte, its lowest and its highest bit. (The standard's functions are inline: see kernel.hpp.)
struct Ends {
    Positions of[256] = {{1, 0}};

    constexpr Ends() {
        for (std::size_t byte = 2; byte < 256; ++byte) {
            of[byte] = {byte % 2 == 1 ? 0 : of[byte / 2].first + 1, of[byte / 2].last + 1};
        }
    }
};
constexpr Ends ends;

/// `own(input)` is one of the bot's own values.
template <class Own>
EIGEN_ALWAYS_INLINE Lanes times(const Lanes& lanes, const Term& term, const Segment* segments, const Own& own,
                                const Lanes& raw) {
    if (term.shape == Shape::interval) {
        return if_inside(term, raw, lanes);
    }
    if (term.shape == Shape::comparison) [[unlikely]] {
        return lanes * compared(term, raw, splat(own(term.second)));
    }
    return lanes * curve_factor(term, segments, raw);
}

void multiply(const Product& product, const TargetValues& targets, float* products) {
    const auto own = [&](std::size_t input) { return product.own[input]; };
    Lanes base = splat(1);
    for (const Term* term = product.terms; term != product.target_terms; ++term) {
        base = times(base, *term, product.segments, own, splat(own(term->input)));
    }
    const float* block = targets.values;
    for (std::size_t first = 0; first < targets.count; first += lane_count, block += targets.stride) {
        Lanes lanes = base;
        for (const Term* term = product.target_terms; term != product.end; ++term) {
            lanes = times(lanes, *term, product.segments, own, load(block + term->input * lane_count));
        }
        store(products + first, lanes);
    }
}

float multiply_one(const PackedTerms& terms, const float* own, const float* target) {
    const float* const firsts[] = {own, target};
    const Lanes raw = gather([&](std::size_t lane) { return firsts[terms.reads_target[lane]][terms.offsets[lane]]; });
    const Lanes unit = splat(1);
    const Lanes power = load(terms.powers);
    const Lanes d = x_of(terms.curves, raw) - get(terms.curves, parameter::center);
    const Lanes square = d * select(less(unit, power), d, unit);
    const Lanes whole = square * select(less(splat(3), power), square, select(less(splat(2), power), d, unit));
    const Lanes curves = select(less(power, unit), logistic(get(terms.curves, parameter::rate), d), whole);
    const Lanes responses = scaled(terms.curves, raw, curves);

    float factors[lane_count];
    store(factors, if_inside(terms.intervals, raw, compensated(responses, get(terms.curves, parameter::compensation))));
    float product = factors[0];
    unrolled<lane_count - 1>([&](std::size_t lane) { product *= factors[lane + 1]; });
    return product;
}

void multiply_columns(const ColumnProduct& product, std::size_t first_row, std::size_t count, float* products) {
    const auto own = [&](std::size_t input) { return product.own[input][product.bot]; };
    for (std::size_t first = 0; first < count; first += lane_count) {
        Lanes lanes = splat(product.base);
        for (const Term* term = product.terms; term != product.end; ++term) {
            lanes = times(lanes, *term, product.segments, own, load(product.columns[term->input] + first_row + first));
        }
        store(products + first, lanes);
    }
}

bool has_nan(const TargetValues& targets, const float* may_lack) {
    Lanes found = splat(0);
    const float* block = targets.values;
    for (std::size_t first = 0; first < targets.count; first += lane_count, block += targets.stride) {
        Lanes fine = equal(splat(0), splat(0));
        for (std::size_t i = 0; i != targets.stride; i += lane_count) {
            const Lanes value = load(block + i);
            // Of a NaN, this is 1 only if no bit differs.
            const Lanes difference = (value ^ load(may_lack + i)) | splat(1);
            fine = fine & (equal(value, value) | equal(difference, splat(1)));
        }
        found = found | unless(fine, first_lanes(targets.count - first));
    }
    return bits(found) != 0;
}

float factor(const Term& curve, const Segment* segments, float value) {
    return first_of(curve_factor(curve, segments, splat(value)));
}

void respond(const Term& curve, const Segment* segments, const float* values, Responses& out) {
    store(out.x, x_of(curve, load(values)));
    store(out.response, response_of(curve.shape, curve, segments, load(values)));
}

std::uint64_t at_least(const float* values, std::size_t count, float scale, float floor) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < count; i += lane_count) {
        word |= bits(less_equal(splat(floor), load(values + i) * splat(scale))) << i;
    }
    return count < 64 ? word & ((std::uint64_t{1} << count) - 1) : word;
}

EIGEN_DONT_INLINE Positions find_among_many(const std::uint64_t* ids, std::size_t count, std::uint64_t id) {
    Positions found{~0U, 0};
    for (std::uint32_t first = 0; first < count; first += lane_count) {
        const std::size_t left = count - first;
        const std::uint32_t lanes = matches(ids + first, id) & (left < lane_count ? (1U << left) - 1 : 0xFF);
        const std::uint32_t none = lanes == 0 ? ~0U : 0;
        const std::uint32_t earliest = (first + ends.of[lanes].first) | none;
        const std::uint32_t latest = (first + ends.of[lanes].last) & ~none;
        found = {found.first < earliest ? found.first : earliest, found.last > latest ? found.last : latest};
    }
    return found;
}

Positions find(const std::uint64_t* ids, std::size_t count, std::uint64_t id) {
    // No branch depends on where the id is, as that cannot be predicted.
    return count - 1 < lane_count ? ends.of[matches(ids, id) & ((1U << count) - 1)] : find_among_many(ids, count, id);
}

} // namespace

constinit const Kernel kernel{bound_own,     bound_targets,    multiply, multiply_one,   has_nan,    respond_rows,
                              multiply_rows, multiply_columns, spread,   transpose_rows, bound_rows, weigh_bounds,
                              has_nan_row,   factor,           respond,  at_least,       reaching,   find};

} // namespace reckon::detail::RECKON_KERNEL

// NOLINTEND(modernize-avoid-c-arrays)
