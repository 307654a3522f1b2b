#include <reckon/internal/hosts.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/steps.hpp>

#include <algorithm>

namespace reckon::detail {
namespace {

const BehaviorSpec* behavior_named(const Definition& definition, std::string_view name) {
    const auto& names = definition.program().names<BehaviorKind>();
    const auto index = names.index(names.find(name));
    return index ? &definition.resolved().behaviors[*index] : nullptr;
}

/// The position of the step that has this name, and follows `earlier` others that have it.
std::optional<std::size_t> find_occurrence(std::span<const std::string> steps, const std::string& name,
                                           std::ptrdiff_t earlier) {
    for (std::size_t step = 0; step < steps.size(); ++step) {
        if (steps[step] == name && earlier-- == 0) {
            return step;
        }
    }
    return std::nullopt;
}

bool is_at_its_step(const RunState& run, std::span<const std::string> steps) {
    return run.step < steps.size() && steps[run.step] == run.type;
}

bool is_done_too_soon(const RunState& run, std::span<const std::string> steps) {
    return run.reported == StopReason::done && run.step + 1U < steps.size();
}

/// Makes the `done` of a run that of its step alone, and takes back what it entered in the history.
void reopen(RunState& run, const std::string& type, std::vector<HistoryEntry>& history) {
    run.reported.reset();
    run.step_done = true;
    const auto is_its_context = [&](const HistoryEntry& entry) {
        return entry.map == HistoryMap::context && entry.name == run.behavior && entry.target == run.target;
    };
    const auto context = std::ranges::find_if(history, is_its_context);
    if (context == history.end() || context->time < run.started) {
        return;
    }
    const Time reported = context->time;
    std::erase_if(history, [&](const HistoryEntry& entry) {
        return entry.time == reported &&
               (is_its_context(entry) || (entry.map == HistoryMap::behavior && entry.name == run.behavior) ||
                (entry.map == HistoryMap::type && entry.name == type));
    });
}

} // namespace

const Decision* next_step_of(const Stop& stop, const Thought& thought) {
    for (const Decision& started : thought.started) {
        if (stop.reason == StopReason::done && started.behavior == stop.decision.behavior &&
            started.step == stop.decision.step + 1) {
            return &started;
        }
    }
    return nullptr;
}

std::span<const std::string> steps_of(const Definition& definition, std::string_view behavior) {
    const BehaviorSpec* spec = behavior_named(definition, behavior);
    return spec != nullptr ? executed_types(*spec) : std::span<const std::string>{};
}

std::optional<std::size_t> step_after_edit(const RunState& run, std::span<const std::string> old,
                                           std::span<const std::string> edited) {
    std::optional<std::size_t> step;
    if (run.step < old.size()) {
        step = find_occurrence(edited, run.type, std::ranges::count(old.first(run.step), run.type));
    } else if (run.step == 0 || std::ranges::count(edited, run.type) == 1) {
        step = find_occurrence(edited, run.type, 0);
    }
    return !step && is_at_its_step(run, edited) ? std::optional<std::size_t>{run.step} : step;
}

bool fits_steps(const BrainState& state, const Definition& edited) {
    return std::ranges::all_of(state.runs, [&](const RunState& run) {
        const std::span<const std::string> steps = steps_of(edited, run.behavior);
        return is_at_its_step(run, steps) && !is_done_too_soon(run, steps);
    });
}

void carry_steps(BrainState& state, const Definition* old, const Definition& edited) {
    for (RunState& run : state.runs) {
        const std::span<const std::string> steps = steps_of(edited, run.behavior);
        const std::optional<std::size_t> step =
            step_after_edit(run, old != nullptr ? steps_of(*old, run.behavior) : std::span<const std::string>{}, steps);
        if (!step) {
            continue;
        }
        run.step = static_cast<std::uint8_t>(*step);
        const BehaviorSpec& behavior = *behavior_named(edited, run.behavior);
        // One that has gained or lost its targets is about to be dropped, and stays done.
        if (is_done_too_soon(run, steps) && behavior.targets.empty() != run.target.has_value()) {
            reopen(run, (old != nullptr ? *behavior_named(*old, run.behavior) : behavior).type, state.history);
        }
    }
}

} // namespace reckon::detail
