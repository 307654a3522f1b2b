#include "report/loop_finder.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace reckon::detail {
namespace {

using Chain = LoopFinder::Chain;
using Repeat = LoopFinder::Repeat;
using Step = LoopFinder::Step;

// docs/debugging.md states these.
constexpr std::uint64_t least_laps = 3;
constexpr Duration longest_lap{60'000};
constexpr Duration longest_on_and_off_lap{10'000};
/// Of loops, and apart from them of work cycles, so that neither can crowd out the other.
constexpr std::size_t most_cycles = 1000;

bool same_decision(const Step& a, const Step& b) {
    return a.behavior == b.behavior && a.target == b.target;
}

/// A lap that is a shorter one several times over is judged as that one.
bool has_shorter_period(std::span<const Step> lap) {
    for (std::size_t period = 1; period < lap.size(); ++period) {
        const auto rest = lap.subspan(period);
        if (lap.size() % period == 0 && std::equal(rest.begin(), rest.end(), lap.begin(), same_decision)) {
            return true;
        }
    }
    return false;
}

bool is_failure(const Step& step) {
    return step.reason == StopReason::failed || step.reason == StopReason::timed_out;
}

bool closes_lap(std::span<const Step> lap, const Step& next) {
    const Duration time = elapsed(lap.front().started, next.started);
    if (!same_decision(lap.front(), next)) {
        return false;
    }
    if (lap.size() == 1) {
        // A decision that is done again and again is no cycle, and one that keeps failing is a finding of its own.
        return time <= longest_on_and_off_lap && lap.front().reason != StopReason::done && !is_failure(lap.front());
    }
    return time <= longest_lap && !has_shorter_period(lap);
}

void add_lap(Repeat& repeat, std::span<const Step> lap, const Step& next) {
    repeat.uncounted_time += elapsed(lap.front().started, next.started);
    for (const Step& step : lap) {
        ++repeat.stops;
        repeat.done += step.reason == StopReason::done ? 1U : 0U;
        repeat.failed = repeat.failed || is_failure(step);
    }
}

/// It is judged by all its laps so far, so one spell that is cut off does not make a rotation a loop.
LoopKind kind_of(std::span<const Step> lap, const Repeat& repeat) {
    if (2 * repeat.done >= repeat.stops) {
        return LoopKind::work_cycle;
    }
    if (lap.size() > 2 || repeat.failed) {
        return LoopKind::slow_loop;
    }
    if (lap.size() == 1) {
        return LoopKind::on_and_off;
    }
    return lap[0].behavior == lap[1].behavior ? LoopKind::two_targets : LoopKind::flip_flop;
}

/// The same for a cycle wherever it was entered.
std::vector<std::size_t> least_rotation(std::span<const Step> lap) {
    std::vector<std::size_t> turned;
    for (const Step& step : lap) {
        turned.push_back(step.behavior);
    }
    std::vector<std::size_t> least = turned;
    for (std::size_t turn = 1; turn < turned.size(); ++turn) {
        std::rotate(turned.begin(), turned.begin() + 1, turned.end());
        least = std::min(least, turned);
    }
    return least;
}

void forget(Chain& chain) {
    chain.steps.clear();
    chain.repeats = {};
}

/// Frees the chains whose decision has ended.
void end_runs(std::vector<Chain>& chains, const Thought& thought) {
    for (Chain& chain : chains) {
        const auto stop = std::find_if(thought.stopped.begin(), thought.stopped.end(),
                                       [&](const Stop& each) { return each.decision.run == chain.run; });
        const bool goes_on = std::any_of(thought.active.begin(), thought.active.end(),
                                         [&](const Decision& each) { return each.run == chain.run; });
        chain.just_freed = chain.run && !goes_on;
        if (goes_on) {
            continue;
        }
        // A run that ends with no stop was dropped by a reload or a reset.
        if (chain.run && stop == thought.stopped.end()) {
            forget(chain);
        } else if (chain.run) {
            chain.steps.back().reason = stop->reason;
        }
        chain.run.reset();
    }
}

/// The chain of the decision that this one replaces: one that has just stopped, in its own priority if there is a
/// choice.
Chain& chain_for(std::vector<Chain>& chains, PriorityId priority) {
    const auto fit = [&](const Chain& chain) {
        return std::tuple{!chain.run, chain.just_freed, chain.priority == priority};
    };
    const auto best =
        std::max_element(chains.begin(), chains.end(), [&](const Chain& a, const Chain& b) { return fit(a) < fit(b); });
    return best == chains.end() || best->run ? chains.emplace_back() : *best;
}

} // namespace

void LoopFinder::Trail::shift(Duration offset) noexcept {
    for (Chain& chain : chains) {
        for (Step& step : chain.steps) {
            step.started = after(step.started, offset);
        }
    }
}

void LoopFinder::add(Trail& trail, const RecordedThink& think, std::span<const std::size_t> numbers) {
    end_runs(trail.chains, think.thought);
    for (const Decision& decision : think.thought.started) {
        const PriorityId priority = think.before.priority(decision.behavior);
        const std::size_t number = numbers[think.before.definition()->index(decision.behavior).value()];
        Chain& chain = chain_for(trail.chains, priority);
        extend(trail, chain, {number, decision.target, think.thought.time}, think.before.bot());
        chain.run = decision.run;
        chain.priority = priority;
    }
}

void LoopFinder::extend(Trail& trail, Chain& chain, const Step& step, BotId bot) {
    for (std::size_t period = 1; period <= chain.steps.size(); ++period) {
        const auto lap = std::span<const Step>{chain.steps}.last(period);
        Repeat& repeat = chain.repeats[period - 1];
        if (!closes_lap(lap, step)) {
            repeat = {};
        } else if (repeat.steps++ % period == 0) {
            add_lap(repeat, lap, step);
            count_lap(trail, lap, repeat, {bot, step.started});
        }
    }
    if (chain.steps.size() == longest_cycle) {
        chain.steps.erase(chain.steps.begin());
    }
    chain.steps.push_back(step);
}

void LoopFinder::count_lap(Trail& trail, std::span<const Step> lap, Repeat& repeat, const Example& example) {
    const std::uint64_t laps = (repeat.steps - 1) / lap.size() + 1;
    if (laps < least_laps) {
        return;
    }
    const Cycle cycle{kind_of(lap, repeat), least_rotation(lap)};
    if (!tallies_.contains(cycle)) {
        const bool is_work = cycle.first == LoopKind::work_cycle;
        if ((is_work ? work_cycles_ : tallies_.size() - work_cycles_) == most_cycles) {
            return;
        }
        work_cycles_ += is_work ? 1U : 0U;
    }
    Tally& tally = tallies_[cycle];
    tally.bots += trail.caught_in.insert(cycle).second ? 1U : 0U;
    tally.laps += laps == least_laps ? laps : 1;
    tally.time += std::exchange(repeat.uncounted_time, {});
    if (laps > tally.longest) {
        tally.longest = laps;
        tally.example = example;
    }
}

std::vector<Loop> LoopFinder::loops(std::span<const BehaviorUse> by_number) const {
    std::vector<Loop> found;
    for (const auto& [cycle, tally] : tallies_) {
        Loop& loop = found.emplace_back(Loop{.kind = cycle.first,
                                             .bots = tally.bots,
                                             .laps = tally.laps,
                                             .lap_time = tally.time / static_cast<std::int64_t>(tally.laps),
                                             .example = tally.example});
        for (const std::size_t number : cycle.second) {
            loop.behaviors.push_back(by_number[number].behavior);
        }
    }
    std::stable_sort(found.begin(), found.end(), [](const Loop& a, const Loop& b) { return a.laps > b.laps; });
    return found;
}

} // namespace reckon::detail
