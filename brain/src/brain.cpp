#include <reckon/brain.hpp>

#include "handle_error.hpp"
#include "state/changes.hpp"
#include "state/clock.hpp"
#include "state/endings.hpp"
#include "state/history.hpp"
#include "state/set_aside.hpp"
#include "think/grace.hpp"
#include "think/think_context.hpp"

#include <algorithm>

namespace reckon {
namespace {

using detail::Run;
using detail::StopRecord;

/// A record with the keys of a behavior on a target.
StopRecord key_of(const detail::Program& program, std::size_t behavior, TargetId target) noexcept {
    return {{}, target, static_cast<std::uint16_t>(behavior), program.behaviors[behavior].type, detail::stop_maps};
}

} // namespace

Brain::Brain(DefinitionPtr definition, BotId bot, std::uint64_t seed) noexcept {
    data_.definition = std::move(definition);
    data_.bot = bot;
    data_.seed = seed;
}

std::optional<Time> Brain::clock() const noexcept {
    return data_.clock == detail::BrainData{}.clock ? std::nullopt : std::optional{data_.clock};
}

bool Brain::finish(const Decision& decision, Outcome outcome, Time now) {
    const detail::Program& program = data_.definition->program();
    const std::span<Run> runs = data_.runs.all();
    const auto run = std::find_if(runs.begin(), runs.end(), [&](const Run& other) {
        const Decision running = detail::decision_of(program, other);
        // The tag and not the slot, which differs after a rebind to a definition that was loaded afresh.
        return !other.reported && !other.step_done && running.run == decision.run &&
               running.behavior.tag == decision.behavior.tag && running.target == decision.target;
    });
    if (run == runs.end()) {
        return false;
    }
    if (outcome == Outcome::done && run->step + 1U < program.behaviors[run->behavior].step_count()) {
        advance_clock(now);
        run->step_done = true;
        run->restored = false;
        return true;
    }
    const StopReason reason = outcome == Outcome::done ? StopReason::done : StopReason::failed;
    detail::end_run(data_, *run, reason, advance_clock(now));
    run->reported = reason;
    run->restored = false;
    std::rotate(run, run + 1, runs.end());
    return true;
}

Stops Brain::stop_all(Time now) {
    const detail::Program& program = data_.definition->program();
    now = advance_clock(now);
    Stops stops;
    detail::list_reported(data_, stops);
    for (const Run& run : data_.runs.all()) {
        if (!run.reported && !run.restored) {
            stops.push_back({detail::decision_of(program, run), StopReason::interrupted});
        }
        if (!run.reported) {
            detail::end_run(data_, run, StopReason::interrupted, now);
        }
    }
    data_.runs.assign({});
    return stops;
}

Stops Brain::reset(Time now) {
    Stops stops = stop_all(now);
    data_.history.records.clear();
    detail::find_deadlines(data_.history, data_.definition->program());
    if (detail::Extras* extras = data_.extras.get()) {
        extras->waits.clear();
        extras->pauses.clear();
    }
    detail::edit_set_aside(data_, [](detail::SetAside& aside) { aside.history.clear(); });
    return stops;
}

Decisions Brain::running() const noexcept {
    Decisions decisions;
    for (const Run& run : data_.runs.all()) {
        if (run.is_with_host()) {
            decisions.push_back(detail::decision_of(data_.definition->program(), run));
        }
    }
    return decisions;
}

std::optional<Time> Brain::next_ready() const noexcept {
    std::optional<Time> first;
    for (const detail::Wait& wait : data_.extras.waits()) {
        if (wait.ready > data_.clock) {
            first = std::min(wait.ready, first.value_or(forever));
        }
    }
    return first;
}

Result<> Brain::set_enabled(SetId set, bool enabled) {
    const auto index = data_.definition->index(set);
    if (index) {
        // It is the host's choice even if the bot's kind agrees, since the kind may be edited.
        detail::Mask switched = detail::switched_sets(data_);
        detail::set_bit(switched, *index, enabled || definition()->index(kind()).has_value());
        detail::set_bit(data_.sets, *index, enabled);
        detail::switch_sets(data_, switched, data_.sets);
        return {};
    }
    const std::string_view removed = data_.definition->name(set);
    if (removed.empty()) {
        return detail::handle_error(*data_.definition, set, "set");
    }
    detail::enable_set_aside(data_, removed, enabled);
    return {};
}

bool Brain::is_enabled(SetId set) const noexcept {
    const auto index = data_.definition->index(set);
    return index && detail::has(data_.sets, *index);
}

Result<> Brain::store_history(BehaviorId behavior, std::optional<TargetId> target, Time now) {
    const detail::Program& program = data_.definition->program();
    const auto index = data_.definition->index(behavior);
    if (!index) {
        return detail::handle_error(*data_.definition, behavior, "behavior");
    }
    if (program.behaviors[*index].group.has_value() != target.has_value()) {
        return Error{"behavior " + detail::quote(data_.definition->name(behavior)) +
                     (target ? " has no targets, but one was given" : " has targets, but none was given")};
    }
    StopRecord record = key_of(program, *index, target.value_or(0));
    record.time = advance_clock(now);
    detail::store(data_.history, program, record);
    return {};
}

std::optional<Time> Brain::last_stop(BehaviorId behavior) const noexcept {
    const auto index = data_.definition->index(behavior);
    if (!index) {
        return std::nullopt;
    }
    return detail::last_time(data_.history, HistoryMap::behavior, key_of(data_.definition->program(), *index, 0));
}

std::optional<Time> Brain::last_stop(TypeId type) const noexcept {
    const auto index = data_.definition->index(type);
    if (!index) {
        return std::nullopt;
    }
    return detail::last_time(data_.history, HistoryMap::type, {.type = static_cast<std::uint16_t>(*index)});
}

std::optional<Time> Brain::last_stop(BehaviorId behavior, std::optional<TargetId> target) const noexcept {
    const detail::Program& program = data_.definition->program();
    const auto index = data_.definition->index(behavior);
    if (!index || program.behaviors[*index].group.has_value() != target.has_value()) {
        return std::nullopt;
    }
    return detail::last_time(data_.history, HistoryMap::context, key_of(program, *index, target.value_or(0)));
}

void Brain::clean_history(Time now) noexcept {
    if (detail::has_restarted(data_.clock, now)) {
        restart_clock(now);
    }
    detail::clean(data_.history, data_.definition->program(), advance_clock(now));
}

void Brain::reserve(std::size_t stops, std::size_t waits) {
    data_.runs.reserve(max_active());
    detail::reserve(data_.history.records, stops);
    const bool pauses = data_.definition->program().has_max_run && stops > 0;
    const std::size_t lapses = detail::most_lapses(data_.definition->program(), max_active());
    if (pauses || lapses > 0 || waits > 0 || stops > detail::small_list) {
        detail::Extras& extras = data_.extras.make();
        extras.reserved_stops = std::max(extras.reserved_stops, stops);
        extras.reserved_waits = std::max(extras.reserved_waits, waits);
        extras.waits.reserve(waits);
        extras.lapses.reserve(lapses);
        detail::reserve(extras.pauses, pauses ? stops : 0);
    }
}

} // namespace reckon
