#include <reckon/internal/describe_consideration.hpp>

#include <reckon/describe.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>
#include <reckon/internal/typed_input.hpp>

#include "formula_reads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace reckon {
namespace {

using detail::printable;

std::string float_text(float value) {
    if (std::isnan(value)) {
        return "NaN";
    }
    if (std::isinf(value)) {
        return value > 0 ? "infinity" : "-infinity";
    }
    return detail::number_text(value);
}

float shortened(float number, const std::function<bool(float)>& is_faithful) {
    if (std::isnormal(number)) {
        const int whole_digits = static_cast<int>(std::floor(std::log10(std::abs(double{number})))) + 1;
        for (int digits = std::max(4, whole_digits); digits < 8; ++digits) {
            if (const float shorter = detail::rounded(number, digits); is_faithful(shorter)) {
                return shorter;
            }
        }
    }
    return number;
}

/// An input's name, or a formula.
std::string input_text(const Consideration& consideration) {
    if (consideration.input.empty()) {
        return detail::formula_line(detail::subject_text(consideration));
    }
    return printable(consideration.input) + (consideration.of.empty() ? "" : " of " + printable(consideration.of));
}

struct BoundValue {
    float number = 0;
    std::string text;
};

/// Gives the value of a bound that names an input, if that is known.
using BoundLookup = std::function<std::optional<BoundValue>(const Bound&)>;

std::optional<BoundValue> no_lookup(const Bound& /*bound*/) {
    return std::nullopt;
}

/// Whether the gate's bounds cannot tell the two apart.
bool on_the_same_sides(const Gate& gate, const BoundLookup& look_up, float one, float other) {
    const auto bounds = {&gate.above, &gate.at_least, &gate.below, &gate.at_most, &gate.equals};
    return std::all_of(bounds.begin(), bounds.end(), [&](const std::optional<Bound>* bound) {
        const float* number = *bound ? std::get_if<float>(&**bound) : nullptr;
        const std::optional<BoundValue> input = *bound ? look_up(**bound) : std::nullopt;
        number = input ? &input->number : number;
        return number == nullptr || (one <=> *number) == (other <=> *number);
    });
}

std::string bound_text(const Bound& bound, const BoundLookup& look_up) {
    if (const auto* number = std::get_if<float>(&bound)) {
        return float_text(*number);
    }
    if (const auto* duration = std::get_if<Duration>(&bound)) {
        return detail::duration_text(*duration);
    }
    const std::optional<BoundValue> value = look_up(bound);
    return printable(std::get<std::string>(bound)) + (value ? fmt::format(" ({})", value->text) : "");
}

std::string when_text(const Gate& gate) {
    if (gate.when == When::always) {
        return {};
    }
    return gate.when == When::starting ? " to start" : " to go on";
}

/// What the gate asks of its value: `false`, `above 5 and below 10`, `below 30 to start`.
std::string demand_text(const Gate& gate, const BoundLookup& look_up) {
    std::string text;
    if (gate.is) {
        text = *gate.is ? "true" : "false";
    }
    const auto add = [&](std::string_view words, const std::optional<Bound>& bound) {
        if (bound) {
            text.append(text.empty() ? "" : " and ").append(words).append(bound_text(*bound, look_up));
        }
    };
    add("exactly ", gate.equals);
    add("above ", gate.above);
    add("at least ", gate.at_least);
    add("below ", gate.below);
    add("at most ", gate.at_most);
    return text + when_text(gate);
}

std::string gate_text(const Consideration& consideration, const Gate& gate) {
    std::string text = gate.factor ? fmt::format("x{} if ", float_text(*gate.factor)) : "";
    text += input_text(consideration);
    if (gate.condition.empty()) {
        text += (gate.is || gate.equals ? " is " : " ") + demand_text(gate, no_lookup);
    } else {
        text += when_text(gate);
    }
    return gate.grace ? text + ", grace " + bound_text(*gate.grace, no_lookup) : text;
}

std::string rounded_value_text(const Reading& reading, const BoundLookup& look_up) {
    std::string exact = value_text(reading);
    if (!reading.raw_text.empty() || exact.find('.') == std::string::npos ||
        exact.find_first_not_of("-+.0123456789e") != std::string::npos) {
        return exact;
    }
    const Gate* gate = std::get_if<Gate>(&reading.consideration->rule);
    const auto raw = static_cast<float>(*reading.raw);
    return detail::short_number_text(
        raw, [&](float rounded) { return gate == nullptr || on_the_same_sides(*gate, look_up, rounded, raw); });
}

std::string param_text(const ParamValue& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        return detail::quote(*text);
    }
    return std::visit([](const auto& plain) { return fmt::format("{}", plain); }, value);
}

