#include "state/set_aside.hpp"

#include <reckon/limits.hpp>

#include "state/changes.hpp"
#include "state/history.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

/// How long a definition keeps this entry. None if it lacks the name.
std::optional<Duration> retention_in(const Program& program, const HistoryEntry& entry) {
    const auto index = [&](const auto& names) { return names.index(names.find(entry.name)); };
    if (entry.map == HistoryMap::type) {
        const auto type = index(program.names<TypeKind>());
        return type ? std::optional{program.keep_type[*type]} : std::nullopt;
    }
    const auto behavior = index(program.names<BehaviorKind>());
    if (!behavior || (entry.map != HistoryMap::behavior &&
                      program.behaviors[*behavior].group.has_value() != entry.target.has_value())) {
        return std::nullopt;
    }
    return retention(program, {.behavior = static_cast<std::uint16_t>(*behavior)}, entry.map);
}

/// Calls `visit` with each of the maps of both.
template <class Other, class Visit> void for_each_map(Changes& changes, Other& other, const Visit& visit) {
    visit(changes.priorities, other.priorities);
    visit(changes.weight_scales, other.weight_scales);
    visit(changes.exclusions, other.exclusions);
    visit(changes.exclusive, other.exclusive);
}

} // namespace

SetAside parts_of(const BrainState& state, const Program* program) {
    SetAside parts{state.sets, state.changes, {}, state.kind, state.sets_off};
    parts.history.reserve(state.history.size());
    for (const HistoryEntry& entry : state.history) {
        // Of an unknown definition, only an entry whose name is missing is worth keeping.
        parts.history.push_back(
            {entry, program != nullptr ? retention_in(*program, entry).value_or(Duration{}) : forever});
    }
    return parts;
}

void take_back(const Extras& extras, BrainState& state, SetAside& parts) {
    const SetAside& aside = *extras.set_aside;
    state.sets.insert(state.sets.end(), aside.sets.begin(), aside.sets.end());
    for_each_map(state.changes, aside.changes,
                 [](auto& map, const auto& more) { map.insert(more.begin(), more.end()); });
    state.changes.max_active = state.changes.max_active ? state.changes.max_active : aside.changes.max_active;
    state.sets_off.insert(state.sets_off.end(), aside.sets_off.begin(), aside.sets_off.end());
    state.kind = state.kind.empty() ? aside.kind : state.kind;
    parts.kind = state.kind;
    parts.sets_off = state.sets_off;
    parts.sets = state.sets;
    parts.changes = state.changes;
    for (KeptEntry kept : aside.history) {
        kept.entry.time = after(extras.set_aside_at, kept.entry.time);
        state.history.push_back(kept.entry);
        parts.history.push_back(std::move(kept));
    }
}

void set_aside(BrainData& brain, SetAside parts) {
    const Program& program = brain.definition->program();
    const auto is_known = [&](const std::string& set) { return static_cast<bool>(program.names<SetKind>().find(set)); };
    std::erase_if(parts.sets, is_known);
    if (parts.kind.empty() || program.names<BotKind>().find(parts.kind)) {
        parts.kind.clear();
        std::erase_if(parts.sets_off, is_known);
    }

    const Changes taken = changes_of(brain);
    for_each_map(parts.changes, taken, [](auto& map, const auto& own) {
        std::erase_if(map, [&](const auto& change) { return own.contains(change.first); });
    });
    parts.changes.max_active = taken.max_active ? std::nullopt : parts.changes.max_active;

    std::erase_if(parts.history, [&](const KeptEntry& kept) {
        const std::optional<Duration> here = retention_in(program, kept.entry);
        return elapsed(kept.entry.time, brain.clock) > std::min(kept.retention, limits::duration) ||
               (here && (*here >= kept.retention || kept.retention == forever));
    });
    for (KeptEntry& kept : parts.history) {
        kept.entry.time = elapsed(brain.clock, kept.entry.time);
    }
    parts.history.shrink_to_fit();

    if (!parts.kind.empty() || !parts.sets.empty() || !parts.sets_off.empty() || parts.changes != Changes{} ||
        !parts.history.empty()) {
        Extras& extras = brain.extras.make();
        extras.set_aside = std::make_shared<const SetAside>(std::move(parts));
        extras.set_aside_at = brain.clock;
    }
}

void enable_set_aside(BrainData& brain, std::string_view set, bool enabled) {
    if (brain.extras.set_aside() == nullptr && (enabled || brain.policy)) {
        brain.extras.make().set_aside = std::make_shared<const SetAside>();
    }
    edit_set_aside(brain, [&](SetAside& aside) {
        std::erase(aside.sets, set);
        std::erase(aside.sets_off, set);
        (enabled ? aside.sets : aside.sets_off).emplace_back(set);
    });
}

void set_kind_aside(BrainData& brain, std::string_view kind) {
    const SetAside* old = brain.extras.set_aside();
    if (kind == (old != nullptr ? std::string_view{old->kind} : std::string_view{})) {
        return;
    }
    if (old == nullptr) {
        brain.extras.make().set_aside = std::make_shared<const SetAside>();
    }
    edit_set_aside(brain, [&](SetAside& aside) {
        aside.kind = kind;
        aside.sets_off.clear();
    });
}

} // namespace reckon::detail
