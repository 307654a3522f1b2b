// Compiled once for each instruction set. The build names the namespace in RECKON_KERNEL, and renames Eigen's.

#include <reckon/internal/kernel.hpp>

#include "kernel_bounds.hpp"
#include "kernel_lanes.hpp"
#include "kernel_math.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): see kernel.hpp.

namespace reckon::detail::RECKON_KERNEL {
namespace {

constexpr float least_response = 1e-5F;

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

constexpr bool is_gate(Shape shape) {
    return shape < Shape::linear;
}

EIGEN_ALWAYS_INLINE Lanes get(const Term& term, std::size_t which) {
    return splat(term.parameters[which]);
}

/// A parameter for each lane.
template <std::size_t Count> EIGEN_ALWAYS_INLINE Lanes get(const float (&terms)[Count][lane_count], std::size_t which) {
    return load(terms[which]);
}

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

/// `result` where the value is in the interval, else 0.
template <class Terms>
EIGEN_ALWAYS_INLINE Lanes if_inside(const Terms& terms, const Lanes& value, const Lanes& result) {
    const Lanes inside =
        less_equal(get(terms, parameter::lowest), value) & less_equal(value, get(terms, parameter::highest));
    return unless(equal(value, get(terms, parameter::except)), where(inside, result));
}

EIGEN_ALWAYS_INLINE Lanes logistic(const Lanes& rate, const Lanes& d) {
    return splat(1) / (splat(1) + exp2(rate * d));
}

EIGEN_ALWAYS_INLINE Lanes gate(const Term& term, const float* own, const Lanes& raw) {
    using namespace parameter;
    const Lanes value = flush_denormal(raw);
    if (term.shape == Shape::interval) {
        return if_inside(term, value, splat(1));
    }
    const Lanes bound = flush_denormal(splat(own[term.second]));
    return where(less(value, bound), get(term, if_below)) | where(equal(value, bound), get(term, if_equal)) |
           where(less(bound, value), get(term, if_above));
}

EIGEN_ALWAYS_INLINE Lanes through_points(const Segment* segment, const Lanes& x) {
    const auto along = [&] { return splat(segment->y) + (x - splat(segment->x)) * splat(segment->slope); };
    Lanes y = along();
    // An x is never NaN or over 1.
    for (++segment; segment->x <= 1; ++segment) {
        y = select(less_equal(splat(segment->x), x), along(), y);
    }
    return y;
}

/// The curve before its scale and offset.
EIGEN_ALWAYS_INLINE Lanes shape(const Term& term, const Segment* segments, const Lanes& x) {
    const Lanes one = splat(1);
    const Lanes d = x - get(term, parameter::center);
    // Branches and not a jump table, with the usual shapes first: they are predicted better.
    if (term.shape == Shape::linear) {
        return d;
    }
    if (term.shape == Shape::whole_power) {
        return whole_power(d, term.power);
    }
    const Lanes rate = get(term, parameter::rate);
    if (term.shape == Shape::logistic) [[likely]] {
        return logistic(rate, d);
    }
    switch (term.shape) {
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
        return through_points(segments + term.second, x);
    }
}

/// In [0, 1]; 0 for NaN. It divides so that the end of the range is exactly 1.
template <class Terms> EIGEN_ALWAYS_INLINE Lanes x_of(const Terms& term, const Lanes& raw) {
    const Lanes x = (flush_denormal(raw) - get(term, parameter::from)) / get(term, parameter::width);
    return where(less_equal(splat(least_normal), x), lesser(x, splat(1)));
}

/// The response, from the curve before its scale and offset.
template <class Terms> EIGEN_ALWAYS_INLINE Lanes scaled(const Terms& term, const Lanes& shaped) {
    const Lanes y = get(term, parameter::scale) * shaped + get(term, parameter::offset);
    return where(less_equal(splat(least_response), y), lesser(y, splat(1)));
}

EIGEN_ALWAYS_INLINE Lanes response_of(const Term& term, const Segment* segments, const Lanes& raw) {
    return where(equal(raw, raw), scaled(term, shape(term, segments, x_of(term, raw))));
}

template <class Terms> EIGEN_ALWAYS_INLINE Lanes compensated(const Terms& term, const Lanes& response) {
    return response + (splat(1) - response) * (get(term, parameter::compensation) * response);
}

EIGEN_ALWAYS_INLINE Lanes factor_of(const Term& term, const Segment* segments, const float* own, const Lanes& raw) {
    return is_gate(term.shape) ? gate(term, own, raw) : compensated(term, response_of(term, segments, raw));
}

/// Calls `use(first, products)` for each block of targets.
template <class Use>
EIGEN_ALWAYS_INLINE void for_products(const Product& product, const TargetValues& targets, Use use) {
    Lanes base = splat(1);
    for (const Term* term = product.terms; term != product.target_terms; ++term) {
        base = base * factor_of(*term, product.segments, product.own, splat(product.own[term->input]));
    }
    const float* block = targets.values;
    for (std::size_t first = 0; first < targets.count; first += lane_count, block += targets.stride) {
        Lanes lanes = where(first_lanes(targets.count - first), base);
        for (const Term* term = product.target_terms; term != product.end; ++term) {
            lanes = lanes * factor_of(*term, product.segments, product.own, load(block + term->input * lane_count));
        }
        use(first, lanes);
    }
}

void multiply(const Product& product, const TargetValues& targets, float* products) {
    for_products(product, targets, [&](std::size_t first, const Lanes& lanes) { store(products + first, lanes); });
}

float score(const Product& product, const TargetValues& targets, float weight, float* scores) {
    Lanes top = splat(0);
    for_products(product, targets, [&](std::size_t first, const Lanes& lanes) {
        const Lanes block = weighed(lanes, splat(weight));
        store(scores + first, block);
        top = greater(top, block);
    });
    return highest(top);
}

void begin_one(const PackedTerms& terms, const float* own, const float* target, const float* history,
               PackedScoreState& one) {
    const float* const firsts[] = {own, target, history, terms.powers}; // Any number will do for a spare lane.
    const Lanes raw = gather(
        [&](std::size_t lane) { return firsts[static_cast<std::size_t>(terms.origins[lane])][terms.inputs[lane]]; });
    store(one.raw, flush_denormal(raw));
    store(one.curves, x_of(terms.curves, raw) - get(terms.curves, parameter::center));
}

void shape_one(const PackedTerms& terms, PackedScoreState& one) {
    const Lanes unit = splat(1);
    const Lanes power = load(terms.powers);
    const Lanes d = load(one.curves);
    const Lanes square = d * select(less(unit, power), d, unit);
    const Lanes whole = square * select(less(splat(3), power), square, select(less(splat(2), power), d, unit));
    store(one.curves, select(less(power, unit), logistic(get(terms.curves, parameter::rate), d), whole));
}

float end_one(const PackedTerms& terms, const Segment* segments, const float* own, const PackedScoreState& one,
              float weight) {
    const Lanes raw = load(one.raw);
    Lanes all = if_inside(terms.intervals, raw, compensated(terms.curves, scaled(terms.curves, load(one.curves))));
    for (std::size_t i = 0; i < terms.rare_count; ++i) [[unlikely]] {
        all = select(lanes_of(1U << terms.rare_lanes[i]), factor_of(terms.rare[i], segments, own, raw), all);
    }

    float factors[lane_count];
    store(factors, all);
    float product = factors[0];
    unrolled<lane_count - 1>([&](std::size_t lane) { product *= factors[lane + 1]; });
    return first_of(weighed(splat(product), splat(weight)));
}

std::uint64_t failed_gate_users(const SharedGate* gates, std::size_t count, const float* own) {
    std::uint64_t users = 0;
    for (const SharedGate* const end = gates + count; gates != end; ++gates) {
        const Lanes passes = less(splat(0), gate(gates->term, own, splat(own[gates->term.input])));
        users |= gates->users & ((bits(passes) & 1U) - 1);
    }
    return users;
}

float weigh(float* products, std::size_t count, float weight) {
    Lanes top = splat(0);
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Lanes block = weighed(load(products + i), splat(weight));
        store(products + i, block);
        top = greater(top, block);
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

EIGEN_DONT_INLINE Positions find_among_many(const std::uint64_t* ids, std::size_t count, std::uint64_t id) {
    Positions found{~0U, 0};
    for (std::uint32_t first = 0; first < count; first += lane_count) {
        const std::size_t left = count - first;
        if (const std::uint32_t lanes = matches(ids + first, id) & (left < lane_count ? (1U << left) - 1 : 0xFF)) {
            found.first = found.first < first ? found.first : first + ends.of[lanes].first;
            found.last = first + ends.of[lanes].last;
        }
    }
    return found;
}

Positions find(const std::uint64_t* ids, std::size_t count, std::uint64_t id) {
    // No branch depends on where in a block the id is, as that cannot be predicted.
    return count - 1 < lane_count ? ends.of[matches(ids, id) & ((1U << count) - 1)] : find_among_many(ids, count, id);
}

void apply(const Term& term, const Segment* segments, const float* own, const float* values, std::uint64_t lanes,
           float* products) {
    store(products, load(products) * select(lanes_of(lanes), factor_of(term, segments, own, load(values)), splat(1)));
}

void respond(const Term& term, const Segment* segments, const float* own, const float* values, Responses& out) {
    const Lanes raw = load(values);
    const Lanes response = is_gate(term.shape) ? gate(term, own, raw) : response_of(term, segments, raw);
    store(out.x, is_gate(term.shape) ? splat(0) : x_of(term, raw));
    store(out.response, response);
    store(out.factor, is_gate(term.shape) ? response : compensated(term, response));
}

std::uint32_t count_nan(const float* values, std::size_t count) {
    Lanes numbers = equal(splat(0), splat(0));
    for (std::size_t i = 0; i < count; i += lane_count) {
        numbers = numbers & equal(load(values + i), load(values + i));
    }
    if (bits(numbers) == 0xFF) {
        return 0;
    }
    std::uint32_t found = 0;
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Lanes value = load(values + i);
        // Of a NaN, this is 1 only if no bit differs.
        const Lanes difference = (value ^ from_bits(not_asked_bits)) | splat(1);
        for (auto nans = 0xFF ^ bits(equal(value, value) | equal(difference, splat(1))); nans != 0; nans &= nans - 1) {
            ++found;
        }
    }
    return found;
}

} // namespace

constinit const Kernel kernel{bound_own, bound_targets,     multiply, score,    begin_one, shape_one,
                              end_one,   failed_gate_users, weigh,    at_least, reaching,  find,
                              apply,     respond,           count_nan};

} // namespace reckon::detail::RECKON_KERNEL

// NOLINTEND(modernize-avoid-c-arrays)
