#include "report/claim_watch.hpp"

#include <algorithm>
#include <utility>

namespace reckon::detail {

void ClaimWatch::add(const RecordedThink& think, const Example& example) {
    // A squad answers by the next think, but a bot may think several times between two calls of `settle`.
    constexpr std::uint64_t thinks_unanswered = 10;
    const std::vector<Waiting> before = std::exchange(waiting_[example.bot], {});
    for (const ClaimRequest& request : think.thought.claims) {
        if (think.senses.claim(request.behavior, request.target)) {
            continue;
        }
        const std::string behavior{think.before.definition()->name(request.behavior)};
        const auto earlier = std::ranges::find_if(
            before, [&](const Waiting& one) { return one.behavior == behavior && one.target == request.target; });
        const std::uint64_t thinks = earlier == before.end() ? 1 : earlier->thinks + 1;
        waiting_[example.bot].push_back({behavior, request.target, thinks});
        if (thinks < thinks_unanswered) {
            continue;
        }
        auto& [finding, bots] = counted_[behavior];
        bots.insert(example.bot);
        if (thinks > finding.longest) {
            finding = {.behavior = behavior, .longest = thinks, .example = example};
        }
        finding.bots = bots.size();
    }
}

std::vector<UnansweredClaim> ClaimWatch::findings() const {
    std::vector<UnansweredClaim> findings;
    findings.reserve(counted_.size());
    for (const auto& entry : counted_) {
        findings.push_back(entry.second.finding);
    }
    std::stable_sort(findings.begin(), findings.end(),
                     [](const UnansweredClaim& a, const UnansweredClaim& b) { return a.longest > b.longest; });
    return findings;
}

} // namespace reckon::detail
