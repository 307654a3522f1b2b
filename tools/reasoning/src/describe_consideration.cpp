#include <reckon/internal/describe_consideration.hpp>

#include <reckon/describe.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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

std::string input_text(const Consideration& consideration) {
    return printable(consideration.input) + (consideration.of.empty() ? "" : " of " + printable(consideration.of));
}

std::optional<float> own_value(const std::string& name, const Senses* senses) {
    const Result<InputId> input = senses != nullptr ? senses->definition()->input(name) : InputId{};
    return senses != nullptr && input ? senses->get(input.value()) : std::nullopt;
}

/// Whether the gate's bounds cannot tell the two apart.
bool on_the_same_sides(const Gate& gate, const Senses* senses, float one, float other) {
    const auto bounds = {&gate.above, &gate.at_least, &gate.below, &gate.at_most, &gate.equals};
    return std::all_of(bounds.begin(), bounds.end(), [&](const std::optional<Bound>* bound) {
        const float* number = *bound ? std::get_if<float>(&**bound) : nullptr;
        const std::string* name = *bound ? std::get_if<std::string>(&**bound) : nullptr;
        const std::optional<float> input = name != nullptr ? own_value(*name, senses) : std::nullopt;
        number = input ? &*input : number;
        return number == nullptr || (one <=> *number) == (other <=> *number);
    });
}

/// With senses, a bound that names an input also gives that input's value.
std::string bound_text(const Bound& bound, const Senses* senses) {
    if (const auto* number = std::get_if<float>(&bound)) {
        return float_text(*number);
    }
    if (const auto* duration = std::get_if<Duration>(&bound)) {
        return detail::duration_text(*duration);
    }
    const auto& name = std::get<std::string>(bound);
    const std::optional<float> value = own_value(name, senses);
    return printable(name) + (value ? fmt::format(" ({})", float_text(*value)) : "");
}

/// What the gate asks of its value: `false`, `above 5 and below 10`, `below 30 to start`.
std::string demand_text(const Gate& gate, const Senses* senses) {
    std::string text;
    if (gate.is) {
        text = *gate.is ? "true" : "false";
    }
    const auto add = [&](std::string_view words, const std::optional<Bound>& bound) {
        if (bound) {
            text.append(text.empty() ? "" : " and ").append(words).append(bound_text(*bound, senses));
        }
    };
    add("exactly ", gate.equals);
    add("above ", gate.above);
    add("at least ", gate.at_least);
    add("below ", gate.below);
    add("at most ", gate.at_most);
    if (gate.when != When::always) {
        text += gate.when == When::starting ? " to start" : " to go on";
    }
    return text;
}

std::string curve_text(const Curve& curve) {
    return (curve.invert ? "inverted " : "") + std::string{to_string(curve.kind)};
}

} // namespace

std::string label(const Definition& definition, BehaviorId behavior, std::optional<TargetId> target) {
    return printable(definition.name(behavior)) +
           (target ? " on " + detail::target_text(definition, behavior, *target) : "");
}

std::string label(const Definition& definition, const Question& question) {
    if (question.input) {
        return printable(definition.name(question.input));
    }
    return fmt::format("target.{} of {}", printable(definition.name(question.target_input)),
                       detail::target_text(definition, question.target_input, question.target));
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
    const double raw = *reading.raw;
    const auto input = detail::parse_input(reading.consideration->input);
    if (input && detail::is_history(input->source)) {
        return detail::duration_text(std::abs(raw) < 0x1p63 ? Duration{static_cast<std::int64_t>(raw)} : forever);
    }
    const auto* gate = std::get_if<Gate>(&reading.consideration->rule);
    if (gate != nullptr && gate->is && (raw == 0 || raw == 1)) {
        return raw == 1 ? "true" : "false";
    }
    return float_text(static_cast<float>(raw));
}

std::string describe(const Consideration& consideration) {
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        return fmt::format("{}{} {}", input_text(consideration), gate->is || gate->equals ? " is" : "",
                           demand_text(*gate, nullptr));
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

std::string detail::short_value_text(const Reading& reading, const Senses* senses) {
    std::string exact = value_text(reading);
    if (exact.find('.') == std::string::npos || exact.find_first_not_of("-+.0123456789e") != std::string::npos) {
        return exact;
    }
    const Gate* gate = std::get_if<Gate>(&reading.consideration->rule);
    const double raw = *reading.raw;
    const int whole_digits = static_cast<int>(std::floor(std::log10(std::abs(raw)))) + 1;
    for (int digits = std::max(4, whole_digits); digits < 8; ++digits) {
        const double scale = std::pow(10.0, digits - whole_digits);
        const auto rounded = static_cast<float>(std::round(raw * scale) / scale);
        if (gate == nullptr || on_the_same_sides(*gate, senses, rounded, static_cast<float>(raw))) {
            return detail::number_text(rounded);
        }
    }
    return exact;
}

std::string detail::veto_text(const Reading& reading, const Senses& senses) {
    const Consideration& consideration = *reading.consideration;
    std::string text = fmt::format("{} is {}", input_text(consideration), short_value_text(reading, &senses));
    if (reading.raw && std::isnan(*reading.raw)) {
        return text;
    }
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        return fmt::format("{}, needs {}", text, demand_text(*gate, &senses));
    }
    return text + ", where its curve gives 0";
}

} // namespace reckon
