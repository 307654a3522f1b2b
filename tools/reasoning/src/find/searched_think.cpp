#include "find/searched_think.hpp"

#include <reckon/internal/text.hpp>

#include "regression/lazy_unknowns.hpp"

#include <algorithm>
#include <utility>

namespace reckon::detail {

Doubt doubt_for_lack_of(const std::string& key) {
    return {key, printable(key) + " was not recorded"};
}

SearchedThink::CarriedParts::CarriedParts(const Definition& recorded, const DefinitionPtr& edited)
    : inputs(recorded, *edited, {}), senses(with_lazy_unknowns(edited, inputs)), before(senses.definition(), 0) {}

SearchedThink::SearchedThink(DefinitionPtr recorded, DefinitionPtr edited)
    : recorded_(std::move(recorded)), edited_(std::move(edited)) {
    if (edited_) {
        carried_.emplace(*recorded_, edited_);
    }
}

std::optional<Decision> SearchedThink::carry(Decision decision) const {
    const Program& program = edited_->program();
    decision.behavior = program.names<BehaviorKind>().find(recorded_->name(decision.behavior));
    const std::optional<std::size_t> position = edited_->index(decision.behavior);
    if (!position || program.behaviors[*position].group.has_value() != decision.target.has_value()) {
        return std::nullopt;
    }
    const CompiledBehavior& behavior = program.behaviors[*position];
    decision.step = std::min(decision.step, static_cast<std::uint32_t>(behavior.step_count() - 1));
    decision.type = behavior.type_at(decision.step);
    return decision;
}

void SearchedThink::set(const RecordedThink& think) {
    think_ = &think;
    if (!carried_) {
        return;
    }
    Thought& thought = carried_->thought = {.time = think.thought.time};
    for (const auto list : {&Thought::started, &Thought::active}) {
        for (const Decision& recorded : think.thought.*list) {
            if (const std::optional<Decision> decision = carry(recorded)) {
                (thought.*list).push_back(*decision);
            }
        }
    }
    for (const Stop& stop : think.thought.stopped) {
        if (const std::optional<Decision> decision = carry(stop.decision)) {
            thought.stopped.push_back({*decision, stop.reason});
        }
    }
}

std::optional<Doubt> SearchedThink::load() {
    if (!carried_) {
        return std::nullopt;
    }
    for (const Decision& decision : think_->thought.active) {
        if (!carry(decision)) {
            return Doubt{.cause = printable(recorded_->name(decision.behavior)) +
                                  " runs, which the definition lacks or gives other targets"};
        }
    }
    if (const std::optional<MissingData> missing = carried_->inputs.fill(carried_->senses, *think_)) {
        return doubt_for_lack_of(missing->key);
    }
    carried_->before = think_->before;
    static_cast<void>(carried_->before.rebind(carried_->senses.definition()));
    return std::nullopt;
}

Mask SearchedThink::unrecorded_groups() const {
    Mask groups = 0;
    for (std::size_t group = 0; carried_ && group < carried_->inputs.groups().size(); ++group) {
        set_bit(groups, group, carried_->inputs.groups()[group].is_unknown);
    }
    return groups;
}

} // namespace reckon::detail
