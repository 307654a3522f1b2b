#include "state/carry.hpp"
#include "state/carry_tables.hpp"
#include "state/changes.hpp"
#include "state/history.hpp"
#include "state/list_index.hpp"
#include "state/name_finder.hpp"
#include "state/pauses.hpp"
#include "state/set_aside.hpp"
#include "think/think_context.hpp"

#include <algorithm>
#include <utility>

namespace reckon::detail {
namespace {

bool needs_names(const BrainData& brain, const CarryTables& tables) {
    if (const SetAside* aside = brain.extras.set_aside();
        aside != nullptr &&
        !(aside->kind.empty() && aside->sets.empty() && aside->sets_off.empty() && aside->changes == Changes{})) {
        return true;
    }
    const std::optional<std::size_t> kind = policy_of(brain).kind;
    bool lacks_name = kind && !tables.kinds[*kind];
    for_each_bit(switched_sets(brain), 0, [&](std::size_t set) { lacks_name = lacks_name || !tables.sets[set]; });
    return lacks_name || std::ranges::any_of(brain.runs.all(), [&](const Run& run) {
               return tables.behaviors[run.behavior].is_kept && !tables.behaviors[run.behavior].has_same_steps;
           });
}

/// Builds a brain's data for another definition. It uses names only for per-bot changes, for notes, and for what is
/// set aside.
class Carrier {
public:
    Carrier(const BrainData& brain, const CarryTables& tables, const DefinitionPtr& definition, Notes notes,
            BrainData& next)
        : brain_(brain), tables_(tables), old_(brain.definition->program()), program_(definition->program()),
          next_(next), finder_(program_), wants_notes_(notes == Notes::wanted) {
        next_.definition = definition;
    }

    /// Returns the notes.
    std::vector<std::string> carry() {
        next_.bot = brain_.bot;
        next_.seed = brain_.seed;
        next_.runs_started = brain_.runs_started;
        next_.clock = brain_.clock;
        carry_kind_and_sets();
        carry_runs();
        carry_history();
        if (const Extras* extras = brain_.extras.get()) {
            carry_waits(extras->waits);
            carry_pauses(extras->pauses);
            take_back_history(*extras);
        }
        carry_changes();
        if (!parts_.history.empty() || has_changes(brain_)) {
            set_aside(next_, std::move(parts_));
        }
        finder_.tidy_notes();
        return std::move(finder_.notes);
    }

private:
    /// The behavior's new position. If it has none, notes that `what` was dropped.
    std::optional<std::uint16_t> find(std::uint16_t behavior, TargetId target, const char* what) {
        if (tables_.behaviors[behavior].is_kept) {
            return tables_.behaviors[behavior].index;
        }
        if (wants_notes_) {
            finder_.find(old_.resolved.behaviors[behavior].name, target_of(old_, behavior, target), what);
        }
        return std::nullopt;
    }

    void carry_kind_and_sets() {
        if (const std::optional<std::size_t> kind = policy_of(brain_).kind) {
            share_policy(next_, tables_.kinds[*kind]);
        }
        Mask switched = 0;
        Mask on = 0;
        for_each_bit(switched_sets(brain_), 0, [&](std::size_t set) {
            const std::size_t position = tables_.sets[set].value_or(0);
            set_bit(switched, position, has(brain_.sets, set) || next_.policy);
            set_bit(on, position, has(brain_.sets, set));
        });
        switch_sets(next_, switched, on);
    }

    void carry_runs() {
        ShortList<Run, limits::active> kept;
        for (Run run : brain_.runs.all()) {
            if (const auto behavior = find(run.behavior, run.target, "the decision of")) {
                carry_lapses(run.behavior, *behavior);
                run.behavior = *behavior;
                kept.push_back(run);
            }
        }
        next_.runs.reserve(brain_.runs.capacity());
        next_.runs.assign({kept.begin(), kept.end()});
    }

