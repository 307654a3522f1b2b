// Carries a state, by name, into a brain: after loading it, or after an edit of the definition.

#include <reckon/brain.hpp>
#include <reckon/internal/steps.hpp>
#include <reckon/internal/text.hpp>

#include "state/changes.hpp"
#include "state/endings.hpp"
#include "state/flaws.hpp"
#include "state/history.hpp"
#include "state/set_aside.hpp"
#include "think/think_context.hpp"

#include <algorithm>
#include <tuple>

namespace reckon {
namespace {

using detail::quote;
using detail::StopRecord;

/// Builds a brain's data from a state with no flaw.
class Restorer {
public:
    Restorer(DefinitionPtr definition, const BrainState& state) : program_(definition->program()) {
        data.definition = std::move(definition);
        data.bot = state.bot;
        data.seed = state.seed;
        data.runs_started = state.runs_started;
        data.clock = state.clock.value_or(data.clock);
        restore_kind_and_sets(state);
        restore_runs(state.runs);
        restore_history(state.history);
        restore_waits(state.waits);
        restore_pauses(state.pauses);
        end_finished_runs();
        restore_changes(state.changes);
        std::sort(notes.begin(), notes.end());
        notes.erase(std::unique(notes.begin(), notes.end()), notes.end());
    }

    detail::BrainData data;
    std::vector<std::string> notes;

private:
    /// The index of a name. If it has none, notes that `what` was dropped.
    template <class Kind> std::optional<std::uint16_t> find(const std::string& name, const char* what) {
        const auto& names = program_.names<Kind>();
        if (const auto index = names.index(names.find(name))) {
            return static_cast<std::uint16_t>(*index);
        }
        notes.push_back(std::string{"dropped "} + what + ' ' + quote(name) + ": it is not in the definition");
        return std::nullopt;
    }

    /// The same for a behavior, which must still have targets if, and only if, it had.
    std::optional<std::uint16_t> find(const std::string& name, std::optional<TargetId> target, const char* what) {
        const auto behavior = find<BehaviorKind>(name, what);
        if (behavior && program_.behaviors[*behavior].group.has_value() != target.has_value()) {
            notes.push_back(std::string{"dropped "} + what + ' ' + quote(name) +
                            (target ? ": it no longer has targets" : ": it now has targets"));
            return std::nullopt;
        }
        return behavior;
    }

    void restore_kind_and_sets(const BrainState& state) {
        if (const auto kind = state.kind.empty() ? std::nullopt : find<BotKind>(state.kind, "kind")) {
            detail::share_policy(data, *kind);
        }
        detail::Mask switched = 0;
        detail::Mask on = 0;
        for (const bool is_on : {false, true}) {
            for (const std::string& name : is_on ? state.sets : state.sets_off) {
                if (const auto set = find<SetKind>(name, "set")) {
                    detail::set_bit(switched, *set, is_on || data.policy);
                    detail::set_bit(on, *set, is_on);
                }
            }
        }
        detail::switch_sets(data, switched, on);
    }

    void restore_runs(const std::vector<RunState>& runs) {
        ShortList<detail::Run, limits::active> kept;
        for (const RunState& run : runs) {
            const auto behavior = find(run.behavior, run.target, "the decision of");
            if (!behavior) {
                continue;
            }
            const detail::CompiledBehavior& compiled = program_.behaviors[*behavior];
            if (run.step < compiled.step_count() && data.definition->name(compiled.type_at(run.step)) == run.type) {
                kept.push_back({run.target.value_or(0), run.run, run.started, *behavior, run.reported, run.restored,
                                run.step, run.step_done});
                restore_lapses(run, *behavior);
            } else if (run.step == 0 && compiled.step_count() == 1) {
                notes.push_back("dropped the decision of " + quote(run.behavior) + ": it now has another type");
            } else {
                notes.push_back("dropped the decision of " + quote(run.behavior) + ": its step " + quote(run.type) +
                                " has no match in the edited steps");
            }
        }
        data.runs.assign({kept.begin(), kept.end()});
    }

    /// An edit may have removed the steps after one that is done.
    void end_finished_runs() {
        for (detail::Run& run : data.runs.all()) {
            const detail::CompiledBehavior& behavior = program_.behaviors[run.behavior];
            if (run.step_done && run.step + 1U == behavior.step_count()) {
                detail::end_run(data, run, StopReason::done, data.clock);
                run.step_done = false;
                run.reported = StopReason::done;
                notes.push_back("ended the decision of " + quote(data.definition->name(behavior.id)) +
                                ": no step follows the one that is done");
            }
        }
    }

