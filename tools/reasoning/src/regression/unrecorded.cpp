#include "regression/unrecorded.hpp"

#include <reckon/input_values.hpp>
#include <reckon/internal/assumptions.hpp>
#include <reckon/internal/evaluator.hpp>
#include <reckon/internal/typed_input.hpp>

#include "regression/input_edits.hpp"

#include <algorithm>
#include <set>

namespace reckon::detail {
namespace {

using UnrecordedHistories = std::map<Unrecorded::HistoryKey, UnrecordedHistory>;

/// The two definitions.
struct DefinitionEdit {
    const Program& recorded;
    const Program& edited;
    InputEdits inputs;
    bool has_other_inputs = false; ///< The new one is given other values than the recorded one was.
};

/// Whether an input gives one of a behavior's durations on either side, and may not give it the same value on both.
bool varies(const DefinitionEdit& edit, const CompiledBehavior& old, const CompiledBehavior& now, Timing timing) {
    if (!old.reads_input_for(timing) || !now.reads_input_for(timing)) {
        return old.reads_input_for(timing) || now.reads_input_for(timing);
    }
    return edit.has_other_inputs ||
           edit.inputs.affects(now.timings[static_cast<std::size_t>(timing)].input.value_or(0)) ||
           edit.recorded.resolved.behaviors[old.index].duration_inputs.at(timing) !=
               edit.edited.resolved.behaviors[now.index].duration_inputs.at(timing);
}

/// What may end a behavior's runs at other times: durations, whatever the longest that they can be, and its steps.
struct VariedTimings {
    VariedTimings(const DefinitionEdit& edit, const CompiledBehavior& old, const CompiledBehavior& now)
        : commit(varies(edit, old, now, Timing::commit)), max_run(varies(edit, old, now, Timing::max_run)),
          steps(edit.recorded.resolved.behaviors[old.index].steps != edit.edited.resolved.behaviors[now.index].steps) {}

