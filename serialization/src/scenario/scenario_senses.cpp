#include "scenario/scenario_senses.hpp"

#include <reckon/internal/program.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/positions.hpp>

#include "scenario/json_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace reckon::detail {
namespace {

bool lower_id(const ScenarioTarget& a, const ScenarioTarget& b) {
    return a.id < b.id;
}

GroupId group_of_input(const Definition& definition, TargetInputId input) {
    return definition.program().names<TargetInputKind>().scope(input);
}

/// Null for a handle that is not in use, which the think then refuses.
const InputSpec* spec_of_input(const Definition& definition, TargetInputId input) {
    const auto group = definition.index(group_of_input(definition, input));
    const auto index = definition.index(input);
    return group && index ? &definition.resolved().groups[*group].inputs[*index] : nullptr;
}

bool is_eager(const Definition& definition, TargetInputId input) {
    const InputSpec* spec = spec_of_input(definition, input);
    return spec == nullptr || !spec->lazy;
}

void set_eager_inputs(const Definition& definition, const std::map<TargetInputId, Value>& inputs,
                      Senses::Target target) {
    for (const auto& [input, value] : inputs) {
        if (is_eager(definition, input)) {
            target.set(input, value);
        }
    }
}

std::optional<Value> default_answer(const InputSpec& input) {
    if (input.type == InputType::id) {
        return Value{std::nullopt};
    }
    return input.default_value ? std::optional{typed_value(input.type, *input.default_value)} : std::nullopt;
}

[[noreturn]] void reject_stray_point(const Senses& senses, GroupId group, TargetId stray) {
    const MapPosition point = position_of(stray);
    const auto distance = [&](TargetId id) {
        return std::hypot(double{position_of(id).x} - point.x, double{position_of(id).y} - point.y);
    };
    const auto ids = senses.targets(group);
    const auto nearest =
        std::min_element(ids.begin(), ids.end(), [&](TargetId a, TargetId b) { return distance(a) < distance(b); });
    reject(fmt::format(R"({} is not one of the points that "around" gives {}{})", position_text(point),
                       quote(senses.definition()->name(group)),
                       nearest == ids.end() ? "" : "; the nearest is " + position_text(position_of(*nearest))));
}

} // namespace

const ScenarioTarget* ScenarioSenses::Group::find(TargetId id) const {
    const auto found = std::lower_bound(targets.begin(), targets.end(), ScenarioTarget{id}, lower_id);
    return found != targets.end() && found->id == id ? &*found : nullptr;
}

void ScenarioSenses::update(const ScenarioLine& line) {
    for (const auto& [input, value] : line.inputs) {
        inputs_[input] = value;
    }
    for (const auto& [id, area] : line.areas) {
        groups_[id] = std::make_shared<Group>(Group{{}, area});
    }
    for (const auto& [id, targets] : line.targets) {
        Group group{targets, line.areas.contains(id) ? std::optional{line.areas.at(id)} : std::nullopt};
        std::sort(group.targets.begin(), group.targets.end(), lower_id);
        groups_[id] = std::make_shared<Group>(std::move(group));
    }
}

/// A point outside the area is sensed while the bot acts on it, so the listed ones are checked only when they are new.
void ScenarioSenses::add_area(GroupId id, const Group& group, const Brain& brain, bool is_new, Senses& senses) {
    const Definition& definition = *brain.definition();
    const ScenarioArea& area = group.area.value();
    const PositionTargets points = add_positions(senses, id, area.centers, brain);
    for (const auto& entry : area.inputs) {
        if (is_eager(definition, entry.first)) {
            points.set(entry.first, [&](MapPosition /*point*/) { return entry.second; });
        }
    }
    for (const ScenarioTarget& listed : group.targets) {
        if (const std::optional<Senses::Target> target = senses.find_target(id, listed.id)) {
            set_eager_inputs(definition, listed.inputs, *target);
        } else if (is_new && points.size() != 0) {
            reject_stray_point(senses, id, listed.id);
        }
    }
}

Senses ScenarioSenses::make(const Brain& brain, const ScenarioLine& line) const {
    const Definition& definition = *brain.definition();
    Senses senses{brain.definition()};
    for (const auto& [input, value] : inputs_) {
        if (const auto index = definition.index(input); !index || !definition.resolved().inputs[*index].lazy) {
            senses.set(input, value);
        }
    }
    for (const auto& [id, group] : groups_) {
        if (group->area) {
            add_area(id, *group, brain, line.areas.contains(id), senses);
            continue;
        }
        for (const ScenarioTarget& target : group->targets) {
            set_eager_inputs(definition, target.inputs, senses.add_target(id, target.id));
        }
    }
    return senses;
}

std::optional<Value> ScenarioSenses::answer(const Brain& brain, const Question& question) const {
    const Definition& definition = *brain.definition();
    if (question.input) {
        const auto given = inputs_.find(question.input);
        return given != inputs_.end()
                   ? given->second
                   : default_answer(definition.resolved().inputs[definition.index(question.input).value()]);
    }
    const Group& group = *groups_.at(group_of_input(definition, question.target_input));
    const ScenarioTarget* listed = group.find(question.target);
    if (listed != nullptr && listed->inputs.contains(question.target_input)) {
        return listed->inputs.at(question.target_input);
    }
    if (group.area && group.area->inputs.contains(question.target_input)) {
        return group.area->inputs.at(question.target_input);
    }
    return default_answer(*spec_of_input(definition, question.target_input));
}

} // namespace reckon::detail
