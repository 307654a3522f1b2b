#include "regression/past_failures.hpp"

#include <reckon/internal/assumptions.hpp>

#include <algorithm>

namespace reckon::detail {

PastFailures::PastFailures(const UnrecordedCount& count, const Program& edited, const BrainState& first)
    : count_(&count), edited_(&edited.behaviors[count.index]), unseen_(count, first) {
    for (HistoryEntry entry : first.history) {
        if (entry.map == HistoryMap::failure && entry.name == count.behavior) {
            entry.repeats = count.has_totals ? entry.repeats : std::uint8_t{0};
            least_.push_back(entry);
            entry.repeats = count.has_totals || !count.misses_stops ? entry.repeats : HistoryEntry::most_repeats;
            most_.push_back(entry);
        }
    }
    const auto is_older = [](const HistoryEntry& a, const HistoryEntry& b) { return a.time < b.time; };
    std::stable_sort(least_.begin(), least_.end(), is_older);
    std::stable_sort(most_.begin(), most_.end(), is_older);
}

bool PastFailures::is_in_series(const HistoryEntry& failure, std::optional<TargetId> target) const {
    return edited_->retry_scope == RetryScope::behavior || failure.target == target;
}

std::optional<Time> PastFailures::latest_unseen(std::optional<TargetId> target) const {
    return edited_->retry_scope == RetryScope::behavior ? unseen_.latest_of_all() : unseen_.latest(target);
}

void PastFailures::end_series(Failures& failures, std::optional<TargetId> target) const {
    std::erase_if(failures, [&](const HistoryEntry& failure) { return is_in_series(failure, target); });
}

void PastFailures::add(Failures& failures, HistoryEntry failure) const {
    for (const HistoryEntry& older : failures) {
        if (older.target == failure.target && older.time == failure.time) {
            return; // The first state had it already.
        }
        if (is_in_series(older, failure.target) && elapsed(older.time, failure.time) <= edited_->keep_failure) {
            failure.repeats = std::min(static_cast<std::uint8_t>(older.repeats + 1), HistoryEntry::most_repeats);
        }
    }
    std::erase_if(failures, [&](const HistoryEntry& older) { return older.target == failure.target; });
    failures.push_back(std::move(failure));
}

void PastFailures::add_to_most(std::optional<TargetId> target, Time time) {
    const std::optional<Time> unseen = latest_unseen(target);
    const bool may_follow_unseen = unseen && elapsed(*unseen, time) <= edited_->keep_failure;
    add(most_, {HistoryMap::failure, behavior(), target, time,
                may_follow_unseen ? HistoryEntry::most_repeats : std::uint8_t{0}});
}

void PastFailures::stop(std::optional<TargetId> target, StopReason reason, Time time) {
    if (reason == StopReason::done) {
        end_series(least_, target);
        end_series(most_, target);
        unseen_.supersede(target);
        if (edited_->retry_scope == RetryScope::behavior) {
            unseen_ = {};
        }
    } else if (reason == StopReason::failed || reason == StopReason::timed_out) {
        add(least_, {HistoryMap::failure, behavior(), target, time});
        add_to_most(target, time);
    }
}

void PastFailures::stop_unlisted(std::optional<TargetId> target, Time time) {
    if (count_->misses_stops) {
        end_series(least_, target);
        if (!count_->kept) {
            add_to_most(target, time);
        }
    }
}

/// The longest back-offs that may be on, where they are longer than the known ones.
std::vector<HistoryEntry> PastFailures::unseen_holds(Time now, const Senses& senses) const {
    const auto is_on = [&](const HistoryEntry& failure) {
        return elapsed(failure.time, now) < edited_->retry_after(failure.repeats);
    };
    std::vector<HistoryEntry> holds;
    for (const HistoryEntry& failure : most_) {
        if (is_on(failure) && std::find(least_.begin(), least_.end(), failure) == least_.end()) {
            holds.push_back(failure);
        }
    }
    const auto add_unseen = [&](std::optional<TargetId> target) {
        if (const std::optional<Time> time = latest_unseen(target); time && elapsed(*time, now) < edited_->last_retry) {
            holds.push_back({HistoryMap::failure, behavior(), target, *time, HistoryEntry::most_repeats});
        }
    };
    if (edited_->group) {
        std::ranges::for_each(senses.targets(senses.definition()->groups()[*edited_->group]), add_unseen);
    } else {
        add_unseen(std::nullopt);
    }
    return holds;
}

void PastFailures::move_clock(const ClockStep& step) {
    unseen_.move_clock(step);
    for (Failures* failures : {&least_, &most_}) {
        for (HistoryEntry& failure : *failures) {
            failure.time = step.moved_stop(failure.time);
        }
    }
}

void PastFailures::forget_expired(Time now) {
    unseen_.forget_before(after(now, -edited_->keep_failure));
    const auto has_expired = [&](const HistoryEntry& one) { return elapsed(one.time, now) > edited_->keep_failure; };
    std::erase_if(least_, has_expired);
    std::erase_if(most_, has_expired);
}

void PastFailures::add_to(PossibleStates& states, Time now, const Senses& senses) {
    std::erase_if(states.permissive.history, [&](const HistoryEntry& entry) {
        return entry.map == HistoryMap::failure && entry.name == behavior();
    });
    for (const HistoryEntry& failure : least_) {
        states.permissive.history.push_back(failure);
        if (!edited_->counts_repeats) {
            states.permissive.history.back().repeats = 0;
        }
    }
    if (std::vector<HistoryEntry> holds = unseen_holds(now, senses); !holds.empty()) {
        const auto hold_back = [holds = std::move(holds)](BrainState& state) {
            for (const HistoryEntry& hold : holds) {
                std::erase_if(state.history, [&](const HistoryEntry& entry) {
                    return entry.map == hold.map && entry.target == hold.target && entry.time <= hold.time &&
                           entry.name == hold.name;
                });
                state.history.push_back(hold);
            }
        };
        states.uncertainties.push_back(
            {{Unknown::history, assumption_key(Unknown::history, count_->behavior)}, {hold_back}});
    }
}

} // namespace reckon::detail
