#include "think_view.hpp"

#include <reckon/describe.hpp>

#include <fmt/format.h>

#include <utility>

namespace reckon::ui {

Snapshot sandbox(const DefinitionPtr& definition, Workspace& workspace) {
    Brain brain{definition, 1};
    for (const SetId set : definition->sets()) {
        brain.set_enabled(set, true).value();
    }
    const DefinitionSpec& spec = definition->resolved();
    Senses senses{definition};
    for (std::size_t i = 0; i < spec.inputs.size(); ++i) {
        senses.set(definition->inputs()[i], spec.inputs[i].default_value.value_or(0));
    }
    for (std::size_t g = 0; g < spec.groups.size(); ++g) {
        const GroupId group = definition->groups()[g];
        const Senses::Target target = senses.add_target(group, 101 + g);
        for (std::size_t i = 0; i < spec.groups[g].inputs.size(); ++i) {
            target.set(definition->inputs(group)[i], spec.groups[g].inputs[i].default_value.value_or(0));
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

    std::vector<std::string> notes = Brain{recorded.before}.rebind(tuned.before.definition()).notes;
    if (shown.thought.refusal == Refusal::unanswered) {
        notes.push_back(fmt::format("This think has no value for {}. Give it one in What if.",
                                    label(*explanation.definition, shown.thought.unanswered)));
    } else if (const std::string& lacking = carried.value().lacking; !lacking.empty()) {
        notes.push_back(fmt::format("This think lacks {}, which could change the decision.", lacking));
    }
    const Explanation as_recorded = recorded.before.explain(recorded.now, recorded.senses, workspace);
    if (const auto difference = describe_difference(recorded.thought, as_recorded)) {
        notes.push_back(*difference);
    }
    return ThinkView{std::move(recorded), std::move(tuned), std::move(shown), std::move(explanation), std::move(notes)};
}

} // namespace reckon::ui
