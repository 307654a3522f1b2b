#include <reckon/what_if.hpp>

#include <reckon/describe.hpp>
#include <reckon/input_values.hpp>
#include <reckon/internal/typed_input.hpp>

#include "set_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace reckon {
namespace {

struct GroupInput {
    GroupId group{};
    const InputSpec* spec = nullptr;
};

GroupInput find_in_groups(const Definition& definition, TargetInputId input) {
    for (std::size_t group = 0; group < definition.groups().size(); ++group) {
        const GroupId id = definition.groups()[group];
        const auto inputs = definition.inputs(id);
        if (const auto found = std::find(inputs.begin(), inputs.end(), input); found != inputs.end()) {
            return {id, &definition.resolved().groups[group].inputs[static_cast<std::size_t>(found - inputs.begin())]};
        }
    }
    return {};
}

std::size_t position_in_senses(const Senses& senses, const InputRef& input) {
    const auto ids = senses.targets(find_in_groups(*senses.definition(), input.target_input).group);
    return static_cast<std::size_t>(std::find(ids.begin(), ids.end(), input.target) - ids.begin());
}

Value in_type_of(const InputSpec& spec, Value value) {
    return spec.type == InputType::duration && value.form() <= Value::Form::integer
               ? detail::typed_value(spec.type, value.number())
               : value;
}

Error cannot_change(const Definition& definition, const InputRef& input, Value value) {
    const InputSpec* spec = input_spec(definition, input);
    if (spec == nullptr) {
        return {"the input to change is not one of this definition"};
    }
    std::string cause = "the bot does not sense that target";
    if (detail::is_derived(*spec)) {
        cause = "it is derived; change an input that its formula reads";
    } else if (!detail::accepts(*spec, in_type_of(*spec, value))) {
        cause = "it takes " + detail::type_text(spec->type, spec->values);
    }
    return {fmt::format("cannot change {}: {}", label(definition, input), cause)};
}

Result<std::vector<float>> axis_values(Senses& senses, const MapAxis& axis) {
    const Definition& definition = *senses.definition();
    if (!detail::try_set_input(senses, axis.input, 0.0F)) {
        return cannot_change(definition, axis.input, 0.0F);
    }
    const InputSpec& spec = *input_spec(definition, axis.input);
    const std::string name = "the axis of " + label(definition, axis.input);
    if (axis.steps < 2 || axis.steps > MapAxis::most_steps) {
        return Error{fmt::format("{} needs 2 to {} steps, not {}", name, MapAxis::most_steps, axis.steps)};
    }
    const auto last_named = static_cast<float>(spec.values.size()) - 1;
    const Range range = axis.range.value_or(spec.values.empty() ? spec.range : Range{0, last_named});
    if (!std::isfinite(range.from) || !std::isfinite(range.to)) {
        return Error{name + " needs a finite range"};
    }
    std::vector<float> values(axis.steps);
    for (std::size_t i = 0; i < axis.steps; ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(axis.steps - 1);
        values[i] = static_cast<float>(std::lerp(double{range.from}, double{range.to}, share));
        values[i] = spec.values.empty() ? values[i] : std::clamp(std::round(values[i]), 0.0F, last_named);
    }
    return values;
}

MapCell cell_of(const Brain& brain, const Thought& thought, PriorityId priority) {
    for (const Decision& decision : thought.active) {
        if (!priority || brain.priority(decision.behavior) == priority) {
            return {decision.behavior, decision.target, decision.score};
        }
    }
    return {.undecided = thought.refusal == Refusal::unanswered};
}

} // namespace

bool detail::try_set_input(Senses& senses, const InputRef& input, Value value) {
    const Definition& definition = *senses.definition();
    const InputSpec* spec = input_spec(definition, input);
    if (spec == nullptr || is_derived(*spec)) {
        return false;
    }
    value = in_type_of(*spec, value);
    if (!accepts(*spec, value)) {
        return false;
    }
    if (input.input) {
        senses.set(input.input, value);
        return true;
    }
    const auto target = senses.find_target(find_in_groups(definition, input.target_input).group, input.target);
    if (target) {
        target->set(input.target_input, value);
    }
    return target.has_value();
}

std::vector<InputRef> list_inputs(const Senses& senses) {
    const Definition& definition = *senses.definition();
    std::vector<InputRef> inputs;
    for (const InputId input : definition.inputs()) {
        if (!detail::is_derived(*input_spec(definition, {.input = input}))) {
            inputs.push_back({.input = input});
        }
    }
    for (std::size_t index = 0; index < definition.groups().size(); ++index) {
        const GroupId group = definition.groups()[index];
        const std::vector<InputSpec>& specs = definition.resolved().groups[index].inputs;
        for (const TargetId target : senses.targets(group)) {
            for (std::size_t i = 0; i < specs.size(); ++i) {
                if (!detail::is_derived(specs[i])) {
                    inputs.push_back({.target_input = definition.inputs(group)[i], .target = target});
                }
            }
        }
    }
    return inputs;
}

const InputSpec* input_spec(const Definition& definition, const InputRef& input) {
    if (!input.input) {
        return find_in_groups(definition, input.target_input).spec;
    }
    const auto index = definition.index(input.input);
    return index ? &definition.resolved().inputs[*index] : nullptr;
}

std::optional<float> input_value(const Senses& senses, const InputRef& input) {
    return input.input ? senses.get(input.input) : senses.get(input.target_input, position_in_senses(senses, input));
}

std::optional<Value> input_value(const Brain& brain, const Senses& senses, const InputRef& input) {
    InputValues values{brain, senses};
    return input.input ? values.get(input.input) : values.get(input.target_input, position_in_senses(senses, input));
}

Result<Senses> what_if(Senses senses, std::span<const InputChange> changes) {
    for (const InputChange& change : changes) {
        if (!detail::try_set_input(senses, change.input, change.value)) {
            return cannot_change(*senses.definition(), change.input, change.value);
        }
    }
    return senses;
}

Result<WinnerMap> winner_map(const Brain& before, Time now, const Senses& senses, const MapAxis& x, const MapAxis& y,
                             PriorityId priority) {
    Senses changed = senses;
    auto xs = axis_values(changed, x);
    auto ys = axis_values(changed, y);
    if (!xs || !ys) {
        return (xs ? ys : xs).errors();
    }
    if (x.input == y.input) {
        return Error{
            fmt::format("both axes are {}; a map needs two different inputs", label(*senses.definition(), x.input))};
    }
    if (priority && !senses.definition()->index(priority)) {
        return Error{"the priority to map is not one of this definition"};
    }
    WinnerMap map{std::move(xs).value(), std::move(ys).value()};
    map.cells.reserve(x.steps * y.steps);
    Workspace workspace;
    for (const float y_value : map.ys) {
        detail::try_set_input(changed, y.input, y_value);
        for (const float x_value : map.xs) {
            detail::try_set_input(changed, x.input, x_value);
            const Thought thought = before.decide(now, changed, workspace);
            if (!thought && thought.refusal != Refusal::unanswered) {
                return Error{"the think is refused: " + std::string{to_string(thought.refusal)}};
            }
            map.cells.push_back(cell_of(before, thought, priority));
        }
    }
    return map;
}

} // namespace reckon
