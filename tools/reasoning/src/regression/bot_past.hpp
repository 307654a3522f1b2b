#pragma once

#include <reckon/brain.hpp>
#include <reckon/types/recording_stream.hpp>

#include "regression/clock_step.hpp"
#include "regression/past_failures.hpp"
#include "regression/past_lapses.hpp"
#include "regression/past_pauses.hpp"
#include "regression/possible_states.hpp"
#include "regression/unrecorded.hpp"

#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace reckon::detail {

/// A think as the new definition decided it, in the permissive state.
struct DecidedThink {
    const Brain& before;
    const Senses& senses;
    const Thought& thought;
};

/// Rebuilds one bot's `Unrecorded` state from its consecutive recorded thinks. A run stops when it was recorded to, but
/// the new definition gives the reason and times the waits.
///
/// In each call, `carried` is the recorded brain's state under the new definition, and `senses` are of that too.
class BotPast {
public:
    /// Begins at a think. `unrecorded` and `edited` outlive it.
    BotPast(const Unrecorded& unrecorded, const Definition& edited, const BrainState& recorded,
            const BrainState& carried);

    /// Whether a think follows the last one, with nothing unseen between them.
    [[nodiscard]] bool leads_to(const RecordedThink& think, const BrainState& recorded) const;

    /// Takes over the counts of the bot's earlier past, if all that came between them is a `stop_all` or a `reset`.
    void resume(BotPast earlier, const Definition& definition, const BrainState& recorded);

    /// The states that the bot could have before a think. They refer to this and to `senses`.
    PossibleStates begin_think(const RecordedThink& think, const BrainState& recorded, BrainState carried,
                               const Senses& senses);

    /// Moves past that think.
    void end_think(const RecordedThink& think, const BrainState& recorded, const PossibleStates& states,
                   const DecidedThink& decided, Workspace& workspace);

private:
    using StopKey = std::pair<Unrecorded::HistoryKey, std::optional<TargetId>>;

    void remember(const HistoryEntry& entry);
    void remember_stop(const Definition& edited, const RunState& run, StopReason reason, Time time, bool refunded);
    void remember_stops(const RecordedThink& think, const std::vector<RunState>& runs, const BrainState& carried,
                        const DecidedThink& decided, Workspace& workspace);
    void move_clock(const ClockStep& step);
    void forget_unedited();
    void add_history(PossibleStates& states, Time now, const Senses& senses);
    void begin_waits(const RecordedThink& think, const BrainState& carried, const Senses& senses);
    void add_waits(PossibleStates& states) const;
    void add_sets(PossibleStates& states) const;
    void add_kinds(PossibleStates& states, const Senses& senses) const;
    void advance_lapses(const RecordedThink& think, const BrainState& state, const DecidedThink& decided,
                        Workspace& workspace);
    void advance_waits(const PossibleStates& states, Time now, const Senses& senses, Workspace& workspace);

    const Unrecorded* unrecorded_;

    /// The latest time of a stop that may have gone unseen. A history is not here if there can be none.
    std::map<Unrecorded::HistoryKey, Time> unseen_until_;
    std::map<StopKey, HistoryEntry> stops_;
    std::vector<PastFailures> failures_;
    std::vector<PastPauses> pauses_;
    std::vector<PastLapses> lapses_;

    bool has_waits_ = false;
    std::vector<WaitState> earliest_waits_;
    std::vector<WaitState> latest_waits_; ///< They differ while a wait may have begun unseen.

    std::optional<Time> clock_; ///< After the last think.
    Time expiry_{};             ///< Stops that were out of reach at this time are forgotten.
    std::uint64_t runs_started_ = 0;
    std::vector<RunState> active_;
};

} // namespace reckon::detail
