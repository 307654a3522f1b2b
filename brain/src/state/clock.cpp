#include "state/clock.hpp"

#include <reckon/internal/clock_jump.hpp>

#include "state/history.hpp"
#include "state/list_index.hpp"
#include "state/pauses.hpp"

#include <algorithm>
#include <utility>

namespace reckon::detail {

void move_clock(BrainData& brain, Time now) noexcept {
    const Time before = std::exchange(brain.clock, now);
    const bool may_return = is_jump(now, before);
    const auto move = [&](Time& time) { time = may_return && time <= now ? time : after(now, elapsed(before, time)); };
    for (Run& run : brain.runs.all()) {
        move(run.started);
    }
    Time latest = Time::min();
    close_gaps(brain.history.records);
    for (StopRecord& record : brain.history.records) {
        move(record.time);
        latest = record.time = std::max(record.time, latest);
    }
    find_deadlines(brain.history, brain.definition->program());
    if (Extras* extras = brain.extras.get()) {
        for (Wait& wait : extras->waits) {
            move(wait.ready);
        }
        for (Pause& pause : extras->pauses) {
            move(pause.time);
        }
        reindex(extras->pauses, brain.definition->program());
        for (Lapse& lapse : extras->lapses) {
            move(lapse.since);
        }
        move(extras->set_aside_at);
    }
}

} // namespace reckon::detail
