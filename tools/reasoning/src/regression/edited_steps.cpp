#include "regression/edited_steps.hpp"

#include <reckon/internal/hosts.hpp>
#include <reckon/internal/steps.hpp>

#include <algorithm>

namespace reckon::detail {

bool has_other_steps(const Definition& recorded, const Definition& edited) {
    return std::ranges::any_of(recorded.resolved().behaviors, [&](const BehaviorSpec& old) {
        const std::span<const std::string> steps = steps_of(edited, old.name);
        return !steps.empty() && !std::ranges::equal(steps, executed_types(old));
    });
}

void rebind_keeping_runs(Brain& brain, const DefinitionPtr& edited) {
    const DefinitionPtr recorded = brain.definition();
    std::vector<RunState> runs = brain.state().runs;
    if (brain.rebind(edited).notes.empty()) {
        return;
    }
    for (RunState& run : runs) {
        const std::span<const std::string> steps = steps_of(*edited, run.behavior);
        if (steps.empty()) {
            continue;
        }
        const std::size_t last = steps.size() - 1;
        const std::size_t substitute = run.reported ? last : std::min<std::size_t>(run.step, last);
        run.step = static_cast<std::uint8_t>(
            step_after_edit(run, steps_of(*recorded, run.behavior), steps).value_or(substitute));
        run.type = steps[run.step];
    }
    BrainState state = brain.state();
    state.runs = std::move(runs);
    static_cast<void>(brain.restore(state).value());
}

} // namespace reckon::detail
