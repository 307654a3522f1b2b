#include "report/refusal_tally.hpp"

#include <algorithm>

namespace reckon::detail {

void RefusalTally::add(const RecordedRefusal& refusal) {
    // A cause may name a target, so there can be any number of them.
    constexpr std::size_t most_causes = 20;
    std::pair key{refusal.targets_left_out > 0, refusal.cause};
    if (counted_.size() >= most_causes && !key.first && !counted_.contains(key)) {
        key.second = "other causes, which `reckon show` lists";
    }
    auto& [total, bots] = counted_[key];
    if (bots.empty()) {
        total = {.cause = key.second, .first_bot = refusal.bot, .first_time = refusal.from};
    }
    RecordedRefusal& latest = latest_[refusal.bot];
    total.thinks += refusal.thinks - (refusal.continues(latest) ? latest.thinks : 0);
    latest = refusal;
    bots.insert(refusal.bot);
    total.bots = bots.size();
    total.targets_left_out = std::max(total.targets_left_out, refusal.targets_left_out);
}

std::vector<RefusedThinks> RefusalTally::totals() const {
    std::vector<RefusedThinks> totals;
    totals.reserve(counted_.size());
    for (const auto& entry : counted_) {
        totals.push_back(entry.second.total);
    }
    std::stable_sort(totals.begin(), totals.end(),
                     [](const RefusedThinks& a, const RefusedThinks& b) { return a.thinks > b.thinks; });
    return totals;
}

} // namespace reckon::detail
