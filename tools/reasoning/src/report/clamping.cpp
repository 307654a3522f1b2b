#include "report/clamping.hpp"

#include <reckon/internal/terms.hpp>

#include "formula_reads.hpp"
#include "why/probes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace reckon::detail {
namespace {

/// A curve is flat at an end if its last fiftieth moves it by less than this, which is a slope of 0.1.
constexpr float flat_rise = 0.002F;

/// Narrows the span by the comparisons of an input with a constant that a condition needs.
void narrow_by_condition(ClosedSpan& span, const FormulaCode& code, NodeId condition, NodeId input) {
    const FormulaNode& node = code.nodes[condition];
    if (node.operation == Operation::both) {
        for (const NodeId operand : node.operands()) {
            narrow_by_condition(span, code, operand, input);
        }
    } else if (node.operation == Operation::less || node.operation == Operation::less_equal) {
        const FormulaNode& lesser = code.nodes[node.operand_ids[0]];
        const FormulaNode& greater = code.nodes[node.operand_ids[1]];
        if (node.operand_ids[0] == input && greater.operation == Operation::constant) {
            span.high = std::min(span.high, greater.number);
        } else if (node.operand_ids[1] == input && lesser.operation == Operation::constant) {
            span.low = std::max(span.low, lesser.number);
        }
    }
}

void narrow_by_bounds(ClosedSpan& span, const Gate& gate) {
    for (const GateComparison& comparison : comparisons(gate)) {
        if (!comparison.bound || std::holds_alternative<std::string>(*comparison.bound)) {
            continue;
        }
        const auto* number = std::get_if<float>(&*comparison.bound);
        const float bound = number != nullptr ? *number : Value{std::get<Duration>(*comparison.bound)}.number();
        span.low = comparison.below ? span.low : std::max(span.low, bound);
        span.high = comparison.above ? span.high : std::min(span.high, bound);
    }
}

/// The values of an input with which a behavior can start or go on, going by the fixed bounds of its gates.
ClosedSpan admitted_by(const ScorePlan& plan, const FormulaCode& code, NodeId input) {
    const auto span_unless = [&](When waived) {
        ClosedSpan span;
        for (const CompiledConsideration& each : plan.considerations) {
            const auto* gate = std::get_if<Gate>(&each.spec->rule);
            if (gate == nullptr || gate->factor || gate->when == waived || each.subject == nullptr) {
                continue;
            }
            if (!gate->condition.empty()) {
                narrow_by_condition(span, code, each.subject->root.node, input);
            } else if (each.subject->root.node == input) {
                narrow_by_bounds(span, *gate);
            }
        }
        return span;
    };
    const ClosedSpan starting = span_unless(When::running);
    const ClosedSpan running = span_unless(When::starting);
    return {std::min(starting.low, running.low), std::max(starting.high, running.high)};
}

ClosedSpan span_between(Range range) {
    return {std::min(range.from, range.to), std::max(range.from, range.to)};
}

Clamp clamp_of(const Curve& curve, Range input_range, ClosedSpan admitted) {
    const Range range = span_of(curve);
    const ClosedSpan kept = span_between(range);
    const ClosedSpan declared = span_between(input_range);
    const std::vector<float> ys = sample(curve, std::array{0.0F, 0.02F, 0.98F, 1.0F});
    bool slopes_at_low = ys[0] > 0 && std::abs(ys[0] - ys[1]) >= flat_rise;
    bool slopes_at_high = ys[3] > 0 && std::abs(ys[3] - ys[2]) >= flat_rise;
    if (range.from > range.to) {
        std::swap(slopes_at_low, slopes_at_high);
    }
    const bool is_whole = kept.low == declared.low && kept.high == declared.high;
    return {kept, admitted, is_whole && slopes_at_low, is_whole && slopes_at_high};
}

} // namespace

std::map<NodeId, std::vector<Clamp>> find_clamps(const Program& program, const std::map<NodeId, Range>& ranges) {
    std::map<NodeId, std::vector<Clamp>> clamps;
    const auto add_duration = [&](std::optional<NodeId> input) {
        if (input && ranges.contains(*input)) {
            clamps[*input].push_back({span_between(ranges.at(*input)), {}, true, true});
        }
    };
    for (const CompiledBehavior& behavior : program.behaviors) {
        for (const NodeId input : timing_roots_of(behavior)) {
            add_duration(input);
        }
        for (const CompiledConsideration& each : behavior.plan.considerations) {
            add_duration(each.grace ? each.grace->input : std::nullopt);
            for (const TimeBound& bound : each.time_bounds) {
                add_duration(bound.source.input);
            }
            const auto* curve = std::get_if<Curve>(&each.spec->rule);
            if (curve != nullptr && each.subject != nullptr && !each.spec->input.empty()) {
                const NodeId input = each.subject->root.node;
                clamps[input].push_back(
                    clamp_of(*curve, ranges.at(input), admitted_by(behavior.plan, program.formulas, input)));
            }
        }
    }
    return clamps;
}

} // namespace reckon::detail
