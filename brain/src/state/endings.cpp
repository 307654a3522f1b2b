#include "state/endings.hpp"

#include "state/history.hpp"

namespace reckon::detail {
namespace {

bool is_pause_of(const Pause& pause, const Run& run) {
    return pause.behavior == run.behavior && pause.target == run.target;
}

void note_pause(BrainData& brain, const Run& run, StopReason reason, Time now) {
    const Program& program = brain.definition->program();
    const Duration spent = after(spent_before(brain, run), elapsed(run.started, now));
    if (Extras* extras = brain.extras.get()) {
        const std::span<const Run> runs = brain.runs.all();
        std::erase_if(extras->pauses, [&](const Pause& pause) {
            const auto is_resumed = [&](const Run& other) { return is_pause_of(pause, other); };
            return is_pause_of(pause, run) ||
                   (elapsed(pause.time, now) > program.behaviors[pause.behavior].keep_pause &&
                    std::none_of(runs.begin(), runs.end(), is_resumed));
        });
        trim(extras->pauses, extras->reserved_stops);
    }
    if (reason == StopReason::interrupted || reason == StopReason::target_lost) {
        brain.extras.make().pauses.push_back({run.behavior, run.target, now, spent});
    }
}

} // namespace

Duration spent_before(const BrainData& brain, const Run& run) {
    for (const Pause& pause : brain.extras.pauses()) {
        if (is_pause_of(pause, run)) {
            const Duration kept = brain.definition->program().behaviors[run.behavior].keep_pause;
            return elapsed(pause.time, run.started) <= kept ? pause.spent : Duration{};
        }
    }
    return {};
}

void end_run(BrainData& brain, const Run& run, StopReason reason, Time now, bool refunded) {
    const Program& program = brain.definition->program();
    const CompiledBehavior& behavior = program.behaviors[run.behavior];
    if (reason == StopReason::done) {
        forget_failures(brain.history, behavior, run.target);
    }
    if (!refunded) {
        store(brain.history, program, record_of(program, brain.history, run, reason, now));
    }
    if (behavior.max_run > Duration{}) {
        note_pause(brain, run, reason, now);
    }
    if (Extras* extras = brain.extras.get()) {
        std::erase_if(extras->lapses, [&](const Lapse& lapse) { return lapse.behavior == run.behavior; });
    }
}

} // namespace reckon::detail
