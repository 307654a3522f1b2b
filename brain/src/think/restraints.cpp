#include "think/restraints.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

Time ready_time(const ThinkContext& context, const Contender& candidate) {
    const auto waits = context.brain.extras.waits();
    const Wait key{candidate.behavior, candidate.target, {}};
    if (const auto found = std::lower_bound(waits.begin(), waits.end(), key, precedes);
        found != waits.end() && !precedes(key, *found)) {
        return found->ready;
    }
    const CompiledBehavior& behavior = context.program.behaviors[candidate.behavior];
    const Duration shortest = context.duration(behavior, Timing::shortest_delay, behavior.delay.from);
    const Duration longest = std::max(shortest, context.duration(behavior, Timing::longest_delay, behavior.delay.to));
    const auto choices = static_cast<std::uint64_t>((longest - shortest).count()) + 1;
    const auto extra = static_cast<std::int64_t>(context.draw(mix(behavior.salt, candidate.target)) % choices);
    return after(context.now, shortest + Duration{extra});
}

} // namespace

bool is_cooling(const ThinkContext& context, const CompiledBehavior& behavior) {
    if (behavior.cooldown == Duration{} || !may_hold(context)) {
        return false;
    }
    const Duration cooldown = context.duration(behavior, Timing::cooldown, behavior.cooldown);
    return cooldown > Duration{} &&
           !context.visit_records({StopKey::By::behavior, behavior.index}, cooldown - Duration{1},
                                  [&](const StopRecord& record, Duration /*age*/) {
                                      return record.behavior != behavior.index || !is_in(record, HistoryMap::behavior);
                                  });
}

namespace {

/// Adds those of one behavior.
RECKON_FLATTEN bool add_waits(const ThinkContext& context, Scorer& scorer, std::uint16_t index) {
    const CompiledBehavior& behavior = context.program.behaviors[index];
    if (scorer.score(index) * behavior.momentum < behavior.min_score) {
        return true;
    }
    auto& waits = context.scratch.waits;
    const auto first = static_cast<std::ptrdiff_t>(waits.size());
    for (std::size_t lane = 0; lane < context.targets(behavior).size(); ++lane) {
        Contender candidate = scorer.contender(index, lane);
        if (!scorer.try_settle(candidate)) {
            return false;
        }
        if (candidate.score >= behavior.min_score) {
            waits.push_back({index, candidate.target, ready_time(context, candidate)});
        }
    }
    std::sort(waits.begin() + first, waits.end(), precedes);
    const auto is_twin = [](const Wait& a, const Wait& b) { return a.target == b.target; };
    waits.erase(std::unique(waits.begin() + first, waits.end(), is_twin), waits.end());
    return true;
}

} // namespace

RECKON_FLATTEN bool try_find_waits(const ThinkContext& context, Culler& culler, Scorer& scorer,
                                   std::span<const std::uint16_t> behaviors) {
    scorer.waive_cooldowns(true);
    const bool answered = std::all_of(behaviors.begin(), behaviors.end(), [&](std::uint16_t index) {
        const CompiledBehavior& behavior = context.program.behaviors[index];
        const bool may_be_viable =
            has(culler.open_priorities(), context.policy.priority_of[index]) &&
            behavior.is_enabled(context.brain.sets) &&
            (context.running_of(index) != nullptr || culler.cull(behavior.bits, behavior.min_score) != 0);
        return !may_be_viable || add_waits(context, scorer, index);
    });
    scorer.waive_cooldowns(false);
    return answered;
}

Duration delay_left(const ThinkContext& context, const Contender& candidate) {
    return elapsed(context.now, ready_time(context, candidate));
}

} // namespace reckon::detail
