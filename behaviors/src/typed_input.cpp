#include <reckon/internal/typed_input.hpp>

#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include <algorithm>
#include <cmath>

namespace reckon::detail {

std::optional<std::size_t> find_value(const std::vector<std::string>& values, std::string_view name) {
    const auto found = std::find(values.begin(), values.end(), name);
    return found != values.end() ? std::optional{static_cast<std::size_t>(found - values.begin())} : std::nullopt;
}

std::optional<float> constant_of(const Bound& bound, const std::vector<std::string>& values) {
    if (const auto* duration = std::get_if<Duration>(&bound)) {
        return Value{*duration}.number();
    }
    if (const auto* name = std::get_if<std::string>(&bound)) {
        const auto position = find_value(values, *name);
        return position ? std::optional{static_cast<float>(*position)} : std::nullopt;
    }
    return std::get<float>(bound);
}

bool accepts(const InputSpec& input, Value value) noexcept {
    const bool is_number = value.form() <= Value::Form::integer;
    const float number = value.number();
    if (input.type == InputType::id) {
        return value.id() || value.form() == Value::Form::none;
    }
    if (input.type == InputType::duration) {
        return value.form() == Value::Form::duration || (is_number && number == 0);
    }
    return is_number && (input.values.empty() || (number >= 0 && number < static_cast<float>(input.values.size()) &&
                                                  number == std::floor(number)));
}

Value typed_value(InputType type, float number, std::uint64_t id) noexcept {
    if (type == InputType::id) {
        return number == 1 ? Value{id} : Value{std::nullopt};
    }
    return type == InputType::duration ? Value{std::chrono::duration<float, std::milli>{number}} : Value{number};
}

std::string value_text(Value value, InputType type, const std::vector<std::string>& values) {
    const float number = value.number();
    if (type == InputType::id) {
        return value.id() ? std::to_string(*value.id()) : "none";
    }
    if (type == InputType::duration && !std::isnan(number)) {
        return duration_text(value.duration());
    }
    if (number >= 0 && number < static_cast<float>(values.size()) && number == std::floor(number)) {
        return printable(values[static_cast<std::size_t>(number)]);
    }
    return std::isnan(number) ? "NaN" : number_text(number);
}

std::string type_text(InputType type, const std::vector<std::string>& values) {
    constexpr std::size_t most_listed = 8;
    if (values.empty()) {
        return (type == InputType::id ? "an " : "a ") + std::string{to_string(type)};
    }
    std::string text = "one of ";
    for (std::size_t i = 0; i < std::min(values.size(), most_listed); ++i) {
        text += (i == 0 ? "" : ", ") + quote(values[i]);
    }
    return values.size() > most_listed ? text + " and others" : text;
}

std::string_view param_sort(const ParamValue& value) {
    if (std::holds_alternative<std::string>(value)) {
        return "text";
    }
    return std::holds_alternative<bool>(value) ? "a flag" : "a number";
}

float inner_radius_of(const PositionsSpec& positions) {
    return positions.shape == PositionShape::grid
               ? 0
               : positions.inner_radius.value_or(std::max(positions.radius - positions.spacing, 0.0F));
}

Duration longest_of(const InputSpec& input, const DefinitionSpec& spec) {
    float longest = std::max({input.range.from, input.range.to, input.default_value.value_or(0)});
    for (const KindSpec& kind : spec.kinds) {
        if (const auto trait = kind.inputs.find(input.name); trait != kind.inputs.end()) {
            longest = std::max(longest, constant_of(trait->second, {}).value_or(0));
        }
    }
    return std::clamp(Value{longest}.duration(), Duration{}, limits::duration);
}

} // namespace reckon::detail
