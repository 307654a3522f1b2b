#include "why/shortfall.hpp"

#include <reckon/internal/terms.hpp>
#include <reckon/outline.hpp>

#include "formula_reads.hpp"
#include "why/probes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace reckon::detail {
namespace {

/// A gap as a share of a scale, brought into [0, 1] with its order kept.
double distance_of(double gap, double scale) {
    const double share = std::abs(gap) / (scale != 0 ? std::abs(scale) : 1);
    return std::isfinite(share) ? share / (1 + share) : 1;
}

/// What it would take for a condition to become `wanted`. A derived input is one part.
Shortfall condition_shortfall(const FormulaCode& code, Evaluator& evaluator, NodeId id, std::size_t lane, bool wanted) {
    const Computed now = evaluator.value(id, lane);
    if (wanted ? now.is_true() : now.is_false()) {
        return {};
    }
    const FormulaNode& node = code.nodes[id];
    const auto operand = [&](std::size_t index, bool value) {
        return condition_shortfall(code, evaluator, node.operand_ids.at(index), lane, value);
    };
    switch (node.operation) {
    case Operation::both:
    case Operation::either: {
        const Shortfall a = operand(0, wanted);
        const Shortfall b = operand(1, wanted);
        if ((node.operation == Operation::both) == wanted) {
            return {a.parts + b.parts, a.distance + b.distance};
        }
        return std::tie(a.parts, a.distance) <= std::tie(b.parts, b.distance) ? a : b;
    }
    case Operation::opposite:
        return operand(0, !wanted);
    case Operation::derived:
        return {1, std::min(operand(0, wanted).distance, 1.0)};
    case Operation::less:
    case Operation::less_equal: {
        const double a = evaluator.value(node.operand_ids[0], lane).number;
        const double b = evaluator.value(node.operand_ids[1], lane).number;
        // The side that is the same for every target gives the scale.
        return {1, now.is_known ? distance_of(a - b, code.nodes[node.operand_ids[1]].reads_target ? a : b) : 1};
    }
    default:
        return {1, 1};
    }
}

} // namespace

Shortfalls::Shortfalls(const Explanation& explanation, const Senses& senses)
    : explanation_(explanation), values_(explanation, senses) {}

Shortfall Shortfalls::of(const Candidate& candidate) {
    Shortfall total{.promise = 1};
    for (const Obstacle& obstacle : candidate.obstacles) {
        // A delay only follows from the vetoes.
        if (obstacle.verdict != Verdict::delayed) {
            const Shortfall one = obstacle.reading ? of_veto(candidate, *obstacle.reading) : Shortfall{1, 1};
            total.parts += std::max(one.parts, 1);
            total.distance += one.distance;
        }
    }
    for (const ScoreStep& step : score_steps(explanation_, candidate)) {
        total.promise *= step.multiplier > 0 ? step.multiplier : 1;
    }
    return total;
}

Shortfall Shortfalls::of_veto(const Candidate& candidate, std::size_t position) {
    const Definition& definition = *explanation_.definition;
    const CompiledConsideration& veto = compiled_of(definition, candidate, position);
    const std::optional<double> raw = candidate.readings[position].raw;
    if (!raw || std::isnan(*raw)) {
        return {1, 1};
    }
    if (const auto* curve = std::get_if<Curve>(&veto.spec->rule)) {
        return {1, curve_distance(*curve, *raw)};
    }
    const Gate& gate = std::get<Gate>(veto.spec->rule);
    if (veto.subject != nullptr && (gate.is || !gate.condition.empty())) {
        // A factor vetoes where it holds.
        return condition_shortfall(definition.program().formulas, values_.evaluator_for(candidate),
                                   veto.subject->root.node, values_.lane_of(candidate),
                                   gate.is.value_or(true) != gate.factor.has_value());
    }
    return {1, gate.equals || gate.factor ? 1 : gate_distance(candidate, veto, *raw)};
}

double Shortfalls::curve_distance(const Curve& curve, double raw) {
    const auto [entry, is_new] = scoring_xs_.try_emplace(&curve);
    if (is_new) {
        std::vector<float> xs;
        for (const double x : curve_probes(curve)) {
            xs.push_back(static_cast<float>(x));
        }
        const std::vector<float> responses = sample(curve, xs);
        for (std::size_t i = 0; i < xs.size(); ++i) {
            if (responses[i] > 0) {
                entry->second.push_back(xs[i]);
            }
        }
    }
    const Range span = span_of(curve);
    const double x = (raw - span.from) / (double{span.to} - span.from);
    double gap = std::numeric_limits<double>::infinity();
    for (const float scoring : entry->second) {
        gap = std::min(gap, std::abs(x - scoring));
    }
    return distance_of(gap, 1);
}

double Shortfalls::gate_distance(const Candidate& candidate, const CompiledConsideration& gate, double raw) {
    double distance = 0;
    for (const GateComparison& comparison : comparisons(std::get<Gate>(gate.spec->rule))) {
        if (!comparison.bound) {
            continue;
        }
        double bound = std::numeric_limits<double>::quiet_NaN();
        if (const auto* number = std::get_if<float>(&*comparison.bound)) {
            bound = *number;
        } else if (const auto* duration = std::get_if<Duration>(&*comparison.bound)) {
            bound = static_cast<double>(duration->count());
        } else if (const Formula* input = named_bound(explanation_.definition->program(), gate, *comparison.bound)) {
            const Computed value = values_.evaluator_for(candidate).value(input->root.node, 0);
            bound = value.is_known ? value.number : bound;
        }
        const bool passes = (raw < bound && comparison.below) || (raw == bound && comparison.equal) ||
                            (raw > bound && comparison.above);
        if (!passes) {
            // An input that is 0 where it must be above 0, such as ammunition, is no near miss.
            distance = std::max(distance, raw == 0 && bound == 0 ? 1 : distance_of(raw - bound, bound));
        }
    }
    return distance;
}

} // namespace reckon::detail
