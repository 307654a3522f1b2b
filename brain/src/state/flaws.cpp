#include "state/flaws.hpp"

#include <reckon/detail/brain_data.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include <algorithm>

namespace reckon::detail {
namespace {

std::optional<std::string> flaw_in_runs(const BrainState& state, Time clock) {
    if (state.runs.size() > limits::active) {
        return "it has more than " + std::to_string(limits::active) + " decisions";
    }
    for (auto run = state.runs.begin(); run != state.runs.end(); ++run) {
        const auto is_twin = [&](const RunState& other) {
            return other.behavior == run->behavior || other.run == run->run;
        };
        const auto flaw = [&](const char* what) { return "the decision of " + quote(run->behavior) + what; };
        if (std::any_of(state.runs.begin(), run, is_twin)) {
            return flaw(" has the behavior or the run number of another");
        }
        if (run->run == 0 || run->run > state.runs_started) {
            return flaw(" has a run number that is not from 1 to runs_started");
        }
        if (run->started > clock) {
            return flaw(" started after the brain's clock");
        }
        const auto is_late = [&](const auto& lapse) { return lapse.second > clock; };
        if (std::any_of(run->failing.begin(), run->failing.end(), is_late)) {
            return flaw(" has failed a gate since after the brain's clock");
        }
        if (run->reported && run->step_done) {
            return flaw(" has both ended and gone on to its next step");
        }
        if (run->reported > StopReason::failed) {
            return flaw(" was reported as neither done nor failed");
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> flaw_in(const BrainState& state) {
    const Time clock = state.clock.value_or(BrainData{}.clock);
    for (const HistoryEntry& entry : state.history) {
        if (entry.map > HistoryMap::failure || (entry.map < HistoryMap::context && entry.target)) {
            return "the history entry of " + quote(entry.name) + " belongs to no map";
        }
        if (entry.time > clock) {
            return "the history entry of " + quote(entry.name) + " is later than the brain's clock";
        }
        if (entry.repeats > (entry.map == HistoryMap::failure ? HistoryEntry::most_repeats : 0)) {
            return "the history entry of " + quote(entry.name) + " has too many repeats";
        }
    }
    for (const PauseState& pause : state.pauses) {
        if (pause.time > clock || pause.spent < Duration{}) {
            return "the pause of " + quote(pause.behavior) +
                   " is later than the brain's clock, or has a negative length";
        }
    }
    const Changes& changes = state.changes;
    if (changes.max_active && (*changes.max_active < 1 || *changes.max_active > limits::active)) {
        return "its max_active is not 1 to " + std::to_string(limits::active);
    }
    for (const auto& [behavior, scale] : changes.weight_scales) {
        if (const bool in_range = scale >= 0 && scale <= limits::weight; !in_range) {
            return "the weight scale of " + quote(behavior) + " is not 0 to 1e6";
        }
    }
    for (const auto& exclusion : changes.exclusions) {
        if (exclusion.first.first == exclusion.first.second) {
            return "priority " + quote(exclusion.first.first) + " excludes itself";
        }
    }
    return flaw_in_runs(state, clock);
}

} // namespace reckon::detail
