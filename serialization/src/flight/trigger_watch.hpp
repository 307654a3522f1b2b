#pragma once

#include <reckon/flight_recorder.hpp>
#include <reckon/internal/trouble_detector.hpp>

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
    // Each notes the think, and returns the cause if its trigger fires.
    std::optional<std::string> watch_nan(const Senses& senses, const Thought& thought);
    std::optional<std::string> watch_idling(Duration longest, const Brain& before, Time now, const Senses& senses,
                                            const Thought& thought);

    TroubleDetector detector_;
    std::optional<Time> idle_since_;
    bool told_of_idling_ = false;
    bool had_nan_ = false;
};

} // namespace reckon::detail
