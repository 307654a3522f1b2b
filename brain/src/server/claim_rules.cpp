#include "server/claim_rules.hpp"

#include <algorithm>
#include <map>

namespace reckon::detail {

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
}

const ClaimRule* ClaimRules::find(BehaviorId behavior, bool has_target) const noexcept {
    const auto rule = std::partition_point(rules_.begin(), rules_.end(),
                                           [&](const ClaimRule& other) { return other.behavior < behavior; });
    const bool found = rule != rules_.end() && rule->behavior == behavior;
    return found && static_cast<bool>(rule->group) == has_target ? &*rule : nullptr;
}

const ClaimRule* ClaimRules::find(std::string_view name, bool has_target) const noexcept {
    const auto rule = std::find_if(rules_.begin(), rules_.end(), [&](const ClaimRule& other) {
        return other.claim.name == name && static_cast<bool>(other.group) == has_target;
    });
    return !name.empty() && rule != rules_.end() ? &*rule : nullptr;
}

const ClaimRule* ClaimRules::successor(const ClaimRules& earlier, BehaviorId behavior, bool has_target) const noexcept {
    if (const ClaimRule* same = find(behavior, has_target)) {
        return same;
    }
    const ClaimRule* old = earlier.find(behavior, has_target);
    return old != nullptr ? find(old->claim.name, has_target) : nullptr;
}

} // namespace reckon::detail