    /// One whose gate is gone has nothing left to affect.
    void restore_lapses(const RunState& run, std::uint16_t behavior) {
        const std::vector<std::string>& subjects = program_.grace_subjects;
        for (const auto& [subject, since] : run.failing) {
            if (const auto found = std::lower_bound(subjects.begin(), subjects.end(), subject);
                found != subjects.end() && *found == subject) {
                data.extras.make().lapses.push_back(
                    {behavior, static_cast<std::uint32_t>(found - subjects.begin()), since});
            }
        }
    }

    std::optional<StopRecord> record_of(const HistoryEntry& entry) {
        StopRecord record{entry.time, entry.target.value_or(0), 0, 0, detail::map_bit(entry.map), entry.repeats};
        if (entry.map == HistoryMap::type) {
            const auto type = find<TypeKind>(entry.name, "the history of type");
            record.type = type.value_or(0);
            return type ? std::optional{record} : std::nullopt;
        }
        const auto behavior = entry.map == HistoryMap::behavior ? find<BehaviorKind>(entry.name, "the history of")
                                                                : find(entry.name, entry.target, "the history of");
        // With no wait after it, a failure has expired, whatever its age.
        if (!behavior ||
            (entry.map == HistoryMap::failure && program_.behaviors[*behavior].first_retry == Duration{})) {
            return std::nullopt;
        }
        record.behavior = *behavior;
        record.type = program_.behaviors[*behavior].type;
        return record;
    }

    void restore_history(const std::vector<HistoryEntry>& entries) {
        std::vector<StopRecord> singles;
        singles.reserve(entries.size());
        for (const HistoryEntry& entry : entries) {
            if (const auto record = record_of(entry)) {
                singles.push_back(*record);
            }
        }
        data.history = detail::history_from(singles, program_);
    }

    void restore_waits(const std::vector<WaitState>& waits) {
        std::vector<detail::Wait> kept;
        for (const WaitState& wait : waits) {
            if (const auto behavior = find(wait.behavior, wait.target, "the delay of")) {
                const Time latest = after(data.clock, program_.behaviors[*behavior].delay.to);
                kept.push_back({*behavior, wait.target.value_or(0), std::min(wait.ready, latest)});
            }
        }
        std::sort(kept.begin(), kept.end(), [](const detail::Wait& a, const detail::Wait& b) {
            return std::tie(a.behavior, a.target, a.ready) < std::tie(b.behavior, b.target, b.ready);
        });
        if (!kept.empty()) {
            data.extras.make().waits = std::move(kept);
        }
    }

    void restore_pauses(const std::vector<PauseState>& pauses) {
        for (const PauseState& pause : pauses) {
            if (const auto behavior = find(pause.behavior, pause.target, "the pause of")) {
                detail::add_pause(data, {*behavior, pause.target.value_or(0), pause.time, pause.spent});
            }
        }
    }

    void restore_changes(const Changes& changes) {
        if (changes == Changes{}) {
            detail::sort_runs(data);
            return;
        }
        detail::Policy policy = detail::policy_of(data);
        policy.max_active = changes.max_active ? *changes.max_active : policy.max_active;
        for (const auto& [name, moved_to] : changes.priorities) {
            const auto behavior = find<BehaviorKind>(name, "the move of");
            const auto priority = find<PriorityKind>(moved_to, "a move to priority");
            if (behavior && priority) {
                policy.priority_of[*behavior] = static_cast<std::uint8_t>(*priority);
            }
        }
        for (const auto& [name, scale] : changes.weight_scales) {
            if (const auto behavior = find<BehaviorKind>(name, "the weight scale of")) {
                policy.scales[*behavior] = detail::snap_to_zero(scale);
            }
        }
        restore_priority_changes(changes, policy);
        detail::adopt(data, std::move(policy));
    }

    void restore_priority_changes(const Changes& changes, detail::Policy& policy) {
        for (const auto& [names, excluded] : changes.exclusions) {
            const auto first = find<PriorityKind>(names.first, "a changed exclusion of priority");
            const auto second = find<PriorityKind>(names.second, "a changed exclusion of priority");
            if (first && second) {
                detail::set_exclusion(policy, *first, *second, excluded);
            }
        }
        for (const auto& [name, exclusive] : changes.exclusive) {
            if (const auto priority = find<PriorityKind>(name, "the changed exclusive of priority")) {
                policy.priorities[*priority].exclusive = exclusive;
            }
        }
    }

