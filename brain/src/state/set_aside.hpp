#pragma once

#include <reckon/detail/brain_data.hpp>
#include <reckon/types/state.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

// An edit is often undone: a push is reverted, or a half-written file is followed by the whole one. So what a
// definition cannot hold is kept by name, until one comes that can. None of it affects a decision meanwhile.

namespace reckon::detail {

struct Program;

/// A history entry, and the greatest age at which some definition could read it.
struct KeptEntry {
    HistoryEntry entry;
    Duration retention{};
};

struct SetAside {
    std::vector<std::string> sets;
    Changes changes;
    std::vector<KeptEntry> history;
    std::string kind{};
    std::vector<std::string> sets_off{};
};

/// The kind, sets, changes and history of a state. `program` is the definition that it is from, if that is known.
SetAside parts_of(const BrainState& state, const Program* program);

/// Adds what a brain has set aside to both `state` and `parts`.
void take_back(const Extras& extras, BrainState& state, SetAside& parts);

/// Sets aside those of `parts` that the brain has not taken over for good.
void set_aside(BrainData& brain, SetAside parts);

/// Keeps the host's word on a set that an edit has removed, for when the edit is undone.
void enable_set_aside(BrainData& brain, std::string_view set, bool enabled);

/// Likewise for the kind that the host has given, if an edit has removed it. Empty: it has given another, or none.
void set_kind_aside(BrainData& brain, std::string_view kind);

template <class Edit> void edit_set_aside(BrainData& brain, const Edit& edit) {
    if (const SetAside* old = brain.extras.set_aside()) {
        auto edited = std::make_shared<SetAside>(*old);
        edit(*edited);
        brain.extras.make().set_aside = std::move(edited);
    }
}

} // namespace reckon::detail