    bool commit;
    bool max_run;
    bool steps;
};

/// Adds the reach and the ages of another read of the same entries.
void widen(UnrecordedHistory& history, const UnrecordedHistory& read) {
    history.reach = std::max(history.reach, read.reach);
    history.ages.insert(history.ages.end(), read.ages.begin(), read.ages.end());
    std::sort(history.ages.begin(), history.ages.end());
    history.ages.erase(std::unique(history.ages.begin(), history.ages.end()), history.ages.end());
}

UnrecordedHistory read_of(const CompiledConsideration& consideration) {
    constexpr std::int64_t curve_steps = 16;
    UnrecordedHistory read{.reach = consideration.horizon};
    const bool has_input_bounds = !consideration.time_bounds.empty();
    const auto [from, to] = has_input_bounds ? TimeRange{{}, consideration.horizon} : consideration.durations;
    if (consideration.is_gate && !has_input_bounds) {
        read.ages = {from, after(to, Duration{1})};
    } else {
        for (std::int64_t step = 0; step <= curve_steps; ++step) {
            read.ages.push_back(from + (to - from) * step / curve_steps);
        }
    }
    return read;
}

/// All that a definition reads of the histories.
UnrecordedHistories history_reads(const Program& program) {
    const std::vector<BehaviorSpec>& specs = program.resolved.behaviors;
    UnrecordedHistories reads;
    std::map<std::string, UnrecordedHistory> by_target; // By type. The empty name is for every type.
    for (const CompiledBehavior& behavior : program.behaviors) {
        const BehaviorSpec& spec = specs[behavior.index];
        widen(reads[{HistoryMap::behavior, spec.name}], {.reach = behavior.cooldown});
        widen(reads[{HistoryMap::context, spec.name}], {.reach = behavior.target_cooldown});
        for (const CompiledConsideration& one : behavior.plan.considerations) {
            const std::string& of = one.spec->of;
            if (one.source == Source::since_target) {
                widen(by_target[of], read_of(one));
            } else if (one.source == Source::since_type) {
                widen(reads[{HistoryMap::type, of.empty() ? spec.type : of}], read_of(one));
            } else if (one.source == Source::since_behavior || one.source == Source::since_context) {
                const HistoryMap map = one.source == Source::since_context ? HistoryMap::context : HistoryMap::behavior;
                widen(reads[{map, of.empty() ? spec.name : of}], read_of(one));
            }
        }
    }
    for (const BehaviorSpec& spec : specs) {
        if (!spec.targets.empty()) {
            widen(reads[{HistoryMap::context, spec.name}], by_target[spec.type]);
            widen(reads[{HistoryMap::context, spec.name}], by_target[""]);
        }
    }
    return reads;
}

/// The arguments have a bit for each stop reason that enters the history.
void compare_reasons(UnrecordedHistory& history, unsigned recorded, unsigned edited) {
    history.misses_stops = history.misses_stops || (edited & ~recorded) != 0;
    history.has_other_stops = history.has_other_stops || (recorded & ~edited) != 0;
}

/// A run that is cut off sooner than this enters no history.
Duration refund_time(const CompiledBehavior& behavior) {
    return behavior.refunds_cooldown && behavior.enters_history(StopReason::interrupted) ? behavior.commit : Duration{};
}

/// Whether a run of `a` can time out in a think in which one of `b` is only interrupted, or loses its target.
bool times_out_sooner(const CompiledBehavior& a, const CompiledBehavior& b, VariedTimings varied) {
    return a.max_run > Duration{} &&
           (varied.max_run || b.max_run == Duration{} || a.max_run < b.max_run || a.keep_pause > b.keep_pause);
}

bool enters_every_pause(const CompiledBehavior& behavior) {
    return behavior.enters_history(StopReason::interrupted) && !behavior.refunds_cooldown &&
           (behavior.enters_history(StopReason::target_lost) || !behavior.group);
}

/// Whether a stop can enter the history of `a`, and for a refund or another `max_run` not that of `b`.
bool enters_more(const CompiledBehavior& a, const CompiledBehavior& b, VariedTimings varied) {
    const bool enters_a_pause = a.enters_history(StopReason::interrupted) || a.enters_history(StopReason::target_lost);
    return refund_time(a) < refund_time(b) || (varied.commit && refund_time(b) > Duration{}) ||
           (times_out_sooner(a, b, varied) && a.enters_history(StopReason::timed_out) && !enters_every_pause(b)) ||
           (times_out_sooner(b, a, varied) && !b.enters_history(StopReason::timed_out) && enters_a_pause);
}

bool reads_edited_inputs(const DefinitionEdit& edit, const ScorePlan& plan) {
    return std::ranges::any_of(plan.considerations, [&](const CompiledConsideration& one) {
        return edit.inputs.affects(one) || (one.grace && one.grace->input && edit.inputs.affects(*one.grace->input));
    });
}

/// Whether `chosen` may differ. Any edit can change what is chosen.
bool may_choose_otherwise(const DefinitionEdit& edit) {
    return edit.edited.reads_chosen && (edit.has_other_inputs || edit.recorded.resolved != edit.edited.resolved);
}

/// Whether a behavior that is interrupted under both definitions is cut off under both or neither.
bool has_same_cut_offs(const DefinitionEdit& edit, const CompiledBehavior& behavior) {
    const DefinitionSpec& old = edit.recorded.resolved;
    const DefinitionSpec& now = edit.edited.resolved;
    const std::string& name = now.behaviors[behavior.index].name;
    const auto is_alike = [&](const BehaviorSpec& a, const BehaviorSpec& b) {
        return a.name == b.name && a.tier == b.tier && a.priority == b.priority &&
               (a.name != name || (a.considerations == b.considerations && a.min_score == b.min_score));
    };
    return old.priorities == now.priorities && old.max_active == now.max_active &&
           std::ranges::equal(old.behaviors, now.behaviors, is_alike) && !reads_edited_inputs(edit, behavior.plan);
}

void compare_stops(UnrecordedHistory& history, const std::string& name, const DefinitionEdit& edit) {
    const CompiledBehavior& old = edit.recorded.behaviors[index_in<BehaviorKind>(edit.recorded, name).value_or(0)];
    const CompiledBehavior& now = edit.edited.behaviors[index_in<BehaviorKind>(edit.edited, name).value_or(0)];
    const VariedTimings varied{edit, old, now};
    history.misses_stops = history.misses_stops || enters_more(now, old, varied);
    history.has_other_stops = history.has_other_stops || enters_more(old, now, varied);
    history.has_other_ends =
        history.has_other_ends || varied.steps || (refund_time(now) > Duration{} && !has_same_cut_offs(edit, now));
}

/// A behavior that the recorded definition lacks has never stopped, so nothing about it is unknown.
void compare_behavior(UnrecordedHistory& history, const Unrecorded::HistoryKey& key, const DefinitionEdit& edit) {
    const Program& recorded = edit.recorded;
    const Program& edited = edit.edited;
    const auto& [map, name] = key;
    const auto index = index_in<BehaviorKind>(recorded, name);
    const CompiledBehavior& now = edited.behaviors[index_in<BehaviorKind>(edited, name).value_or(0)];
    history.has_targets = map != HistoryMap::behavior && now.group;
    if (!index ||
        (map != HistoryMap::behavior && recorded.behaviors[*index].group.has_value() != history.has_targets)) {
        history.kept = forever;
        return;
    }
    const CompiledBehavior& old = recorded.behaviors[*index];
    history.kept = map == HistoryMap::behavior ? old.keep_behavior : old.keep_context;
    compare_reasons(history, old.history_on, now.history_on);
    compare_stops(history, name, edit);
}

void compare_type(UnrecordedHistory& history, const std::string& type, const DefinitionEdit& edit) {
    const Program& recorded = edit.recorded;
    const Program& edited = edit.edited;
    const auto index = index_in<TypeKind>(recorded, type);
    history.kept = index ? recorded.keep_type[*index] : forever;
    for (const CompiledBehavior& old : recorded.behaviors) {
        const BehaviorSpec& spec = recorded.resolved.behaviors[old.index];
        if (const auto now = index_in<BehaviorKind>(edited, spec.name)) {
            compare_reasons(history, spec.type == type ? old.history_on : 0U,
                            edited.resolved.behaviors[*now].type == type ? edited.behaviors[*now].history_on : 0U);
            if (spec.type == type) {
                compare_stops(history, spec.name, edit);
            }
        }
    }
}

UnrecordedHistories unrecorded_histories(const DefinitionEdit& edit, const Assumptions& assumptions) {
    UnrecordedHistories histories = history_reads(edit.edited);
    std::erase_if(histories, [](const auto& entry) { return entry.second.reach == Duration{}; });
    for (auto& [key, history] : histories) {
        if (key.first == HistoryMap::type) {
            compare_type(history, key.second, edit);
        } else {
            compare_behavior(history, key, edit);
        }
        history.is_assumed_empty = assumed(assumptions, Unknown::history, key.second).has_value();
        std::erase_if(history.ages, [reach = history.reach](Duration age) { return age > reach; });
    }
    std::erase_if(histories, [](const auto& entry) {
        const UnrecordedHistory& history = entry.second;
        return !history.may_lack_stops() && !history.has_other_ends;
    });
    return histories;
}

bool has_same_requirements(const DefinitionEdit& edit) {
    const DefinitionSpec& a = edit.recorded.resolved;
    const DefinitionSpec& b = edit.edited.resolved;
    const auto reads_other_values = [&](const CompiledPriority& priority) {
        return priority.required && (reads_edited_inputs(edit, *priority.required) ||
                                     (priority.required->reads_chosen && may_choose_otherwise(edit)));
    };
    const auto is_alike = [](const PrioritySpec& x, const PrioritySpec& y) {
        return x.name == y.name && x.required == y.required;
    };
    const auto requires_nothing = [](const DefinitionSpec& spec) {
        return std::all_of(spec.priorities.begin(), spec.priorities.end(),
                           [](const PrioritySpec& priority) { return priority.required.empty(); });
    };
    return (requires_nothing(a) && requires_nothing(b)) ||
           (a.considerations == b.considerations && std::ranges::none_of(edit.edited.priorities, reads_other_values) &&
            std::equal(a.priorities.begin(), a.priorities.end(), b.priorities.begin(), b.priorities.end(), is_alike));
}

/// Whether every history input has the same value under both, as long as the decisions are the same.
bool has_same_history_inputs(const DefinitionEdit& edit) {
    const Program& recorded = edit.recorded;
    const Program& edited = edit.edited;
    return std::ranges::all_of(recorded.behaviors, [&](const CompiledBehavior& old) {
        const BehaviorSpec& was = recorded.resolved.behaviors[old.index];
        const auto index = index_in<BehaviorKind>(edited, was.name);
        if (!index) {
            return false;
        }
        const CompiledBehavior& now = edited.behaviors[*index];
        const BehaviorSpec& is = edited.resolved.behaviors[*index];
        const VariedTimings varied{edit, old, now};
        return !varied.commit && !varied.max_run && !varied.steps && old.history_on == now.history_on &&
               refund_time(old) == refund_time(now) && old.max_run == now.max_run && was.type == is.type &&
               was.priority == is.priority && was.targets == is.targets &&
               (refund_time(now) == Duration{} || has_same_cut_offs(edit, now));
    });
}

bool reads_history(const CompiledBehavior& behavior) {
    return std::ranges::any_of(behavior.plan.considerations,
                               [](const CompiledConsideration& one) { return is_history(one.source); });
}

/// Whether its waits begin and end at the same thinks, given the same inputs. `rebind` allows for another length of the
/// delay.
bool has_same_waits(BehaviorSpec old, const BehaviorSpec& now) {
    if (old.delay == TimeRange{}) {
        return false;
    }
    old.delay = now.delay;
    old.tier = now.tier;
    old.commit = now.commit;
    old.claim = now.claim;
    old.note = now.note;
    old.steps = now.steps;
    old.params = now.params;
    old.duration_inputs = now.duration_inputs;
    old.cooldown = now.cooldown;
    old.target_cooldown = now.target_cooldown;
    old.retry_after = now.retry_after;
    old.retry_scope = now.retry_scope;
    old.backoff = now.backoff;
    old.refund_cooldown = now.refund_cooldown;
    if (now.min_score <= default_min_score && old.weight > 0 && now.weight > 0) {
        old.weight = now.weight;
        old.momentum = now.momentum;
    }
    return old == now;
}

/// Whether each kind turns the behavior on, and weighs it, as it did.
bool has_same_kinds(const DefinitionEdit& edit, const BehaviorSpec& behavior) {
    const auto traits_of = [&](const KindSpec& kind) {
        const auto has_set = [&](const std::string& set) { return find_value(kind.sets, set).has_value(); };
        std::vector<bool> sets(behavior.set.size());
        std::transform(behavior.set.begin(), behavior.set.end(), sets.begin(), has_set);
        const auto weight = kind.weights.find(behavior.name);
        return std::pair{sets, weight != kind.weights.end() ? std::optional{weight->second} : std::nullopt};
    };
    const auto is_as_in = [&](const Program& other) {
        return [&](const KindSpec& kind) {
            const auto index = index_in<BotKind>(other, kind.name);
            return traits_of(kind) == traits_of(index ? other.resolved.kinds[*index] : KindSpec{});
        };
    };
    return std::ranges::all_of(edit.recorded.resolved.kinds, is_as_in(edit.edited)) &&
           std::ranges::all_of(edit.edited.resolved.kinds, is_as_in(edit.recorded));
}

std::optional<UnrecordedCount> compare_failures(UnrecordedCount count, const CompiledBehavior& old,
                                                const CompiledBehavior& now, VariedTimings varied) {
    count.has_totals = !now.counts_repeats || (old.counts_repeats && old.retry_scope == now.retry_scope);
    const bool is_kept =
        now.counts_repeats ? now.keep_failure == old.keep_failure : now.keep_failure <= old.keep_failure;
    if (count.has_totals && is_kept &&
        ((old.max_run == now.max_run && !varied.max_run && !varied.steps) || now.first_retry == Duration{})) {
        return std::nullopt;
    }
    // A stop that was no failure may now be a timeout.
    const bool has_new_timeouts = times_out_sooner(now, old, varied);
    if (old.first_retry > Duration{} && !has_new_timeouts) {
        count.kept = old.keep_failure;
    }
    count.misses_stops = count.misses_stops && (has_new_timeouts || !count.has_totals || !is_kept);
    if (old.enters_history(StopReason::failed) && old.enters_history(StopReason::timed_out) &&
        (!has_new_timeouts || enters_every_pause(old))) {
        count.contexts_kept = old.keep_context;
    }
    return count;
}

std::optional<UnrecordedCount> compare_pauses(UnrecordedCount count, const CompiledBehavior& old,
                                              const CompiledBehavior& now, bool may_differ) {
    const bool was_counted = old.max_run > Duration{};
    const bool is_kept = was_counted && now.keep_pause <= old.keep_pause;
    if (now.max_run == Duration{} || (now.max_run == old.max_run && !may_differ)) {
        return std::nullopt;
    }
    count.misses_stops = count.misses_stops && !is_kept;
    count.most_unseen = was_counted ? old.max_run : now.max_run;
    if (was_counted) {
        count.kept = old.keep_pause;
    }
    if (enters_every_pause(old)) {
        count.contexts_kept = old.keep_context;
    }
    return count;
}

void add_counts(Unrecorded& unrecorded, const Definition& recorded, const DefinitionEdit& edit,
                const Assumptions& assumptions) {
    const Program& edited = edit.edited;
    for (const CompiledBehavior& now : edited.behaviors) {
        const std::string& name = edited.resolved.behaviors[now.index].name;
        const auto index = index_in<BehaviorKind>(recorded.program(), name);
        if (!index || recorded.program().behaviors[*index].group.has_value() != now.group.has_value()) {
            continue;
        }
        const CompiledBehavior& old = recorded.program().behaviors[*index];
        const UnrecordedCount count{name, now.index, !assumed(assumptions, Unknown::history, name).has_value()};
        const VariedTimings varied{edit, old, now};
        if (auto failures = compare_failures(count, old, now, varied)) {
            unrecorded.failures.push_back(std::move(*failures));
        }
        const bool may_differ = varied.max_run || varied.steps || may_be_of_release_1(recorded);
        if (auto pauses = compare_pauses(count, old, now, may_differ)) {
            unrecorded.pauses.push_back(std::move(*pauses));
        }
    }
}

/// What may differ, apart from a behavior's own keys, in what its considerations read.
struct OtherValues {
    explicit OtherValues(const DefinitionEdit& edit)
        : inputs(edit.has_other_inputs), history(!has_same_history_inputs(edit)), chosen(may_choose_otherwise(edit)) {}

