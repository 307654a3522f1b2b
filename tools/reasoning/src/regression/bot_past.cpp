#include "regression/bot_past.hpp"

#include <reckon/internal/assumptions.hpp>
#include <reckon/internal/steps.hpp>

#include <algorithm>
#include <iterator>

namespace reckon::detail {
namespace {

/// When the host ended a run: the time of the entry that this left, or else the latest that is possible.
Time report_time(const Definition& recorded, const BrainState& state, const RunState& run, StopReason reason) {
    const CompiledBehavior& behavior =
        recorded.program().behaviors[index_in<BehaviorKind>(recorded.program(), run.behavior).value_or(0)];
    for (const HistoryEntry& entry : state.history) {
        const bool is_of_it = entry.map == HistoryMap::failure
                                  ? reason == StopReason::failed
                                  : entry.map == HistoryMap::context && behavior.enters_history(reason);
        if (is_of_it && !run.step_done && entry.target == run.target && entry.name == run.behavior) {
            return entry.time;
        }
    }
    return state.clock.value_or(run.started);
}

/// What the host has reported as the end of a recorded run. An edit of the steps changes which `done` is the end.
std::optional<StopReason> reported_now(const RunState& recorded, const BrainState& carried) {
    const auto run = std::ranges::find(carried.runs, recorded.run, &RunState::run);
    const bool is_done = recorded.step_done || recorded.reported == StopReason::done;
    return is_done && run != carried.runs.end() ? run->reported : recorded.reported;
}

std::vector<WaitState> waits_of(const std::vector<WaitState>& waits, const std::string& behavior) {
    std::vector<WaitState> found;
    std::copy_if(waits.begin(), waits.end(), std::back_inserter(found),
                 [&](const WaitState& wait) { return wait.behavior == behavior; });
    return found;
}

void replace_waits(BrainState& state, const std::string& behavior, const std::vector<WaitState>& from) {
    std::erase_if(state.waits, [&](const WaitState& wait) { return wait.behavior == behavior; });
    const std::vector<WaitState> waits = waits_of(from, behavior);
    state.waits.insert(state.waits.end(), waits.begin(), waits.end());
}

/// Adds a stop on every target that is sensed. `restore` drops those where a later stop is known.
void add_stops(BrainState& state, HistoryEntry entry, bool has_targets, const Senses& senses) {
    if (!has_targets) {
        state.history.push_back(std::move(entry));
        return;
    }
    for (const GroupId group : senses.definition()->groups()) {
        for (const TargetId target : senses.targets(group)) {
            entry.target = target;
            state.history.push_back(entry);
        }
    }
}

/// Whether a run was still viable, and gave way to a higher tier or to another priority.
bool was_cut_off(const Explanation& explanation, const RunState& run, float min_score) {
    const auto cuts_off = [](const Obstacle& obstacle) {
        return obstacle.verdict == Verdict::lower_tier || obstacle.verdict == Verdict::overridden ||
               obstacle.verdict == Verdict::excluded || obstacle.verdict == Verdict::outranked;
    };
    return std::ranges::any_of(explanation.candidates, [&](const Candidate& candidate) {
        return candidate.running && explanation.definition->name(candidate.behavior) == run.behavior &&
               candidate.score >= min_score && std::ranges::any_of(candidate.obstacles, cuts_off);
    });
}

/// A think's stops, without those that only lead to the next step.
Stops ends_of_runs(const Thought& thought) {
    Stops ends;
    for (const Stop& stop : thought.stopped) {
        if (next_step_of(stop, thought) == nullptr) {
            ends.push_back(stop);
        }
    }
    return ends;
}

/// The run before a think that one of its active decisions goes on with, in the same step or the next.
const RunState* run_continued(const std::vector<RunState>& runs, const Decision& decision, std::string_view behavior) {
    const auto found = std::ranges::find_if(runs, [&](const RunState& run) {
        return run.run == decision.run || (decision.step > 0 && run.behavior == behavior);
    });
    return found != runs.end() ? &*found : nullptr;
}

/// Ends every wait, or with `is_over` false begins each anew and leaves no grace. They are a state's two extremes.
void settle_timers(BrainState& state, const Senses& senses, bool is_over) {
    const Definition& definition = *senses.definition();
    state.waits.clear();
    for (RunState& run : state.runs) {
        run.failing.clear();
        for (std::size_t i = 0; !is_over && !run.reported && i < definition.program().grace_subjects.size(); ++i) {
            run.failing.emplace(definition.program().grace_subjects[i], run.started);
        }
    }
    for (const CompiledBehavior& behavior : definition.program().behaviors) {
        const auto add = [&](std::optional<TargetId> target) {
            state.waits.push_back({std::string{definition.name(behavior.id)}, target, state.clock.value_or(Time{})});
        };
        if (!is_over || !behavior.has_delay) {
            continue;
        }
        if (behavior.group) {
            std::ranges::for_each(senses.targets(definition.groups()[*behavior.group]), add);
        } else {
            add(std::nullopt);
        }
    }
}

} // namespace

BotPast::BotPast(const Unrecorded& unrecorded, const Definition& edited, const BrainState& recorded,
                 const BrainState& carried)
    : unrecorded_(&unrecorded), expiry_(recorded.clock.value_or(Time{})) {
    for (const UnrecordedCount& count : unrecorded.failures) {
        failures_.emplace_back(count, edited.program(), recorded);
    }
    for (const UnrecordedCount& count : unrecorded.pauses) {
        pauses_.emplace_back(count, edited.program(), recorded);
    }
    for (const UnrecordedGrace& grace : unrecorded.graces) {
        lapses_.emplace_back(grace, carried);
    }
    if (!has_earlier_stops(recorded)) {
        return;
    }
    const Time clock = recorded.clock.value_or(Time{});
    for (const auto& [key, history] : unrecorded.histories) {
        if (!history.is_assumed_empty && history.may_lack_stops()) {
            unseen_until_[key] = history.misses_stops ? clock : after(clock, -history.kept - Duration{1});
        }
    }
    for (const HistoryEntry& entry : carried.history) {
        const auto found = unrecorded.histories.find({entry.map, entry.name});
        if (found != unrecorded.histories.end() && !found->second.has_other_stops) {
            remember(entry);
        }
        const auto unseen = unseen_until_.find({entry.map, entry.name});
        if (unseen != unseen_until_.end() && unrecorded.histories.at(unseen->first).has_other_stops) {
            unseen->second = std::max(unseen->second, entry.time);
        }
    }
}

bool BotPast::leads_to(const RecordedThink& think, const BrainState& recorded) const {
    const auto was_active = [&](const RunState& run) {
        return std::any_of(active_.begin(), active_.end(), [&](const RunState& one) { return one.run == run.run; });
    };
    // Between two thinks, only a report moves the clock.
    const bool has_report = think.before.running().size() < recorded.runs.size();
    return clock_ && (recorded.clock == clock_ || (has_report && recorded.clock > clock_)) &&
           recorded.runs_started == runs_started_ && recorded.runs.size() == active_.size() &&
           std::all_of(recorded.runs.begin(), recorded.runs.end(), was_active);
}

void BotPast::resume(BotPast earlier, const Definition& definition, const BrainState& recorded) {
    if (!earlier.clock_ || recorded.clock < earlier.clock_ || recorded.runs_started != earlier.runs_started_ ||
        !recorded.runs.empty()) {
        return;
    }
    if (recorded.history.empty()) {
        const auto leaves_entry = [&](const RunState& run) {
            const std::size_t index = index_in<BehaviorKind>(definition.program(), run.behavior).value_or(0);
            return definition.program().behaviors[index].enters_history(StopReason::interrupted);
        };
        if (std::ranges::any_of(earlier.active_, leaves_entry)) {
            // Only a reset leaves none.
            unseen_until_.clear();
            std::ranges::for_each(failures_, &PastFailures::forget_unseen);
            std::ranges::for_each(pauses_, &PastPauses::forget_unseen);
        }
        return;
    }
    failures_ = std::move(earlier.failures_);
    for (std::size_t i = 0; i < pauses_.size(); ++i) {
        if (!unrecorded_->pauses[i].kept) {
            pauses_[i] = std::move(earlier.pauses_[i]);
        }
    }
    for (const RunState& run : earlier.active_) {
        const Time time = report_time(definition, recorded, run, StopReason::interrupted);
        const auto is_its_failure = [&](const HistoryEntry& entry) {
            return entry.map == HistoryMap::failure && entry.name == run.behavior && entry.target == run.target &&
                   entry.time > run.started;
        };
        const auto failure = std::ranges::find_if(recorded.history, is_its_failure);
        for (PastFailures& failures : failures_) {
            if (failures.behavior() == run.behavior && failure != recorded.history.end()) {
                failures.stop(run.target, StopReason::failed, failure->time);
            } else if (failures.behavior() == run.behavior) {
                failures.stop_unlisted(run.target, time);
            }
        }
        for (std::size_t i = 0; i < pauses_.size(); ++i) {
            if (!unrecorded_->pauses[i].kept && pauses_[i].behavior() == run.behavior) {
                pauses_[i].stop_unlisted(run, time);
            }
        }
    }
}

PossibleStates BotPast::begin_think(const RecordedThink& think, const BrainState& recorded, BrainState carried,
                                    const Senses& senses) {
    for (const RunState& run : recorded.runs) {
        if (const std::optional<StopReason> reason = reported_now(run, carried)) {
            const Time time = report_time(*think.before.definition(), recorded, run, *reason);
            remember_stop(*senses.definition(), run, *reason, time, false);
        }
    }
    if (recorded.runs.empty() && recorded.history.empty() && recorded.waits.empty() && recorded.pauses.empty()) {
        forget_unedited();
    }
    if (!has_waits_) {
        begin_waits(think, carried, senses);
    }
    PossibleStates states{std::move(carried)};
    add_sets(states);
    for (const PastLapses& lapses : lapses_) {
        lapses.add_to(states);
    }
    add_waits(states);
    // If the clock has just gone back, the states are still on the old one. The brain that thinks moves them.
    const Time now = std::max(think.thought.time, recorded.clock.value_or(think.thought.time));
    add_history(states, now, senses);
    for (PastFailures& failures : failures_) {
        failures.forget_expired(expiry_);
        failures.add_to(states, now, senses);
    }
    for (PastPauses& pauses : pauses_) {
        pauses.add_to(states, expiry_);
    }
    if (states.permissive.kind.empty() && unrecorded_->lacks_kind(recorded.kind, *senses.definition())) {
        add_kinds(states, senses);
    }
    return states;
}

void BotPast::add_sets(PossibleStates& states) const {
    for (const UnrecordedName& set : unrecorded_->sets) {
        std::erase(states.permissive.sets, set.name);
        (set.assumed.value_or(true) ? states.permissive.sets : states.permissive.sets_off).push_back(set.name);
        if (!set.assumed) {
            const auto turn_off = [&set](BrainState& state) { std::erase(state.sets, set.name); };
            states.uncertainties.push_back({{Unknown::set, set.name}, {turn_off}});
        }
    }
}

/// A bot of another kind would have had other waits and graces too, and those are not followed.
void BotPast::add_kinds(PossibleStates& states, const Senses& senses) const {
    const Program& program = senses.definition()->program();
    const bool has_timers = states.permissive.clock &&
                            (program.has_graces || !program.delayed.empty() || !program.delayed_by_choice.empty());
    for (const UnrecordedName& kind : unrecorded_->kinds) {
        if (kind.assumed) {
            continue;
        }
        Uncertainty uncertainty{{Unknown::kind, assumption_key(Unknown::kind, kind.name)}, {}};
        for (const bool is_over : {true, false}) {
            if (is_over || has_timers) {
                uncertainty.alternatives.emplace_back([&kind, &senses, has_timers, is_over](BrainState& state) {
                    state.kind = kind.name;
                    if (has_timers) {
                        settle_timers(state, senses, is_over);
                    }
                });
            }
        }
        states.uncertainties.push_back(std::move(uncertainty));
    }
}

/// A `reset` while nothing runs may show only in that the state is empty.
void BotPast::forget_unedited() {
    std::ranges::for_each(pauses_, &PastPauses::forget_if_recorded);
    for (const UnrecordedDelay& delay : unrecorded_->delays) {
        const auto is_of_it = [&](const WaitState& wait) {
            return delay.is_unedited && wait.behavior == delay.behavior;
        };
        std::erase_if(earliest_waits_, is_of_it);
        std::erase_if(latest_waits_, is_of_it);
    }
}

void BotPast::remember(const HistoryEntry& entry) {
    HistoryEntry& known = stops_.try_emplace({{entry.map, entry.name}, entry.target}, entry).first->second;
    if (entry.time > known.time) {
        known = entry;
    }
}

void BotPast::remember_stops(const RecordedThink& think, const std::vector<RunState>& runs, const BrainState& carried,
                             const DecidedThink& decided, Workspace& workspace) {
    const Definition& edited = *decided.senses.definition();
    const Time now = think.thought.time;
    const Stops stops_now = ends_of_runs(decided.thought);
    for (const Stop& stop : ends_of_runs(think.thought)) {
        const auto run = std::ranges::find(runs, stop.decision.run, &RunState::run);
        if (run == runs.end() || reported_now(*run, carried)) {
            continue;
        }
        const auto is_it = [&](const Stop& other) { return other.decision.run == run->run; };
        const auto again = std::ranges::find_if(stops_now, is_it);
        const bool stops_again = again != stops_now.end();
        const StopReason reason = stops_again ? again->reason : stop.reason;
        const auto index = index_in<BehaviorKind>(edited.program(), run->behavior);
        bool refunded = false;
        if (index && reason == StopReason::interrupted && !unrecorded_->histories.empty()) {
            const CompiledBehavior& behavior = edited.program().behaviors[*index];
            refunded = behavior.refunds_cooldown &&
                       elapsed(run->started, now) <
                           timing_for(behavior, Timing::commit, behavior.commit, decided.before, decided.senses) &&
                       was_cut_off(stops_again ? decided.before.explain(now, decided.senses, workspace)
                                               : think.before.explain(now, think.senses, workspace),
                                   *run, behavior.min_score);
        }
        remember_stop(edited, *run, reason, now, refunded);
    }
}

/// Notes a stop, in those histories for which the recorded states are not enough.
void BotPast::remember_stop(const Definition& edited, const RunState& run, StopReason reason, Time time,
                            bool refunded) {
    for (PastFailures& failures : failures_) {
        if (failures.behavior() == run.behavior) {
            failures.stop(run.target, reason, time);
        }
    }
    for (PastPauses& pauses : pauses_) {
        if (pauses.behavior() == run.behavior) {
            pauses.stop(run, reason, time);
        }
    }
    const auto index = index_in<BehaviorKind>(edited.program(), run.behavior);
    if (!index || refunded) {
        return;
    }
    const auto enter = [&](const HistoryEntry& entry) {
        const auto found = unrecorded_->histories.find({entry.map, entry.name});
        if (found != unrecorded_->histories.end() &&
            (found->second.misses_stops || found->second.has_other_stops || found->second.has_other_ends)) {
            remember(entry);
        }
    };
    const BehaviorSpec& spec = edited.resolved().behaviors[*index];
    if (edited.program().behaviors[*index].enters_history(reason)) {
        enter({HistoryMap::behavior, spec.name, std::nullopt, time});
        enter({HistoryMap::type, spec.type, std::nullopt, time});
        enter({HistoryMap::context, spec.name, run.target, time});
    }
}

void BotPast::add_history(PossibleStates& states, Time now, const Senses& senses) {
    const auto& histories = unrecorded_->histories;
    std::vector<HistoryEntry> entries;
    for (HistoryEntry& entry : states.permissive.history) {
        const auto found = histories.find({entry.map, entry.name});
        if (found == histories.end()) {
            entries.push_back(std::move(entry));
        } else if (!found->second.has_other_stops && !found->second.has_other_ends) {
            remember(entry);
        }
    }
    const auto is_out_of_reach = [&](const Unrecorded::HistoryKey& key, Time time) {
        return elapsed(time, expiry_) > histories.at(key).reach;
    };
    std::erase_if(stops_, [&](const auto& stop) { return is_out_of_reach(stop.first.first, stop.second.time); });
    for (const auto& stop : stops_) {
        entries.push_back(stop.second);
    }
    states.permissive.history = std::move(entries);

    std::erase_if(unseen_until_, [&](const auto& unseen) {
        const auto known = stops_.find({unseen.first, std::nullopt});
        return is_out_of_reach(unseen.first, unseen.second) ||
               (known != stops_.end() && known->second.time >= unseen.second);
    });
    for (const auto& unseen : unseen_until_) {
        const Unrecorded::HistoryKey& key = unseen.first;
        const UnrecordedHistory& history = histories.at(key);
        Uncertainty uncertainty{{Unknown::history, assumption_key(Unknown::history, key.second)}, {}};
        const auto add_alternative = [&](Time time) {
            uncertainty.alternatives.emplace_back([&key, &history, &senses, time](BrainState& state) {
                add_stops(state, {key.first, key.second, std::nullopt, time}, history.has_targets, senses);
            });
        };
        add_alternative(unseen.second);
        for (const Duration age : history.ages) {
            if (age > elapsed(unseen.second, now)) {
                add_alternative(after(now, -age));
            }
        }
        states.uncertainties.push_back(std::move(uncertainty));
    }
}

/// A recorded wait is taken as it is, and so is one that this think began. Any other may have ended long ago, unless
/// the bot has never thought.
void BotPast::begin_waits(const RecordedThink& think, const BrainState& carried, const Senses& senses) {
    has_waits_ = true;
    std::vector<WaitState> begun;
    if (!unrecorded_->delays.empty()) {
        Workspace workspace;
        Brain after = think.before;
        static_cast<void>(after.think(think.now, think.senses, workspace));
        begun = after.state().waits;
    }
    earliest_waits_ = latest_waits_ = carried.waits;
    for (const UnrecordedDelay& delay : unrecorded_->delays) {
        const auto add = [&](std::optional<TargetId> target) {
            const auto is_it = [&](const WaitState& wait) {
                return wait.target == target && wait.behavior == delay.behavior;
            };
            if (!carried.clock || delay.assumed_over == false || std::ranges::any_of(carried.waits, is_it) ||
                (!delay.assumed_over && !delay.is_unedited && std::ranges::any_of(begun, is_it))) {
                return;
            }
            earliest_waits_.push_back({delay.behavior, target, *carried.clock});
            if (delay.assumed_over) {
                latest_waits_.push_back(earliest_waits_.back());
            }
        };
        if (delay.group) {
            std::ranges::for_each(senses.targets(*delay.group), add);
        } else {
            add(std::nullopt);
        }
    }
}

void BotPast::add_waits(PossibleStates& states) const {
    for (const UnrecordedDelay& delay : unrecorded_->delays) {
        replace_waits(states.permissive, delay.behavior, earliest_waits_);
        if (waits_of(earliest_waits_, delay.behavior) != waits_of(latest_waits_, delay.behavior)) {
            const auto begin_late = [this, &delay](BrainState& state) {
                replace_waits(state, delay.behavior, latest_waits_);
            };
            states.uncertainties.push_back(
                {{Unknown::delay, assumption_key(Unknown::delay, delay.behavior)}, {begin_late}});
        }
    }
}

void BotPast::end_think(const RecordedThink& think, const BrainState& recorded, const PossibleStates& states,
                        const DecidedThink& decided, Workspace& workspace) {
    const Time now = think.thought.time;
    if (!unrecorded_->delays.empty()) {
        advance_waits(states, now, decided.senses, workspace);
    }
    ClockStep step{recorded.clock.value_or(now), now};
    std::vector<RunState> runs = recorded.runs;
    if (now < step.from) {
        for (const HistoryEntry& entry : states.permissive.history) {
            step.latest_kept_stop = std::max(step.latest_kept_stop, entry.time <= now ? entry.time : Time::min());
        }
        for (RunState& run : runs) {
            run.started = step.moved(run.started);
        }
        move_clock(step);
    }
    remember_stops(think, runs, states.permissive, decided, workspace);
    advance_lapses(think, states.permissive, decided, workspace);
    clock_ = now;
    expiry_ = step.expiry();
    runs_started_ = states.permissive.runs_started + think.thought.started.size();
    active_.clear();
    for (const Decision& decision : think.thought.active) {
        const std::string behavior{think.before.definition()->name(decision.behavior)};
        const RunState* run = run_continued(runs, decision, behavior);
        active_.push_back({behavior, {}, decision.target, decision.run, run != nullptr ? run->started : now});
    }
}

void BotPast::advance_lapses(const RecordedThink& think, const BrainState& state, const DecidedThink& decided,
                             Workspace& workspace) {
    std::optional<Explanation> explanation;
    for (PastLapses& lapses : lapses_) {
        const auto goes_on = [&](const Decision& decision) {
            return think.before.definition()->name(decision.behavior) == lapses.behavior() &&
                   run_continued(state.runs, decision, lapses.behavior()) != nullptr;
        };
        if (std::ranges::none_of(think.thought.active, goes_on)) {
            lapses.forget();
            continue;
        }
        if (!explanation) {
            explanation = decided.before.explain(think.thought.time, decided.senses, workspace);
        }
        lapses.advance(*explanation, think.thought.time);
    }
}

/// The waits need no move: they come from a brain that has thought.
void BotPast::move_clock(const ClockStep& step) {
    for (auto& unseen : unseen_until_) {
        unseen.second = step.moved_stop(unseen.second);
    }
    for (auto& stop : stops_) {
        stop.second.time = step.moved_stop(stop.second.time);
    }
    for (PastFailures& failures : failures_) {
        failures.move_clock(step);
    }
    for (PastPauses& pauses : pauses_) {
        pauses.move_clock(step);
    }
    for (PastLapses& lapses : lapses_) {
        lapses.move_clock(step);
    }
}

void BotPast::advance_waits(const PossibleStates& states, Time now, const Senses& senses, Workspace& workspace) {
    const auto waits_after = [&](const BrainState& state) {
        Brain brain{senses.definition(), state.bot};
        has_waits_ = brain.restore(state) && brain.think(now, senses, workspace) && has_waits_;
        return brain.state().waits;
    };
    // A set or a kind keeps its value from think to think, so its own uncertainty covers the waits that it would
    // prevent.
    std::optional<BrainState> slowest;
    for (const Uncertainty& uncertainty : states.uncertainties) {
        if (uncertainty.lacking.kind != Unknown::set && uncertainty.lacking.kind != Unknown::kind) {
            uncertainty.alternatives.front()(slowest ? *slowest : slowest.emplace(states.permissive));
        }
    }
    earliest_waits_ = waits_after(states.permissive);
    latest_waits_ = slowest ? waits_after(*slowest) : earliest_waits_;
}

} // namespace reckon::detail
