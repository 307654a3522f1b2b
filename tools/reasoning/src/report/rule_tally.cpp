#include "report/rule_tally.hpp"

#include <algorithm>
#include <utility>

namespace reckon::detail {

std::vector<std::size_t> RuleTally::declare(const Definition& definition) {
    std::vector<std::size_t> numbers;
    for (const RuleSpec& rule : definition.spec().rules) {
        const auto [entry, is_new] = numbers_.try_emplace(rule.name, sums_.size());
        if (is_new) {
            sums_.push_back({.count = {.rule = rule.name}});
        }
        numbers.push_back(entry->second);
    }
    return numbers;
}

void RuleTally::add(std::span<const BrokenRule> broken, std::span<const std::size_t> numbers, const Example& example,
                    std::uint64_t think) {
    for (const BrokenRule& rule : broken) {
        auto& [count, last_broken] = sums_[numbers[rule.rule]];
        const bool is_certain = rule.lacking.empty();
        if (!count.example || (is_certain && count.thinks == 0)) {
            count.example = example;
            count.text = rule.text;
        }
        if (!is_certain) {
            ++count.undecided;
            continue;
        }
        ++count.thinks;
        const auto [last, is_new] = last_broken.try_emplace(example.bot, think);
        count.times += is_new || std::exchange(last->second, think) + 1 != think ? 1U : 0U;
        count.bots = last_broken.size();
    }
}

std::vector<RuleCount> RuleTally::counts() const {
    std::vector<RuleCount> found(sums_.size());
    std::ranges::transform(sums_, found.begin(), &Sum::count);
    std::stable_sort(found.begin(), found.end(),
                     [](const RuleCount& a, const RuleCount& b) { return a.thinks > b.thinks; });
    return found;
}

} // namespace reckon::detail
