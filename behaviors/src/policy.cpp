#include "behaviors/src/policy.hpp"

#include "behaviors/src/program.hpp"
#include "considerations/src/source.hpp"
#include "considerations/src/terms.hpp"

#include <algorithm>

namespace reckon::detail {

void arrange(Policy& policy, const Program& program) {
    const auto& behaviors = program.resolved.behaviors;
    std::vector<std::uint16_t> by_tier = program.behavior_at;
    std::stable_sort(by_tier.begin(), by_tier.end(),
                     [&](std::size_t a, std::size_t b) { return behaviors[a].tier > behaviors[b].tier; });

    for (Level& level : policy.levels) {
        level.behaviors.clear();
        level.tiers.clear();
    }
    policy.weights.assign(padded(behaviors.size(), own_sheet), 0);
    for (const std::size_t behavior : by_tier) {
        const std::size_t place = program.behaviors[behavior].place;
        policy.weights[place] = snap_to_zero(behaviors[behavior].weight * policy.scales[behavior]);
        auto& tiers = policy.levels[policy.level_of[behavior]].tiers;
        if (tiers.empty() || tiers.back().number != behaviors[behavior].tier) {
            tiers.push_back({behaviors[behavior].tier, {}});
        }
        add_place(tiers.back().behaviors, place);
    }
    policy.peopled = 0;
    for (std::size_t place = 0; place < behaviors.size(); ++place) {
        const std::size_t level = policy.level_of[program.behavior_at[place]];
        add_place(policy.levels[level].behaviors, place);
        policy.peopled |= bit(level);
    }
}

} // namespace reckon::detail
