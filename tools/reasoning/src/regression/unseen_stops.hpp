#pragma once

#include <reckon/types/state.hpp>

#include "regression/clock_step.hpp"
#include "regression/unrecorded.hpp"

#include <map>
#include <optional>

namespace reckon::detail {

/// How late one behavior may have stopped on each target, in a way that its first recorded state does not show.
class UnseenStops {
public:
    /// There are none.
    UnseenStops() = default;
    UnseenStops(const UnrecordedCount& count, const BrainState& first);

    [[nodiscard]] std::optional<Time> latest(std::optional<TargetId> target) const;
    [[nodiscard]] std::optional<Time> latest_of_all() const;

    /// A later stop makes those on its target irrelevant.
    void supersede(std::optional<TargetId> target);
    void forget_before(Time time);
    void move_clock(const ClockStep& step);

private:
    std::optional<Time> others_;
    std::map<std::optional<TargetId>, std::optional<Time>> by_target_;
};

/// Whether anything has stopped, apart from the runs that the state still lists.
bool has_earlier_stops(const BrainState& state);

} // namespace reckon::detail
