#pragma once

#include <reckon/internal/program.hpp>

#include "regression/possible_states.hpp"
#include "regression/unseen_stops.hpp"

#include <map>

namespace reckon::detail {

/// The time that one behavior's recorded runs count towards its `max_run` in the new definition.
class PastPauses {
public:
    /// `count` and `edited` outlive it.
    PastPauses(const UnrecordedCount& count, const Program& edited, const BrainState& first);

    [[nodiscard]] const std::string& behavior() const noexcept { return count_->behavior; }

    void stop(const RunState& run, StopReason reason, Time time);
    /// For a run that ended between thinks, by this time. The host stopped it, but may first have reported it.
    void stop_unlisted(const RunState& run, Time time);
    /// For a state with nothing in it, as after a `reset`. The recorded definition would have kept a pause.
    void forget_if_recorded();
    void forget_unseen() { unseen_ = {}; }
    void move_clock(const ClockStep& step);
    /// Replaces the behavior's pauses, and adds an uncertainty if its run may continue one from before the file.
    /// It forgets those that had expired by `expiry`.
    void add_to(PossibleStates& states, Time expiry);

private:
    struct Paused {
        Time time{};
        Duration spent{}; ///< The least that is possible.
        Duration most_spent{};
    };

    /// The pause that a run continues. It has spent nothing if there is none.
    [[nodiscard]] Paused before(const RunState& run) const;

    const UnrecordedCount* count_;
    const CompiledBehavior* edited_;
    UnseenStops unseen_;
    std::map<std::optional<TargetId>, Paused> pauses_;
};

} // namespace reckon::detail
