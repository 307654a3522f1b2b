#pragma once

#include <reckon/internal/kernel.hpp>
#include <reckon/types/consideration.hpp>

#include <array>
#include <cstdint>
#include <functional>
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

/// A gate on a number: one term for all its constant bounds, and one for each bound that names an input.
std::vector<Term> gate_terms(const Gate& gate, std::uint32_t input,
                             const std::function<std::uint32_t(const std::string&)>& own_input);

/// The durations that a gate on a history input passes, both ends included, going by its fixed bounds.
TimeRange gate_durations(const Gate& gate);

/// The longest duration that a history consideration can tell from a longer one, going by its fixed bounds.
Duration horizon(const Consideration& consideration);

} // namespace reckon::detail
