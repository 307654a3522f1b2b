#pragma once

#include <reckon/internal/program.hpp>
#include <reckon/senses.hpp>

#include "regression/possible_states.hpp"
#include "regression/unseen_stops.hpp"

#include <vector>

namespace reckon::detail {

/// One behavior's recorded failures, counted as the new definition would.
class PastFailures {
public:
    /// `count` and `edited` outlive it.
    PastFailures(const UnrecordedCount& count, const Program& edited, const BrainState& first);

    [[nodiscard]] const std::string& behavior() const noexcept { return count_->behavior; }

    void stop(std::optional<TargetId> target, StopReason reason, Time time);
    /// For a run that ended between thinks. The host stopped it, but may first have reported it.
    void stop_unlisted(std::optional<TargetId> target, Time time);
    void forget_unseen() { unseen_ = {}; }
    void forget_expired(Time now);
    void move_clock(const ClockStep& step);
    /// Replaces the behavior's failures. It adds an uncertainty if a back-off may be longer than is known.
    void add_to(PossibleStates& states, Time now, const Senses& senses);

private:
    using Failures = std::vector<HistoryEntry>; ///< The oldest first.

    [[nodiscard]] bool is_in_series(const HistoryEntry& failure, std::optional<TargetId> target) const;
    void end_series(Failures& failures, std::optional<TargetId> target) const;
    void add(Failures& failures, HistoryEntry failure) const;
    void add_to_most(std::optional<TargetId> target, Time time);
    [[nodiscard]] std::optional<Time> latest_unseen(std::optional<TargetId> target) const;
    [[nodiscard]] std::vector<HistoryEntry> unseen_holds(Time now, const Senses& senses) const;

    const UnrecordedCount* count_;
    const CompiledBehavior* edited_;
    UnseenStops unseen_;
    Failures least_; ///< The fewest that are possible.
    Failures most_;
};

} // namespace reckon::detail
