// Compiled once for each instruction set. The build names the namespace in RECKON_KERNEL, and renames Eigen's.

#include "considerations/src/kernel.hpp"

#include "considerations/src/kernel_lanes.hpp"
#include "considerations/src/kernel_math.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): see kernel.hpp.

namespace reckon::detail::RECKON_KERNEL {
namespace {

constexpr float least_response = 1e-5F;

constexpr bool is_gate(Shape shape) {
    return shape < Shape::linear;
}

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

/// A term of its own in each lane. With the shape a constant, and the power too unless that is 0, a run of blocks is a
/// loop with no choices in it.
template <Shape Kind, unsigned Power = 0> struct BlockTerms {
    const Block& block;
    const float* own;

    [[nodiscard]] static constexpr Shape shape() { return Kind; }
    [[nodiscard]] unsigned power() const { return Power != 0 ? Power : block.power; }
    [[nodiscard]] Lanes get(std::size_t which) const { return load(block.parameters[which]); }
    [[nodiscard]] Lanes bound() const { return gather(own, block.second); }
    [[nodiscard]] std::uint32_t first_segment(std::size_t lane) const { return block.second.index[lane]; }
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

template <class Terms> EIGEN_ALWAYS_INLINE Lanes gate(const Terms& terms, const Lanes& raw) {
    using namespace parameter;
    const Lanes value = flush_denormal(raw);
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

/// In [0, 1]; 0 for NaN. It divides so that the end of the range is exactly 1.
template <class Terms> EIGEN_ALWAYS_INLINE Lanes x_of(const Terms& terms, const Lanes& raw) {
    const Lanes x = (flush_denormal(raw) - terms.get(parameter::from)) / terms.get(parameter::width);
    return where(less_equal(splat(least_normal), x), lesser(x, splat(1)));
}

/// `is_number` is false where the input is NaN; x may be anything there.
template <class Terms>
EIGEN_ALWAYS_INLINE Lanes response_of(const Terms& terms, const Segment* segments, const Lanes& x,
                                      const Lanes& is_number) {
    const Lanes y = terms.get(parameter::scale) * shape(terms, segments, x) + terms.get(parameter::offset);
    return where(less_equal(splat(least_response), y), where(is_number, lesser(y, splat(1))));
}

template <class Terms> EIGEN_ALWAYS_INLINE Lanes compensated(const Terms& terms, const Lanes& response) {
    return response + (splat(1) - response) * (terms.get(parameter::compensation) * response);
}

EIGEN_ALWAYS_INLINE Lanes factor_of(const SameTerm& term, const Segment* segments, const Lanes& raw) {
    return is_gate(term.shape()) ? gate(term, raw)
                                 : compensated(term, response_of(term, segments, x_of(term, raw), equal(raw, raw)));
}

EIGEN_ALWAYS_INLINE Lanes inputs_of(const Block& block, const float* values) {
    return block.window == no_window ? gather(values, block.input) : gather_window(values + block.window, block.input);
}

/// A walk through the term blocks, which are sorted by shape.
struct OwnRun {
    const Block* block;
    const Block* end;
    const Segment* segments;
    const float* own;
    const float* xs;
    float* factor;

    template <Shape... Kinds> EIGEN_ALWAYS_INLINE void evaluate() { (evaluate_one<Kinds>(), ...); }

    template <Shape Kind> EIGEN_ALWAYS_INLINE void evaluate_one() {
        while (block != end && block->shape == Kind) {
            if (block->window == no_window) {
                evaluate_run<Kind, 0, false>();
            } else if (Kind == Shape::whole_power && block->power == 2) {
                evaluate_run<Kind, 2, true>();
            } else if (Kind == Shape::whole_power && block->power == 3) {
                evaluate_run<Kind, 3, true>();
            } else {
                evaluate_run<Kind, 0, true>();
            }
        }
    }

    template <Shape Kind, unsigned Power, bool InWindow> EIGEN_ALWAYS_INLINE void evaluate_run() {
        const Block* const last = block + block->run;
        do {
            const BlockTerms<Kind, Power> terms{*block, own};
            const float* values = is_gate(Kind) ? own : xs;
            const Lanes value =
                InWindow ? gather_window(values + block->window, block->input) : gather(values, block->input);
            if constexpr (is_gate(Kind)) {
                store(factor, gate(terms, value));
            } else {
                store(factor, compensated(terms, response_of(terms, segments, value, equal(value, value))));
            }
            factor += lane_count;
        } while (++block != last);
    }
};

EIGEN_DONT_INLINE void evaluate_rare_shapes(OwnRun run) {
    run.evaluate<Shape::real_power, Shape::logit, Shape::normal, Shape::sine, Shape::points>();
}

EIGEN_ALWAYS_INLINE Lanes multiply_rows(const float* factors, const Gather* row, std::size_t count) {
    const Gather* const end = row + count;
    Lanes product = count % 2 == 1 ? gather(factors, *row++) : splat(1);
    for (; row != end; row += 2) {
        product = product * gather(factors, row[0]) * gather(factors, row[1]);
    }
    return product;
}

void score_own(const OwnTerms& terms, const Segment* segments, const float* own, const float* weights,
               const float* min_scores, const OwnResults& out) {
    float* const xs = out.xs;
    float* const factors = out.factors;
    const Block* block = terms.blocks;
    for (std::size_t i = 0; i < terms.x_blocks; ++i, ++block) {
        const Lanes raw = inputs_of(*block, own);
        store(xs + i * lane_count, select(equal(raw, raw), x_of(BlockTerms<Shape::linear>{*block, own}, raw), raw));
    }
    store(factors, splat(1));
    OwnRun run{block, block + terms.term_blocks, segments, own, xs, factors + lane_count};
    run.evaluate<Shape::interval, Shape::comparison, Shape::linear, Shape::whole_power, Shape::logistic>();
    if (run.block != run.end) {
        evaluate_rare_shapes(run);
    }

    const Gather* row = terms.rows;
    std::uint64_t viable = 0;
    for (std::size_t i = 0, count = terms.product_blocks * lane_count; i < count; i += lane_count) {
        const Lanes product = multiply_rows(factors, row, terms.row_counts[i / lane_count]);
        row += terms.row_counts[i / lane_count];
        const Lanes score = weighed(product, load(weights + i));
        store(out.products + i, product);
        store(out.scores + i, score);
        viable = (i % 64 == 0 ? 0 : viable) | bits(less_equal(load(min_scores + i), score)) << (i % 64);
        out.viable[i / 64] = viable;
    }
}

/// Calls `use(first, products)` for each block of targets.
template <class Use>
EIGEN_ALWAYS_INLINE void for_target_products(const TargetTerms& terms, const TargetValues& targets, float base,
                                             Use use) {
    static constexpr float positions[lane_count] = {0, 1, 2, 3, 4, 5, 6, 7};
    const float* block = targets.values;
    for (std::size_t first = 0; first < targets.count; first += lane_count, block += targets.stride) {
        const auto left = static_cast<float>(static_cast<int>(targets.count - first));
        Lanes product = where(less(load(positions), splat(left)), splat(base));
        for (const Term *term = terms.terms, *end = term + terms.count; term != end; ++term) {
            product = product * factor_of({*term, terms.own}, terms.segments, load(block + term->input * lane_count));
        }
        use(first, product);
    }
}

void multiply_targets(const TargetTerms& terms, const TargetValues& targets, float base, float* products) {
    for_target_products(terms, targets, base,
                        [&](std::size_t first, const Lanes& product) { store(products + first, product); });
}

float score_targets(const TargetTerms& terms, const TargetValues& targets, float base, float weight, float* scores) {
    Lanes top = splat(0);
    for_target_products(terms, targets, base, [&](std::size_t first, const Lanes& product) {
        const Lanes score = weighed(product, splat(weight));
        store(scores + first, score);
        top = greater(top, score);
    });
    return highest(top);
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
    const SameTerm lanes{term, own};
    const Lanes raw = load(values);
    const Lanes x = is_gate(term.shape) ? splat(0) : x_of(lanes, raw);
    const Lanes response = is_gate(term.shape) ? gate(lanes, raw) : response_of(lanes, segments, x, equal(raw, raw));
    store(out.x, x);
    store(out.response, response);
    store(out.factor, is_gate(term.shape) ? response : compensated(lanes, response));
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

constinit const Kernel kernel{score_own, multiply_targets, score_targets, weigh, at_least, respond, any_nan};

} // namespace reckon::detail::RECKON_KERNEL

// NOLINTEND(modernize-avoid-c-arrays)