    void carry_lapses(std::uint16_t before, std::uint16_t behavior) {
        for (const Lapse& lapse : brain_.extras.lapses()) {
            if (const auto subject = tables_.grace_subjects[lapse.subject]; subject && lapse.behavior == before) {
                next_.extras.make().lapses.push_back({behavior, *subject, lapse.since});
            }
        }
    }

    void carry_history() {
        IndexedList<StopRecord>& records = next_.history.records;
        if (brain_.history.records.capacity() != 0) {
            records.reallocate(brain_.history.records.capacity());
        }
        for (StopRecord record : brain_.history.records) {
            const CarriedBehavior& behavior = tables_.behaviors[record.behavior];
            const CarriedType& type = tables_.types[record.type];
            if (const unsigned maps = record.maps & (behavior.entries.set_aside | type.entries.set_aside); maps != 0) {
                keep_by_name(record, maps);
            }
            record.maps &= static_cast<std::uint8_t>(behavior.entries.kept | type.entries.kept);
            if (record.maps != 0) {
                record.behavior = behavior.index;
                record.type = is_in(record, HistoryMap::type) ? type.index : program_.behaviors[behavior.index].type;
                records.push_back(record);
            }
        }
        find_deadlines(next_.history, program_);
    }

    void keep_by_name(const StopRecord& record, unsigned maps) {
        for (const HistoryMap map : history_maps) {
            if ((maps & map_bit(map)) != 0) {
                parts_.history.push_back({entry_of(*brain_.definition, record, map), retention(old_, record, map)});
                if (wants_notes_) {
                    finder_.record_of(parts_.history.back().entry);
                }
            }
        }
    }

    void take_back_history(const Extras& extras) {
        if (!extras.set_aside) {
            return;
        }
        NameFinder finder{program_}; // Its notes were given when the entries were set aside.
        std::vector<StopRecord> entries;
        for (KeptEntry kept : extras.set_aside->history) {
            kept.entry.time = after(extras.set_aside_at, kept.entry.time);
            if (const auto record = finder.record_of(kept.entry)) {
                entries.push_back(*record);
            }
            parts_.history.push_back(std::move(kept));
        }
        if (!entries.empty()) {
            list_entries(next_.history, program_, entries);
            next_.history = history_from(entries, program_);
        }
    }

    void carry_waits(const std::vector<Wait>& waits) {
        std::vector<Wait> kept;
        kept.reserve(waits.empty() ? 0 : waits.capacity());
        for (const Wait& wait : waits) {
            if (const auto behavior = find(wait.behavior, wait.target, "the delay of")) {
                kept.push_back(
                    {*behavior, wait.target, after(wait.ready, tables_.behaviors[wait.behavior].delay_shift)});
            }
        }
        restore_waits(next_, std::move(kept));
    }

    void carry_pauses(const IndexedList<Pause>& pauses) {
        if (!pauses.empty()) {
            next_.extras.make().pauses.reallocate(pauses.capacity());
        }
        for (const Pause& pause : pauses) {
            if (const auto behavior =
                    pause.is_gap ? std::nullopt : find(pause.behavior, pause.target, "the pause of")) {
                add_pause(next_, {*behavior, pause.target, pause.time, pause.spent});
            }
        }
    }

    void carry_changes() {
        if (!has_changes(brain_)) {
            sort_runs(next_);
            return;
        }
        parts_.changes = changes_of(brain_);
        for (std::string& note : restore_changes(next_, parts_.changes)) {
            finder_.notes.push_back(std::move(note));
        }
    }

    const BrainData& brain_;
    const CarryTables& tables_;
    const Program& old_;
    const Program& program_;
    BrainData& next_;
    NameFinder finder_;
    bool wants_notes_;
    SetAside parts_{};
};

} // namespace

std::optional<Carried> carry_by_position(const BrainData& brain, const DefinitionPtr& definition, Notes notes) {
    const CarryTables& tables = carry_tables(*brain.definition, definition);
    std::optional<Carried> carried;
    if (!needs_names(brain, tables)) {
        carried.emplace(Carried{});
        carried->notes = Carrier{brain, tables, definition, notes, carried->data}.carry();
    }
    return carried;
}

} // namespace reckon::detail
