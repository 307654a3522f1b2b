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
        auto& words = tiers.back().behaviors;
        if (words.empty() || words.back().word != place / 64) {
            words.push_back({place / 64, 0});
        }
        words.back().bits |= bit(place % 64);
    }
}

} // namespace reckon::detail
