#include "editing/rename_log.hpp"

#include "editing/declaration_edits.hpp"

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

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

const RenamesPtr& RenameLog::in_effect(const DefinitionPtr& edited) {
    if (std::exchange(edited_, edited) == edited || entries_.empty()) {
        return in_effect_;
    }
    // From the latest rename back, so that `names` are always those just after the one that is looked at.
    DefinitionSpec names = bare_names(edited->spec());
    std::vector<Rename> steps;
    // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile libstdc++'s `reverse_view`.
    for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
        const Rename back = reversed(entry->rename);
        const bool has_old = is_declared(names, entry->rename.from);
        const bool has_new = is_declared(names, back.from);
        // With both names or with neither, something was added or deleted since, which undoes nothing.
        entry->is_undone = has_old == has_new ? entry->is_undone : has_old;
        if (entry->is_undone) {
            continue;
        }
        if (has_old) {
            names = without_declared(names, entry->rename.from).spec;
        }
        try_rename(names, back);
        steps.insert(steps.begin(), entry->rename);
    }
    if (steps != in_effect_->steps()) {
        in_effect_ = std::make_shared<Renames>(std::move(steps), bare_names(edited->spec()));
    }
    return in_effect_;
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
