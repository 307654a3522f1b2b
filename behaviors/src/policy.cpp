#include <reckon/internal/policy.hpp>

#include <reckon/internal/program.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/terms.hpp>

#include <algorithm>

namespace reckon::detail {
namespace {

/// Behaviors of one tile share an entry if they are added one after the other.
void add(std::vector<BehaviorBits>& list, const BehaviorBits& behavior) {
    if (list.empty() || list.back().tile != behavior.tile) {
        list.push_back({behavior.tile});
    }
    list.back().bits |= behavior.bits;
    list.back().groups |= behavior.groups;
}

float weight_for(const Policy& policy, const BehaviorSpec& behavior, const Program& program) {
    if (!policy.kind) {
        return behavior.weight;
    }
    const auto& weights = program.resolved.kinds[*policy.kind].weights;
    const auto found = weights.find(behavior.name);
    return found != weights.end() ? found->second : behavior.weight;
}

void find_ceilings(Policy& policy, const Program& program) {
    constexpr float rounding_of_factors = 1 + 0x1p-16F;
    policy.ceilings.clear();
    for (const CompiledBehavior& behavior : program.behaviors) {
        if (behavior.plan.boost > 1) {
            if (policy.ceilings.empty()) {
                policy.ceilings = policy.weights;
            }
            policy.ceilings[behavior.column] *= behavior.plan.boost * rounding_of_factors;
        }
    }
}

} // namespace

void arrange(Policy& policy, const Program& program) {
    const auto& behaviors = program.resolved.behaviors;
    std::vector<std::uint16_t> by_tier = program.behavior_at;
    std::stable_sort(by_tier.begin(), by_tier.end(),
                     [&](std::size_t a, std::size_t b) { return behaviors[a].tier > behaviors[b].tier; });

    for (Priority& priority : policy.priorities) {
        priority.behaviors.clear();
        priority.tiers.clear();
    }
    policy.weights.assign(padded(behaviors.size(), own_tile), 0);
    for (const std::size_t behavior : by_tier) {
        const std::size_t column = program.behaviors[behavior].column;
        policy.weights[column] =
            snap_to_zero(weight_for(policy, behaviors[behavior], program) * policy.scales[behavior]);
        auto& tiers = policy.priorities[policy.priority_of[behavior]].tiers;
        if (tiers.empty() || tiers.back().number != behaviors[behavior].tier) {
            tiers.push_back({behaviors[behavior].tier, {}});
        }
        add(tiers.back().behaviors, program.behaviors[behavior].bits);
    }
    find_ceilings(policy, program);
    policy.nonempty_priorities = 0;
    for (const std::size_t behavior : program.behavior_at) {
        const std::size_t priority = policy.priority_of[behavior];
        add(policy.priorities[priority].behaviors, program.behaviors[behavior].bits);
        policy.nonempty_priorities |= bit(priority);
    }
}

} // namespace reckon::detail
