#include "regression/edited_steps.hpp"

#include <reckon/internal/typed_input.hpp>

#include "regression/input_mapping.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

std::vector<std::string> steps_of(const BehaviorSpec& behavior) {
    return behavior.steps.empty() ? std::vector{behavior.type} : behavior.steps;
}

/// A step that is gone passes to the one in its position, and the end of the whole to the last.
std::size_t step_now(const RunState& run, const std::vector<std::string>& steps) {
    if (run.step < steps.size() && steps[run.step] == run.type) {
        return run.step;
    }
    const std::size_t last = steps.size() - 1;
    return find_value(steps, run.type).value_or(run.reported ? last : std::min<std::size_t>(run.step, last));
}

/// Takes back the stop that a `done` entered, as the run now goes on with another step.
void reopen(BrainState& state, RunState& run, const BehaviorSpec& behavior) {
    run.reported.reset();
    run.step_done = true;
    std::erase_if(state.history, [&](const HistoryEntry& entry) {
        const bool is_by_target = entry.map == HistoryMap::context || entry.map == HistoryMap::failure;
        return entry.name == (entry.map == HistoryMap::type ? behavior.type : behavior.name) &&
               entry.time > run.started && (!is_by_target || entry.target == run.target);
    });
}

} // namespace

bool has_other_steps(const Definition& recorded, const Definition& edited) {
    return std::ranges::any_of(recorded.resolved().behaviors, [&](const BehaviorSpec& old) {
        const BehaviorSpec* now = spec_named(edited.resolved().behaviors, old.name);
        return now != nullptr && steps_of(*now) != steps_of(old);
    });
}

void rebind_keeping_runs(Brain& brain, const DefinitionPtr& edited) {
    std::vector<RunState> runs = brain.state().runs;
    static_cast<void>(brain.rebind(edited));
    BrainState state = brain.state();
    std::vector<std::uint64_t> ended;
    for (RunState& run : runs) {
        const BehaviorSpec* behavior = spec_named(edited->resolved().behaviors, run.behavior);
        if (behavior == nullptr) {
            continue;
        }
        const std::vector<std::string> steps = steps_of(*behavior);
        run.step = static_cast<std::uint8_t>(step_now(run, steps));
        run.type = steps[run.step];
        const bool is_last = run.step + 1U == steps.size();
        if (is_last && run.step_done) {
            run.step_done = run.restored = false;
            ended.push_back(run.run);
        } else if (!is_last && run.reported == StopReason::done) {
            reopen(state, run, *behavior);
        }
    }
    state.runs = std::move(runs);
    static_cast<void>(brain.restore(state).value());
    for (const Decision& decision : brain.running()) {
        if (std::ranges::find(ended, decision.run) != ended.end()) {
            brain.finish(decision, Outcome::done, state.clock.value_or(Time{}));
        }
    }
}

} // namespace reckon::detail
