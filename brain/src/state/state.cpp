#include <reckon/brain.hpp>
#include <reckon/types/state.hpp>

#include "state/changes.hpp"
#include "state/history.hpp"
#include "state/list_index.hpp"
#include "state/pauses.hpp"
#include "think/think_context.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace reckon {
namespace {

using detail::mix;

std::vector<HistoryEntry> history_of(const detail::BrainData& brain) {
    std::vector<HistoryEntry> entries;
    entries.reserve(3 * brain.history.records.size());
    for (const detail::StopRecord& record : brain.history.records) {
        for (const HistoryMap map : detail::history_maps) {
            if (is_in(record, map)) {
                entries.push_back(entry_of(*brain.definition, record, map));
            }
        }
    }
    std::sort(entries.begin(), entries.end(), [](const HistoryEntry& a, const HistoryEntry& b) {
        return std::tie(a.map, a.time, a.name, a.target) < std::tie(b.map, b.time, b.name, b.target);
    });
    return entries;
}

RunState state_of(const detail::Run& run, const detail::BrainData& brain) {
    const Definition& definition = *brain.definition;
    const Decision decision = detail::decision_of(definition.program(), run);
    RunState state{std::string{definition.name(decision.behavior)},
                   std::string{definition.name(decision.type)},
                   decision.target,
                   run.number,
                   run.started,
                   run.reported,
                   run.restored,
                   run.step,
                   run.step_done};
    for (const detail::Lapse& lapse : brain.extras.lapses()) {
        if (lapse.behavior == run.behavior) {
            state.failing[definition.program().grace_subjects[lapse.subject]] = lapse.since;
        }
    }
    return state;
}

std::uint64_t bits_of(Time time) {
    return static_cast<std::uint64_t>(time.count());
}

std::uint64_t hash_of(const detail::Policy& policy) {
    std::uint64_t hash = policy.max_active;
    for (const detail::Priority& priority : policy.priorities) {
        hash = mix(mix(hash, priority.excludes), priority.exclusive ? 1 : 0);
    }
    for (const detail::TierPart& part : policy.parts) {
        hash = mix(mix(hash, part.priority), std::uint64_t{part.tile} << 32U | part.bits);
    }
    for (const detail::WeightScale& scale : policy.scales) {
        hash = mix(hash, std::uint64_t{scale.behavior} << 32U | std::bit_cast<std::uint32_t>(scale.scale));
    }
    return hash;
}

} // namespace

BrainState Brain::state() const {
    const detail::Program& program = definition()->program();
    const DefinitionSpec& spec = program.resolved;
    BrainState state{data_.bot, data_.seed, data_.runs_started, clock()};
    state.kind = definition()->name(kind());
    detail::for_each_bit(detail::switched_sets(data_), 0, [&](std::size_t set) {
        (detail::has(data_.sets, set) ? state.sets : state.sets_off).push_back(spec.sets[set]);
    });
    for (const detail::Run& run : data_.runs.all()) {
        state.runs.push_back(state_of(run, data_));
    }
    state.history = history_of(data_);
    for (const detail::Wait& wait : data_.extras.waits()) {
        state.waits.push_back(
            {spec.behaviors[wait.behavior].name, target_of(program, wait.behavior, wait.target), wait.ready});
    }
    for (const detail::Pause& pause : data_.extras.pauses()) {
        if (!pause.is_gap) {
            state.pauses.push_back({spec.behaviors[pause.behavior].name,
                                    target_of(program, pause.behavior, pause.target), pause.time, pause.spent});
        }
    }
    state.changes = detail::changes_of(data_);
    return state;
}

std::uint64_t Brain::fingerprint() const noexcept {
    // A sum of each part's hash, so that the parts need not wait for each other.
    std::uint64_t sum = mix(mix(mix(mix(0, data_.bot), data_.seed), data_.runs_started), data_.sets);
    std::uint64_t runs = 1;
    for (const detail::Run& run : data_.runs.all()) {
        const std::uint64_t reported = run.reported ? 1 + static_cast<std::uint64_t>(*run.reported) : 0;
        runs = mix(mix(mix(mix(runs, run.number), run.target), bits_of(run.started)),
                   std::uint64_t{run.step} << 32U |
                       ((run.step_done ? 16 : 0) + (run.restored ? 8 : 0) + reported) << 16U | run.behavior);
    }
    sum += fingerprint_of(data_.history.records);
    for (const detail::Wait& wait : data_.extras.waits()) {
        sum += mix(mix(mix(3, wait.behavior), wait.target), bits_of(wait.ready));
    }
    if (const detail::Extras* extras = data_.extras.get()) {
        sum += fingerprint_of(extras->pauses);
    }
    for (const detail::Lapse& lapse : data_.extras.lapses()) {
        sum += mix(mix(mix(5, lapse.behavior), lapse.subject), bits_of(lapse.since));
    }
    if (data_.policy) {
        sum += mix(mix(mix(6, data_.extras.chosen_sets()), data_.policy->kind.value_or(limits::kinds)),
                   detail::has_changes(data_) ? hash_of(*data_.policy) : 0);
    }
    return sum + runs;
}

void shift_clock(BrainState& state, Duration offset) noexcept {
    if (state.clock) {
        state.clock = after(*state.clock, offset);
    }
    for (RunState& run : state.runs) {
        run.started = after(run.started, offset);
        for (auto& lapse : run.failing) {
            lapse.second = after(lapse.second, offset);
        }
    }
    for (HistoryEntry& entry : state.history) {
        entry.time = after(entry.time, offset);
    }
    for (WaitState& wait : state.waits) {
        wait.ready = after(wait.ready, offset);
    }
    for (PauseState& pause : state.pauses) {
        pause.time = after(pause.time, offset);
    }
}

} // namespace reckon
