#pragma once

#include <reckon/report.hpp>

#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace reckon::detail {

/// Finds the requests for a claim that no squad answers.
class ClaimWatch {
public:
    void add(const RecordedThink& think, const Example& example);

    /// For a bot whose next think may not follow on its last.
    void forget(BotId bot) { waiting_.erase(bot); }

    /// The longest first.
    [[nodiscard]] std::vector<UnansweredClaim> findings() const;

private:
    struct Waiting {
        std::string behavior;
        std::optional<TargetId> target;
        std::uint64_t thinks = 0;
    };

    struct Counted {
        UnansweredClaim finding;
        std::unordered_set<BotId> bots;
    };

    std::unordered_map<BotId, std::vector<Waiting>> waiting_; ///< The open requests of each bot's last think.
    std::map<std::string, Counted> counted_;                  ///< By behavior.
};

} // namespace reckon::detail
