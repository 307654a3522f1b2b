#include "state/pauses.hpp"

#include <reckon/internal/hash.hpp>

#include "state/list_index.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

bool is_pause_of(const Pause& pause, const Run& run) {
    return pause.behavior == run.behavior && pause.target == run.target;
}

Pause gap_if(bool is_over, Pause pause) {
    pause.is_gap = is_over;
    return pause;
}

/// The oldest, if a loaded state had several. Null if there is none.
const Pause* find_pause(const IndexedList<Pause>& pauses, const Run& run) {
    if (!pauses.is_long()) {
        const Pause* found =
            std::find_if(pauses.begin(), pauses.end(), [&](const Pause& pause) { return is_pause_of(pause, run); });
        return found != pauses.end() ? found : nullptr;
    }
    const HashChains& chains = pauses.index().by_key[0];
    const Pause* found = nullptr;
    for (std::uint32_t at = chains.first(hash_of(Pause{run.behavior, run.target}, 0)); at != HashChains::none;
         at = chains.next(at)) {
        found = is_pause_of(pauses[at], run) ? &pauses[at] : found;
    }
    return found;
}

/// Forgets the pauses that have lasted too long and were not taken up again.
void drop_long_pauses(IndexedList<Pause>& pauses, const BrainData& brain, Time now) {
    const Program& program = brain.definition->program();
    const std::span<const Run> runs = brain.runs.all();
    const auto is_over = [&](const Pause& pause) {
        const auto is_resumed = [&](const Run& run) { return is_pause_of(pause, run); };
        return deadline_of(pause, program) < now && std::none_of(runs.begin(), runs.end(), is_resumed);
    };
    if (pauses.is_long()) {
        reduce_expired(pauses, now, program, [&](const Pause& pause) { return gap_if(is_over(pause), pause); });
    } else {
        pauses.erase_from(std::remove_if(pauses.begin(), pauses.end(), is_over));
    }
}

} // namespace

Duration spent_before(const BrainData& brain, const Run& run) {
    const Extras* extras = brain.extras.get();
    const Pause* pause = extras != nullptr ? find_pause(extras->pauses, run) : nullptr;
    return pause != nullptr && run.started <= deadline_of(*pause, brain.definition->program()) ? pause->spent
                                                                                               : Duration{};
}

void note_pause(BrainData& brain, const Run& run, StopReason reason, Time now) {
    const Duration spent = after(spent_before(brain, run), elapsed(run.started, now));
    if (Extras* extras = brain.extras.get()) {
        remove_pause(extras->pauses, run.behavior, run.target);
        drop_long_pauses(extras->pauses, brain, now);
        trim(extras->pauses, extras->reserved_stops);
    }
    if (reason == StopReason::interrupted || reason == StopReason::target_lost) {
        add_pause(brain, {run.behavior, run.target, now, spent});
    }
}

void add_pause(BrainData& brain, const Pause& pause) {
    IndexedList<Pause>& pauses = brain.extras.make().pauses;
    if (pauses.size() >= small_list) [[unlikely]] {
        append_to_long(pauses, pause, brain.definition->program());
        return;
    }
    if (pauses.size() == pauses.capacity()) {
        pauses.reallocate(std::clamp<std::size_t>(2 * pauses.size(), 1, small_list));
    }
    pauses.push_back(pause);
}

void remove_pause(IndexedList<Pause>& pauses, std::uint16_t behavior, TargetId target) noexcept {
    const auto matches = [&](const Pause& pause) { return pause.behavior == behavior && pause.target == target; };
    if (pauses.is_long()) {
        reduce_by_key(pauses, 0, Pause{behavior, target},
                      [&](const Pause& pause) { return gap_if(matches(pause), pause); });
    } else {
        pauses.erase_from(std::remove_if(pauses.begin(), pauses.end(), matches));
    }
}

Mask keys_of(const Pause& pause) noexcept {
    return pause.is_gap ? 0 : 1;
}

std::uint64_t hash_of(const Pause& pause, std::size_t /*key*/) noexcept {
    return hash_pair(pause.behavior, pause.target);
}

Time deadline_of(const Pause& pause, const Program& program) noexcept {
    return after(pause.time, program.behaviors[pause.behavior].keep_pause);
}

std::uint64_t fingerprint_of(const Pause& pause) noexcept {
    return mix(mix(mix(mix(4, pause.behavior), pause.target), static_cast<std::uint64_t>(pause.time.count())),
               static_cast<std::uint64_t>(pause.spent.count()));
}

} // namespace reckon::detail
