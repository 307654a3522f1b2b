#include "state/endings.hpp"

#include "state/history.hpp"

namespace reckon::detail {

void end_run(BrainData& brain, const Run& run, StopReason reason, Time now, bool refunded) {
    const Program& program = brain.definition->program();
    const CompiledBehavior& behavior = program.behaviors[run.behavior];
    if (reason == StopReason::done) {
        forget_failures(brain.history, behavior, run.target);
        brain.history.digest += digest_of_success(run);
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
