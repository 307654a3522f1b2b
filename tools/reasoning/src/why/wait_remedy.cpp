#include <reckon/internal/source.hpp>
#include <reckon/internal/think_values.hpp>

#include "for_each_bound.hpp"
#include "formula_reads.hpp"
#include "why/probes.hpp"
#include "why/trial.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace reckon::detail {
namespace {

constexpr Duration instant{1};
constexpr std::size_t most_waits = 20'000;

/// The waits after which a reading of the history changes.
void add_history_waits(const Reading& reading, const CompiledConsideration& compiled, Evaluator& evaluator,
                       std::set<Duration>& waits) {
    const Consideration& consideration = *reading.consideration;
    if (!is_history(compiled.source) || !reading.raw || *reading.raw > static_cast<double>(limits::duration.count())) {
        return;
    }
    const Duration age{static_cast<std::int64_t>(*reading.raw)};
    const auto add_bound = [&](Duration bound) { waits.insert({bound - age, bound - age + instant}); };
    for_each_bound<Duration>(consideration, add_bound);
    for (const TimeBound& bound : compiled.time_bounds) {
        add_bound(evaluator.duration(bound.source));
    }
    if (const auto* curve = std::get_if<Curve>(&consideration.rule); curve != nullptr && waits.size() < most_waits) {
        const TimeRange range = std::get<TimeRange>(curve->range);
        for (const double x : curve_probes(*curve)) {
            const Duration part{std::llround(x * static_cast<double>((range.to - range.from).count()))};
            waits.insert(range.from + part - age);
        }
    }
}

Duration max_run_of(const BehaviorSpec& behavior, const Brain& brain, const Senses& senses) {
    const auto name = behavior.duration_inputs.find(Timing::max_run);
    if (name == behavior.duration_inputs.end()) {
        return behavior.max_run;
    }
    const auto given = input_value(brain, senses, {.input = brain.definition()->input(name->second).value()});
    return std::clamp(given.value_or(Value{}).duration(), Duration{}, behavior.max_run);
}

/// Every wait at which something runs out, for a brain that has just thought at `now`.
std::set<Duration> find_waits(const Brain& brain, Time now, const Senses& senses, Workspace& workspace) {
    std::set<Duration> waits{Duration{}};
    const Explanation explanation = brain.explain(now, senses, workspace);
    const Definition& definition = *brain.definition();
    ThinkValues values{explanation, senses};
    for (const Candidate& candidate : explanation.candidates) {
        for (const Obstacle& obstacle : candidate.obstacles) {
            waits.insert(obstacle.time_left.value_or(Duration{}));
        }
        for (std::size_t i = 0; i < candidate.readings.size(); ++i) {
            waits.insert(candidate.readings[i].grace_left.value_or(Duration{}));
            add_history_waits(candidate.readings[i], compiled_of(definition, candidate, i),
                              values.evaluator_for(candidate), waits);
        }
    }
    const BrainState state = brain.state();
    for (const RunState& run : state.runs) {
        const BehaviorSpec& spec =
            definition.resolved().behaviors[*definition.index(definition.behavior(run.behavior).value())];
        const Duration left = elapsed(elapsed(run.started, now), max_run_of(spec, brain, senses));
        waits.insert(left);
        for (const PauseState& pause : state.pauses) {
            if (pause.behavior == run.behavior && pause.target == run.target) {
                waits.insert(elapsed(pause.spent, left));
            }
        }
    }
    waits.erase(waits.begin(), waits.find(Duration{}));
    return waits;
}

} // namespace

std::optional<WaitRemedy> find_wait_remedy(Trial& trial, const Brain& before, Time now, const Senses& senses) {
    // The think in question does happen: its winner starts, and with it any momentum, `commit` and `delay`.
    Workspace workspace;
    Brain brain = before;
    const Thought thought = brain.think(now, senses, workspace);
    if (!thought) {
        return std::nullopt;
    }
    const auto judge = [&](Duration wait) { return trial.judge(brain, after(thought.time, wait), trial.senses()); };
    Duration losing = -instant;
    for (Duration winning : find_waits(brain, thought.time, trial.senses(), workspace)) {
        std::optional<Win> win = judge(winning);
        if (!win) {
            losing = winning;
            continue;
        }
        while (winning - losing > instant) {
            const Duration middle = losing + (winning - losing) / 2;
            if (const std::optional<Win> sooner = judge(middle)) {
                winning = middle;
                win = sooner;
            } else {
                losing = middle;
            }
        }
        return WaitRemedy{winning + win->delay, *win};
    }
    return std::nullopt;
}

} // namespace reckon::detail
