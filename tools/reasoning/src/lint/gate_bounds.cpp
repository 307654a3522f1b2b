#include "lint/bounds.hpp"

#include <reckon/internal/terms.hpp>
#include <reckon/internal/typed_input.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <string_view>
#include <tuple>

namespace reckon::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The values that the gates so far let through, and the gates that set each end.
class AllowedRange {
public:
    void raise(double low, std::size_t gate) {
        if (low > low_) {
            low_ = low;
            low_gate_ = gate;
        }
    }

    void lower(double high, std::size_t gate) {
        if (high < high_) {
            high_ = high;
            high_gate_ = gate;
        }
    }

    void forbid_zero(std::size_t gate) { nonzero_gate_ = gate; }

    [[nodiscard]] std::optional<Contradiction> contradiction() const {
        if (low_ > high_) {
            return between(low_gate_, high_gate_);
        }
        if (nonzero_gate_ && low_ == 0 && high_ == 0) {
            return between(*nonzero_gate_, high_gate_);
        }
        return std::nullopt;
    }

private:
    static Contradiction between(std::size_t one, std::size_t other) {
        return one < other ? Contradiction{one, other} : Contradiction{other, one};
    }

    double low_ = -infinity;
    double high_ = infinity;
    std::size_t low_gate_ = 0;
    std::size_t high_gate_ = 0;
    std::optional<std::size_t> nonzero_gate_;
};

/// A bound, and the nearest values on either side of it.
struct Edge {
    double before = -1;
    double at = 0;
    double after = 1;
};

/// For the name of an input, the range is of the sign of the difference from that input, so the edge is at 0.
Edge edge_of(const Bound& bound) {
    if (const auto* number = std::get_if<float>(&bound)) {
        constexpr float far_away = std::numeric_limits<float>::infinity();
        return {std::nextafter(*number, -far_away), *number, std::nextafter(*number, far_away)};
    }
    if (const auto* duration = std::get_if<Duration>(&bound)) {
        const auto count = static_cast<double>(duration->count());
        return {count - 1, count, count + 1};
    }
    return {};
}

struct EdgeRule {
    std::optional<Bound> Gate::*bound;
    double Edge::*low;
    double Edge::*high;
};

constexpr std::array<EdgeRule, 5> edge_rules{{{&Gate::equals, &Edge::at, &Edge::at},
                                              {&Gate::above, &Edge::after, nullptr},
                                              {&Gate::at_least, &Edge::at, nullptr},
                                              {&Gate::below, nullptr, &Edge::before},
                                              {&Gate::at_most, nullptr, &Edge::at}}};

/// By input or formula, `of`, and the input that it is compared with, if any.
using AllowedRanges = std::map<std::tuple<std::string_view, std::string_view, std::string_view>, AllowedRange>;

/// A named value as its number. Any other bound is returned as it is.
Bound with_named_value(const Bound& bound, const Formula* subject) {
    const std::optional<float> number = subject != nullptr && subject->root.values != nullptr
                                            ? constant_of(bound, *subject->root.values)
                                            : std::nullopt;
    return number ? Bound{*number} : bound;
}

void narrow(AllowedRanges& ranges, const CompiledConsideration& compiled, const Gate& gate, std::size_t position) {
    const Consideration& consideration = *compiled.spec;
    const auto range_against = [&](std::string_view other) -> AllowedRange& {
        return ranges[{subject_text(consideration), consideration.of, other}];
    };
    for (const EdgeRule& comparison : edge_rules) {
        const std::optional<Bound>& bound = gate.*comparison.bound;
        if (!bound) {
            continue;
        }
        const Bound limit = with_named_value(*bound, compiled.subject);
        const auto* name = std::holds_alternative<std::string>(limit) ? &std::get<std::string>(*bound) : nullptr;
        AllowedRange& range = range_against(name != nullptr ? std::string_view{*name} : std::string_view{});
        const Edge edge = edge_of(limit);
        range.raise(comparison.low != nullptr ? edge.*comparison.low : -infinity, position);
        range.lower(comparison.high != nullptr ? edge.*comparison.high : infinity, position);
    }
    if (gate.is == true) {
        range_against({}).forbid_zero(position);
    } else if (gate.is == false || reads_own_runtime(consideration)) {
        range_against({}).raise(0, position);
        range_against({}).lower(0, position);
    }
}

} // namespace

std::optional<Contradiction> find_contradiction(std::span<const CompiledConsideration* const> considerations) {
    AllowedRanges ranges;
    for (std::size_t i = 0; i < considerations.size(); ++i) {
        const auto* gate = std::get_if<Gate>(&considerations[i]->spec->rule);
        if (gate != nullptr && !gate->factor && gate->when != When::running) {
            narrow(ranges, *considerations[i], *gate, i);
        }
    }
    for (const auto& [key, range] : ranges) {
        if (const auto contradiction = range.contradiction()) {
            return contradiction;
        }
    }
    return std::nullopt;
}

} // namespace reckon::detail
