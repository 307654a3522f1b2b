#include "inspector/ui/src/moment.hpp"

#include <utility>

namespace reckon::ui {
namespace {

Senses carry(const Senses& old, const DefinitionPtr& definition) {
    const Definition& from = *old.definition();
    Senses senses{definition};
    for (const InputId input : from.inputs()) {
        const auto to = definition->input(from.name(input));
        if (const auto value = old.get(input); to && value) {
            senses.set(to.value(), *value);
        }
    }
    for (const GroupId group : from.groups()) {
        const auto to_group = definition->group(from.name(group));
        for (std::size_t i = 0; to_group && i < old.targets(group).size(); ++i) {
            const auto target = senses.add_target(to_group.value(), old.targets(group)[i]);
            for (const TargetInputId input : from.inputs(group)) {
                const auto to = definition->input(to_group.value(), from.name(input));
                if (const auto value = old.get(input, i); to && value) {
                    target.set(to.value(), *value);
                }
            }
        }
    }
    for (const Claim& claim : old.claims()) {
        if (const auto to = definition->behavior(from.name(claim.behavior))) {
            senses.set_claim({to.value(), claim.target, claim.status});
        }
    }
    return senses;
}

void change(Senses& senses, const InputChange& what_if) {
    const Definition& definition = *senses.definition();
    if (what_if.input.input && definition.index(what_if.input.input)) {
        senses.set(what_if.input.input, what_if.value);
    }
    for (const GroupId group : definition.groups()) {
        for (const TargetInputId input : definition.inputs(group)) {
            if (const auto target = senses.find_target(group, what_if.input.target);
                target && what_if.input.is(input)) {
                target->set(input, what_if.value);
            }
        }
    }
}

} // namespace

Snapshot sandbox(const DefinitionPtr& definition, Workspace& workspace) {
    Brain brain{definition, 1};
    for (const SetId set : definition->sets()) {
        brain.set_enabled(set, true).value();
    }
    const DefinitionSpec& spec = definition->resolved();
    Senses senses{definition};
    for (std::size_t i = 0; i < spec.inputs.size(); ++i) {
        senses.set(definition->inputs()[i], spec.inputs[i].default_value);
    }
    for (std::size_t g = 0; g < spec.groups.size(); ++g) {
        const GroupId group = definition->groups()[g];
        const Senses::Target target = senses.add_target(group, 101 + g);
        for (std::size_t i = 0; i < spec.groups[g].inputs.size(); ++i) {
            target.set(definition->inputs(group)[i], spec.groups[g].inputs[i].default_value);
        }
    }
    return take_snapshot(brain, Time{0}, senses, workspace);
}

Moment think_again(Snapshot recorded, const DefinitionPtr& definition, std::span<const InputChange> what_ifs,
                   Workspace& workspace) {
    Snapshot tuned = recorded;
    Dropped dropped = tuned.before.rebind(definition);
    tuned.senses = carry(recorded.senses, definition);
    tuned.thought = tuned.before.decide(tuned.now, tuned.senses, workspace);

    Snapshot shown = tuned;
    for (const InputChange& what_if : what_ifs) {
        change(shown.senses, what_if);
    }
    Explanation explanation = shown.before.explain(shown.now, shown.senses, workspace);
    shown.thought = explanation.thought;
    return {std::move(recorded), std::move(tuned), std::move(shown), std::move(explanation), std::move(dropped.notes)};
}

} // namespace reckon::ui
