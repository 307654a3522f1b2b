#include "think/restraints.hpp"

#include <algorithm>
#include <tuple>

namespace reckon::detail {
namespace {

bool precedes(const Wait& a, const Wait& b) {
    return std::tie(a.behavior, a.target) < std::tie(b.behavior, b.target);
}

Time ready_time(const Moment& moment, const Contender& candidate) {
    const auto waits = moment.brain.extras.waits();
    const Wait key{candidate.behavior, candidate.target, {}};
    if (const auto found = std::lower_bound(waits.begin(), waits.end(), key, precedes);
        found != waits.end() && !precedes(key, *found)) {
        return found->ready;
    }
    const CompiledBehavior& behavior = moment.program.behaviors[candidate.behavior];
    const auto choices = static_cast<std::uint64_t>((behavior.delay.to - behavior.delay.from).count()) + 1;
    const auto extra = static_cast<std::int64_t>(moment.draw(mix(behavior.salt, candidate.target)) % choices);
    return after(moment.now, behavior.delay.from + Duration{extra});
}

} // namespace

bool is_cooling(const Moment& moment, const CompiledBehavior& behavior) {
    return behavior.cooldown > Duration{} && may_hold(moment) &&
           !moment.visit_memories(behavior.cooldown - Duration{1}, [&](const Memory& memory, Duration /*age*/) {
               return memory.behavior != behavior.index || !is_in(memory, HistoryMap::behavior);
           });
}

namespace {

/// Adds those of one behavior.
RECKON_FLATTEN bool add_waits(const Moment& moment, Scorer& scorer, std::uint16_t index) {
    const CompiledBehavior& behavior = moment.program.behaviors[index];
    if (scorer.score(index) * behavior.momentum < behavior.min_score) {
        return true;
    }
    auto& waits = moment.scratch.waits;
    const auto first = static_cast<std::ptrdiff_t>(waits.size());
    for (std::size_t lane = 0; lane < moment.targets(behavior).size(); ++lane) {
        Contender candidate = scorer.contender(index, lane);
        if (!scorer.settle(candidate)) {
            return false;
        }
        if (candidate.score >= behavior.min_score) {
            waits.push_back({index, candidate.target, ready_time(moment, candidate)});
        }
    }
    std::sort(waits.begin() + first, waits.end(), precedes);
    const auto is_twin = [](const Wait& a, const Wait& b) { return a.target == b.target; };
    waits.erase(std::unique(waits.begin() + first, waits.end(), is_twin), waits.end());
    return true;
}

} // namespace

RECKON_FLATTEN bool find_waits(const Moment& moment, Sifter& sifter, Scorer& scorer) {
    scorer.waive_cooldowns(true);
    const bool answered =
        std::all_of(moment.program.delayed.begin(), moment.program.delayed.end(), [&](std::uint16_t index) {
            const CompiledBehavior& behavior = moment.program.behaviors[index];
            const bool may_be_viable =
                has(sifter.open_priorities(), moment.policy.priority_of[index]) &&
                (behavior.set & ~moment.brain.sets) == 0 &&
                (moment.running_of(index) != nullptr || sifter.reaching(behavior.bits, behavior.min_score) != 0);
            return !may_be_viable || add_waits(moment, scorer, index);
        });
    scorer.waive_cooldowns(false);
    return answered;
}

Duration delay_left(const Moment& moment, const Contender& candidate) {
    return elapsed(moment.now, ready_time(moment, candidate));
}

} // namespace reckon::detail
