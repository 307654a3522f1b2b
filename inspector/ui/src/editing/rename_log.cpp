#include "editing/rename_log.hpp"

#include <reckon/internal/relabel.hpp>
#include <reckon/internal/reload.hpp>

#include "editing/declaration_edits.hpp"

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

Rename reversed(const Rename& rename) {
    return {rename.from.called(rename.to), rename.from.name};
}

/// Makes each rename that fits the spec, and returns those.
std::vector<Rename> apply_renames(DefinitionSpec& spec, const std::vector<Rename>& renames) {
    std::vector<Rename> made;
    for (const Rename& rename : renames) {
        if (Result<DefinitionSpec> renamed = is_declared(spec, rename.from) ? with_renamed(spec, rename) : Error{}) {
            spec = std::move(renamed).value();
            made.push_back(rename);
        }
    }
    return made;
}

std::vector<Rename> backwards(const std::vector<Rename>& renames) {
    std::vector<Rename> back(renames.size());
    std::transform(renames.rbegin(), renames.rend(), back.begin(), reversed);
    return back;
}

/// The names that a think can hold, and nothing that refers to them. It is quick to rename in.
DefinitionSpec bare_names(const DefinitionSpec& spec) {
    DefinitionSpec bare{.preset = spec.preset, .sets = spec.sets, .inputs = spec.inputs, .groups = spec.groups};
    const auto strip = [](InputSpec& input) { input = {.name = input.name, .values = input.values}; };
    std::ranges::for_each(bare.inputs, strip);
    for (GroupSpec& group : bare.groups) {
        std::ranges::for_each(group.inputs, strip);
    }
    for (const PrioritySpec& priority : spec.priorities) {
        bare.priorities.push_back({.name = priority.name, .rank = priority.rank});
    }
    for (const BehaviorSpec& behavior : spec.behaviors) {
        bare.behaviors.push_back({.name = behavior.name});
    }
    for (const KindSpec& kind : spec.kinds) {
        bare.kinds.push_back({.name = kind.name});
    }
    return bare;
}

/// The handle at the same position, if a rename has taken this one's place. None if it was removed.
template <class Id> std::optional<Id> successor(Id handle, std::span<const Id> before, std::span<const Id> after) {
    if (std::ranges::count(after, handle) > 0) {
        return handle;
    }
    const auto position = static_cast<std::size_t>(std::ranges::find(before, handle) - before.begin());
    return before.size() == after.size() && position < after.size() ? std::optional{after[position]} : std::nullopt;
}

bool follow_input(InputRef& input, const Definition& before, const Definition& after) {
    if (input.input) {
        input.input = successor(input.input, before.inputs(), after.inputs()).value_or(InputId{});
        return static_cast<bool>(input.input);
    }
    for (const GroupId group : before.groups()) {
        const auto now = successor(group, before.groups(), after.groups());
        if (now && std::ranges::count(before.inputs(group), input.target_input) > 0) {
            input.target_input =
                successor(input.target_input, before.inputs(group), after.inputs(*now)).value_or(TargetInputId{});
            return static_cast<bool>(input.target_input);
        }
    }
    return false;
}

} // namespace

std::vector<Rename> RenameLog::in_effect(const DefinitionSpec& edited) const {
    DefinitionSpec names = bare_names(edited);
    return backwards(apply_renames(names, backwards(renames_)));
}

Snapshot RenameLog::with_new_names(Snapshot think, const Definition& edited) {
    if (renames_.empty()) {
        return think;
    }
    const DefinitionPtr& recorded = think.before.definition();
    if (DefinitionSpec names = bare_names(edited.spec()); recorded != recorded_ || names != names_) {
        DefinitionSpec spec = recorded->spec();
        const bool differs = !apply_renames(spec, in_effect(names)).empty();
        const Result<DefinitionPtr> compiled = differs ? detail::compile_stored(std::move(spec), recorded) : Error{};
        renamed_ = compiled ? compiled.value() : nullptr;
        recorded_ = recorded;
        names_ = std::move(names);
    }
    Result<Snapshot> relabelled = renamed_ ? detail::relabel(think, renamed_) : Error{};
    return relabelled ? std::move(relabelled).value() : std::move(think);
}

DefinitionPtr RenameLog::with_old_names(const DefinitionPtr& edited, const Recording& recording) const {
    if (renames_.empty() || recording.definitions().empty()) {
        return edited;
    }
    DefinitionSpec names = bare_names(recording.definitions().back()->spec());
    const std::vector<Rename> renames = apply_renames(names, in_effect(edited->spec()));
    if (renames.empty()) {
        return edited;
    }
    DefinitionSpec spec = edited->spec();
    apply_renames(spec, backwards(renames));
    const Result<DefinitionPtr> compiled = detail::compile_related(std::move(spec), edited);
    return compiled ? compiled.value() : edited;
}

void follow_inputs(std::vector<InputChange>& what_ifs, const Definition& before, const Definition& after) {
    std::vector<InputChange> kept;
    for (InputChange change : what_ifs) {
        if (follow_input(change.input, before, after)) {
            kept.push_back(change);
        }
    }
    what_ifs = std::move(kept);
}

} // namespace reckon::ui
