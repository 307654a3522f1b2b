#include "tuning/subject.hpp"

#include <reckon/internal/formula_compiler.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/typed_input.hpp>

#include "tuning/controls.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::ui {
namespace {

constexpr float usual_milliseconds = 10'000;

std::optional<Subject> formula_subject(const DefinitionSpec& spec, std::string_view targets, const std::string& text) {
    const auto group = std::ranges::find(spec.groups, targets, &GroupSpec::name);
    detail::FormulaCode code;
    detail::FormulaCompiler compiler{spec, detail::names_of(spec.priorities), code};
    const detail::Formula* formula =
        compiler
            .compile(text, group != spec.groups.end() ? std::optional<std::size_t>{group - spec.groups.begin()}
                                                      : std::nullopt)
            .formula;
    if (formula == nullptr) {
        return std::nullopt;
    }
    if (formula->root.values != nullptr) {
        return Subject{.values = *formula->root.values};
    }
    const InputType other = formula->root.type == detail::FormulaType::id ? InputType::id : InputType::number;
    return Subject{formula->root.type == detail::FormulaType::duration ? InputType::duration : other};
}

bool judges_durations(const Consideration& consideration) {
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        return std::ranges::any_of(detail::comparisons(*gate), [](const detail::GateComparison& comparison) {
            return comparison.bound && std::holds_alternative<Duration>(*comparison.bound);
        });
    }
    const auto* curve = std::get_if<Curve>(&consideration.rule);
    return curve != nullptr && std::holds_alternative<TimeRange>(curve->range);
}

/// From 0 to twice the gate's bounds. Empty if it has none.
Range span_of_bounds(const Gate& gate) {
    constexpr float farthest = 1e37F;
    Range span = no_range;
    for (const detail::GateComparison& comparison : detail::comparisons(gate)) {
        const float bound = comparison.bound ? detail::constant_of(*comparison.bound, {}).value_or(0) : 0;
        const float end = 2 * std::clamp(bound, -farthest, farthest);
        span = {std::min(span.from, end), std::max(span.to, end)};
    }
    return span;
}

Gate plain_gate(const Subject& subject, Range range) {
    const float middle = snapped(range.from / 2 + range.to / 2, step_for(range.to - range.from));
    if (!subject.values.empty()) {
        return {.equals = subject.values.front()};
    }
    if (subject.type == InputType::duration) {
        return {.at_least = Value{middle}.duration()};
    }
    return range == Range{} || subject.type == InputType::id ? Gate{.is = true} : Gate{.at_least = middle};
}

/// Points that follow the curve.
std::vector<Point> points_on(Curve curve) {
    constexpr std::array xs{0.0F, 0.25F, 0.5F, 0.75F, 1.0F};
    curve.invert = false;
    std::vector<Point> points;
    for (const float y : sample(curve, xs)) {
        points.push_back({xs.at(points.size()), snapped(y, 0.01F)});
    }
    return points;
}

bool falls(const Curve& curve) {
    const std::vector<float> ends = sample(curve, std::array{0.0F, 1.0F});
    return ends[1] < ends[0] - 0.01F;
}

} // namespace

Subject subject_of(const DefinitionSpec& spec, std::string_view targets, std::string_view input) {
    const detail::InputName name = detail::parse_input(input).value_or(detail::InputName{});
    if (detail::is_history(name.source)) {
        return {.type = InputType::duration, .is_history = true};
    }
    const bool is_own = name.source == detail::Source::own;
    const auto group = std::ranges::find(spec.groups, targets, &GroupSpec::name);
    if (!is_own && group == spec.groups.end()) {
        return {};
    }
    const std::vector<InputSpec>& inputs = is_own ? spec.inputs : group->inputs;
    const auto found = std::ranges::find(inputs, name.name, &InputSpec::name);
    return found != inputs.end()
               ? Subject{found->type, found->values, found->range, false, &*found, is_own ? "" : group->name}
               : Subject{};
}

Subject subject_of(const DefinitionSpec& spec, const Definition& compiled, std::string_view targets,
                   const Consideration& consideration) {
    if (consideration.value.empty()) {
        return subject_of(spec, targets, consideration.input);
    }
    return formula_subject(compiled.resolved(), targets, consideration.value)
        .value_or(Subject{judges_durations(consideration) ? InputType::duration : InputType::number});
}

Range raw_range(const Subject& subject, const Consideration& consideration) {
    const auto* curve = std::get_if<Curve>(&consideration.rule);
    if (const Range* own = curve != nullptr ? std::get_if<Range>(&curve->range) : nullptr) {
        return *own;
    }
    if (const TimeRange* own = curve != nullptr ? std::get_if<TimeRange>(&curve->range) : nullptr) {
        return {Value{own->from}.number(), Value{own->to}.number()};
    }
    if (!subject.range.empty()) {
        return subject.range;
    }
    const auto* gate = std::get_if<Gate>(&consideration.rule);
    const Range bounds = gate != nullptr ? span_of_bounds(*gate) : no_range;
    const Range usual{0, subject.type == InputType::duration ? usual_milliseconds : 1};
    return bounds.empty() ? usual : bounds;
}

decltype(Curve::range) curve_range(const Subject& subject, Range range) {
    if (subject.type == InputType::duration) {
        return TimeRange{Value{range.from}.duration(), Value{range.to}.duration()};
    }
    return range;
}

void set_input(Consideration& consideration, std::string input, const Subject& before, const Subject& after) {
    consideration.input = std::move(input);
    consideration.of.clear();
    const Range usual = raw_range(after, {});
    auto* curve = std::get_if<Curve>(&consideration.rule);
    if (curve != nullptr && after.is_amount()) {
        if (!after.range.empty()) {
            curve->range = {};
        } else if (!before.is_history || !after.is_history) {
            curve->range = curve_range(after, usual);
        }
    } else if (curve != nullptr || before.type != after.type || before.values != after.values) {
        Gate gate = plain_gate(after, usual);
        if (const auto* old = std::get_if<Gate>(&consideration.rule)) {
            gate.when = old->when;
            gate.factor = old->factor;
            gate.grace = old->grace;
        }
        consideration.rule = std::move(gate);
    }
}

void set_kind(Consideration& consideration, std::optional<CurveKind> kind, const Subject& subject) {
    const Range range = raw_range(subject, consideration);
    if (!kind) {
        consideration.rule = plain_gate(subject, range);
        return;
    }
    Curve old{};
    if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
        old = *curve;
    } else if (subject.range.empty()) {
        old.range = curve_range(subject, range);
    }
    Curve curve{.kind = *kind, .range = old.range, .invert = falls(old)};
    if (kind == CurveKind::points) {
        curve.points = points_on(old);
        curve.invert = old.invert;
    } else if (kind == CurveKind::polynomial) {
        curve.exponent = 2.0F;
    }
    consideration.rule = std::move(curve);
}

} // namespace reckon::ui
