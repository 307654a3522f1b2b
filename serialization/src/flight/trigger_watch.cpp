#include "flight/trigger_watch.hpp"

#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace reckon::detail {
namespace {

/// The manual states this. It keeps a chosen bot's memory small.
constexpr std::size_t most_failing_behaviors = 32;

std::string times_text(std::uint64_t count) {
    return count == 1 ? "once" : std::to_string(count) + " times";
}

std::string decision_words(const Definition& definition, const Decision& decision) {
    return std::string{definition.name(decision.behavior)} +
           (decision.target ? " on " + target_text(definition, decision.behavior, *decision.target) : "");
}

std::optional<std::string> new_loop(const Troubles& troubles, const Definition& definition) {
    for (const Troubles::Lap& lap : troubles.laps) {
        if (lap.begins_loop) {
            const std::string name = decision_words(definition, lap.decision);
            return lap.kind == LoopKind::slow_loop
                       ? fmt::format("{} started again {} in a loop of {} decisions", name, times_text(lap.in_a_row),
                                     lap.behaviors.size())
                       : fmt::format("{} was interrupted and started again {}", name, times_text(lap.in_a_row));
        }
    }
    return std::nullopt;
}

std::optional<std::string> new_failure(const Troubles& troubles, std::uint32_t wanted, const Definition& definition) {
    for (const Troubles::Failure& failure : troubles.failures) {
        if (failure.in_a_row == wanted) {
            return fmt::format("{} failed or timed out {}{}", definition.name(failure.behavior), times_text(wanted),
                               wanted == 1 ? "" : " in a row");
        }
    }
    return std::nullopt;
}

std::optional<std::string> wanted_start(const std::vector<BehaviorId>& wanted, const Definition& definition,
                                        const Thought& thought) {
    for (const Decision& decision : thought.started) {
        const auto is_it = [&](BehaviorId behavior) { return behavior.tag == decision.behavior.tag; };
        if (decision.step == 0 && std::any_of(wanted.begin(), wanted.end(), is_it)) {
            return decision_words(definition, decision) + " started";
        }
    }
    return std::nullopt;
}

std::string first_nan_input(const Senses& senses) {
    const Definition& definition = *senses.definition();
    for (const InputId input : definition.inputs()) {
        if (std::isnan(senses.get(input).value_or(0))) {
            return std::string{definition.name(input)};
        }
    }
    for (const GroupId group : definition.groups()) {
        const std::span<const TargetId> targets = senses.targets(group);
        for (const TargetInputId input : definition.inputs(group)) {
            for (std::size_t position = 0; position < targets.size(); ++position) {
                if (std::isnan(senses.get(input, position).value_or(0))) {
                    return fmt::format("{} of {} in {}", definition.name(input),
                                       target_text(definition, group, targets[position]), definition.name(group));
                }
            }
        }
    }
    return "an input";
}

/// A thought does not show a delay that it begins, so this takes an explanation.
bool begins_a_delay(const Brain& before, Time now, const Senses& senses) {
    const std::vector<BehaviorSpec>& behaviors = before.definition()->resolved().behaviors;
    if (std::none_of(behaviors.begin(), behaviors.end(),
                     [](const BehaviorSpec& each) { return each.delay != TimeRange{}; })) {
        return false;
    }
    Workspace workspace;
    const std::vector<Candidate> candidates = before.explain(now, senses, workspace).candidates;
    return std::any_of(candidates.begin(), candidates.end(),
                       [](const Candidate& candidate) { return candidate.verdict == Verdict::delayed; });
}

} // namespace

std::vector<Trigger> TriggerWatch::add(const FlightTriggers& wanted, const Brain& before, Time now,
                                       const Senses& senses, const Thought& thought) {
    const Definition& definition = *before.definition();
    std::vector<Trigger> fired;
    const auto note = [&](TriggerKind kind, std::optional<std::string> cause) {
        if (cause) {
            fired.push_back({kind, before.bot(), thought.time, std::move(*cause)});
        }
    };
    note(TriggerKind::started, wanted_start(wanted.starts, definition, thought));
    // A handle's tag is a hash of its name, so it outlasts any swap of definitions.
    const Troubles troubles =
        detector_.add(before, thought, {wanted.flip_flops, wanted.failures, most_failing_behaviors},
                      [](BehaviorId behavior) { return behavior.tag; });
    note(TriggerKind::flip_flop, new_loop(troubles, definition));
    note(TriggerKind::repeated_failure, new_failure(troubles, wanted.failures, definition));
    if (wanted.nan) {
        note(TriggerKind::nan, watch_nan(senses, thought));
    }
    if (wanted.nothing_viable) {
        note(TriggerKind::nothing_viable, watch_idling(*wanted.nothing_viable, before, now, senses, thought));
    }
    return fired;
}

std::optional<std::string> TriggerWatch::watch_nan(const Senses& senses, const Thought& thought) {
    if (std::exchange(had_nan_, thought.nan_inputs > 0) || !had_nan_) {
        return std::nullopt;
    }
    return fmt::format("{} is NaN{}", first_nan_input(senses),
                       thought.nan_inputs > 1 ? fmt::format(", one of {} values that are", thought.nan_inputs) : "");
}

std::optional<std::string> TriggerWatch::watch_idling(Duration longest, const Brain& before, Time now,
                                                      const Senses& senses, const Thought& thought) {
    if (!thought.active.empty() || !thought.claims.empty() || before.next_ready() > thought.time) {
        idle_since_.reset();
        told_of_idling_ = false;
        return std::nullopt;
    }
    idle_since_ = idle_since_.value_or(thought.time);
    const Duration idle = elapsed(*idle_since_, thought.time);
    if (told_of_idling_ || idle < longest || begins_a_delay(before, now, senses)) {
        return std::nullopt;
    }
    told_of_idling_ = true;
    return idle == Duration{} ? "nothing is viable" : "nothing has been viable for " + duration_text(idle);
}

} // namespace reckon::detail
