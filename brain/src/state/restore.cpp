// Carries a state, by name, into a brain: after loading it, or after an edit of the definition.

#include <reckon/brain.hpp>
#include <reckon/internal/brain_access.hpp>
#include <reckon/internal/steps.hpp>
#include <reckon/internal/text.hpp>

#include "state/carry.hpp"
#include "state/carry_tables.hpp"
#include "state/changes.hpp"
#include "state/endings.hpp"
#include "state/flaws.hpp"
#include "state/history.hpp"
#include "state/name_finder.hpp"
#include "state/pauses.hpp"
#include "state/set_aside.hpp"
#include "think/think_context.hpp"

#include <algorithm>
#include <tuple>

namespace reckon {
namespace {

using detail::quote;
using detail::StopRecord;

/// Builds a brain's data from a state with no flaw.
class Restorer : public detail::NameFinder {
public:
    Restorer(DefinitionPtr definition, const BrainState& state)
        : NameFinder(definition->program()), program_(definition->program()) {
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
        tidy_notes();
    }

    /// Adds changes to a brain that has all else.
    Restorer(detail::BrainData brain, const Changes& changes)
        : NameFinder(brain.definition->program()), data(std::move(brain)), program_(data.definition->program()) {
        restore_changes(changes);
    }

    detail::BrainData data;

private:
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
        for (const auto& [subject, since] : run.failing) {
            if (const auto found = detail::find_grace_subject(program_, subject)) {
                data.extras.make().lapses.push_back({behavior, *found, since});
            }
        }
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
                kept.push_back({*behavior, wait.target.value_or(0), wait.ready});
            }
        }
        detail::restore_waits(data, std::move(kept));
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
        std::vector<std::uint8_t> priority_of = policy.placement->priority_of;
        for (const auto& [name, moved_to] : changes.priorities) {
            const auto behavior = find<BehaviorKind>(name, "the move of");
            const auto priority = find<PriorityKind>(moved_to, "a move to priority");
            if (behavior && priority) {
                priority_of[*behavior] = static_cast<std::uint8_t>(*priority);
            }
        }
        if (priority_of != policy.placement->priority_of) {
            detail::place(policy, std::move(priority_of), program_);
        }
        for (const auto& [name, scale] : changes.weight_scales) {
            if (const auto behavior = find<BehaviorKind>(name, "the weight scale of")) {
                detail::set_scale(policy, *behavior, detail::snap_to_zero(scale), program_);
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
    const auto find = [](const detail::Program& program, const std::string& name) {
        return program.names<BehaviorKind>().index(program.names<BehaviorKind>().find(name));
    };
    for (WaitState& wait : state.waits) {
        const auto was = find(before, wait.behavior);
        const auto is = find(edited, wait.behavior);
        if (was && is) {
            wait.ready = after(wait.ready, delay_shift(before.behaviors[*was], edited.behaviors[*is]));
        }
    }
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

detail::Carried detail::carry_by_name(const Brain& brain, DefinitionPtr definition) {
    const BrainData& data = BrainAccess::data(brain);
    BrainState state = brain.state();
    carry_steps(state, data.definition.get(), *definition);
    retime_waits(state, data.definition->program(), definition->program());
    SetAside parts = parts_of(state, &data.definition->program());
    Restorer restorer{definition, state};
    Carried carried{std::move(restorer.data), std::move(restorer.notes)};
    if (const Extras* extras = data.extras.get(); extras != nullptr && extras->set_aside) {
        take_back(*extras, state, parts);
        carried.data = Restorer{std::move(definition), state}.data;
    }
    set_aside(carried.data, std::move(parts));
    return carried;
}

std::vector<std::string> detail::restore_changes(BrainData& brain, const Changes& changes) {
    Restorer restorer{std::move(brain), changes};
    brain = std::move(restorer.data);
    return std::move(restorer.notes);
}

void detail::restore_waits(BrainData& brain, std::vector<Wait> waits) {
    for (Wait& wait : waits) {
        wait.ready =
            std::min(wait.ready, after(brain.clock, brain.definition->program().behaviors[wait.behavior].delay.to));
    }
    std::sort(waits.begin(), waits.end(), [](const Wait& a, const Wait& b) {
        return std::tie(a.behavior, a.target, a.ready) < std::tie(b.behavior, b.target, b.ready);
    });
    if (!waits.empty()) {
        brain.extras.make().waits = std::move(waits);
    }
}

} // namespace reckon