    bool inputs;
    bool history;
    bool chosen;
};

void add_delays(Unrecorded& unrecorded, const Definition& recorded, const DefinitionEdit& edit,
                const OtherValues& other, const Assumptions& assumptions) {
    const bool is_required_alike = has_same_requirements(edit);
    for (const CompiledBehavior& now : edit.edited.behaviors) {
        if (!now.has_delay) {
            continue;
        }
        const BehaviorSpec& spec = edit.edited.resolved.behaviors[now.index];
        const auto old = index_in<BehaviorKind>(edit.recorded, spec.name);
        const bool reads_other_values = other.inputs || (other.history && reads_history(now)) ||
                                        (other.chosen && now.plan.reads_chosen) || reads_edited_inputs(edit, now.plan);
        if (!old || !is_required_alike || reads_other_values || !has_same_kinds(edit, spec) ||
            varies(edit, edit.recorded.behaviors[*old], now, Timing::shortest_delay) ||
            varies(edit, edit.recorded.behaviors[*old], now, Timing::longest_delay) ||
            !has_same_waits(edit.recorded.resolved.behaviors[*old], spec)) {
            const auto groups = edit.edited.names<GroupKind>().handles();
            unrecorded.delays.push_back({spec.name, now.group ? std::optional{groups[*now.group]} : std::nullopt,
                                         assumed(assumptions, Unknown::delay, spec.name)});
        } else if (may_be_of_release_1(recorded)) {
            unrecorded.delays.push_back({spec.name, std::nullopt, false, true});
        }
    }
}

/// The gates with a `grace` that a run of the behavior has to pass, by their subjects.
std::map<std::string, std::vector<const CompiledConsideration*>> graced_gates(const Program& program,
                                                                              const CompiledBehavior& behavior) {
    std::map<std::string, std::vector<const CompiledConsideration*>> gates;
    const auto add = [&](const ScorePlan& plan) {
        for (const CompiledConsideration& gate : plan.considerations) {
            if (gate.grace) {
                gates[program.grace_subjects[gate.grace_subject]].push_back(&gate);
            }
        }
    };
    add(behavior.plan);
    if (const auto& required = program.priorities[program.policy.priority_of[behavior.index]].required) {
        add(*required);
    }
    return gates;
}

/// How long the grace is does not change when a gate fails.
bool fails_alike(const CompiledConsideration* old, const CompiledConsideration* now) {
    Gate gate = std::get<Gate>(old->spec->rule);
    gate.grace = std::get<Gate>(now->spec->rule).grace;
    return gate == std::get<Gate>(now->spec->rule) && old->spec->of == now->spec->of;
}

void add_graces(Unrecorded& unrecorded, const DefinitionEdit& edit, const OtherValues& other,
                const Assumptions& assumptions) {
    const auto reads_other_values = [&](const CompiledConsideration* gate) {
        return other.inputs || edit.inputs.affects(*gate) ||
               (gate->subject == nullptr ? other.history
                                         : other.chosen && edit.edited.formulas.nodes[gate->computed].priorities != 0);
    };
    for (const CompiledBehavior& now : edit.edited.behaviors) {
        const std::string& name = edit.edited.resolved.behaviors[now.index].name;
        const auto old = index_in<BehaviorKind>(edit.recorded, name);
        if (!old) {
            continue;
        }
        auto old_gates = graced_gates(edit.recorded, edit.recorded.behaviors[*old]);
        UnrecordedGrace grace{name, {}, assumed(assumptions, Unknown::grace, name)};
        // A run that was reported done no longer lists what it failed, and may now go on with another step.
        const bool may_go_on = VariedTimings{edit, edit.recorded.behaviors[*old], now}.steps;
        for (const auto& [subject, gates] : graced_gates(edit.edited, now)) {
            if (may_go_on || !std::ranges::equal(old_gates[subject], gates, fails_alike) ||
                std::ranges::any_of(gates, reads_other_values)) {
                grace.subjects.push_back(subject);
            }
        }
        if (!grace.subjects.empty()) {
            unrecorded.graces.push_back(std::move(grace));
        }
    }
}

} // namespace

bool may_be_of_release_1(const Definition& recorded) {
    const DefinitionSpec& spec = recorded.spec();
    return !spec.backoff && !spec.refund_cooldown && spec.momentum && spec.min_score;
}

Duration timing_for(const CompiledBehavior& behavior, Timing timing, Duration fixed, const Brain& brain,
                    const Senses& senses) {
    return behavior.reads_input_for(timing)
               ? InputValues{brain, senses}.evaluator().duration(behavior.timings[static_cast<std::size_t>(timing)])
               : fixed;
}

Unrecorded::Unrecorded(const Definition& recorded, const Definition& edited, const Assumptions& assumptions,
                       bool has_other_inputs)
    : had_kinds(!recorded.kinds().empty()) {
    const DefinitionEdit edit{recorded.program(), edited.program(), {recorded, edited}, has_other_inputs};
    histories = unrecorded_histories(edit, assumptions);
    std::set<std::string> sets_of_kinds;
    for (const KindSpec& kind : edited.resolved().kinds) {
        sets_of_kinds.insert(kind.sets.begin(), kind.sets.end());
        if (!index_in<BotKind>(edit.recorded, kind.name)) {
            kinds.push_back({kind.name, assumed(assumptions, Unknown::kind, kind.name)});
        }
    }
    for (const std::string& set : edited.resolved().sets) {
        const std::optional<bool> is_on = assumed(assumptions, Unknown::set, set);
        if (!index_in<SetKind>(edit.recorded, set) && (is_on || !sets_of_kinds.contains(set))) {
            sets.push_back({set, is_on});
        }
    }
    const OtherValues other{edit};
    add_counts(*this, recorded, edit, assumptions);
    add_delays(*this, recorded, edit, other, assumptions);
    add_graces(*this, edit, other, assumptions);
}

bool Unrecorded::lacks_kind(const std::string& recorded, const Definition& edited) const {
    // A host that could have given the bot a kind, and gave it none, is taken to go on so.
    return !kinds.empty() && (recorded.empty() ? !had_kinds : !index_in<BotKind>(edited.program(), recorded));
}

const std::string* Unrecorded::assumed_kind() const {
    const auto found = std::ranges::find_if(kinds, [](const UnrecordedName& kind) { return kind.assumed == true; });
    return found != kinds.end() ? &found->name : nullptr;
}

} // namespace reckon::detail
