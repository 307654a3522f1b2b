#include "regression/broken_rule_tally.hpp"

namespace reckon::detail {

void BrokenRuleTally::add(std::span<const BrokenRule> broken, const ThinkLocation& location, bool flips) {
    constexpr std::size_t most_examples = 3;
    thinks_ += broken.empty() ? 0U : 1U;
    for (const BrokenRule& one : broken) {
        auto& [group, latest] = rules_[one.rule];
        const auto [entry, is_new] = latest.emplace(location.bot, location.position);
        const bool goes_on = !is_new && std::exchange(entry->second, location.position) + 1 == location.position;
        ++group.count;
        group.flipped += flips ? 1U : 0U;
        if (!goes_on && group.examples.size() < most_examples) {
            group.examples.push_back({location, one.text});
        }
        if (group.locations.size() < most_locations_) {
            group.locations.push_back(location);
        }
    }
}

void BrokenRuleTally::finish(Diff& diff) && {
    diff.breaking = thinks_;
    for (auto& [rule, counted] : rules_) {
        counted.group.rule = definition_->resolved().rules[rule].name;
        counted.group.bots = counted.latest.size();
        diff.broken_rules.push_back(std::move(counted.group));
    }
}

} // namespace reckon::detail
