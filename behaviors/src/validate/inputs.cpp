#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include "validate/parts.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

namespace reckon::detail {
namespace {

void check_values(ErrorReport& report, const PathRef& location, const InputSpec& input) {
    const PathRef list = location / "values";
    if (input.values.empty() || !report.check_size(list, "values", input.values.size(), limits::named_values)) {
        return;
    }
    const NameIndex names{input.values, [](const std::string& name) -> std::string_view { return name; }};
    for (std::size_t i = 0; i < input.values.size(); ++i) {
        if (report.check_declaration(list / i, "value", names, i) && parse_duration(input.values[i])) {
            report.add(list / i,
                       "the value " + quote(input.values[i]) + " would be read as a duration; give it another name");
        }
    }
    if (input.type != InputType::number) {
        report.add(list, R"(an input with "values" takes no "type")");
    }
    if (const float initial = input.default_value.value_or(0);
        initial < 0 || initial >= static_cast<float>(input.values.size()) || initial != std::floor(initial)) {
        report.add(location / "default",
                   R"("default" must be )" + type_text(input.type, input.values) + ", not " + number_text(initial));
    }
}

void check_declared_input(const Validation& validation, const PathRef& location, std::optional<std::size_t> group,
                          std::size_t position) {
    const InputSpec& input = (group ? validation.spec.groups[*group].inputs : validation.spec.inputs)[position];
    ErrorReport& report = validation.report;
    if (report.check_declaration(location, "input",
                                 group ? validation.names.group_inputs[*group] : validation.names.inputs, position) &&
        input.name.find('.') != std::string::npos) {
        report.add(location, "the input name " + quote(input.name) + " may not contain a dot");
    }
    report.check_enum(location / "type", input.type, InputType::id);
    if (!input.range.empty()) {
        report.check_range(location / "range", input.range);
    }
    if (input.type == InputType::duration && !input.range.empty()) {
        report.check_duration(location / "range", Value{std::min(input.range.from, input.range.to)}.duration());
        report.check_duration(location / "range", Value{std::max(input.range.from, input.range.to)}.duration());
    }
    if (report.check_finite(location / "default", input.default_value.value_or(0)) &&
        input.type == InputType::duration) {
        report.check_duration(location / "default", Value{input.default_value.value_or(0)}.duration());
    }
    check_values(report, location, input);
    report.check_text(location / "note", input.note);
    if (input.default_value && (is_derived(input) || input.type == InputType::id)) {
        report.add(location / "default", is_derived(input)
                                             ? R"(a derived input takes no "default": its "value" always gives one)"
                                             : R"(an id takes no "default": it is none unless the host sets it)");
    }
    if (input.lazy && is_derived(input)) {
        report.add(location / "lazy",
                   R"(a derived input takes no "lazy": it is lazy if its formula reads a lazy input)");
    }
    if (is_derived(input) && report.check_text(location / "value", input.value)) {
        if (const std::optional<Error>& error = validation.formulas.input(group, position).error) {
            report.add(location / "value",
                       error->message + (validation.formulas.input(group, position).needs_target
                                             ? "; declare the input under its group, or use count, sum, min, max or any"
                                             : ""),
                       error->offset);
        }
    }
}

/// No fewer than there can be, wherever the center is.
double most_points(const PositionsSpec& positions) {
    const double outer = double{positions.radius} / positions.spacing;
    if (positions.shape == PositionShape::grid) {
        return std::pow(std::floor(2 * outer) + 1, 2);
    }
    const double inner = double{inner_radius_of(positions)} / positions.spacing;
    constexpr double half_diagonal = std::numbers::sqrt2 / 2;
    return std::numbers::pi * (std::pow(outer + half_diagonal, 2) - std::pow(std::max(inner - half_diagonal, 0.0), 2));
}

/// Whether it has a point wherever the center is. The nearest row of the lattice is at most half a spacing away.
bool is_never_empty(const PositionsSpec& positions) {
    const double outer = double{positions.radius} / positions.spacing;
    const double inner = double{inner_radius_of(positions)} / positions.spacing;
    if (positions.shape == PositionShape::grid) {
        return outer >= 0.5;
    }
    return inner == 0 ? outer >= std::numbers::sqrt2 / 2 : !positions.inner_radius || outer - inner >= 0.999;
}

void check_positions(ErrorReport& report, const PathRef& location, const PositionsSpec& positions) {
    const auto is_positive = [&](std::string_view key, float value) {
        const bool valid = std::isnormal(value) && value > 0;
        if (!valid) {
            report.add(location / key, quote(key) + " must be a number above 0, not " + number_text(value));
        }
        return valid;
    };
    const bool has_radius = is_positive("radius", positions.radius);
    if (!is_positive("spacing", positions.spacing) || !has_radius ||
        !report.check_enum(location / "shape", positions.shape, PositionShape::grid)) {
        return;
    }
    const float inner = positions.inner_radius.value_or(0);
    if (positions.inner_radius && positions.shape == PositionShape::grid) {
        report.add(location / "inner_radius", R"(only a ring has an "inner_radius")");
    } else if (const bool valid = inner >= 0 && inner < positions.radius; !valid) {
        report.add(location / "inner_radius",
                   R"("inner_radius" must be from 0 to under the "radius", not )" + number_text(inner));
    } else if (most_points(positions) > static_cast<double>(limits::targets)) {
        report.add(location / "spacing", "this " + std::string{to_string(positions.shape)} +
                                             " could have more than the limit of " + std::to_string(limits::targets) +
                                             R"( points; raise its "spacing")");
    } else if (!is_never_empty(positions)) {
        report.add(location / "spacing", "this " + std::string{to_string(positions.shape)} +
                                             R"( is so narrow that it could miss every point; lower its "spacing")");
    }
}

void check_group(const Validation& validation, const PathRef& location, std::size_t position) {
    const GroupSpec& group = validation.spec.groups[position];
    const NameIndex& inputs = validation.names.group_inputs[position];
    ErrorReport& report = validation.report;
    report.check_declaration(location, "target group", validation.names.groups, position);
    for (std::size_t i = 0; i < group.inputs.size(); ++i) {
        check_declared_input(validation, location / group.inputs[i].name, position, i);
    }
    if (inputs.find("id")) {
        report.add(location / "id", R"(a target input may not be named "id", which is the target's own id)");
    }
    if (!group.note.empty() && inputs.find("note")) {
        report.add(location / "note", R"(a group may have a note or an input named "note", not both)");
    }
    report.check_text(location / "note", group.note);
    if (group.positions && inputs.find("positions")) {
        report.add(location / "positions", R"(a group may have positions or an input named "positions", not both)");
    } else if (group.positions) {
        check_positions(report, location / "positions", *group.positions);
    }
}

} // namespace

void check_inputs(const Validation& validation) {
    for (std::size_t i = 0; i < validation.spec.inputs.size(); ++i) {
        check_declared_input(validation, PathRef{"inputs"} / validation.spec.inputs[i].name, std::nullopt, i);
    }
    for (std::size_t i = 0; i < validation.spec.groups.size(); ++i) {
        check_group(validation, PathRef{"targets"} / validation.spec.groups[i].name, i);
    }
}

} // namespace reckon::detail
