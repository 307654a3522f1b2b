#pragma once

#include <reckon/types/recording_stream.hpp>
#include <reckon/types/refused_thinks.hpp>

#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace reckon::detail {

/// Sums up a recording's refusals by their cause.
class RefusalTally {
public:
    void add(const RecordedRefusal& refusal);

    /// The most thinks first.
    [[nodiscard]] std::vector<RefusedThinks> totals() const;

private:
    struct Counted {
        RefusedThinks total;
        std::unordered_set<BotId> bots;
    };

    std::map<std::pair<bool, std::string>, Counted> counted_; ///< By whether targets were left out, and the cause.
    std::unordered_map<BotId, RecordedRefusal> latest_;
};

} // namespace reckon::detail
