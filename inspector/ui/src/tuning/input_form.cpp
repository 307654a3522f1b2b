#include "tuning/input_form.hpp"

#include <reckon/internal/typed_input.hpp>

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

void edit_default(Form& form, const InputSpec& input) {
    if (float value = *input.default_value; edit_constant(
            form, {input.name, "Its default: the value for a bot whose host and kind give none."}, input, value)) {
        form.changed("the default of " + input.name, [name = input.name, value](DefinitionSpec& spec) {
            input_named(spec, {}, name).default_value = value;
        });
    }
}

void edit_positions(FormContext& context, const GroupSpec& group) {
    const IdScope id{"positions"};
    Form form{context, {"targets", group.name, "positions"}};
    PositionsSpec positions = *group.positions;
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
    if (positions != *group.positions) {
        form.changed("the positions of " + group.name, [name = group.name, positions](DefinitionSpec& spec) {
            group_named(spec, name).positions = positions;
        });
    }
    form.finish();
}

void edit_formulas(Form& form, const std::string& group, const std::vector<InputSpec>& inputs) {
    for (const InputSpec& input : inputs) {
        if (detail::is_derived(input)) {
            edit_derived(form, group, input);
        }
    }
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

void edit_inputs(FormContext& context, const DefinitionSpec& spec) {
    const IdScope id{"inputs"};
    Form form{context, {"inputs"}};
    if (std::ranges::any_of(spec.inputs,
                            [](const InputSpec& input) { return detail::is_derived(input) || input.default_value; })) {
        heading("The bot's inputs");
    }
    edit_formulas(form, {}, spec.inputs);
    if (std::ranges::any_of(spec.inputs, [](const InputSpec& input) { return input.default_value.has_value(); })) {
        text("Their defaults", color::dim);
    }
    for (const InputSpec& input : spec.inputs) {
        if (input.default_value) {
            edit_default(form, input);
        }
    }
    form.end_row();
    for (std::size_t i = 0; i < spec.groups.size(); ++i) {
        const GroupSpec& group = spec.groups[i];
        const IdScope group_id{i};
        if (group.positions || std::ranges::any_of(group.inputs, detail::is_derived)) {
            heading("The group " + group.name);
        }
        edit_formulas(form, group.name, group.inputs);
        if (group.positions) {
            edit_positions(context, group);
        }
    }
}

} // namespace reckon::ui
