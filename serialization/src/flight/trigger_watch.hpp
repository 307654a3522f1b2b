#pragma once

#include <reckon/flight_recorder.hpp>

#include <optional>
#include <string>
#include <vector>

namespace reckon::detail {

/// Follows one bot's thinks, and says which triggers each fires. A trouble that lasts fires once.
class TriggerWatch {
public:
    /// At most one of each kind.
    std::vector<Trigger> add(const FlightTriggers& wanted, const Brain& before, Time now, const Senses& senses,
                             const Thought& thought);

private:
    /// A decision that runs or was interrupted.
    struct Lap {
        std::uint32_t behavior = 0; ///< A handle's tag, which outlasts any swap of definitions.
        std::optional<TargetId> target{};
        Time started{};
        std::uint64_t restarts = 0;
        std::optional<Time> stopped{};
    };

    struct Failures {
        std::uint32_t behavior = 0;
        std::uint64_t in_a_row = 0;
    };

    // Each returns the cause, if its trigger fires.
    std::optional<std::string> flip_flop(std::uint32_t most, const Definition& definition, const Thought& thought);
    std::optional<std::string> failure(std::uint32_t most, const Definition& definition, const Thought& thought);
    std::optional<std::string> nan(const Senses& senses, const Thought& thought);
    std::optional<std::string> nothing_viable(Duration longest, const Brain& before, Time now, const Senses& senses,
                                              const Thought& thought);
    void end_laps(const Thought& thought);

    std::vector<Lap> laps_; ///< The latest start last.
    std::vector<Failures> failures_;
    std::optional<Time> idle_since_;
    bool told_of_idling_ = false;
    bool had_nan_ = false;
};

} // namespace reckon::detail
