#include "why/probes.hpp"

#include "for_each_bound.hpp"
#include "why/boundary.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace reckon::detail {
namespace {

constexpr int grid_steps = 64;

class ProbeFinder {
public:
    ProbeFinder(const Senses& senses, const InputRef& input)
        : senses_(senses), definition_(*senses.definition()), input_(input), spec_(*input_spec(definition_, input)),
          name_(input.input ? spec_.name : "target." + spec_.name) {}

    void add(const Candidate& candidate) {
        if (!input_.input && (candidate.target != input_.target || !is_of_group(candidate))) {
            return;
        }
        for (const Reading& reading : candidate.readings) {
            if (reading.consideration->input == name_ && seen_.insert(reading.consideration).second) {
                add_rule(*reading.consideration);
            }
            for_each_bound<std::string>(*reading.consideration, [&](const std::string& bound) {
                if (bound == name_ && reading.raw) {
                    add_kind(std::get<Gate>(reading.consideration->rule));
                    bounds_.push_back(static_cast<float>(*reading.raw));
                }
            });
        }
    }

    Probes finish() && {
        const auto [low, high] = std::minmax(spec_.range.from, spec_.range.to);
        for (const float bound : bounds_) {
            probes_.values.push_back(bound);
            for (const bool up : {false, true}) {
                const float state = bound + (up ? 1.0F : -1.0F);
                if (!probes_.discrete) {
                    probes_.values.push_back(next_value(bound, up));
                } else if (state >= low && state <= high) {
                    probes_.values.push_back(state);
                }
            }
        }
        probes_.values.insert(probes_.values.end(), {low, high});
        std::erase_if(probes_.values, [](float value) { return !std::isfinite(value); });
        return std::move(probes_);
    }

private:
    [[nodiscard]] bool is_of_group(const Candidate& candidate) const {
        const BehaviorSpec& behavior = definition_.resolved().behaviors[*definition_.index(candidate.behavior)];
        const auto inputs = definition_.inputs(definition_.group(behavior.targets).value());
        return std::find(inputs.begin(), inputs.end(), input_.target_input) != inputs.end();
    }

    void add_kind(const Gate& gate) {
        probes_.discrete = probes_.discrete && !gate.above && !gate.below && !gate.at_least && !gate.at_most;
    }

    void add_rule(const Consideration& consideration) {
        if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
            probes_.discrete = false;
            const Range range = std::get<Range>(curve->range);
            for (const double x : curve_probes(*curve)) {
                probes_.values.push_back(static_cast<float>(std::lerp(double{range.from}, double{range.to}, x)));
            }
            return;
        }
        const Gate& gate = std::get<Gate>(consideration.rule);
        add_kind(gate);
        if (gate.is) {
            bounds_.push_back(0);
            probes_.values.push_back(1);
        }
        for_each_bound<float>(consideration, [&](float bound) { bounds_.push_back(bound); });
        for_each_bound<std::string>(consideration, [&](const std::string& bound) {
            if (const std::optional<float> value = senses_.get(definition_.input(bound).value())) {
                bounds_.push_back(*value);
            }
        });
    }

    const Senses& senses_;
    const Definition& definition_;
    InputRef input_;
    const InputSpec& spec_;
    std::string name_; ///< As a consideration spells it.
    std::set<const Consideration*> seen_;
    std::vector<float> bounds_;
    Probes probes_;
};

} // namespace

Probes find_probes(const Explanation& explanation, const Senses& senses, const InputRef& input) {
    ProbeFinder finder{senses, input};
    for (const Candidate& candidate : explanation.candidates) {
        finder.add(candidate);
    }
    return std::move(finder).finish();
}

std::vector<double> curve_probes(const Curve& curve) {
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

} // namespace reckon::detail