std::string curve_text(const Curve& curve) {
    return (curve.invert ? "inverted " : "") + std::string{to_string(curve.kind)};
}

} // namespace

std::string label(const Definition& definition, BehaviorId behavior, std::optional<TargetId> target,
                  const TargetNames& names) {
    return printable(definition.name(behavior)) +
           (target ? " on " + detail::target_text(definition, behavior, *target, names) : "");
}

std::string label(const Definition& definition, const Decision& decision, const TargetNames& names) {
    std::string text = label(definition, decision.behavior, decision.target, names);
    const std::optional<std::size_t> index = definition.index(decision.behavior);
    const std::size_t steps = index ? definition.resolved().behaviors[*index].steps.size() : 0;
    if (steps > 1 && decision.step < steps) {
        text += fmt::format(" [{}/{} {}]", decision.step + 1, steps,
                            printable(definition.resolved().behaviors[*index].steps[decision.step]));
    }
    return text;
}

std::string label(const Definition& definition, const Question& question, const TargetNames& names) {
    if (question.input) {
        return printable(definition.name(question.input));
    }
    return fmt::format("target.{} of {}", printable(definition.name(question.target_input)),
                       detail::target_text(definition, question.target_input, question.target, names));
}

std::string label(const Consideration& consideration) {
    return (consideration.name.empty() ? "" : printable(consideration.name) + ": ") + describe(consideration);
}

std::string score_text(float score) {
    return score > 0 && score < 0.0005F ? fmt::format("{:.1e}", score) : fmt::format("{:.3f}", score);
}

std::string value_text(const Reading& reading) {
    if (!reading.raw) {
        return "not asked";
    }
    if (!reading.raw_text.empty()) {
        return reading.raw_text;
    }
    const double raw = *reading.raw;
    const auto input = detail::parse_input(reading.consideration->input);
    if (input && detail::is_history(input->source)) {
        return detail::duration_text(std::abs(raw) < 0x1p63 ? Duration{static_cast<std::int64_t>(raw)} : forever);
    }
    const auto* gate = std::get_if<Gate>(&reading.consideration->rule);
    if (gate != nullptr && (gate->is || !gate->condition.empty()) && (raw == 0 || raw == 1)) {
        return raw == 1 ? "true" : "false";
    }
    return float_text(static_cast<float>(raw));
}

std::string formula_text(const Reading& reading) {
    std::string text = reading.consideration->input.empty() ? detail::formula_line(reading.with_values) : "";
    const bool is_one_value =
        text == "?" || text == reading.raw_text ||
        (reading.raw && !text.empty() && text == detail::value_text(static_cast<float>(*reading.raw), InputSpec{}));
    return is_one_value ? std::string{} : text;
}

std::string response_text(const Reading& reading) {
    if (!reading.response) {
        return "?";
    }
    if (*reading.response == 0) {
        return "VETO";
    }
    if (!std::holds_alternative<Gate>(reading.consideration->rule)) {
        return score_text(*reading.response);
    }
    if (reading.waived) {
        return "waived";
    }
    std::string text = reading.factor ? 'x' + float_text(*reading.factor) : "";
    if (reading.grace_left) {
        text += (text.empty() ? "grace " : ", grace ") + detail::duration_text(*reading.grace_left);
    }
    return text.empty() ? "pass" : text;
}

