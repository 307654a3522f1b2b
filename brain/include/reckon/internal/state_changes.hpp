#pragma once

#include <reckon/brain.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

// How a brain's state differs from what it was at its previous think. Recordings store this in place of the state.
// Behaviors, types and sets are positions in the brain's definition.

namespace reckon::detail {

/// A `Wait`, a `Pause` or a `Lapse`.
struct TimedItem {
    std::uint16_t behavior = 0;
    std::uint64_t subject = 0; ///< The target, or a lapse's gate.
    Time time{};
    Duration spent{}; ///< Only a pause has it.

    bool operator==(const TimedItem&) const = default;
};

struct ListEdit {
    struct Added {
        std::size_t position = 0; ///< In the new list.
        TimedItem item{};
    };

    std::vector<std::size_t> removed{}; ///< Rising positions in the old list.
    std::vector<Added> added{};         ///< By rising position.
};

/// The waits, the pauses and the lapses.
inline constexpr std::size_t timed_lists = 3;

struct StateChanges {
    enum class Part : std::uint8_t { clock, runs, stops, successes, kept_from, sets, rules, waits, pauses, lapses };
    static constexpr unsigned part_count = 10;

    static constexpr Part list_part(std::size_t list) noexcept {
        return static_cast<Part>(static_cast<std::size_t>(Part::waits) + list);
    }

    [[nodiscard]] bool has(Part part) const noexcept { return (parts >> static_cast<unsigned>(part) & 1U) != 0; }
    void add(Part part) noexcept { parts |= 1U << static_cast<unsigned>(part); }

    /// Which of the fields below count. `successes` has no field: the runs that are done have cleared their failures.
    unsigned parts = 0;
    Time clock{}; ///< Without it, the clock is at the time of the previous think.
    std::uint64_t runs_started = 0;
    std::vector<Run> runs{};
    std::vector<StopRecord> stops{}; ///< The new ones, the oldest first.
    Time kept_from{};                ///< The history lost what had expired by then. Without it, by the clock.
    std::uint64_t switched_sets = 0; ///< Those that the host has turned on or off.
    std::uint64_t sets = 0;          ///< Those that are on.
    BrainState rules{};              ///< Only its `kind` and its `changes`.
    std::array<ListEdit, timed_lists> lists{};
    std::vector<TimedItem> scratch{}; ///< The trackers', which are too many to have one each.
};

/// Follows one brain under one definition, in time that does not grow with its history.
class StateTracker {
public:
    /// Gives the changes from a new brain with the same seed to this one.
    void begin(const Brain& brain, StateChanges& changes);

    /// Gives the changes since the previous call. False if the brain was restored, reset or replaced, or its clock went
    /// back: call `begin` then.
    bool try_follow(const Brain& brain, Time previous_think, StateChanges& changes);

private:
    struct Lists {
        std::array<std::vector<TimedItem>, timed_lists> items{};
        std::uint64_t pauses_hash = 0; ///< Of a long list.
    };

    bool try_find_stops(const BrainData& brain, StateChanges& changes) const;
    void follow_others(const Brain& brain, StateChanges& changes);
    void follow_lists(const BrainData& brain, StateChanges& changes);

    std::uint64_t seed_ = 0;
    std::uint64_t digest_ = 0;
    Time clock_{};
    Time kept_from_{};
    std::uint64_t runs_started_ = 0;
    std::uint64_t sets_ = 0;
    std::uint64_t chosen_sets_ = 0;
    std::shared_ptr<const Policy> policy_; ///< Holding it keeps its address from passing to another.
    Runs runs_;
    std::unique_ptr<Lists> lists_; ///< Null until the brain has `Extras`.
};

/// How many stops and pauses the brain remembers.
std::size_t remembered_count(const Brain& brain) noexcept;

/// Makes the changes, and returns whether more than the clock may have changed. If no brain could have had the result,
/// it returns the flaw and leaves the brain fit only to be replaced. A new brain has no `previous_think`.
Result<bool> apply_changes(const StateChanges& changes, std::optional<Time> previous_think, Brain& brain);

} // namespace reckon::detail
