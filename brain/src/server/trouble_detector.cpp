#include <reckon/internal/program.hpp>
#include <reckon/internal/steps.hpp>
#include <reckon/internal/trouble_detector.hpp>

#include "state/history.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace reckon::detail {
namespace {

// The manual states these, with the findings of a report.
constexpr Duration longest_lap = std::chrono::seconds{60};
constexpr Duration longest_on_and_off_lap = std::chrono::seconds{10};

} // namespace

Troubles TroubleDetector::add(const Brain& before, const Thought& thought, const TroubleOptions& options,
                              const std::function<BehaviorKey(BehaviorId)>& key_of) {
    Troubles found;
    for (const Stop& stop : thought.stopped) {
        const BehaviorKey key = key_of(stop.decision.behavior);
        if (stop.reason == StopReason::done && next_step_of(stop, thought) == nullptr) {
            std::erase_if(failures_, [&](const auto& entry) { return entry.first == key; });
        } else if (options.failures > 0 && is_failure(stop.reason)) {
            if (const std::uint64_t count = count_failure(key, options.failing_behaviors); count >= options.failures) {
                found.failures.push_back({stop.decision.behavior, count});
            }
        }
    }
    end_runs(thought);
    for (const Decision& decision : thought.started) {
        // A next step, or a run that a loaded state starts again, is in its chain already.
        const auto holds_it = [&](const Chain& chain) { return chain.run == decision.run; };
        if (options.laps > 0 && std::none_of(chains_.begin(), chains_.end(), holds_it)) {
            extend(take_chain(before.priority(decision.behavior)),
                   {thought.time, decision.target, key_of(decision.behavior)}, decision, options.laps, found);
        }
    }
    return found;
}

void TroubleDetector::shift_clock(Duration offset) noexcept {
    for (Chain& chain : chains_) {
        for (Entry& entry : chain.entries) {
            entry.started = after(entry.started, offset);
        }
    }
}

std::uint64_t TroubleDetector::count_failure(BehaviorKey behavior, std::size_t most_behaviors) {
    for (auto& [key, count] : failures_) {
        if (key == behavior) {
            return ++count;
        }
    }
    if (failures_.size() == most_behaviors) {
        failures_.erase(failures_.begin());
    }
    return failures_.emplace_back(behavior, 1U).second;
}

void TroubleDetector::end_runs(const Thought& thought) {
    for (Chain& chain : chains_) {
        const auto is_its = [&](const Decision& decision) { return decision.run == chain.run; };
        chain.just_stopped = chain.run && std::none_of(thought.active.begin(), thought.active.end(), is_its);
        if (!chain.just_stopped) {
            continue;
        }
        const auto stop = std::find_if(thought.stopped.begin(), thought.stopped.end(),
                                       [&](const Stop& each) { return is_its(each.decision); });
        if (stop == thought.stopped.end()) {
            // A run that ends with no stop was dropped by the host.
            chain.entries.clear();
            chain.repeats = {};
        } else if (const Decision* next = next_step_of(*stop, thought)) {
            chain.run = next->run;
            chain.just_stopped = false;
            continue;
        } else {
            chain.entries.back().reason = stop->reason;
        }
        chain.run.reset();
    }
}

/// The chain that a new decision continues: at best one that has just stopped, in the same priority.
TroubleDetector::Chain& TroubleDetector::take_chain(PriorityId priority) {
    const auto fit = [&](const Chain& chain) {
        return std::tuple{!chain.run, chain.just_stopped, chain.priority == priority};
    };
    const auto best = std::max_element(chains_.begin(), chains_.end(),
                                       [&](const Chain& a, const Chain& b) { return fit(a) < fit(b); });
    Chain& chain = best == chains_.end() || best->run ? chains_.emplace_back() : *best;
    chain.priority = priority;
    return chain;
}

bool TroubleDetector::closes_lap(std::span<const Entry> lap, const Entry& next) {
    const auto is_same = [](const Entry& a, const Entry& b) {
        return a.behavior == b.behavior && a.target == b.target;
    };
    if (!is_same(lap.front(), next)) {
        return false;
    }
    const Duration time = elapsed(lap.front().started, next.started);
    if (lap.size() == 1) {
        // A decision that is done again and again is no cycle, and one that keeps failing is a repeated failure.
        const StopReason reason = lap.front().reason;
        return time <= longest_on_and_off_lap && reason != StopReason::done && !is_failure(reason);
    }
    // A lap that only repeats a shorter one is counted as the shorter one.
    for (std::size_t period = 1; period < lap.size(); ++period) {
        const auto rest = lap.subspan(period);
        if (lap.size() % period == 0 && std::equal(rest.begin(), rest.end(), lap.begin(), is_same)) {
            return false;
        }
    }
    return time <= longest_lap;
}

/// All laps so far count, so one interrupted spell does not make a rotation a loop.
LoopKind TroubleDetector::kind_of(std::span<const Entry> lap, const Repeat& repeat, std::uint64_t laps) {
    if (2 * repeat.done >= laps * lap.size()) {
        return LoopKind::work_cycle;
    }
    if (lap.size() > 2 || repeat.has_failure) {
        return LoopKind::slow_loop;
    }
    if (lap.size() == 1) {
        return LoopKind::on_and_off;
    }
    return lap[0].behavior == lap[1].behavior ? LoopKind::two_targets : LoopKind::flip_flop;
}

void TroubleDetector::extend(Chain& chain, const Entry& entry, const Decision& decision, std::uint32_t least_laps,
                             Troubles& found) {
    for (std::size_t period = 1; period <= chain.entries.size(); ++period) {
        const auto lap = std::span<const Entry>{chain.entries}.last(period);
        Repeat& repeat = chain.repeats[period - 1];
        if (!closes_lap(lap, entry)) {
            repeat = {};
            continue;
        }
        if (repeat.entries++ % period != 0) {
            continue;
        }
        repeat.unreported_time += elapsed(lap.front().started, entry.started);
        for (const Entry& each : lap) {
            repeat.done += each.reason == StopReason::done ? 1U : 0U;
            repeat.has_failure = repeat.has_failure || is_failure(each.reason);
        }
        if (const std::uint64_t laps = (repeat.entries - 1) / period + 1; laps >= least_laps) {
            const LoopKind kind = kind_of(lap, repeat, laps);
            const bool begins_loop = kind != LoopKind::work_cycle && !std::exchange(repeat.was_loop, true);
            std::vector<BehaviorKey> behaviors(period);
            std::transform(lap.begin(), lap.end(), behaviors.begin(), [](const Entry& each) { return each.behavior; });
            found.laps.push_back(
                {decision, kind, std::move(behaviors), laps, std::exchange(repeat.unreported_time, {}), begins_loop});
        }
    }
    if (chain.entries.size() == longest_cycle) {
        chain.entries.erase(chain.entries.begin());
    }
    chain.entries.push_back(entry);
    chain.run = decision.run;
}

} // namespace reckon::detail
