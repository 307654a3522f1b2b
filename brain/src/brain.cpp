#include <reckon/brain.hpp>

#include "brain/src/explain.hpp"
#include "brain/src/handle_error.hpp"
#include "brain/src/history.hpp"
#include "brain/src/prefetch.hpp"
#include "brain/src/think.hpp"

#include <algorithm>

namespace reckon {
namespace {

using detail::Memory;
using detail::Run;

void add_saturating(std::uint32_t& counter, std::uint32_t amount) noexcept {
    counter += std::min(amount, UINT32_MAX - counter);
}

/// A memory with the keys of a behavior on a target.
Memory key_of(const detail::Program& program, std::size_t behavior, TargetId target) noexcept {
    return {{}, target, static_cast<std::uint16_t>(behavior), program.behaviors[behavior].type, detail::stop_maps};
}

} // namespace

Brain::Brain(DefinitionPtr definition, BotId bot, std::uint64_t seed) noexcept {
    data_.definition = std::move(definition);
    data_.bot = bot;
    data_.seed = seed;
}

Thought Brain::think(Time now, Senses& senses, Workspace& workspace, Answers answers) {
    return think(now, senses, &senses, workspace, answers);
}

Thought Brain::think(Time now, const Senses& senses, Workspace& workspace) {
    return think(now, senses, nullptr, workspace, {});
}

RECKON_FLAT Thought Brain::think(Time now, const Senses& senses, Senses* answered, Workspace& workspace,
                                 Answers answers) {
    detail::prefetch_next(*this); // Most servers keep their brains in an array, and go through it in order.
    detail::Scratch& scratch = workspace.scratch();
    Thought thought;
    const detail::Survey survey = detail::check_senses(data_, senses, scratch);
    thought.refusal = survey.refusal;
    if (!thought) {
        report_refusal(now, senses, workspace, thought);
        return thought;
    }
    detail::Think think{data_, now, senses, survey, scratch, answered, answers};
    think.decide(thought);
    if (thought) {
        if (Observer* observer = workspace.observer()) {
            observer->on_think(*this, now, senses, thought);
        }
        advance_clock(now);
        think.commit(data_, thought);
        add_saturating(counters_.nan_inputs, thought.nan_inputs);
    } else {
        report_refusal(now, senses, workspace, thought);
    }
    return thought;
}

RECKON_APART void Brain::report_refusal(Time now, const Senses& senses, const Workspace& workspace,
                                        const Thought& thought) {
    add_saturating(counters_.refusals, 1);
    if (Observer* observer = workspace.observer()) {
        observer->on_refusal(*this, now, senses, thought);
    }
}

RECKON_FLAT Thought Brain::decide(Time now, const Senses& senses, Workspace& workspace) const {
    detail::Scratch& scratch = workspace.scratch();
    Thought thought;
    const detail::Survey survey = detail::check_senses(data_, senses, scratch);
    thought.refusal = survey.refusal;
    if (thought) {
        detail::Think{data_, now, senses, survey, scratch, nullptr, {}}.decide(thought);
    }
    return thought;
}

Explanation Brain::explain(Time now, const Senses& senses, Workspace& workspace) const {
    detail::Scratch& scratch = workspace.scratch();
    Explanation explanation{.definition = data_.definition};
    const detail::Survey survey = detail::check_senses(data_, senses, scratch);
    explanation.thought.refusal = survey.refusal;
    if (explanation.thought) {
        detail::Think think{data_, now, senses, survey, scratch, nullptr, {}};
        think.decide(explanation.thought);
        explanation.candidates = detail::explain_candidates(think, explanation.thought);
    }
    return explanation;
}

Time Brain::advance_clock(Time now) noexcept {
    add_saturating(counters_.clock_went_back, now < data_.clock ? 1 : 0);
    data_.clock = std::max(now, data_.clock);
    return data_.clock;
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
        return !other.reported && running.run == decision.run && running.behavior.tag == decision.behavior.tag &&
               running.target == decision.target;
    });
    if (run == runs.end()) {
        return false;
    }
    const StopReason reason = outcome == Outcome::done ? StopReason::done : StopReason::failed;
    detail::store(data_.history, program, detail::memory_of(program, *run, reason, advance_clock(now)));
    run->reported = reason;
    std::rotate(run, run + 1, runs.end());
    return true;
}

Stops Brain::stop_all(Time now) {
    const detail::Program& program = data_.definition->program();
    now = advance_clock(now);
    Stops stops;
    detail::list_reported(data_, stops);
    for (const Run& run : data_.runs.all()) {
        if (!run.reported) {
            stops.push_back({detail::decision_of(program, run), StopReason::interrupted});
            detail::store(data_.history, program, detail::memory_of(program, run, StopReason::interrupted, now));
        }
    }
    data_.runs.assign({});
    return stops;
}

Stops Brain::reset(Time now) {
    Stops stops = stop_all(now);
    data_.history.memories.clear();
    detail::find_deadlines(data_.history, data_.definition->program());
    data_.waits.assign({});
    return stops;
}

Decisions Brain::running() const noexcept {
    Decisions decisions;
    for (const Run& run : data_.runs.all()) {
        if (!run.reported) {
            decisions.push_back(detail::decision_of(data_.definition->program(), run));
        }
    }
    return decisions;
}

std::optional<Time> Brain::next_ready() const noexcept {
    std::optional<Time> first;
    for (const detail::Wait& wait : data_.waits.all()) {
        if (wait.ready > data_.clock) {
            first = std::min(wait.ready, first.value_or(forever));
        }
    }
    return first;
}

Result<> Brain::set_enabled(SetId set, bool enabled) {
    const auto index = data_.definition->index(set);
    if (!index) {
        return detail::handle_error(*data_.definition, set, "set");
    }
    detail::set_bit(data_.sets, *index, enabled);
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
    Memory memory = key_of(program, *index, target.value_or(0));
    memory.time = advance_clock(now);
    detail::store(data_.history, program, memory);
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
    detail::clean(data_.history, data_.definition->program(), advance_clock(now));
}

void Brain::reserve(std::size_t stops, std::size_t waits) {
    data_.runs.reserve(max_active());
    data_.history.memories.reserve(stops);
    data_.waits.reserve(waits);
}

} // namespace reckon
