#pragma once

#include "session.hpp"
#include "tuning/job_throttle.hpp"

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace reckon::ui {

/// What one consideration read across the recording. A long recording is sampled evenly.
struct RecordedValues {
    std::vector<float> sorted{}; ///< Raw values, without NaN; milliseconds for a duration.
    std::uint64_t thinks = 0;    ///< How many thinks were sampled.
};

/// Gathers the values in the background. They are raw, so no edit of a curve or a range makes them stale.
class Histogram {
public:
    /// The values for a behavior's consideration, by its index among a candidate's readings. Empty until they come.
    /// The behavior has all that it inherits.
    const RecordedValues& values(Session& session, const BehaviorSpec& behavior, std::size_t index,
                                 const Consideration& consideration);

private:
    struct ValuesKey {
        std::uint64_t source = 0;
        std::string behavior;
        std::string targets;
        std::string subject;
        std::string of;

        bool operator==(const ValuesKey&) const = default;
    };

    JobThrottle<std::tuple<ValuesKey, std::uint64_t, std::uint64_t>> throttle_{"Reading inputs"};
    DefinitionPtr definition_;         ///< As last seen.
    std::uint64_t inputs_version_ = 0; ///< Rises with each edit of an input or a kind.
    ValuesKey key_;                    ///< What `values_` were gathered for.
    RecordedValues values_;
    RecordedValues none_;
};

} // namespace reckon::ui
