#include "report/loop_tally.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

/// Loops and work cycles each have this limit, so that neither can crowd out the other.
constexpr std::size_t most_cycles = 1000;

/// Gives the same list wherever the cycle was entered.
std::vector<BehaviorKey> least_rotation(std::vector<BehaviorKey> behaviors) {
    std::vector<BehaviorKey> least = behaviors;
    for (std::size_t i = 1; i < behaviors.size(); ++i) {
        std::rotate(behaviors.begin(), behaviors.begin() + 1, behaviors.end());
        least = std::min(least, behaviors);
    }
    return least;
}

} // namespace

void LoopTally::add(const Troubles::Lap& lap, const Example& example) {
    // A cycle's first report stands for the laps before it too.
    const std::uint64_t laps = lap.in_a_row == TroubleOptions{}.laps ? lap.in_a_row : 1;
    if (lap.kind != LoopKind::work_cycle) {
        BotSum& bot = bots_[example.bot];
        bot.laps += laps;
        if (lap.in_a_row > bot.worst.in_a_row) {
            bot.worst = lap;
            bot.worst.time /= static_cast<std::int64_t>(laps);
            bot.example = example;
        }
    }
    const std::pair cycle{lap.kind, least_rotation(lap.behaviors)};
    if (!sums_.contains(cycle)) {
        const bool is_work = lap.kind == LoopKind::work_cycle;
        if ((is_work ? work_cycles_ : sums_.size() - work_cycles_) == most_cycles) {
            return;
        }
        work_cycles_ += is_work ? 1U : 0U;
    }
    Sum& sum = sums_[cycle];
    sum.bots.insert(example.bot);
    sum.laps += laps;
    sum.time += lap.time;
    if (lap.in_a_row > sum.longest) {
        sum.longest = lap.in_a_row;
        sum.example = example;
    }
}

std::vector<Loop> LoopTally::loops(std::span<const BehaviorUse> uses) const {
    std::vector<Loop> found;
    for (const auto& [cycle, sum] : sums_) {
        Loop& loop = found.emplace_back(Loop{.kind = cycle.first,
                                             .bots = sum.bots.size(),
                                             .laps = sum.laps,
                                             .lap_time = sum.time / static_cast<std::int64_t>(sum.laps),
                                             .example = sum.example});
        for (const BehaviorKey key : cycle.second) {
            loop.behaviors.push_back(uses[key].behavior);
        }
    }
    std::stable_sort(found.begin(), found.end(), [](const Loop& a, const Loop& b) { return a.laps > b.laps; });
    return found;
}

std::vector<DitheringBot> LoopTally::dithering(std::span<const BehaviorUse> uses) const {
    std::vector<DitheringBot> found;
    for (const auto& [bot, sum] : bots_) {
        Loop worst{.kind = sum.worst.kind,
                   .bots = 1,
                   .laps = sum.worst.in_a_row,
                   .lap_time = sum.worst.time,
                   .example = sum.example};
        for (const BehaviorKey key : least_rotation(sum.worst.behaviors)) {
            worst.behaviors.push_back(uses[key].behavior);
        }
        found.push_back({.bot = bot, .laps = sum.laps, .worst = std::move(worst)});
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const DitheringBot& a, const DitheringBot& b) { return a.laps > b.laps; });
    return found;
}

} // namespace reckon::detail
