// Compiled once for each instruction set. The build names the namespace in RECKON_KERNEL, and renames Eigen's.

#include "considerations/src/kernel.hpp"

#include "considerations/src/kernel_lanes.hpp"
#include "considerations/src/kernel_math.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): see kernel.hpp.

namespace reckon::detail::RECKON_KERNEL {
namespace {

constexpr float least_response = 1e-5F;

/// One term in every lane.
struct SameTerm {
    const Term& term;
    const float* own;

    [[nodiscard]] Shape shape() const { return term.shape; }
    [[nodiscard]] unsigned power() const { return term.power; }
    [[nodiscard]] Lanes get(std::size_t which) const { return splat(term.parameters[which]); }
    [[nodiscard]] Lanes bound() const { return splat(own[term.second]); }
    [[nodiscard]] std::uint32_t first_segment(std::size_t /*lane*/) const { return term.second; }
};

/// A term of its own in each lane.
struct BlockTerms {
    const Block& block;
    const float* own;

    [[nodiscard]] Shape shape() const { return block.shape; }
    [[nodiscard]] unsigned power() const { return block.power; }
    [[nodiscard]] Lanes get(std::size_t which) const { return load(block.parameters[which]); }
    [[nodiscard]] Lanes bound() const { return gather(own, block.second); }
    [[nodiscard]] std::uint32_t first_segment(std::size_t lane) const { return block.second.index[lane]; }
};

struct Evaluation {
    Lanes x;
    Lanes response;
    Lanes factor;
};

EIGEN_ALWAYS_INLINE Lanes flush_denormal(const Lanes& value) {
    return unless(less(magnitude(value), splat(least_normal)), value);
}

/// The value if it is `least` or more, else 0. NaN gives 0.
EIGEN_ALWAYS_INLINE Lanes cut(const Lanes& value, float least) {
    return where(less_equal(splat(least), value), value);
}

EIGEN_ALWAYS_INLINE Lanes weighed(const Lanes& product, const Lanes& weight) {
    return cut(cut(product, least_product) * weight, least_product);
}

template <class Terms> EIGEN_ALWAYS_INLINE Lanes gate(const Terms& terms, const Lanes& value) {
    using namespace parameter;
    if (terms.shape() == Shape::interval) {
        const Lanes inside = less_equal(terms.get(lowest), value) & less_equal(value, terms.get(parameter::highest));
        return unless(equal(value, terms.get(except)), where(inside, splat(1)));
    }
    const Lanes bound = flush_denormal(terms.bound());
    return where(less(value, bound), terms.get(if_below)) | where(equal(value, bound), terms.get(if_equal)) |
           where(less(bound, value), terms.get(if_above));
}

template <class Terms> Lanes through_points(const Terms& terms, const Segment* segments, const Lanes& x) {
    float values[lane_count];
    store(values, x);
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const Segment* segment = segments + terms.first_segment(lane);
        while (values[lane] >= segment[1].x) {
            ++segment;
        }
        values[lane] = segment->y + (values[lane] - segment->x) * segment->slope;
    }
    return load(values);
}

/// The curve before its scale and offset.
template <class Terms> EIGEN_ALWAYS_INLINE Lanes shape(const Terms& terms, const Segment* segments, const Lanes& x) {
    const Lanes one = splat(1);
    const Lanes d = x - terms.get(parameter::center);
    // Branches and not a jump table, with the usual shapes first: they are predicted better.
    const Shape kind = terms.shape();
    if (kind == Shape::linear) {
        return d;
    }
    if (kind == Shape::whole_power) {
        return whole_power(d, terms.power());
    }
    const Lanes rate = terms.get(parameter::rate);
    if (kind == Shape::logistic) {
        return one / (one + exp2(rate * d));
    }
    switch (kind) {
    case Shape::real_power:
        return where(less_equal(splat(least_normal), d), exp2(rate * log2(greater(d, splat(least_normal)))));
    case Shape::logit: {
        const Lanes u = clamp(d, 0x1p-16F, 1 - 0x1p-16F);
        return log2(u / (one - u));
    }
    case Shape::normal:
        return exp2(rate * d * d);
    case Shape::sine:
        return sine_of_turns(d);
    default:
        return through_points(terms, segments, x);
    }
}

template <class Terms>
EIGEN_ALWAYS_INLINE Evaluation evaluate(const Terms& terms, const Segment* segments, const Lanes& raw) {
    using namespace parameter;
    const Lanes value = flush_denormal(raw);
    if (terms.shape() <= Shape::comparison) {
        const Lanes passes = gate(terms, value);
        return {splat(0), passes, passes};
    }
    const Lanes one = splat(1);
    // A division, so that the end of the range is exactly 1.
    const Lanes x = lesser(cut((value - terms.get(from)) / terms.get(width), least_normal), one);
    const Lanes y = clamp(terms.get(scale) * shape(terms, segments, x) + terms.get(offset), 0, 1);
    const Lanes response = where(equal(raw, raw), cut(magnitude(terms.get(invert) - y), least_response));
    return {x, response, response + (one - response) * terms.get(compensation) * response};
}

void multiply_own(const OwnTerms& terms, const Segment* segments, const float* own, float* factors, float* products) {
    store(factors, splat(1));
    float* factor = factors;
    for (const Block *block = terms.blocks, *end = block + terms.block_count; block != end; ++block) {
        const Lanes raw =
            block->window == no_window ? gather(own, block->input) : gather_window(own + block->window, block->input);
        factor += lane_count;
        store(factor, evaluate(BlockTerms{*block, own}, segments, raw).factor);
    }
    const Gather* row = terms.rows;
    for (std::size_t i = 0; i < terms.product_blocks; ++i) {
        Lanes product = splat(1);
        for (const Gather* end = row + terms.row_counts[i]; row != end; ++row) {
            product = product * gather(factors, *row);
        }
        store(products + i * lane_count, product);
    }
}

void weigh_each(const float* products, const float* weights, const float* min_scores, std::size_t count, float* scores,
                std::uint64_t* viable) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Lanes score = weighed(load(products + i), load(weights + i));
        store(scores + i, score);
        word = (i % 64 == 0 ? 0 : word) | bits(less_equal(load(min_scores + i), score)) << (i % 64);
        viable[i / 64] = word;
    }
}

