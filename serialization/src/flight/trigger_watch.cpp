#include "flight/trigger_watch.hpp"

#include <reckon/internal/text.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace reckon::detail {
namespace {

// docs/flight-recorder.md states these.
constexpr Duration longest_flip_flop_lap = std::chrono::seconds{6};
constexpr std::size_t most_followed = 32;

std::string times_text(std::uint64_t count) {
    return count == 1 ? "once" : std::to_string(count) + " times";
}

std::string decision_words(const Definition& definition, const Decision& decision) {
    return std::string{definition.name(decision.behavior)} +
           (decision.target ? " on " + std::to_string(*decision.target) : "");
}

template <class Item> void follow(std::vector<Item>& items, const Item& item) {
    if (items.size() == most_followed) {
        items.erase(items.begin());
    }
    items.push_back(item);
}

std::optional<std::string> wanted_start(const std::vector<BehaviorId>& wanted, const Definition& definition,
                                        const Thought& thought) {
    for (const Decision& decision : thought.started) {
        const auto is_it = [&](BehaviorId behavior) { return behavior.tag == decision.behavior.tag; };
        if (std::any_of(wanted.begin(), wanted.end(), is_it)) {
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
                    return std::string{definition.name(input)} + " of " + std::to_string(targets[position]) + " in " +
                           std::string{definition.name(group)};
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
    if (wanted.flip_flops > 0) {
        note(TriggerKind::flip_flop, flip_flop(wanted.flip_flops, definition, thought));
    }
    if (wanted.failures > 0) {
        note(TriggerKind::repeated_failure, failure(wanted.failures, definition, thought));
    }
    if (wanted.nan) {
        note(TriggerKind::nan, nan(senses, thought));
    }
    if (wanted.nothing_viable) {
        note(TriggerKind::nothing_viable, nothing_viable(*wanted.nothing_viable, before, now, senses, thought));
    }
    return fired;
}

void TriggerWatch::end_laps(const Thought& thought) {
    bool ended_by_itself = false;
    for (const Stop& stop : thought.stopped) {
        ended_by_itself = ended_by_itself || stop.reason != StopReason::interrupted;
        for (Lap& lap : laps_) {
            if (lap.behavior == stop.decision.behavior.tag && lap.target == stop.decision.target) {
                lap.stopped = thought.time;
            }
        }
    }
    if (!ended_by_itself) {
        return;
    }
    // Standing aside for something that ran its course is no flip-flop. If what took a decision's place still runs,
    // the one that ended ran beside them.
    const std::vector<Lap> all = laps_;
    std::erase_if(laps_, [&](const Lap& lap) {
        const auto replaces_it = [&](const Lap& other) { return !other.stopped && other.started == lap.stopped; };
        return lap.stopped && std::none_of(all.begin(), all.end(), replaces_it);
    });
}

std::optional<std::string> TriggerWatch::flip_flop(std::uint32_t most, const Definition& definition,
                                                   const Thought& thought) {
    end_laps(thought);
    std::optional<std::string> cause;
    for (const Decision& decision : thought.started) {
        Lap next{decision.behavior.tag, decision.target, thought.time};
        const auto last = std::find_if(laps_.begin(), laps_.end(), [&](const Lap& lap) {
            return lap.behavior == next.behavior && lap.target == next.target;
        });
        if (last != laps_.end()) {
            const bool is_quick = elapsed(last->started, thought.time) <= longest_flip_flop_lap;
            next.restarts = last->stopped && is_quick ? last->restarts + 1 : 0;
            laps_.erase(last);
        }
        // Its partner reaches the count a think later, in the same flip-flop.
        const auto has_fired = [&](const Lap& lap) {
            return lap.restarts >= most && elapsed(lap.started, thought.time) <= longest_flip_flop_lap;
        };
        if (next.restarts == most && std::none_of(laps_.begin(), laps_.end(), has_fired)) {
            cause = decision_words(definition, decision) + " was interrupted and started again " + times_text(most);
        }
        follow(laps_, next);
    }
    return cause;
}

std::optional<std::string> TriggerWatch::failure(std::uint32_t most, const Definition& definition,
                                                 const Thought& thought) {
    std::optional<std::string> cause;
    for (const Stop& stop : thought.stopped) {
        const auto is_its = [&](const Failures& each) { return each.behavior == stop.decision.behavior.tag; };
        if (stop.reason == StopReason::done) {
            std::erase_if(failures_, is_its);
        } else if (stop.reason == StopReason::failed || stop.reason == StopReason::timed_out) {
            if (std::none_of(failures_.begin(), failures_.end(), is_its)) {
                follow(failures_, {stop.decision.behavior.tag});
            }
            if (++std::find_if(failures_.begin(), failures_.end(), is_its)->in_a_row == most) {
                cause = std::string{definition.name(stop.decision.behavior)} + " failed or timed out " +
                        times_text(most) + (most == 1 ? "" : " in a row");
            }
        }
    }
    return cause;
}

std::optional<std::string> TriggerWatch::nan(const Senses& senses, const Thought& thought) {
    if (std::exchange(had_nan_, thought.nan_inputs > 0) || !had_nan_) {
        return std::nullopt;
    }
    return first_nan_input(senses) + " is NaN" +
           (thought.nan_inputs > 1 ? ", one of " + std::to_string(thought.nan_inputs) + " values that are" : "");
}

std::optional<std::string> TriggerWatch::nothing_viable(Duration longest, const Brain& before, Time now,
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
