#pragma once

#include <reckon/internal/kernel.hpp>
#include <reckon/types/consideration.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <vector>

// Turns gates and curves into the kernel's terms.

namespace reckon::detail {

/// `count` rounded up to whole blocks.
constexpr std::size_t padded(std::size_t count, std::size_t block = lane_count) {
    return (count + block - 1) / block * block;
}

/// One of a gate's bounds, and on which sides of it a value passes.
struct GateComparison {
    std::string_view key;
    const std::optional<Bound>& bound;
    bool below;
    bool equal;
    bool above;
};

/// All five, whether they are set or not.
std::array<GateComparison, 5> comparisons(const Gate& gate);

/// What a consideration judges, as it is written: its `input`, its `value` or its `if`.
const std::string& subject_text(const Consideration& consideration);

/// A curve over `range`. A `points` curve adds to `segments`.
Term curve_term(const Curve& curve, Range range, std::uint32_t input, float compensation,
                std::vector<Segment>& segments);

/// The `compensation` of each curve in a score that has this many.
constexpr float compensation_for(std::size_t curves) {
    return curves > 0 ? 1 - 1 / static_cast<float>(curves) : 0;
}

/// A response as the factor that the kernel makes of it.
float compensated(float response, float compensation);

/// On which sides of its bound a value passes.
struct Sides {
    bool below = false;
    bool equal = false;
    bool above = false;
};

/// A gate that compares an input with a finite number, or with one of the bot's own inputs.
Term interval_term(Sides sides, std::uint32_t input, float bound);
Term comparison_term(Sides sides, std::uint32_t input, std::uint32_t bound);

/// A gate on a number: one term for all its constant bounds, and one for each bound that names an input.
std::vector<Term> gate_terms(const Gate& gate, std::uint32_t input,
                             const std::function<std::uint32_t(const std::string&)>& own_input);

/// The kernel takes a denormal for 0.
inline float flushed(float value) {
    return std::abs(value) < std::numeric_limits<float>::min() ? 0 : value;
}

// What the kernel makes of one of those terms for one value.

inline bool is_inside(const Term& interval, float raw) {
    const float value = flushed(raw);
    const auto& numbers = interval.parameters;
    return numbers[parameter::lowest] <= value && value <= numbers[parameter::highest] &&
           value != numbers[parameter::except];
}

/// `bound` is that of a comparison.
inline bool passes(const Term& gate, float value, float bound) {
    if (gate.shape == Shape::interval) {
        return is_inside(gate, value);
    }
    value = flushed(value);
    bound = flushed(bound);
    return (value < bound && gate.parameters[parameter::if_below] != 0) ||
           (value == bound && gate.parameters[parameter::if_equal] != 0) ||
           (value > bound && gate.parameters[parameter::if_above] != 0);
}

/// A product of terms, as a score.
constexpr float weighed(float product, float weight) {
    const float score = product * weight;
    return product >= least_product && score >= least_product ? score : 0;
}

/// The durations that a gate on a history input passes, both ends included, going by its fixed bounds.
TimeRange gate_durations(const Gate& gate);

/// The longest duration that a history consideration can tell from a longer one, going by its fixed bounds.
Duration horizon(const Consideration& consideration);

} // namespace reckon::detail
