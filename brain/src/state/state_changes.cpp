#include <reckon/internal/state_changes.hpp>

#include <reckon/internal/brain_access.hpp>

#include "state/changes.hpp"
#include "state/history.hpp"
#include "state/list_index.hpp"
#include "state/pauses.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <tuple>
#include <utility>

namespace reckon::detail {
namespace {

constexpr std::size_t wait_list = 0;
constexpr std::size_t pause_list = 1;

bool is_same_run(const Run& a, const Run& b) {
    return a.number == b.number && a.target == b.target && a.started == b.started && a.behavior == b.behavior &&
           a.reported == b.reported && a.restored == b.restored && a.step == b.step && a.step_done == b.step_done;
}

/// Each entry that the history has dropped had expired by then, and none that it has.
Time kept_from(const BrainData& brain) {
    return std::min(brain.history.next_expiry, brain.clock);
}

void list_timed_items(const BrainData& brain, std::size_t list, std::vector<TimedItem>& items) {
    items.clear();
    if (list == wait_list) {
        for (const Wait& wait : brain.extras.waits()) {
            items.push_back({wait.behavior, wait.target, wait.ready});
        }
    } else if (list == pause_list) {
        for (const Pause& pause : brain.extras.pauses()) {
            if (!pause.is_gap) {
                items.push_back({pause.behavior, pause.target, pause.time, pause.spent});
            }
        }
    } else {
        for (const Lapse& lapse : brain.extras.lapses()) {
            items.push_back({lapse.behavior, lapse.subject, lapse.since});
        }
    }
}

bool has_earlier_key(const TimedItem& a, const TimedItem& b) {
    return std::tie(a.behavior, a.subject) < std::tie(b.behavior, b.subject);
}

/// The edit is right in any order, and shortest if waits are in the order of their keys and pauses in that of time.
void find_edit(std::size_t list, std::span<const TimedItem> old, std::span<const TimedItem> now, ListEdit& edit) {
    edit.removed.clear();
    edit.added.clear();
    std::size_t at = 0;
    for (std::size_t position = 0; position < now.size(); ++position) {
        const TimedItem& item = now[position];
        const auto is_gone = [&](const TimedItem& other) {
            return other != item && (list == pause_list ? other.time <= item.time : !has_earlier_key(item, other));
        };
        for (; at < old.size() && is_gone(old[at]); ++at) {
            edit.removed.push_back(at);
        }
        if (at < old.size() && old[at] == item) {
            ++at;
        } else {
            edit.added.push_back({position, item});
        }
    }
    for (; at < old.size(); ++at) {
        edit.removed.push_back(at);
    }
}

bool try_edit(const ListEdit& edit, std::span<const TimedItem> old, std::vector<TimedItem>& now) {
    auto removed = edit.removed.begin();
    auto added = edit.added.begin();
    for (std::size_t at = 0; at <= old.size(); ++at) {
        for (; added != edit.added.end() && added->position == now.size(); ++added) {
            now.push_back(added->item);
        }
        if (at < old.size() && removed != edit.removed.end() && *removed == at) {
            ++removed;
        } else if (at < old.size()) {
            now.push_back(old[at]);
        }
    }
    return removed == edit.removed.end() && added == edit.added.end();
}

bool could_have(const BrainData& brain, std::size_t list, const TimedItem& item) {
    const Program& program = brain.definition->program();
    if (list != wait_list && (item.time > brain.clock || item.spent < Duration{})) {
        return false;
    }
    if (list == wait_list || list == pause_list) {
        return item.subject == 0 || program.behaviors[item.behavior].group.has_value();
    }
    return item.subject < program.grace_subjects.size();
}

bool try_edit_list(BrainData& brain, std::size_t list, const ListEdit& edit) {
    std::vector<TimedItem> old;
    std::vector<TimedItem> items;
    list_timed_items(brain, list, old);
    items.reserve(old.size() + edit.added.size());
    if (!try_edit(edit, old, items) || !std::all_of(items.begin(), items.end(), [&](const TimedItem& item) {
            return could_have(brain, list, item);
        })) {
        return false;
    }
    Extras& extras = brain.extras.make();
    if (list == wait_list) {
        extras.waits.clear();
        for (const TimedItem& item : items) {
            extras.waits.push_back({item.behavior, item.subject, item.time});
        }
        return std::is_sorted(items.begin(), items.end(), has_earlier_key);
    }
    if (list == pause_list) {
        extras.pauses.clear();
        for (const TimedItem& item : items) {
            add_pause(brain, {item.behavior, item.subject, item.time, item.spent});
        }
        return true;
    }
    extras.lapses.clear();
    for (const TimedItem& item : items) {
        extras.lapses.push_back({item.behavior, static_cast<std::uint32_t>(item.subject), item.time});
    }
    return true;
}

bool try_set_runs(BrainData& brain, const StateChanges& changes) {
    const Program& program = brain.definition->program();
    for (auto run = changes.runs.begin(); run != changes.runs.end(); ++run) {
        const auto is_twin = [&](const Run& other) {
            return other.behavior == run->behavior || other.number == run->number;
        };
        const bool has_next_step = run->step + 1U < program.behaviors[run->behavior].step_count();
        if (std::any_of(changes.runs.begin(), run, is_twin) || run->number == 0 || run->number > changes.runs_started ||
            run->started > brain.clock || (run->step_done && (run->reported || !has_next_step))) {
            return false;
        }
    }
    brain.runs_started = changes.runs_started;
    brain.runs.assign(changes.runs);
    return true;
}

bool try_add_stops(BrainData& brain, std::span<const StopRecord> stops) {
    History& history = brain.history;
    if (history.records.empty()) {
        reserve(history.records, stops.size());
    }
    for (const StopRecord& stop : stops) {
        if (stop.time > brain.clock || (!history.records.empty() && stop.time < history.records.end()[-1].time)) {
            return false;
        }
        store(history, brain.definition->program(), stop);
    }
    return true;
}

Result<> set_rules(BrainData& brain, const BrainState& rules) {
    Brain ruled{brain.definition, 0};
    const Result<Dropped> restored = ruled.restore({.changes = rules.changes, .kind = rules.kind});
    if (!restored) {
        return restored.errors();
    }
    brain.policy = std::move(BrainAccess::data(ruled).policy);
    return {};
}

bool try_set_sets(BrainData& brain, const StateChanges& changes, bool has_kind) {
    const std::size_t count = brain.definition->sets().size();
    if (count < limits::sets && (changes.switched_sets | changes.sets) >> count != 0) {
        return false;
    }
    switch_sets(brain, has_kind ? changes.switched_sets : changes.sets, changes.sets);
    return true;
}

Error impossible(const char* what) {
    return {std::string{"not a brain's state: no brain could have "} + what};
}

/// All but the clock and the history.
Result<> apply_other_changes(const StateChanges& changes, Brain& brain) {
    using Part = StateChanges::Part;
    BrainData& data = BrainAccess::data(brain);
    if (changes.has(Part::rules)) {
        if (Result<> set = set_rules(data, changes.rules); !set) {
            return set;
        }
    }
    if (changes.has(Part::sets) && !try_set_sets(data, changes, static_cast<bool>(brain.kind()))) {
        return impossible("its sets");
    }
    if (changes.has(Part::runs) && !try_set_runs(data, changes)) {
        return impossible("its decisions");
    }
    if (changes.has(Part::runs) || changes.has(Part::rules)) {
        sort_runs(data);
    }
    for (std::size_t list = 0; list < timed_lists; ++list) {
        if (changes.has(StateChanges::list_part(list)) && !try_edit_list(data, list, changes.lists[list])) {
            return impossible("its delays, pauses or failing gates");
        }
    }
    return {};
}

} // namespace

void StateTracker::begin(const Brain& brain, StateChanges& changes) {
    const BrainData& data = BrainAccess::data(brain);
    seed_ = data.seed;
    digest_ = data.history.digest;
    clock_ = data.clock;
    kept_from_ = kept_from(data);
    runs_started_ = sets_ = chosen_sets_ = 0;
    policy_.reset();
    runs_.assign({});
    if (lists_) {
        lists_->pauses_hash = 0;
        for (std::vector<TimedItem>& items : lists_->items) {
            items.clear();
        }
    }

    changes.parts = 0;
    changes.clock = data.clock;
    changes.add(StateChanges::Part::clock);
    changes.stops.clear();
    std::copy_if(data.history.records.begin(), data.history.records.end(), std::back_inserter(changes.stops),
                 [](const StopRecord& record) { return record.maps != 0; });
    if (!changes.stops.empty()) {
        changes.add(StateChanges::Part::stops);
    }
    follow_others(brain, changes);
}

bool StateTracker::try_follow(const Brain& brain, Time previous_think, StateChanges& changes) {
    const BrainData& data = BrainAccess::data(brain);
    changes.parts = 0;
    changes.clock = data.clock;
    changes.kept_from = kept_from(data);
    // An older copy of the brain may have the same digest, and entries that have been dropped since.
    if (data.seed != seed_ || data.clock < clock_ || changes.kept_from < kept_from_ ||
        (data.history.digest != digest_ && !try_find_stops(data, changes))) {
        return false;
    }
    digest_ = data.history.digest;
    clock_ = data.clock;
    kept_from_ = changes.kept_from;
    if (data.clock != previous_think) {
        changes.add(StateChanges::Part::clock);
    }
    if (changes.kept_from != data.clock) {
        changes.add(StateChanges::Part::kept_from);
    }
    follow_others(brain, changes);
    return true;
}

/// Takes the runs that are done and then the youngest stops out of the digest, until it is the one that was known.
bool StateTracker::try_find_stops(const BrainData& brain, StateChanges& changes) const {
    std::uint64_t digest = brain.history.digest;
    for (const Run& run : brain.runs.all()) {
        if (run.reported == StopReason::done) {
            digest -= digest_of_success(run);
            changes.add(StateChanges::Part::successes);
        }
    }
    changes.stops.clear();
    const auto& records = brain.history.records;
    for (const StopRecord* next = records.end(); digest != digest_ && next != records.begin();) {
        if ((--next)->time < clock_) {
            return false;
        }
        if (next->maps != 0) {
            digest -= digest_of(*next);
            changes.stops.push_back(*next);
            changes.add(StateChanges::Part::stops);
        }
    }
    std::reverse(changes.stops.begin(), changes.stops.end());
    return digest == digest_;
}

void StateTracker::follow_others(const Brain& brain, StateChanges& changes) {
    const BrainData& data = BrainAccess::data(brain);
    const std::span<const Run> runs = data.runs.all();
    if (const std::span<const Run> known = std::as_const(runs_).all();
        data.runs_started != runs_started_ ||
        !std::equal(runs.begin(), runs.end(), known.begin(), known.end(), is_same_run)) {
        changes.runs_started = runs_started_ = data.runs_started;
        changes.runs.assign(runs.begin(), runs.end());
        runs_.assign(runs);
        changes.add(StateChanges::Part::runs);
    }
    const bool has_new_rules = data.policy != policy_;
    if (has_new_rules) [[unlikely]] {
        policy_ = data.policy;
        changes.rules.kind = data.definition->name(brain.kind());
        changes.rules.changes = changes_of(data);
        changes.add(StateChanges::Part::rules);
    }
    if (has_new_rules || data.sets != sets_ || data.extras.chosen_sets() != chosen_sets_) {
        changes.sets = sets_ = data.sets;
        chosen_sets_ = data.extras.chosen_sets();
        changes.switched_sets = switched_sets(data);
        changes.add(StateChanges::Part::sets);
    }
    if (lists_ || data.extras.get() != nullptr) {
        follow_lists(data, changes);
    }
}

void StateTracker::follow_lists(const BrainData& brain, StateChanges& changes) {
    const Extras* extras = brain.extras.get();
    const std::uint64_t pauses_hash =
        extras != nullptr && extras->pauses.is_long() ? fingerprint_of(extras->pauses) : 0;
    if (!lists_) {
        lists_ = std::make_unique<Lists>();
    }
    const bool has_same_long_pauses =
        std::exchange(lists_->pauses_hash, pauses_hash) == pauses_hash && pauses_hash != 0;
    for (std::size_t list = 0; list < timed_lists; ++list) {
        if (list == pause_list && has_same_long_pauses) {
            continue;
        }
        list_timed_items(brain, list, changes.scratch);
        if (std::vector<TimedItem>& known = lists_->items[list]; known != changes.scratch) {
            find_edit(list, known, changes.scratch, changes.lists[list]);
            known = changes.scratch;
            changes.add(StateChanges::list_part(list));
        }
    }
}

std::size_t remembered_count(const Brain& brain) noexcept {
    const BrainData& data = BrainAccess::data(brain);
    const auto count = [](const auto& list) { return list.size() - (list.is_long() ? list.index().gaps : 0); };
    return count(data.history.records) + (data.extras.get() != nullptr ? count(data.extras.get()->pauses) : 0);
}

Result<bool> apply_changes(const StateChanges& changes, std::optional<Time> previous_think, Brain& brain) {
    using Part = StateChanges::Part;
    BrainData& data = BrainAccess::data(brain);
    const Program& program = data.definition->program();
    const Time clock = changes.has(Part::clock) ? changes.clock : previous_think.value_or(data.clock);
    if (clock < std::exchange(data.clock, clock)) {
        return impossible("a clock that went back");
    }
    const bool has_more = changes.parts >> static_cast<unsigned>(Part::runs) != 0;
    if (has_more) {
        if (const Result<> applied = apply_other_changes(changes, brain); !applied) {
            return applied.errors();
        }
    }
    for (const Run& run : changes.has(Part::successes) ? data.runs.all() : std::span<Run>{}) {
        if (run.reported == StopReason::done) {
            forget_failures(data.history, program.behaviors[run.behavior], run.target);
            data.history.digest += digest_of_success(run);
        }
    }
    if (changes.has(Part::stops) && !try_add_stops(data, changes.stops)) {
        return impossible("its history");
    }
    if (!previous_think) {
        find_deadlines(data.history, program); // For the digest, as a tool may record this brain again.
    }
    const Time kept = changes.has(Part::kept_from) ? changes.kept_from : clock;
    const bool may_drop = previous_think && kept > data.history.next_expiry;
    if (may_drop) {
        drop_expired(data.history, program, kept);
    }
    return has_more || may_drop;
}

} // namespace reckon::detail
