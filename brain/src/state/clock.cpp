#include "state/clock.hpp"

#include "state/history.hpp"

#include <utility>

namespace reckon::detail {

void move_clock(BrainData& brain, Time now) noexcept {
    const Time before = std::exchange(brain.clock, now);
    const auto move = [&](Time& time) { time = after(now, elapsed(before, time)); };
    for (Run& run : brain.runs.all()) {
        move(run.started);
    }
    for (StopRecord& record : brain.history.records) {
        move(record.time);
    }
    find_deadlines(brain.history, brain.definition->program());
    if (Extras* extras = brain.extras.get()) {
        for (Wait& wait : extras->waits) {
            move(wait.ready);
        }
        for (Pause& pause : extras->pauses) {
            move(pause.time);
        }
        move(extras->set_aside_at);
    }
}

} // namespace reckon::detail
