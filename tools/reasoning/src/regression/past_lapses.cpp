#include "regression/past_lapses.hpp"

#include <reckon/internal/assumptions.hpp>

#include "formula_reads.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

template <class State> auto* live_run_of(State& state, const std::string& behavior) {
    const auto found = std::ranges::find_if(
        state.runs, [&](const RunState& run) { return !run.reported && run.behavior == behavior; });
    return found != state.runs.end() ? &*found : nullptr;
}

void set_failing(RunState& run, const std::string& subject, std::optional<Time> since) {
    run.failing.erase(subject);
    if (since) {
        run.failing.emplace(subject, *since);
    }
}

/// None if that depends on a lazy input that was not asked.
std::optional<bool> fails_gate_on(const Definition& definition, const Candidate& candidate,
                                  const std::string& subject) {
    bool is_known = true;
    for (std::size_t i = 0; i < candidate.readings.size(); ++i) {
        const Reading& reading = candidate.readings[i];
        const CompiledConsideration& gate = compiled_of(definition, candidate, i);
        if (!gate.grace || definition.program().grace_subjects[gate.grace_subject] != subject) {
            continue;
        }
        if (reading.grace_left || reading.response == 0.0F ||
            (gate.factor != 1.0F && reading.factor == 1.0F && !reading.waived)) {
            return true;
        }
        is_known = is_known && reading.response;
    }
    return is_known ? std::optional{false} : std::nullopt;
}

} // namespace

PastLapses::PastLapses(const UnrecordedGrace& grace, const BrainState& first)
    : grace_(&grace), lapses_(grace.subjects.size()) {
    const RunState* run = live_run_of(first, grace.behavior);
    // A run that the last think started has not been judged as a running one yet.
    if (run != nullptr && run->started < first.clock && grace.assumed_held != true) {
        const Time since = after(run->started, Duration{1});
        lapses_.assign(lapses_.size(), {since, grace.assumed_held ? std::optional{since} : std::nullopt});
    }
}

void PastLapses::add_to(PossibleStates& states) const {
    RunState* run = live_run_of(states.permissive, behavior());
    for (std::size_t i = 0; run != nullptr && i < lapses_.size(); ++i) {
        set_failing(*run, grace_->subjects[i], lapses_[i].latest);
        if (lapses_[i].earliest != lapses_[i].latest) {
            const auto fail_early = [this, i](BrainState& state) {
                set_failing(*live_run_of(state, behavior()), grace_->subjects[i], lapses_[i].earliest);
            };
            states.uncertainties.push_back(
                {{Unknown::grace, assumption_key(Unknown::grace, behavior())}, {fail_early}});
        }
    }
}

void PastLapses::advance(const Explanation& explanation, Time now) {
    const auto candidate = std::ranges::find_if(explanation.candidates, [&](const Candidate& one) {
        return one.running && explanation.definition->name(one.behavior) == behavior();
    });
    for (std::size_t i = 0; i < lapses_.size(); ++i) {
        const std::optional<bool> fails = candidate != explanation.candidates.end()
                                              ? fails_gate_on(*explanation.definition, *candidate, grace_->subjects[i])
                                              : std::nullopt;
        Lapse& lapse = lapses_[i];
        lapse.earliest = fails != false ? std::optional{lapse.earliest.value_or(now)} : std::nullopt;
        lapse.latest = fails == true ? std::optional{lapse.latest.value_or(now)} : std::nullopt;
    }
}

void PastLapses::move_clock(const ClockStep& step) {
    for (Lapse& lapse : lapses_) {
        for (std::optional<Time>* time : {&lapse.earliest, &lapse.latest}) {
            *time = *time ? std::optional{step.moved(**time)} : std::nullopt;
        }
    }
}

void PastLapses::forget() {
    lapses_.assign(lapses_.size(), {});
}

} // namespace reckon::detail
