#include "regression/unrecorded.hpp"

#include <reckon/internal/assumptions.hpp>

#include <algorithm>

namespace reckon::detail {
namespace {

using UnrecordedHistories = std::map<Unrecorded::HistoryKey, UnrecordedHistory>;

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
    const auto [from, to] = consideration.durations;
    if (consideration.is_gate) {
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
bool times_out_sooner(const CompiledBehavior& a, const CompiledBehavior& b) {
    return a.max_run > Duration{} && (b.max_run == Duration{} || a.max_run < b.max_run || a.keep_pause > b.keep_pause);
}

bool enters_every_pause(const CompiledBehavior& behavior) {
    return behavior.enters_history(StopReason::interrupted) && !behavior.refunds_cooldown &&
           (behavior.enters_history(StopReason::target_lost) || !behavior.group);
}

/// Whether a stop can enter the history of `a`, and for a refund or another `max_run` not that of `b`.
bool enters_more(const CompiledBehavior& a, const CompiledBehavior& b) {
    const bool enters_a_pause = a.enters_history(StopReason::interrupted) || a.enters_history(StopReason::target_lost);
    return refund_time(a) < refund_time(b) ||
           (times_out_sooner(a, b) && a.enters_history(StopReason::timed_out) && !enters_every_pause(b)) ||
           (times_out_sooner(b, a) && !b.enters_history(StopReason::timed_out) && enters_a_pause);
}

/// Whether a behavior that is interrupted under both definitions is cut off under both or neither.
bool has_same_cut_offs(const DefinitionSpec& old, const DefinitionSpec& now, const std::string& name) {
    const auto is_alike = [&](const BehaviorSpec& a, const BehaviorSpec& b) {
        return a.name == b.name && a.tier == b.tier && a.priority == b.priority &&
               (a.name != name || (a.considerations == b.considerations && a.min_score == b.min_score));
    };
    return old.priorities == now.priorities && old.max_active == now.max_active &&
           std::ranges::equal(old.behaviors, now.behaviors, is_alike);
}

void compare_stops(UnrecordedHistory& history, const std::string& name, const Program& recorded,
                   const Program& edited) {
    const CompiledBehavior& old = recorded.behaviors[index_in<BehaviorKind>(recorded, name).value_or(0)];
    const CompiledBehavior& now = edited.behaviors[index_in<BehaviorKind>(edited, name).value_or(0)];
    history.misses_stops = history.misses_stops || enters_more(now, old);
    history.has_other_stops = history.has_other_stops || enters_more(old, now);
    history.has_other_refunds =
        history.has_other_refunds ||
        (refund_time(now) > Duration{} && !has_same_cut_offs(recorded.resolved, edited.resolved, name));
}

/// A behavior that the recorded definition lacks has never stopped, so nothing about it is unknown.
void compare_behavior(UnrecordedHistory& history, const Unrecorded::HistoryKey& key, const Program& recorded,
                      const Program& edited) {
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
    compare_stops(history, name, recorded, edited);
}

void compare_type(UnrecordedHistory& history, const std::string& type, const Program& recorded, const Program& edited) {
    const auto index = index_in<TypeKind>(recorded, type);
    history.kept = index ? recorded.keep_type[*index] : forever;
    for (const CompiledBehavior& old : recorded.behaviors) {
        const BehaviorSpec& spec = recorded.resolved.behaviors[old.index];
        if (const auto now = index_in<BehaviorKind>(edited, spec.name)) {
            compare_reasons(history, spec.type == type ? old.history_on : 0U,
                            edited.resolved.behaviors[*now].type == type ? edited.behaviors[*now].history_on : 0U);
            if (spec.type == type) {
                compare_stops(history, spec.name, recorded, edited);
            }
        }
    }
}

UnrecordedHistories unrecorded_histories(const Program& recorded, const Program& edited,
                                         const Assumptions& assumptions) {
    UnrecordedHistories histories = history_reads(edited);
    std::erase_if(histories, [](const auto& entry) { return entry.second.reach == Duration{}; });
    for (auto& [key, history] : histories) {
        if (key.first == HistoryMap::type) {
            compare_type(history, key.second, recorded, edited);
        } else {
            compare_behavior(history, key, recorded, edited);
        }
        history.is_assumed_empty = assumed(assumptions, Unknown::history, key.second).has_value();
        std::erase_if(history.ages, [reach = history.reach](Duration age) { return age > reach; });
    }
    std::erase_if(histories, [](const auto& entry) {
        const UnrecordedHistory& history = entry.second;
        return !history.may_lack_stops() && !history.has_other_refunds;
    });
    return histories;
}

bool has_same_requirements(const DefinitionSpec& a, const DefinitionSpec& b) {
    const auto is_alike = [](const PrioritySpec& x, const PrioritySpec& y) {
        return x.name == y.name && x.required == y.required;
    };
    const auto requires_nothing = [](const DefinitionSpec& spec) {
        return std::all_of(spec.priorities.begin(), spec.priorities.end(),
                           [](const PrioritySpec& priority) { return priority.required.empty(); });
    };
    return (requires_nothing(a) && requires_nothing(b)) ||
           (a.considerations == b.considerations &&
            std::equal(a.priorities.begin(), a.priorities.end(), b.priorities.begin(), b.priorities.end(), is_alike));
}

/// Whether every history input has the same value under both, as long as the decisions are the same.
bool has_same_history_inputs(const Program& recorded, const Program& edited) {
    return std::ranges::all_of(recorded.behaviors, [&](const CompiledBehavior& old) {
        const BehaviorSpec& was = recorded.resolved.behaviors[old.index];
        const auto index = index_in<BehaviorKind>(edited, was.name);
        if (!index) {
            return false;
        }
        const CompiledBehavior& now = edited.behaviors[*index];
        const BehaviorSpec& is = edited.resolved.behaviors[*index];
        return old.history_on == now.history_on && refund_time(old) == refund_time(now) && old.max_run == now.max_run &&
               was.type == is.type && was.priority == is.priority && was.targets == is.targets &&
               (refund_time(now) == Duration{} || has_same_cut_offs(recorded.resolved, edited.resolved, was.name));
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

/// Release 1 had only such definitions. Its states have no pauses, and no wait of a behavior that is on cooldown.
bool may_be_of_release_1(const Definition& recorded) {
    const DefinitionSpec& spec = recorded.spec();
    return !spec.backoff && !spec.refund_cooldown && spec.momentum && spec.min_score;
}

bool doubles_waits(const CompiledBehavior& behavior) {
    return behavior.last_retry > behavior.first_retry;
}

std::optional<UnrecordedCount> compare_failures(UnrecordedCount count, const CompiledBehavior& old,
                                                const CompiledBehavior& now) {
    count.has_totals = !doubles_waits(now) || (doubles_waits(old) && old.retry_scope == now.retry_scope);
    const bool is_kept =
        doubles_waits(now) ? now.keep_failure == old.keep_failure : now.keep_failure <= old.keep_failure;
    if (count.has_totals && is_kept && (old.max_run == now.max_run || now.first_retry == Duration{})) {
        return std::nullopt;
    }
    // A stop that was no failure may now be a timeout.
    const bool has_new_timeouts = times_out_sooner(now, old);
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
                                              const CompiledBehavior& now, bool may_have_none) {
    const bool was_counted = old.max_run > Duration{};
    const bool is_kept = was_counted && now.keep_pause <= old.keep_pause;
    if (now.max_run == Duration{} || (now.max_run == old.max_run && !may_have_none)) {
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

void add_counts(Unrecorded& unrecorded, const Definition& recorded, const Program& edited,
                const Assumptions& assumptions) {
    for (const CompiledBehavior& now : edited.behaviors) {
        const std::string& name = edited.resolved.behaviors[now.index].name;
        const auto index = index_in<BehaviorKind>(recorded.program(), name);
        if (!index || recorded.program().behaviors[*index].group.has_value() != now.group.has_value()) {
            continue;
        }
        const CompiledBehavior& old = recorded.program().behaviors[*index];
        const UnrecordedCount count{name, now.index, !assumed(assumptions, Unknown::history, name).has_value()};
        if (auto failures = compare_failures(count, old, now)) {
            unrecorded.failures.push_back(std::move(*failures));
        }
        if (auto pauses = compare_pauses(count, old, now, may_be_of_release_1(recorded))) {
            unrecorded.pauses.push_back(std::move(*pauses));
        }
    }
}

} // namespace

Unrecorded::Unrecorded(const Definition& recorded, const Definition& edited, const Assumptions& assumptions,
                       bool has_other_inputs)
    : histories(unrecorded_histories(recorded.program(), edited.program(), assumptions)) {
    for (const std::string& set : edited.resolved().sets) {
        if (!index_in<SetKind>(recorded.program(), set)) {
            sets.push_back({set, assumed(assumptions, Unknown::set, set)});
        }
    }
    add_counts(*this, recorded, edited.program(), assumptions);
    const bool is_required_alike = has_same_requirements(recorded.resolved(), edited.resolved());
    const bool is_history_alike = has_same_history_inputs(recorded.program(), edited.program());
    for (const std::uint16_t index : edited.program().delayed) {
        const BehaviorSpec& spec = edited.resolved().behaviors[index];
        const auto old = index_in<BehaviorKind>(recorded.program(), spec.name);
        const bool reads_other_values =
            has_other_inputs || (!is_history_alike && reads_history(edited.program().behaviors[index]));
        if (!old || !is_required_alike || reads_other_values ||
            !has_same_waits(recorded.resolved().behaviors[*old], spec)) {
            const auto group = edited.program().behaviors[index].group;
            delays.push_back({spec.name, group ? std::optional{edited.groups()[*group]} : std::nullopt,
                              assumed(assumptions, Unknown::delay, spec.name)});
        } else if (may_be_of_release_1(recorded)) {
            delays.push_back({spec.name, std::nullopt, false, true});
        }
    }
}

} // namespace reckon::detail
