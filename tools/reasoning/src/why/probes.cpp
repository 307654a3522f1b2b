#include "why/probes.hpp"

#include <reckon/internal/terms.hpp>
#include <reckon/internal/think_values.hpp>
#include <reckon/internal/typed_input.hpp>

#include "formula_reads.hpp"
#include "why/boundary.hpp"
#include "why/trial.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace reckon::detail {
namespace {

/// Finds the probes of the gates and curves that read an input directly.
class ProbeFinder {
public:
    ProbeFinder(const Explanation& explanation, const Senses& senses, const InputRef& input)
        : values_(explanation, senses), definition_(*senses.definition()), input_(input),
          name_(input.input ? std::string{definition_.name(input.input)}
                            : "target." + std::string{definition_.name(input.target_input)}) {}

    void add(const Candidate& candidate) {
        if (!input_.input && (candidate.target != input_.target || !is_of_group(candidate))) {
            return;
        }
        for (std::size_t i = 0; i < candidate.readings.size(); ++i) {
            const Reading& reading = candidate.readings[i];
            if (reading.consideration->input == name_ && seen_.insert(reading.consideration).second) {
                add_rule(candidate, compiled_of(definition_, candidate, i));
            }
            if (const auto* gate = std::get_if<Gate>(&reading.consideration->rule);
                gate != nullptr && input_.input && reading.raw && has_as_bound(*gate)) {
                add_kind(*gate);
                probes_.bounds.push_back(static_cast<float>(*reading.raw));
            }
        }
    }

    Probes take() && { return std::move(probes_); }

private:
    [[nodiscard]] bool is_of_group(const Candidate& candidate) const {
        const auto inputs = definition_.inputs(definition_.groups()[compiled_of(definition_, candidate).group.value()]);
        return std::find(inputs.begin(), inputs.end(), input_.target_input) != inputs.end();
    }

    [[nodiscard]] bool has_as_bound(const Gate& gate) const {
        return std::ranges::any_of(comparisons(gate), [&](const GateComparison& comparison) {
            const auto* name = comparison.bound ? std::get_if<std::string>(&*comparison.bound) : nullptr;
            return name != nullptr && *name == name_;
        });
    }

    void add_kind(const Gate& gate) {
        probes_.discrete = probes_.discrete && !gate.above && !gate.below && !gate.at_least && !gate.at_most;
    }

    void add_rule(const Candidate& candidate, const CompiledConsideration& consideration) {
        if (const auto* curve = std::get_if<Curve>(&consideration.spec->rule)) {
            probes_.discrete = false;
            const Range range = span_of(*curve);
            for (const double x : curve_probes(*curve)) {
                probes_.values.push_back(static_cast<float>(std::lerp(double{range.from}, double{range.to}, x)));
            }
            return;
        }
        const Gate& gate = std::get<Gate>(consideration.spec->rule);
        add_kind(gate);
        if (gate.is) {
            probes_.bounds.push_back(0);
            probes_.values.push_back(1);
        }
        for (const GateComparison& comparison : comparisons(gate)) {
            if (!comparison.bound) {
                continue;
            }
            if (const Formula* input = named_bound(definition_.program(), consideration, *comparison.bound)) {
                if (const Computed bound = values_.evaluator_for(candidate).value(input->root.node, 0);
                    bound.is_known) {
                    probes_.bounds.push_back(bound.number);
                }
            } else if (const std::optional<float> bound = constant_of(*comparison.bound, {})) {
                probes_.bounds.push_back(*bound);
            }
        }
    }

    ThinkValues values_;
    const Definition& definition_;
    InputRef input_;
    std::string name_; ///< As a consideration spells it.
    std::set<const Consideration*> seen_;
    Probes probes_;
};

void add_both_sides(Probes& probes, const InputSpec& spec) {
    const auto [low, high] = std::minmax(spec.range.from, spec.range.to);
    const bool is_duration = spec.type == InputType::duration;
    for (const float bound : probes.bounds) {
        probes.values.push_back(bound);
        for (const bool up : {false, true}) {
            const float whole_step = bound + (up ? 1.0F : -1.0F);
            if (is_duration || (probes.discrete && whole_step >= low && whole_step <= high)) {
                probes.values.push_back(whole_step);
            }
            if (!probes.discrete) {
                probes.values.push_back(next_value(bound, up));
            }
        }
    }
    probes.values.insert(probes.values.end(), {low, high});
    std::erase_if(probes.values, [&](float value) { return !std::isfinite(value) || (is_duration && value < 0); });
}

} // namespace

Probes find_probes(Trial& trial, std::span<const std::size_t> readers, const InputRef& input, float from) {
    const Explanation& explanation = trial.answer().explanation;
    const InputSpec& spec = *input_spec(*explanation.definition, input);
    if (!spec.values.empty()) {
        std::vector<float> positions(spec.values.size());
        std::iota(positions.begin(), positions.end(), 0.0F);
        return {std::move(positions), {}, true, {0, std::max(static_cast<float>(spec.values.size()) - 1, 1.0F)}};
    }
    ProbeFinder finder{explanation, trial.senses(), input};
    for (const Candidate& candidate : explanation.candidates) {
        finder.add(candidate);
    }
    Probes probes = std::move(finder).take();
    probes.range = spec.range;
    if (explanation.definition->program().needs_evaluator) {
        add_formula_probes(probes, trial, readers, input, from);
    }
    add_both_sides(probes, spec);
    return probes;
}

std::vector<double> curve_probes(const Curve& curve, int grid_steps) {
    std::vector<double> xs;
    for (int step = 0; step <= grid_steps; ++step) {
        xs.push_back(static_cast<double>(step) / grid_steps);
    }
    for (const Point& point : curve.points) {
        xs.push_back(point.x);
    }
    const double shift = curve.x_shift.value_or(0);
    xs.push_back(std::clamp(shift + (curve.kind == CurveKind::normal ? 0.5 : 0.0), 0.0, 1.0));
    return xs;
}

Range span_of(const Curve& curve) {
    if (const auto* times = std::get_if<TimeRange>(&curve.range)) {
        return {Value{times->from}.number(), Value{times->to}.number()};
    }
    return std::get<Range>(curve.range);
}

} // namespace reckon::detail
