#include "server/claim_rules.hpp"

#include <reckon/internal/program.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <utility>

namespace reckon::detail {
namespace {

std::pair<std::string_view, bool> name_key(const ClaimRule& rule) noexcept {
    return {rule.claim.name, static_cast<bool>(rule.group)};
}

} // namespace

ClaimRules::ClaimRules(const Definition& definition) {
    const std::vector<BehaviorSpec>& behaviors = definition.resolved().behaviors;
    std::map<std::string_view, std::uint32_t> numbers;
    for (std::size_t i = 0; i < behaviors.size(); ++i) {
        if (const BehaviorSpec& behavior = behaviors[i]; behavior.claim) {
            const BehaviorId id = definition.behaviors()[i];
            const GroupId group = behavior.targets.empty() ? GroupId{} : definition.group(behavior.targets).value();
            const std::string& name = behavior.claim->name;
            const std::uint32_t number = name.empty() ? id.slot : numbers.emplace(name, id.slot).first->second;
            rules_.push_back({id, group, number, *behavior.claim});
        }
    }
    std::sort(rules_.begin(), rules_.end(),
              [](const ClaimRule& a, const ClaimRule& b) { return a.behavior < b.behavior; });
    by_name_.resize(rules_.size());
    std::iota(by_name_.begin(), by_name_.end(), std::size_t{0});
    std::stable_sort(by_name_.begin(), by_name_.end(),
                     [&](std::size_t a, std::size_t b) { return name_key(rules_[a]) < name_key(rules_[b]); });
}

std::shared_ptr<const ClaimRules> ClaimRules::of(const Definition& definition) {
    const Program& program = definition.program();
    const std::scoped_lock lock{program.cache_mutex};
    if (!program.claim_rules) {
        program.claim_rules = std::make_shared<const ClaimRules>(definition);
    }
    return program.claim_rules;
}

const ClaimRule* ClaimRules::find(BehaviorId behavior, bool has_target) const noexcept {
    const auto rule = std::partition_point(rules_.begin(), rules_.end(),
                                           [&](const ClaimRule& other) { return other.behavior < behavior; });
    const bool found = rule != rules_.end() && rule->behavior == behavior;
    return found && static_cast<bool>(rule->group) == has_target ? &*rule : nullptr;
}

const ClaimRule* ClaimRules::find(std::string_view name, bool has_target) const noexcept {
    const std::pair key{name, has_target};
    const auto found = std::partition_point(by_name_.begin(), by_name_.end(),
                                            [&](std::size_t rule) { return name_key(rules_[rule]) < key; });
    return !name.empty() && found != by_name_.end() && name_key(rules_[*found]) == key ? &rules_[*found] : nullptr;
}

const ClaimRule* ClaimRules::successor(const ClaimRules& earlier, BehaviorId behavior, bool has_target) const noexcept {
    if (const ClaimRule* same = find(behavior, has_target)) {
        return same;
    }
    const ClaimRule* old = earlier.find(behavior, has_target);
    return old != nullptr ? find(old->claim.name, has_target) : nullptr;
}

} // namespace reckon::detail
