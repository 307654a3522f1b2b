#pragma once

#include <reckon/handles.hpp>
#include <reckon/time.hpp>
#include <reckon/types/spec.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// A brain's state as plain data, keyed by name so that it outlives any one definition.

namespace reckon {

enum class HistoryMap : std::uint8_t {
    behavior, ///< When a behavior last stopped.
    type,     ///< When any behavior of a type last stopped.
    context,  ///< When a behavior last stopped on a target.
    failure,  ///< When a behavior last failed or timed out on a target: the back-offs.
};

std::string_view to_string(HistoryMap map) noexcept;

struct HistoryEntry {
    HistoryMap map = HistoryMap::behavior;
    std::string name{};               ///< The behavior, or for `HistoryMap::type` the type.
    std::optional<TargetId> target{}; ///< For a context or a failure of a behavior with targets.
    Time time{};
    std::uint8_t repeats = 0; ///< For a failure: how many came before it in a row, up to `most_repeats`.

    static constexpr std::uint8_t most_repeats = 100;

    bool operator==(const HistoryEntry&) const = default;
};

/// A decision that runs, or whose reported stop the next think will list.
struct RunState {
    std::string behavior{};
    std::string type{};
    std::optional<TargetId> target{};
    std::uint64_t run = 0;
    Time started{};
    std::optional<StopReason> reported{}; ///< `done` or `failed`.
    /// It was loaded, so the host knows nothing of it. The next think lists it as started, or ends it with no stop.
    bool restored = false;
    std::uint8_t step = 0;  ///< Its position in the behavior's `steps`. `type` is that step's.
    bool step_done = false; ///< The host has finished that step, which is not the last.
    /// The gates with a `grace` that it fails, and since when. Each goes by its input or formula, with
    /// ` (required)` for a priority's, and ` (2)` for the second on the same.
    std::map<std::string, Time> failing{};

    bool operator==(const RunState&) const = default;
};

/// A viable candidate of a behavior with a `delay`.
struct WaitState {
    std::string behavior{};
    std::optional<TargetId> target{};
    Time ready{}; ///< When it may start.

    bool operator==(const WaitState&) const = default;
};

/// A decision with a `max_run` that was interrupted or lost its target. Taken up again soon, it goes on counting.
struct PauseState {
    std::string behavior{};
    std::optional<TargetId> target{};
    Time time{};      ///< When it stopped.
    Duration spent{}; ///< In all its runs so far.

    bool operator==(const PauseState&) const = default;
};

/// Where one bot's rules differ from its definition's.
struct Changes {
    std::map<std::string, std::string> priorities{}; ///< A behavior, and the priority that it moved to.
    std::map<std::string, float> weight_scales{};    ///< A behavior, and the factor on its weight.
    std::map<std::pair<std::string, std::string>, bool> exclusions{}; ///< Two priorities: added (true) or lifted.
    std::map<std::string, bool> exclusive{};
    std::optional<std::uint32_t> max_active{};

    bool operator==(const Changes&) const = default;
};

/// Everything in a brain that can affect a decision. `Brain::state` gives its lists in a fixed order.
struct BrainState {
    BotId bot = 0;
    std::uint64_t seed = 0;
    std::uint64_t runs_started = 0;  ///< With `seed` and `bot`, the whole random state.
    std::optional<Time> clock{};     ///< The latest time seen; none before the first think or report.
    std::vector<std::string> sets{}; ///< Those that the host has turned on.
    std::vector<RunState> runs{};
    std::vector<HistoryEntry> history{};
    std::vector<WaitState> waits{};
    Changes changes{};
    std::vector<PauseState> pauses{};
    std::string kind{};                  ///< Empty: none.
    std::vector<std::string> sets_off{}; ///< Those that the host has turned off since it gave the kind.

    bool operator==(const BrainState&) const = default;
};

/// Adds `offset` to every time in the state, to carry it over to a clock that began again.
void shift_clock(BrainState& state, Duration offset) noexcept;

} // namespace reckon