    const detail::Program& program_;
};

/// Moves the end of each wait by as much as an edit moved the middle of its behavior's delay.
void retime_waits(BrainState& state, const detail::Program& before, const detail::Program& edited) {
    const auto middle = [](const detail::Program& program, const std::string& name) -> std::optional<Duration> {
        const auto& names = program.names<BehaviorKind>();
        const auto index = names.index(names.find(name));
        const detail::CompiledBehavior* behavior = index ? &program.behaviors[*index] : nullptr;
        if (behavior == nullptr || behavior->reads_input_for(Timing::shortest_delay) ||
            behavior->reads_input_for(Timing::longest_delay)) {
            return std::nullopt;
        }
        return (behavior->delay.from + behavior->delay.to) / 2;
    };
    for (WaitState& wait : state.waits) {
        const auto was = middle(before, wait.behavior);
        const auto is = middle(edited, wait.behavior);
        wait.ready = was && is ? after(wait.ready, *is - *was) : wait.ready;
    }
}

template <class Kind> bool has_same_names(const detail::Program& a, const detail::Program& b) {
    const auto first = a.names<Kind>().handles();
    const auto second = b.names<Kind>().handles();
    return std::equal(first.begin(), first.end(), second.begin(), second.end());
}

/// Whether every index in a brain means the same under both, and `b` forgets nothing sooner, as after most tuning.
bool has_same_layout(const detail::Program& a, const detail::Program& b) {
    const auto is_alike = [](const detail::CompiledBehavior& first, const detail::CompiledBehavior& second) {
        return first.type == second.type && first.step_types == second.step_types &&
               first.group.has_value() == second.group.has_value() && first.keep_behavior <= second.keep_behavior &&
               first.keep_context <= second.keep_context && first.keep_failure <= second.keep_failure;
    };
    const auto has_same_sets = [](const detail::Policy& first, const detail::Policy& second) {
        return first.kind_sets == second.kind_sets;
    };
    return has_same_names<BotKind>(a, b) &&
           std::equal(a.kind_policies.begin(), a.kind_policies.end(), b.kind_policies.begin(), has_same_sets) &&
           has_same_names<BehaviorKind>(a, b) && has_same_names<TypeKind>(a, b) && has_same_names<SetKind>(a, b) &&
           std::equal(a.behaviors.begin(), a.behaviors.end(), b.behaviors.begin(), is_alike) &&
           std::equal(a.keep_type.begin(), a.keep_type.end(), b.keep_type.begin(), std::less_equal{});
}

} // namespace

Result<Dropped> Brain::restore(const BrainState& state) {
    if (const auto flaw = detail::flaw_in(state)) {
        return Error{"not a brain's state: " + *flaw};
    }
    std::optional<BrainState> moved;
    if (!detail::fits_steps(state, *definition())) {
        detail::carry_steps(moved.emplace(state), nullptr, *definition());
    }
    const BrainState& carried = moved ? *moved : state;
    Restorer restorer{definition(), carried};
    data_ = std::move(restorer.data);
    if (!restorer.notes.empty()) {
        detail::set_aside(data_, detail::parts_of(carried, nullptr));
    }
    return Dropped{.notes = std::move(restorer.notes)};
}

Dropped Brain::rebind(DefinitionPtr definition) {
    if (!detail::has_changes(data_) && data_.extras.waits().empty() && data_.extras.lapses().empty() &&
        data_.extras.set_aside() == nullptr && has_same_layout(data_.definition->program(), definition->program())) {
        const std::optional<std::size_t> kind = detail::policy_of(data_).kind;
        data_.definition = std::move(definition);
        detail::share_policy(data_, kind);
        detail::find_deadlines(data_.history, data_.definition->program());
        return {};
    }
    BrainState carried = state();
    detail::carry_steps(carried, data_.definition.get(), *definition);
    retime_waits(carried, data_.definition->program(), definition->program());
    detail::SetAside parts = detail::parts_of(carried, &data_.definition->program());
    Restorer restorer{definition, carried};
    Dropped dropped{.notes = std::move(restorer.notes)};
    detail::BrainData next = std::move(restorer.data);
    if (data_.extras.set_aside() != nullptr) {
        detail::take_back(data_, carried, parts);
        next = Restorer{std::move(definition), carried}.data;
    }
    detail::set_aside(next, std::move(parts));

    const std::span<const detail::Run> kept = next.runs.all();
    for (const detail::Run& run : data_.runs.all()) {
        if (!run.restored && std::none_of(kept.begin(), kept.end(),
                                          [&](const detail::Run& other) { return other.number == run.number; })) {
            dropped.stopped.push_back({detail::decision_of(data_.definition->program(), run),
                                       run.reported.value_or(StopReason::interrupted)});
        }
    }
    // What the host reserved stays reserved.
    const detail::Extras* extras = data_.extras.get();
    const std::size_t stops = extras != nullptr ? extras->reserved_stops : 0;
    const std::size_t waits = extras != nullptr ? extras->reserved_waits : 0;
    const std::size_t room_for_stops = data_.history.records.capacity();
    next.runs.reserve(data_.runs.capacity());
    next.history.records.reallocate(room_for_stops);
    data_ = std::move(next);
    if (stops > 0 || waits > 0) {
        reserve(stops, waits);
    }
    return dropped;
}

} // namespace reckon