void multiply_targets(const Term* terms, std::size_t term_count, const Segment* segments, const float* own,
                      const TargetValues& targets, float base, float* products) {
    static constexpr float positions[lane_count] = {0, 1, 2, 3, 4, 5, 6, 7};
    const float* block = targets.values;
    for (std::size_t first = 0; first < targets.count; first += lane_count, block += targets.stride) {
        const auto left = static_cast<float>(static_cast<int>(targets.count - first));
        Lanes product = where(less(load(positions), splat(left)), splat(base));
        for (const Term *term = terms, *end = terms + term_count; term != end; ++term) {
            product = product * evaluate(SameTerm{*term, own}, segments, load(block + term->input * lane_count)).factor;
        }
        store(products + first, product);
    }
}

float weigh(float* products, std::size_t count, float weight) {
    Lanes top = splat(0);
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Lanes score = weighed(load(products + i), splat(weight));
        store(products + i, score);
        top = greater(top, score);
    }
    return highest(top);
}

std::uint64_t at_least(const float* values, std::size_t count, float floor) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < count; i += lane_count) {
        word |= bits(less_equal(splat(floor), load(values + i))) << i;
    }
    return count < 64 ? word & ((std::uint64_t{1} << count) - 1) : word;
}

void respond(const Term& term, const Segment* segments, const float* own, const float* values, Responses& out) {
    const Evaluation result = evaluate(SameTerm{term, own}, segments, load(values));
    store(out.x, result.x);
    store(out.response, result.response);
    store(out.factor, result.factor);
}

bool any_nan(const float* values, std::size_t count) {
    Lanes numbers = equal(splat(0), splat(0));
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Lanes value = load(values + i);
        numbers = numbers & equal(value, value);
    }
    return bits(numbers) != 0xFF;
}

} // namespace

constinit const Kernel kernel{multiply_own, weigh_each, multiply_targets, weigh, at_least, respond, any_nan};

} // namespace reckon::detail::RECKON_KERNEL

// NOLINTEND(modernize-avoid-c-arrays)
