#pragma once

#include <reckon/brain.hpp>
#include <reckon/carry.hpp>
#include <reckon/definition.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/types/state.hpp>

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace reckon::detail {

template <class Kind> std::optional<std::size_t> index_in(const Program& program, const std::string& name) {
    return program.names<Kind>().index(program.names<Kind>().find(name));
}

/// Release 1 had only such definitions. Its states have no pauses, and no wait of a behavior that is on cooldown.
bool may_be_of_release_1(const Definition& recorded);

/// One of a behavior's durations in one think. `fixed` is its value unless an input gives it.
Duration timing_for(const CompiledBehavior& behavior, Timing timing, Duration fixed, const Brain& brain,
                    const Senses& senses);

/// One name's entries in one history map, of which the new definition reads more than the recorded one kept.
struct UnrecordedHistory {
    bool has_targets = false;
    Duration kept{};              ///< How long a recorded state holds an entry.
    Duration reach{};             ///< The new definition treats an older entry as none.
    bool misses_stops = false;    ///< Some stops enter it now that did not.
    bool has_other_stops = false; ///< Some stops entered it that now do not.
    /// A run may be cut off or done where it was not, or the reverse. Stops from before the file are taken as they are.
    bool has_other_ends = false;
    bool is_assumed_empty = false;
    std::vector<Duration> ages{}; ///< The ages at which a gate's or a curve's response changes, rising.

    [[nodiscard]] bool may_lack_stops() const noexcept { return reach > kept || misses_stops || has_other_stops; }
};

/// A behavior with a `delay`, whose candidates may now be viable at other thinks than the recorded waits show.
struct UnrecordedDelay {
    std::string behavior;
    std::optional<GroupId> group;
    std::optional<bool> assumed_over;
    bool is_unedited = false; ///< Only release 1 timed it otherwise.
};

/// A behavior whose failures, or whose time towards `max_run`, the recorded states did not count as the new ones would.
struct UnrecordedCount {
    std::string behavior;
    std::size_t index = 0;                   ///< In the new definition.
    bool misses_stops = false;               ///< Stops from before the file may count.
    bool has_totals = false;                 ///< The failures that a recorded state holds have the right `repeats`.
    std::optional<Duration> kept{};          ///< How long a recorded state holds such a stop, if at all.
    std::optional<Duration> contexts_kept{}; ///< The same for its context, if each such stop leaves one.
    Duration most_unseen{};                  ///< The most that runs from before the file can count towards `max_run`.
};

/// A behavior with gates that have a `grace`, and that may now fail at other thinks than the recorded states show.
struct UnrecordedGrace {
    std::string behavior;
    std::vector<std::string> subjects;
    std::optional<bool> assumed_held;
};

/// A set or a kind that is new.
struct UnrecordedName {
    std::string name;
    std::optional<bool> assumed;
};

/// What a brain of the new definition has in its state, and a brain of the recorded one has not.
struct Unrecorded {
    using HistoryKey = std::pair<HistoryMap, std::string>;

    /// `has_other_inputs`: the new definition is given other values than the recorded one was.
    Unrecorded(const Definition& recorded, const Definition& edited, const Assumptions& assumptions,
               bool has_other_inputs);

    [[nodiscard]] bool empty() const noexcept {
        return sets.empty() && delays.empty() && histories.empty() && failures.empty() && pauses.empty() &&
               kinds.empty() && graces.empty();
    }

    /// Whether a bot that was recorded with this kind, or with none, may be of one that is new.
    [[nodiscard]] bool lacks_kind(const std::string& recorded, const Definition& edited) const;
    /// The one that such a bot is assumed to have, or null.
    [[nodiscard]] const std::string* assumed_kind() const;

    bool had_kinds = false;
    std::vector<UnrecordedName> kinds;
    std::vector<UnrecordedName> sets; ///< Not those that the kinds turn on, unless something is assumed.
    std::vector<UnrecordedGrace> graces;
    std::vector<UnrecordedDelay> delays;
    std::map<HistoryKey, UnrecordedHistory> histories;
    std::vector<UnrecordedCount> failures;
    std::vector<UnrecordedCount> pauses;
};

} // namespace reckon::detail
