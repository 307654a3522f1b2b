#include "regression/past_pauses.hpp"

#include <reckon/internal/assumptions.hpp>

#include <algorithm>

namespace reckon::detail {

PastPauses::PastPauses(const UnrecordedCount& count, const Program& edited, const BrainState& first)
    : count_(&count), edited_(&edited.behaviors[count.index]), unseen_(count, first) {
    for (const PauseState& pause : first.pauses) {
        if (pause.behavior == count.behavior) {
            pauses_[pause.target] = {pause.time, pause.spent, pause.spent};
        }
    }
}

PastPauses::Paused PastPauses::before(const RunState& run) const {
    Paused paused{run.started};
    if (const auto known = pauses_.find(run.target); known != pauses_.end()) {
        paused = known->second;
    } else if (const std::optional<Time> unseen = unseen_.latest(run.target)) {
        paused = {std::min(*unseen, run.started), {}, count_->most_unseen};
    }
    return elapsed(paused.time, run.started) <= edited_->keep_pause ? paused : Paused{run.started};
}

void PastPauses::stop(const RunState& run, StopReason reason, Time time) {
    const Paused earlier = before(run);
    unseen_.supersede(run.target);
    pauses_.erase(run.target);
    if (reason == StopReason::interrupted || reason == StopReason::target_lost) {
        const Duration ran = elapsed(run.started, time);
        pauses_[run.target] = {time, after(earlier.spent, ran), after(earlier.most_spent, ran)};
    }
}

void PastPauses::stop_unlisted(const RunState& run, Time time) {
    stop(run, StopReason::interrupted, time);
    if (count_->misses_stops) {
        pauses_[run.target].spent = {};
    }
}

void PastPauses::forget_if_recorded() {
    if (count_->kept >= edited_->keep_pause) {
        pauses_.clear();
    }
}

void PastPauses::move_clock(const ClockStep& step) {
    unseen_.move_clock(step);
    for (auto& entry : pauses_) {
        entry.second.time = step.moved(entry.second.time);
    }
}

void PastPauses::add_to(PossibleStates& states, Time expiry) {
    BrainState& state = states.permissive;
    const auto run = std::find_if(state.runs.begin(), state.runs.end(),
                                  [&](const RunState& one) { return !one.reported && one.behavior == behavior(); });
    const bool runs = run != state.runs.end();
    const Time oldest = after(runs ? std::min(run->started, expiry) : expiry, -edited_->keep_pause);
    unseen_.forget_before(oldest);
    std::erase_if(pauses_, [&](const auto& entry) { return entry.second.time < oldest; });

    std::erase_if(state.pauses, [&](const PauseState& pause) { return pause.behavior == behavior(); });
    for (const auto& [target, paused] : pauses_) {
        state.pauses.push_back({behavior(), target, paused.time, paused.spent});
    }
    if (const Paused earlier = runs ? before(*run) : Paused{}; earlier.most_spent > earlier.spent) {
        const PauseState longest{behavior(), run->target, earlier.time, earlier.most_spent};
        const auto spend = [longest](BrainState& other) {
            std::erase_if(other.pauses, [&](const PauseState& pause) {
                return pause.target == longest.target && pause.behavior == longest.behavior;
            });
            other.pauses.push_back(longest);
        };
        states.uncertainties.push_back({{Unknown::history, assumption_key(Unknown::history, behavior())}, {spend}});
    }
}

} // namespace reckon::detail
