#include <reckon/what_if.hpp>

#include <reckon/describe.hpp>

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

Error unknown_input(const Definition& definition, const InputRef& input) {
    if (input_spec(definition, input) == nullptr) {
        return {"the input to change is not one of this definition"};
    }
    return {fmt::format("cannot change {}: the bot does not sense that target", label(definition, input))};
}

Result<std::vector<float>> axis_values(Senses& senses, const MapAxis& axis) {
    const Definition& definition = *senses.definition();
    if (!detail::try_set_input(senses, axis.input, 0)) {
        return unknown_input(definition, axis.input);
    }
    const std::string name = "the axis of " + label(definition, axis.input);
    if (axis.steps < 2 || axis.steps > MapAxis::most_steps) {
        return Error{fmt::format("{} needs 2 to {} steps, not {}", name, MapAxis::most_steps, axis.steps)};
    }
    const Range range = axis.range.value_or(input_spec(definition, axis.input)->range);
    if (!std::isfinite(range.from) || !std::isfinite(range.to)) {
        return Error{name + " needs a finite range"};
    }
    std::vector<float> values(axis.steps);
    for (std::size_t i = 0; i < axis.steps; ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(axis.steps - 1);
        values[i] = static_cast<float>(std::lerp(double{range.from}, double{range.to}, share));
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

bool detail::try_set_input(Senses& senses, const InputRef& input, float value) {
    const Definition& definition = *senses.definition();
    if (input.input) {
        const bool known = definition.index(input.input).has_value();
        if (known) {
            senses.set(input.input, value);
        }
        return known;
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
        inputs.push_back({.input = input});
    }
    for (const GroupId group : definition.groups()) {
        for (const TargetId target : senses.targets(group)) {
            for (const TargetInputId input : definition.inputs(group)) {
                inputs.push_back({.target_input = input, .target = target});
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
    if (input.input) {
        return senses.get(input.input);
    }
    const auto ids = senses.targets(find_in_groups(*senses.definition(), input.target_input).group);
    const auto position = std::find(ids.begin(), ids.end(), input.target) - ids.begin();
    return senses.get(input.target_input, static_cast<std::size_t>(position));
}

Result<Senses> what_if(Senses senses, std::span<const InputChange> changes) {
    for (const InputChange& change : changes) {
        if (!detail::try_set_input(senses, change.input, change.value)) {
            return unknown_input(*senses.definition(), change.input);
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
