#include <reckon/brain.hpp>

#include <reckon/internal/prefetch.hpp>
#include <reckon/internal/reload.hpp>

#include "handle_error.hpp"
#include "state/changes.hpp"
#include "state/clock.hpp"
#include "state/endings.hpp"
#include "state/history.hpp"
#include "state/set_aside.hpp"
#include "think/explain.hpp"
#include "think/grace.hpp"
#include "think/think.hpp"

#include <algorithm>

namespace reckon {
namespace {

using detail::Run;
using detail::StopRecord;

void add_saturating(std::uint32_t& counter, std::uint32_t amount) noexcept {
    counter += std::min(amount, UINT32_MAX - counter);
}

/// A record with the keys of a behavior on a target.
StopRecord key_of(const detail::Program& program, std::size_t behavior, TargetId target) noexcept {
    return {{}, target, static_cast<std::uint16_t>(behavior), program.behaviors[behavior].type, detail::stop_maps};
}

/// Fills an empty thought with a refusal that needs no scoring.
RECKON_NOINLINE void refuse_early(Thought& thought, Refusal refusal, const Senses& senses, Time now) {
    const detail::SensesFault fault = detail::SensesAccess::fault(senses);
    thought.time = now;
    thought.refusal = refusal;
    thought.bad_handle = fault.refusal == refusal ? fault.handle : SensesHandle{};
}

void list_first(Stops stops, Thought& thought) {
    for (const Stop& stop : thought.stopped) {
        stops.push_back(stop);
    }
    thought.stopped = stops;
}

} // namespace

Brain::Brain(DefinitionPtr definition, BotId bot, std::uint64_t seed) noexcept {
    data_.definition = std::move(definition);
    data_.bot = bot;
    data_.seed = seed;
}

Thought Brain::think(Time now, Senses& senses, Workspace& workspace, Answers answers) {
    return think(now, senses, &senses, workspace, answers, *this);
}

Thought Brain::think(Time now, const Senses& senses, Workspace& workspace) {
    return think(now, senses, nullptr, workspace, {}, *this);
}

RECKON_FLATTEN Thought Brain::think(Time now, const Senses& senses, Senses* answered, Workspace& workspace,
                                    Answers answers, const Brain& observed) {
    if (is_behind(now, senses)) [[unlikely]] {
        return catch_up_and_think(now, senses, answered, workspace, answers);
    }
    detail::prefetch_next(*this); // Most servers keep their brains in an array, and go through it in order.
    detail::Scratch& scratch = workspace.scratch();
    Thought thought;
    const detail::SensesCheck check = detail::check_senses(data_, senses, scratch);
    if (check.refusal != Refusal::none) [[unlikely]] {
        refuse_early(thought, check.refusal, senses, now);
    } else if (answered != nullptr) {
        detail::SensesAccess::begin_asking(*answered, data_.bot, now);
    } else if (const auto question = detail::SensesAccess::foreign_answer(senses, data_.bot)) [[unlikely]] {
        refuse_early(thought, Refusal::unanswered, senses, now);
        thought.unanswered = *question;
    }
    if (!thought) [[unlikely]] {
        report_refusal(now, senses, workspace, thought);
        return thought;
    }
    detail::Think think{data_, now, senses, check, scratch, answered, answers};
    think.decide(thought);
    if (thought) {
        if (Observer* observer = workspace.observer()) {
            observer->on_think(observed, now, senses, thought);
        }
        advance_clock(now);
        think.commit(data_, thought);
        add_saturating(counters_.nan_inputs, thought.nan_inputs);
        add_saturating(counters_.targets_left_out, thought.targets_left_out);
    } else {
        report_refusal(now, senses, workspace, thought);
    }
    return thought;
}

bool Brain::is_behind(Time now, const Senses& senses) const {
    return detail::has_restarted(data_.clock, now) ||
           (senses.definition() != data_.definition && data_.definition && senses.definition() &&
            detail::is_successor(*senses.definition(), *data_.definition));
}

RECKON_NOINLINE Stops Brain::catch_up(Time now, const Senses& senses) {
    if (detail::has_restarted(data_.clock, now)) {
        restart_clock(now);
    }
    return is_behind(now, senses) ? rebind(senses.definition()).stopped : Stops{};
}

/// A copy thinks, so that a refusal or an exception leaves this brain as it was.
RECKON_NOINLINE Thought Brain::catch_up_and_think(Time now, const Senses& senses, Senses* answered,
                                                  Workspace& workspace, Answers answers) {
    Brain moved = *this;
    const Stops ended = moved.catch_up(now, senses);
    // An observer sees the clock's step, but only ever a brain of the senses' definition.
    Thought thought =
        moved.think(now, senses, answered, workspace, answers, moved.definition() == definition() ? *this : moved);
    if (thought) {
        *this = moved;
        list_first(ended, thought);
    }
    counters_.refusals = moved.counters_.refusals;
    return thought;
}

RECKON_NOINLINE void Brain::report_refusal(Time now, const Senses& senses, const Workspace& workspace,
                                           const Thought& thought) {
    add_saturating(counters_.refusals, 1);
    if (Observer* observer = workspace.observer()) {
        observer->on_refusal(*this, now, senses, thought);
    }
}

RECKON_FLATTEN Thought Brain::decide(Time now, const Senses& senses, Workspace& workspace) const {
    if (is_behind(now, senses)) [[unlikely]] {
        return explain(now, senses, workspace).thought;
    }
    detail::Scratch& scratch = workspace.scratch();
    Thought thought;
    const detail::SensesCheck check = detail::check_senses(data_, senses, scratch);
    if (check.refusal != Refusal::none) [[unlikely]] {
        refuse_early(thought, check.refusal, senses, now);
    } else {
        detail::Think{data_, now, senses, check, scratch, nullptr, {}}.decide(thought);
    }
    return thought;
}

RECKON_NOINLINE Explanation Brain::explain(Time now, const Senses& senses, Workspace& workspace) const {
    std::optional<Brain> moved = is_behind(now, senses) ? std::optional{*this} : std::nullopt;
    const Stops ended = moved ? moved->catch_up(now, senses) : Stops{};
    const detail::BrainData& data = moved ? moved->data_ : data_;
    detail::Scratch& scratch = workspace.scratch();
    Explanation explanation{.definition = data.definition, .bot = data.bot, .kind = moved ? moved->kind() : kind()};
    const detail::SensesCheck check = detail::check_senses(data, senses, scratch);
    if (check.refusal != Refusal::none) {
        refuse_early(explanation.thought, check.refusal, senses, now);
        return explanation;
    }
    detail::Think think{data, now, senses, check, scratch, nullptr, {}};
    think.decide(explanation.thought);
    if (explanation.thought || explanation.thought.refusal == Refusal::unanswered) {
        explanation.candidates = detail::explain_candidates(think, explanation.thought);
    }
    list_first(explanation.thought ? ended : Stops{}, explanation.thought);
    return explanation;
}

RECKON_NOINLINE void Brain::restart_clock(Time now) noexcept {
    add_saturating(counters_.clock_went_back, 1);
    detail::move_clock(data_, now);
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
    data_.history.records.reserve(stops);
    const bool pauses = data_.definition->program().has_max_run && stops > 0;
    const std::size_t lapses = detail::most_lapses(data_.definition->program(), max_active());
    if (pauses || lapses > 0 || waits > 0 || stops > detail::small_list) {
        detail::Extras& extras = data_.extras.make();
        extras.reserved_stops = std::max(extras.reserved_stops, stops);
        extras.reserved_waits = std::max(extras.reserved_waits, waits);
        extras.waits.reserve(waits);
        extras.lapses.reserve(lapses);
        extras.pauses.reserve(pauses ? stops : 0);
    }
}

} // namespace reckon
