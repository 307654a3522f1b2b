#include "regression/unseen_stops.hpp"

#include <algorithm>

namespace reckon::detail {

bool has_earlier_stops(const BrainState& state) {
    return state.clock && (state.runs_started != state.runs.size() || !state.history.empty());
}

UnseenStops::UnseenStops(const UnrecordedCount& count, const BrainState& first) {
    if (!count.misses_stops || !has_earlier_stops(first)) {
        return;
    }
    const Time clock = first.clock.value_or(Time{});
    const Time forgotten = count.kept ? after(clock, -*count.kept - Duration{1}) : clock;
    others_ = forgotten;
    if (!count.contexts_kept) {
        return;
    }
    others_ = std::min(forgotten, after(clock, -*count.contexts_kept - Duration{1}));
    for (const HistoryEntry& entry : first.history) {
        if (entry.map == HistoryMap::context && entry.name == count.behavior) {
            by_target_[entry.target] = std::min(forgotten, entry.time);
        }
    }
}

std::optional<Time> UnseenStops::latest(std::optional<TargetId> target) const {
    const auto found = by_target_.find(target);
    return found != by_target_.end() ? found->second : others_;
}

std::optional<Time> UnseenStops::latest_of_all() const {
    std::optional<Time> time = others_;
    for (const auto& entry : by_target_) {
        time = std::max(time, entry.second);
    }
    return time;
}

void UnseenStops::supersede(std::optional<TargetId> target) {
    if (latest(target)) {
        by_target_[target].reset();
    }
}

void UnseenStops::forget_before(Time time) {
    if (latest_of_all() < time) {
        *this = {};
    }
}

void UnseenStops::move_clock(const ClockStep& step) {
    const auto move = [&](std::optional<Time>& time) { time = time ? std::optional{step.moved_stop(*time)} : time; };
    move(others_);
    for (auto& entry : by_target_) {
        move(entry.second);
    }
}

} // namespace reckon::detail
