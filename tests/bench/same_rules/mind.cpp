#include "tests/bench/same_rules/mind.hpp"

#include <reckon/internal/hash.hpp>

#include <algorithm>

namespace reckon::bench::same_rules {
namespace {

Milliseconds time_of(Time time) {
    return static_cast<Milliseconds>(time.count());
}

const Row& row_named(const Rules& rules, const Definition& definition, const std::string& name) {
    return rules.rows[definition.index(definition.behavior(name).value()).value()];
}

void load_entry(Mind& mind, const Rules& rules, const Definition& definition, const HistoryEntry& entry) {
    const Milliseconds time = time_of(entry.time);
    if (entry.map == HistoryMap::type) {
        const std::size_t type = definition.index(definition.type(entry.name).value()).value();
        mind.timers[std::ranges::find(rules.rows, type, &Row::type)->type_timer] = time;
        return;
    }
    const Row& row = row_named(rules, definition, entry.name);
    const Mind::Note note{entry.target.value_or(0), time, row.index};
    if (entry.map == HistoryMap::behavior) {
        mind.timers[row.timer] = time;
    } else if (entry.map == HistoryMap::failure) {
        mind.failures.push_back({note, time + row.retry_wait(entry.repeats), entry.repeats});
        mind.retries_end = std::max(mind.retries_end, mind.failures.back().retry);
    } else if (row.keep_context > 0) {
        mind.stops.insert(std::ranges::upper_bound(mind.stops, time, {}, &Mind::Note::time), note);
    }
}

} // namespace

Mind::Mind(const Rules& rules, const Brain& brain) {
    const BrainState state = brain.state();
    const Definition& definition = *brain.definition();
    draw_seed = detail::mix(detail::mix(0, state.seed), state.bot);
    starts = static_cast<std::uint32_t>(state.runs_started);
    timers.fill(long_ago);
    for (const HistoryEntry& entry : state.history) {
        load_entry(*this, rules, definition, entry);
    }
    for (const WaitState& wait : state.waits) {
        waits.push_back(
            {wait.target.value_or(0), time_of(wait.ready), row_named(rules, definition, wait.behavior).index});
    }
    for (const PauseState& pause : state.pauses) {
        const std::uint8_t row = row_named(rules, definition, pause.behavior).index;
        pauses.push_back({{pause.target.value_or(0), time_of(pause.time), row}, time_of(pause.spent)});
    }
    for (const RunState& run : state.runs) {
        runs[run_count] =
            start(row_named(rules, definition, run.behavior), run.target.value_or(0), time_of(run.started));
        runs[run_count++].reported = run.reported;
    }
}

void Mind::finish(const Rules& rules, std::uint32_t behavior_slot, TargetId target, Outcome outcome, Milliseconds now) {
    for (Run& run : all_runs()) {
        if (rules.rows[run.row].slot == behavior_slot && run.target == target && !run.reported) {
            run.reported = outcome == Outcome::done ? StopReason::done : StopReason::failed;
            remember_stop(rules, run, now);
            note_outcome(rules, run, *run.reported, now);
        }
    }
}

void Mind::remember_stop(const Rules& rules, const Run& run, Milliseconds now) {
    const Row& row = rules.rows[run.row];
    timers[row.timer] = now;
    timers[row.type_timer] = now;
    if (row.keep_context > 0) {
        std::erase_if(stops, [&](const Note& stop) {
            return (stop.row == run.row && stop.target == run.target) ||
                   now - stop.time > rules.rows[stop.row].keep_context;
        });
        stops.push_back({run.target, now, run.row});
    }
}

void Mind::note_outcome(const Rules& rules, const Run& run, StopReason reason, Milliseconds now) {
    const Row& row = rules.rows[run.row];
    const Note note{run.target, now, run.row};
    const auto is_same = [&](const Note& other) { return other.row == run.row && other.target == run.target; };
    if (reason == StopReason::done) {
        std::erase_if(failures, is_same);
    } else if (reason == StopReason::failed || reason == StopReason::timed_out) {
        std::erase_if(failures, [&](const Note& old) { return now - old.time > rules.rows[old.row].keep_failure; });
        const Failure* before = find_note(failures, run.row, run.target);
        const int repeats = before != nullptr ? std::min(before->repeats + 1, int{HistoryEntry::most_repeats}) : 0;
        std::erase_if(failures, is_same);
        failures.push_back({note, now + row.retry_wait(repeats), repeats});
        retries_end = std::max(retries_end, failures.back().retry);
    }
    if (row.max_run > 0) {
        std::erase_if(pauses,
                      [&](const Note& old) { return is_same(old) || now - old.time > rules.rows[old.row].keep_pause; });
        if (reason == StopReason::interrupted || reason == StopReason::target_lost) {
            pauses.push_back({note, run.spent + now - run.started});
        }
    }
}

void Mind::sit_out(const Run& run, Milliseconds now) {
    Failure* failure = find_note(failures, run.row, run.target);
    if (failure == nullptr) {
        failure = &failures.emplace_back(Failure{{run.target, now, run.row}, now});
    }
    failure->retry = std::max(failure->retry, now + 1);
    retries_end = std::max(retries_end, failure->retry);
}

Mind::Run Mind::start(const Row& row, TargetId target, Milliseconds now) const {
    const Pause* pause = row.max_run > 0 ? find_note(pauses, row.index, target) : nullptr;
    return {target, now, pause != nullptr && now - pause->time <= row.keep_pause ? pause->spent : 0, row.index};
}

} // namespace reckon::bench::same_rules
