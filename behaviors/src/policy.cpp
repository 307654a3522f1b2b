#include <reckon/internal/policy.hpp>

#include <reckon/internal/program.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/terms.hpp>

#include <algorithm>
#include <utility>

namespace reckon::detail {
namespace {

float weight_for(std::optional<std::size_t> kind, std::size_t index, const Program& program) {
    const BehaviorSpec& behavior = program.resolved.behaviors[index];
    if (!kind) {
        return behavior.weight;
    }
    const auto& weights = program.resolved.kinds[*kind].weights;
    const auto found = weights.find(behavior.name);
    return found != weights.end() ? found->second : behavior.weight;
}

float ceiling_for(float weight, const CompiledBehavior& behavior) {
    constexpr float rounding_of_factors = 1 + 0x1p-16F;
    // A product of 0 times infinity would be NaN.
    return behavior.plan.boost > 1 && weight > 0
               ? std::min(weight * (behavior.plan.boost * rounding_of_factors), std::numeric_limits<float>::max())
               : weight;
}

void find_parts(Placement& placement, const Program& program) {
    const std::vector<std::uint8_t>& priority_of = placement.priority_of;
    std::vector<std::uint16_t> order = program.behavior_at;
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::pair{priority_of[a], program.behaviors[b].tier} <
               std::pair{priority_of[b], program.behaviors[a].tier};
    });
    std::vector<TierPart>& parts = placement.parts;
    placement.part_at.resize(order.size());
    const auto is_of_tier = [](const TierPart& a, const TierPart& b) {
        return a.priority == b.priority && a.tier == b.tier;
    };
    for (const std::size_t index : order) {
        const CompiledBehavior& behavior = program.behaviors[index];
        const TierPart part{behavior.tier, bit(priority_of[index]), 0, 0, behavior.tile, 1};
        if (parts.empty() || !is_of_tier(parts.back(), part) || parts.back().tile != part.tile) {
            parts.push_back(part);
        }
        placement.part_at[behavior.column] = static_cast<std::uint16_t>(parts.size() - 1);
        parts.back().bits |= behavior.tile_bit;
        parts.back().groups |= behavior.group ? bit(*behavior.group) : 0;
    }
    for (std::size_t next = parts.size(); next-- > 1;) {
        if (is_of_tier(parts[next - 1], parts[next])) {
            parts[next - 1].parts_left = static_cast<std::uint16_t>(parts[next].parts_left + 1);
        }
    }
}

template <class Scales> auto first_scale_from(Scales& scales, std::size_t behavior) {
    return std::partition_point(scales.begin(), scales.end(),
                                [&](const WeightScale& scale) { return scale.behavior < behavior; });
}

} // namespace

const WeightScale* Policy::scale_of(std::size_t behavior) const {
    const auto found = first_scale_from(scales, behavior);
    return found != scales.end() && found->behavior == behavior ? &*found : nullptr;
}

void place(Policy& policy, std::vector<std::uint8_t> priority_of, const Program& program) {
    Placement placement{std::move(priority_of), {}, {}};
    find_parts(placement, program);
    policy.placement = std::make_shared<const Placement>(std::move(placement));
    policy.part_at = policy.placement->part_at;
    policy.priority_of = policy.placement->priority_of;
    policy.parts = policy.placement->parts;
    policy.nonempty_priorities = 0;
    auto next = policy.parts.begin();
    for (std::size_t priority = 0; priority < policy.priorities.size(); ++priority) {
        const auto end = std::find_if(next, policy.parts.end(),
                                      [&](const TierPart& part) { return part.priority != bit(priority); });
        policy.nonempty_priorities |= next != end ? bit(priority) : 0;
        policy.priorities[priority].parts = {std::exchange(next, end), end};
    }
}

std::shared_ptr<const KindValues> values_for(std::optional<std::size_t> kind, std::vector<float> traits,
                                             const Program& program) {
    const std::vector<float> zeros(program.tiles * own_tile);
    KindValues values{zeros, zeros, std::move(traits)};
    for (const CompiledBehavior& behavior : program.behaviors) {
        values.weights[behavior.column] = snap_to_zero(weight_for(kind, behavior.index, program));
        values.ceilings[behavior.column] = ceiling_for(values.weights[behavior.column], behavior);
    }
    return std::make_shared<const KindValues>(std::move(values));
}

void set_scale(Policy& policy, std::size_t behavior, float scale, const Program& program) {
    auto place = first_scale_from(policy.scales, behavior);
    if (place != policy.scales.end() && place->behavior == behavior) {
        place = policy.scales.erase(place);
    }
    if (scale != 1) {
        const float weight = snap_to_zero(weight_for(policy.kind, behavior, program) * scale);
        policy.scales.insert(place, {static_cast<std::uint16_t>(behavior), scale, weight,
                                     ceiling_for(weight, program.behaviors[behavior])});
    }
}

} // namespace reckon::detail
