#pragma once

#include <reckon/brain.hpp>

#include "tests/bench/priority_loop.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

// The thinks of real games, kept so that they can be thought again.

namespace reckon::bench {

/// The inputs that a host knows of a bot, or of each target of a group, in the order in which it keeps their values.
template <class Input> struct HostInputs {
    std::vector<Input> handles{}; ///< Those that it gives, then those that it is asked. None is derived.
    std::size_t given = 0;
};

enum class LazyInputs : std::uint8_t { asked, given };

struct HostLayout {
    explicit HostLayout(const Definition& definition, LazyInputs lazy = LazyInputs::asked);

    HostInputs<InputId> own{};
    std::vector<HostInputs<TargetInputId>> groups{};
};

/// The end of a decision, as the host reported it.
struct ReportedEnd {
    BehaviorId behavior{};
    std::optional<TargetId> target{};
    Outcome outcome = Outcome::done;
    Duration lead{}; ///< How long before the think. At most the game's `interval`.
};

struct RealThink {
    Brain before;
    Time time{};
    FlatSenses senses{};      ///< As the `HostLayout` says, with the answers to all lazy inputs.
    FlatSenses bare_senses{}; ///< Every input of the bare loop's definition.
    std::vector<Claim> claims{};
    std::vector<ReportedEnd> ends{}; ///< Since the think before.
};

struct RealGame {
    const char* name = "";
    DefinitionPtr definition{};
    DefinitionPtr bare_definition{}; ///< The same rules, with each derived input as one more that is given.
    Duration interval{};             ///< The usual time between two thinks of a bot.
    std::vector<std::vector<RealThink>> sequences{}; ///< Each is one bot's thinks, in order.
};

// Each takes enough thinks for this many bots to replay `ticks` of them from different starting points, if it can.

RealGame capture_arena(std::size_t bots, std::size_t ticks);
RealGame capture_shooter(std::size_t bots, std::size_t ticks);

} // namespace reckon::bench
