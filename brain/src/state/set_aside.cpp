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
    SetAside parts{state.sets, state.changes, {}};
    parts.history.reserve(state.history.size());
    for (const HistoryEntry& entry : state.history) {
        // Of an unknown definition, only an entry whose name is missing is worth keeping.
        parts.history.push_back(
            {entry, program != nullptr ? retention_in(*program, entry).value_or(Duration{}) : forever});
    }
    return parts;
}

void take_back(BrainData& brain, BrainState& state, SetAside& parts) {
    const SetAside& aside = *brain.extras.set_aside();
    state.sets.insert(state.sets.end(), aside.sets.begin(), aside.sets.end());
    for_each_map(state.changes, aside.changes,
                 [](auto& map, const auto& more) { map.insert(more.begin(), more.end()); });
    state.changes.max_active = state.changes.max_active ? state.changes.max_active : aside.changes.max_active;
    parts.sets = state.sets;
    parts.changes = state.changes;
    for (KeptEntry kept : aside.history) {
        kept.entry.time = after(brain.extras.make().set_aside_at, kept.entry.time);
        state.history.push_back(kept.entry);
        parts.history.push_back(std::move(kept));
    }
}

void set_aside(BrainData& brain, SetAside parts) {
    const Program& program = brain.definition->program();
    std::erase_if(parts.sets,
                  [&](const std::string& set) { return static_cast<bool>(program.names<SetKind>().find(set)); });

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

    if (!parts.sets.empty() || parts.changes != Changes{} || !parts.history.empty()) {
        Extras& extras = brain.extras.make();
        extras.set_aside = std::make_shared<const SetAside>(std::move(parts));
        extras.set_aside_at = brain.clock;
    }
}

void enable_set_aside(BrainData& brain, std::string_view set, bool enabled) {
    if (enabled && brain.extras.set_aside() == nullptr) {
        brain.extras.make().set_aside = std::make_shared<const SetAside>();
    }
    edit_set_aside(brain, [&](SetAside& aside) {
        std::erase(aside.sets, set);
        if (enabled) {
            aside.sets.emplace_back(set);
        }
    });
}

} // namespace reckon::detail