std::string params_text(const Definition& definition, BehaviorId behavior) {
    std::string text;
    if (const std::optional<std::size_t> index = definition.index(behavior)) {
        for (const auto& [name, value] : definition.resolved().behaviors[*index].params) {
            text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", printable(name), param_text(value));
        }
    }
    return text;
}

std::string describe(const Consideration& consideration) {
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        return gate_text(consideration, *gate);
    }
    if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
        return fmt::format("{}, {}", input_text(consideration), curve_text(*curve));
    }
    return consideration.use.empty() ? input_text(consideration) : printable(consideration.use);
}

std::vector<std::string> nan_inputs(const Senses& senses) {
    const Definition& definition = *senses.definition();
    std::vector<std::string> labels;
    const auto check = [&](std::optional<float> value, const Question& question) {
        if (value && std::isnan(*value)) {
            labels.push_back(label(definition, question));
        }
    };
    for (const InputId input : definition.inputs()) {
        check(senses.get(input), {.input = input});
    }
    for (const GroupId group : definition.groups()) {
        const std::span<const TargetId> targets = senses.targets(group);
        for (std::size_t position = 0; position < targets.size(); ++position) {
            for (const TargetInputId input : definition.inputs(group)) {
                check(senses.get(input, position), {.target_input = input, .target = targets[position]});
            }
        }
    }
    return labels;
}

std::string detail::short_number_text(float number, const std::function<bool(float)>& is_faithful) {
    return float_text(shortened(number, is_faithful));
}

std::string detail::short_value_text(const Reading& reading) {
    return rounded_value_text(reading, no_lookup);
}

std::string detail::veto_text(const Definition& definition, const Candidate& candidate, std::size_t position,
                              ThinkValues& values, const TargetNames& names) {
    const Reading reading = values.named_reading(candidate, position, names);
    const BoundLookup look_up = [&](const Bound& bound) -> std::optional<BoundValue> {
        const Formula* input = named_bound(definition.program(), compiled_of(definition, candidate, position), bound);
        Evaluator& evaluator = values.evaluator_for(candidate);
        const Computed value = input != nullptr ? evaluator.value(input->root.node, 0) : Computed{0, false};
        if (!value.is_known) {
            return std::nullopt;
        }
        if (input->root.type != FormulaType::number) {
            return BoundValue{value.number, evaluator.mention_text(input->root, 0, id_text_of(names))};
        }
        // The bound is shortened first, and the value then keeps to its side of what is shown.
        const auto raw = static_cast<float>(reading.raw.value_or(0));
        const float shown =
            shortened(value.number, [&](float shorter) { return (raw <=> shorter) == (raw <=> value.number); });
        return BoundValue{shown, float_text(shown)};
    };
    const Consideration& consideration = *reading.consideration;
    const auto* gate = std::get_if<Gate>(&consideration.rule);
    const std::string filled = formula_text(reading);
    const std::string value = rounded_value_text(reading, look_up);
    std::string text =
        fmt::format("{} is {}{}", input_text(consideration), value, filled.empty() ? "" : " (" + filled + ')');
    if (reading.raw && std::isnan(*reading.raw)) {
        return text;
    }
    if (gate == nullptr) {
        return text + ", where its curve gives 0";
    }
    if (gate->factor == 0.0F) {
        return text + ", so its factor of 0 applies";
    }
    if (gate->condition.empty()) {
        text += ", needs " + demand_text(*gate, look_up);
    } else {
        const bool is_compound = filled.find(" and ") != std::string::npos || filled.find(" or ") != std::string::npos;
        const std::string subject = is_compound ? '(' + filled + ')' : filled;
        text = fmt::format("needs {}{}, but {} is {}", input_text(consideration), when_text(*gate),
                           subject.empty() ? "it" : subject, value);
    }
    return gate->grace && candidate.running
               ? text + fmt::format("; its grace of {} is over", bound_text(*gate->grace, no_lookup))
               : text;
}

} // namespace reckon
