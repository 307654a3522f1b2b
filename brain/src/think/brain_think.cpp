// The functions of `Brain` that think.

#include <reckon/brain.hpp>

#include <reckon/internal/prefetch.hpp>
#include <reckon/internal/reload.hpp>

#include "state/carry.hpp"
#include "state/clock.hpp"
#include "think/explain.hpp"
#include "think/think.hpp"

#include <algorithm>

namespace reckon {
namespace {

void add_saturating(std::uint32_t& counter, std::uint32_t amount) noexcept {
    counter += std::min(amount, UINT32_MAX - counter);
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

Thought Brain::think(Time now, Senses& senses, Workspace& workspace, Answers answers) {
    return is_behind(now, senses) ? catch_up_and_think(now, senses, &senses, workspace, answers)
                                  : think(now, senses, &senses, workspace, answers, *this);
}

Thought Brain::think(Time now, const Senses& senses, Workspace& workspace) {
    return is_behind(now, senses) ? catch_up_and_think(now, senses, nullptr, workspace, {})
                                  : think(now, senses, nullptr, workspace, {}, *this);
}

/// Every path returns the one `thought`, so that it is built in the caller's place and not copied.
RECKON_FLATTEN Thought Brain::think(Time now, const Senses& senses, Senses* answered, Workspace& workspace,
                                    Answers answers, const Brain& observed) {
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
        if ((thought.nan_inputs | thought.targets_left_out) != 0) [[unlikely]] {
            add_saturating(counters_.nan_inputs, thought.nan_inputs);
            add_saturating(counters_.targets_left_out, thought.targets_left_out);
        }
    } else if (thought.refusal != Refusal::unanswered || !scratch.lists_questions) {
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
    return is_behind(now, senses) ? detail::carry(*this, senses.definition(), detail::Notes::unwanted, *this).stopped
                                  : Stops{};
}

/// A copy thinks, so that a refusal or an exception leaves this brain as it was.
RECKON_NOINLINE Thought Brain::catch_up_and_think(Time now, const Senses& senses, Senses* answered,
                                                  Workspace& workspace, Answers answers) {
    // For a reload alone, carrying the brain over makes the only copy, and that has the brain's room.
    const bool has_restarted = detail::has_restarted(data_.clock, now);
    Brain moved = has_restarted ? *this : Brain{nullptr, data_.bot};
    moved.counters_ = counters_;
    const Stops ended = has_restarted
                            ? moved.catch_up(now, senses)
                            : detail::carry(*this, senses.definition(), detail::Notes::unwanted, moved).stopped;
    // An observer sees the clock's step, but only ever a brain of the senses' definition.
    Thought thought =
        moved.think(now, senses, answered, workspace, answers, moved.definition() == definition() ? *this : moved);
    counters_.refusals = moved.counters_.refusals;
    if (thought) {
        list_first(ended, thought);
        if (has_restarted) {
            *this = moved; // Unlike a move, this keeps the brain's room.
        } else {
            *this = std::move(moved);
        }
    }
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

} // namespace reckon
