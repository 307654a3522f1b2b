#include "think_view.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/positions.hpp>

#include <fmt/format.h>

#include <map>
#include <utility>

namespace reckon::ui {
namespace {

Value plain_value(const InputSpec& input) {
    return detail::typed_value(input.type, input.default_value.value_or(0));
}

void set_plain_inputs(const Senses::Target& target, const Definition& definition, GroupId group) {
    const std::vector<InputSpec>& inputs = definition.resolved().groups[*definition.index(group)].inputs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (!detail::is_derived(inputs[i])) {
            target.set(definition.inputs(group)[i], plain_value(inputs[i]));
        }
    }
}

/// Namesakes are spelled as in `Session::name_of`.
TargetNames names_in(std::vector<Annotation> annotations) {
    std::map<std::string, std::size_t> bearers;
    for (const Annotation& each : annotations) {
        ++bearers[each.name];
    }
    for (Annotation& each : annotations) {
        if (!each.name.empty() && bearers[each.name] > 1) {
            each.name += " #" + std::to_string(each.id);
        }
    }
    return TargetNames{annotations};
}

} // namespace

void add_plain_target(Senses& senses, GroupId group, TargetId id) {
    set_plain_inputs(senses.add_target(group, id), *senses.definition(), group);
}

Snapshot sandbox(const DefinitionPtr& definition, Workspace& workspace, std::optional<KindId> kind) {
    Brain brain{definition, 1};
    brain.set_kind(kind).value();
    for (const SetId set : kind ? std::span<const SetId>{} : definition->sets()) {
        brain.set_enabled(set, true).value();
    }
    const DefinitionSpec& spec = definition->resolved();
    Senses senses{definition};
    for (std::size_t i = 0; i < spec.inputs.size(); ++i) {
        const InputId input = definition->inputs()[i];
        if (!detail::is_derived(spec.inputs[i]) && (spec.inputs[i].lazy || !brain.trait(input))) {
            senses.set(input, plain_value(spec.inputs[i]));
        }
    }
    for (std::size_t g = 0; g < spec.groups.size(); ++g) {
        const GroupId group = definition->groups()[g];
        if (!spec.groups[g].positions) {
            add_plain_target(senses, group, 101 + g);
            continue;
        }
        add_positions(senses, group, MapPosition{}, brain);
        for (const TargetId point : senses.targets(group)) {
            set_plain_inputs(*senses.find_target(group, point), *definition, group);
        }
    }
    return take_snapshot(brain, Time{0}, senses, workspace);
}

Result<ThinkView> think_again(Snapshot recorded, Carrier& carrier, std::span<const InputChange> what_ifs,
                              Workspace& workspace) {
    Result<Carried> carried = carrier.carry(recorded);
    if (!carried) {
        return carried.errors();
    }
    Snapshot& tuned = carried.value().snapshot;
    Snapshot shown = tuned;
    for (const InputChange& change : what_ifs) {
        if (Result<Senses> changed = what_if(shown.senses, {&change, 1})) {
            shown.senses = std::move(changed).value();
        }
    }
    Explanation explanation = shown.before.explain(shown.now, shown.senses, workspace);
    shown.thought = explanation.thought;

    TargetNames names = names_in(recorded.annotations);
    std::vector<std::string> notes = Brain{recorded.before}.rebind(tuned.before.definition()).notes;
    if (shown.thought.refusal == Refusal::unanswered) {
        notes.push_back(fmt::format("This think has no value for {}. Give it one in What if.",
                                    label(*explanation.definition, shown.thought.unanswered, names)));
    } else if (const std::string& lacking = carried.value().lacking; !lacking.empty()) {
        notes.push_back(fmt::format("This think lacks {}, which could change the decision.", lacking));
    }
    const Explanation as_recorded = recorded.before.explain(recorded.now, recorded.senses, workspace);
    if (const auto difference = describe_difference(recorded.thought, as_recorded, names)) {
        notes.push_back(*difference);
    }
    return ThinkView{std::move(recorded),    std::move(tuned), std::move(shown),
                     std::move(explanation), std::move(notes), std::move(names)};
}

} // namespace reckon::ui
