#include "tuning/input_form.hpp"

#include <reckon/internal/typed_input.hpp>

#include "editing/declaration_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace reckon::ui {
namespace {

GroupSpec& group_named(DefinitionSpec& spec, const std::string& name) {
    return *std::ranges::find(spec.groups, name, &GroupSpec::name);
}

InputSpec& input_named(DefinitionSpec& spec, const std::string& group, const std::string& name) {
    return *std::ranges::find(group.empty() ? spec.inputs : group_named(spec, group).inputs, name, &InputSpec::name);
}

/// A formula that gives a value of the input's type.
std::string plain_formula_for(const InputSpec& input) {
    if (!input.values.empty()) {
        return fmt::format(R"(if(true, "{}", "{}"))", input.values.front(), input.values.back());
    }
    if (input.type == InputType::id) {
        return "bot.id";
    }
    return input.type == InputType::duration ? "0s" : "0";
}

void choose_type(Form& form, InputSpec& input) {
    constexpr std::string_view named = "named values";
    std::string type{input.values.empty() ? to_string(input.type) : named};
    if (!form.name({"type", "What its values are. A flag is a number: 0 or 1."}, type, "", [&] {
            return std::vector<std::string>{"number", "duration", "id", std::string{named}};
        })) {
        return;
    }
    InputSpec typed{.name = input.name, .lazy = input.lazy, .note = input.note};
    if (type == named) {
        typed.values = {"first", "second"};
    } else if (type == "id") {
        typed.type = InputType::id;
    } else {
        typed.type = type == "duration" ? InputType::duration : InputType::number;
        typed.range = {0, type == "duration" ? 10'000.0F : 1.0F};
    }
    if (detail::is_derived(input)) {
        typed.value = input.value == plain_formula_for(input) ? plain_formula_for(typed) : input.value;
    }
    input = std::move(typed);
}

void choose_origin(Form& form, InputSpec& input) {
    std::string origin = input.lazy ? "host, lazy" : "host";
    origin = detail::is_derived(input) ? "formula" : origin;
    if (form.name({"from", "The host sets it before each think. If it is lazy, the think asks for it when it matters. "
                           "A formula makes it a derived input."},
                  origin, "", [] {
                      return std::vector<std::string>{"host", "host, lazy", "formula"};
                  })) {
        input.lazy = origin == "host, lazy";
        input.value = origin == "formula" ? plain_formula_for(input) : "";
        input.default_value = origin == "formula" ? std::nullopt : input.default_value;
    }
}

void edit_input_range(Form& form, InputSpec& input) {
    const Form::Key key{"range", "The values at the left and right end of a curve on it. From 0 to 0 is no range."};
    if (input.type != InputType::duration) {
        form.wide().range(key, input.range);
    } else if (TimeRange times{Value{input.range.from}.duration(), Value{input.range.to}.duration()};
               form.wide().range(key, times)) {
        input.range = {Value{times.from}.number(), Value{times.to}.number()};
    }
}

void edit_default(Form& form, InputSpec& input) {
    const std::string_view tip = "Its value when the host sets none. Without a default, the host must set it.";
    if (bool has_one = input.default_value.has_value(); form.flag({"has default", tip}, has_one)) {
        input.default_value = has_one ? std::optional{0.0F} : std::nullopt;
    }
    if (input.default_value && edit_constant(form, {"default", tip}, input, *input.default_value)) {
        form.changed("default");
    }
}

void edit_values(Form& form, const DefinitionSpec& draft, const Declaration& declared, const InputSpec& input) {
    const Declaration value{Declared::named_value, {}, declared.group, declared.name};
    for (std::size_t i = 0; i < input.values.size(); ++i) {
        form.declared_name({fmt::format("value {}", i + 1), "All that names it follows. Clear it to remove it."}, draft,
                           value.called(input.values[i]), true);
    }
    std::string added;
    form.words({"new value", "Adds a named value after the others."}, "", "", [&](const std::string& text) {
        const Result<DefinitionSpec> edited = with_added(draft, value.called(text));
        added = edited ? text : "";
        return edited || text.empty() ? "" : edited.errors().front().message;
    });
    if (!added.empty()) {
        form.changed("values", [declared, added](DefinitionSpec& spec) {
            input_named(spec, declared.group, declared.name).values.push_back(added);
        });
    }
}

void edit_positions(FormContext& context, const std::string& group, PositionsSpec& positions) {
    const IdScope id{"positions"};
    Form form{context, {"targets", group, "positions"}};
    const Limits sizes{0, FLT_MAX, step_for(positions.radius)};
    form.word({"shape", "A recorded think keeps the points that it had."}, positions.shape, PositionShape::grid);
    form.number({"spacing", "Between neighboring points."}, positions.spacing, sizes);
    form.number({"radius", "A ring's outer radius, or half of a grid's side."}, positions.radius, sizes);
    if (positions.shape == PositionShape::ring) {
        form.number({"inner_radius", "Unless it is set, one spacing less than the radius."}, positions.inner_radius,
                    std::max(positions.radius - positions.spacing, 0.0F), sizes);
    } else {
        positions.inner_radius.reset();
    }
    form.finish();
}

} // namespace

bool edit_constant(Form& form, Form::Key key, const InputSpec& input, float& value) {
    if (!input.values.empty()) {
        const auto picked =
            combo(key.name, detail::value_text(value, input), form.label(key), [&] { return input.values; });
        value = picked ? static_cast<float>(*picked) : value;
        return picked.has_value();
    }
    if (input.type == InputType::duration) {
        Duration duration = Value{value}.duration();
        const bool changed = form.duration(key, duration);
        value = Value{duration}.number();
        return changed;
    }
    const float width = input.range.empty() ? std::max(std::abs(value), 1.0F) : input.range.to - input.range.from;
    return form.number(key, value, {-FLT_MAX, FLT_MAX, step_for(width)});
}

void edit_derived(Form& form, const std::string& group, const InputSpec& input) {
    form.from(group.empty() ? SpecPath{"inputs"} : SpecPath{"targets", group});
    if (std::string formula = input.value;
        form.formula({input.name, "This derived input's formula. An edit reaches all that read it."}, formula)) {
        form.changed("the formula of " + input.name, [group, name = input.name, formula](DefinitionSpec& spec) {
            input_named(spec, group, name).value = formula;
        });
    }
}

void edit_input(Form& form, const DefinitionSpec& draft, const Declaration& declared, InputSpec& input) {
    choose_type(form, input);
    choose_origin(form, input);
    if (detail::is_derived(input)) {
        form.formula({"value", "Its formula, such as count(enemies, target.distance < 10)."}, input.value);
    }
    if (!input.values.empty()) {
        edit_values(form, draft, declared, input);
        form.end_row();
    } else if (input.type != InputType::id) {
        edit_input_range(form, input);
    }
    if (!detail::is_derived(input) && input.type != InputType::id) {
        edit_default(form, input);
    }
    form.remark(input.note);
    form.finish();
}

void edit_group(FormContext& context, Form& form, GroupSpec& group) {
    if (bool has_points = group.positions.has_value(); form.wide().flag(
            {"positions", "Its targets are points on the map, around a center that the host gives."}, has_points)) {
        group.positions = has_points ? std::optional{PositionsSpec{.radius = 8, .spacing = 2}} : std::nullopt;
    }
    if (group.positions) {
        edit_positions(context, group.name, *group.positions);
    }
    form.remark(group.note);
    form.end_row();
}

} // namespace reckon::ui
