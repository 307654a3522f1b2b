#include "think/think.hpp"

#include <reckon/internal/clock_jump.hpp>
#include <reckon/internal/prefetch.hpp>
#include <reckon/internal/selector.hpp>

#include "state/endings.hpp"
#include "state/history.hpp"
#include "think/fallbacks.hpp"
#include "think/grace.hpp"
#include "think/restraints.hpp"

#include <algorithm>
#include <utility>

namespace reckon::detail {
namespace {

const BrainData& prefetched(const BrainData& brain, Time now) {
    if (now <= brain.history.holds_end || now > brain.history.next_expiry) {
        prefetch(brain.history);
    }
    return brain;
}

} // namespace

SensesCheck check_senses(const BrainData& brain, const Senses& senses, const Scratch& scratch) {
    if (scratch.busy) {
        return {Refusal::workspace_busy};
    }
    if (!brain.definition || senses.definition() != brain.definition) {
        return {Refusal::wrong_definition};
    }
    return SensesAccess::check(senses);
}

Think::Think(const BrainData& brain, Time now, const Senses& senses, const SensesCheck& check, Scratch& scratch,
             Senses* answered, Answers answers)
    : context_{prefetched(brain, now),    brain.definition->program(), policy_of(brain), senses, scratch,
               std::max(now, brain.clock)},
      culler_(context_, check.filled), scorer_(context_, culler_, answered, answers),
      chooser_(context_, culler_, scorer_), runs_started_(brain.runs_started), clock_before_(brain.clock) {
    if (context_.program.needs_evaluator) {
        context_.own = scratch.evaluator.begin(senses, context_.policy, brain.bot);
    }
    scratch.busy = true;
}

// Step 1, cleaning the histories, cannot change a decision and is left to `commit`. Steps 3 and 4, scoring and each
// priority's choice, happen as step 5 comes to need them.
void Think::decide(Thought& thought) {
    stop_ended(thought);
    // Scoring the running decisions is interleaved with the table lookups, to hide the arithmetic's latency.
    scorer_.begin_running();
    culler_.begin();
    scorer_.shape_running();
    context_.scratch.waits.clear();
    if (context_.program.delayed.empty() || try_find_waits(context_, culler_, scorer_, context_.program.delayed)) {
        admit_priorities(thought);
        if (context_.program.needs_evaluator) {
            follow_admission();
        }
        if (context_.program.has_refunds) {
            find_refunds();
        }
    }
    if (refuse(thought)) [[unlikely]] {
        admitted_ = 0;
    } else {
        stop_and_start(thought);
    }
    thought.time = context_.now;
    thought.nan_inputs = culler_.nan_inputs();
    thought.targets_left_out = SensesAccess::targets_left_out(context_.senses);
}

/// Makes the thought a refusal if scoring has shown a cause for one.
bool Think::refuse(Thought& thought) const {
    if (const auto unset = culler_.find_unset()) [[unlikely]] {
        thought = {.refusal = Refusal::unset_input, .unanswered = *unset};
    } else if (const auto& question = scorer_.unanswered()) [[unlikely]] {
        thought = {.refusal = Refusal::unanswered, .unanswered = *question};
    } else if (scorer_.has_asked()) {
        const SensesFault fault = SensesAccess::fault(context_.senses);
        if (fault.refusal != Refusal::none) [[unlikely]] {
            thought = {.refusal = fault.refusal, .bad_handle = fault.handle};
        }
    }
    return !thought;
}

/// Step 2, after the stops that the host reported.
void Think::stop_ended(Thought& thought) {
    const std::span<const Run> runs = context_.brain.runs.all();
    if (!runs.empty() && (runs.back().reported || context_.program.has_steps)) {
        take_reported(thought);
    }
    for (auto run = runs.begin(); run != runs.end() && !run->reported; ++run) {
        const CompiledBehavior& behavior = context_.program.behaviors[run->behavior];
        const TargetTable& table = context_.table(behavior);
        const Positions lanes = context_.scratch.kernel.find(table.ids.data(), table.count, run->target);
        const bool is_lost = lanes.first > lanes.last;
        // Losing the target is no timeout, unless earlier runs have used up `max_run`: a target may come and go for
        // ever.
        const Duration max_run = context_.duration(behavior, Timing::max_run, behavior.max_run);
        if (max_run > Duration{} && after(spent_before(context_.brain, *run),
                                          is_lost ? Duration{} : elapsed(run->started, context_.now)) >= max_run) {
            stop(*run, StopReason::timed_out, thought);
            context_.failed.push_back(&*run);
        } else if (is_lost) {
            stop(*run, StopReason::target_lost, thought);
        } else {
            const std::uint32_t priority = context_.policy.priority_of[run->behavior];
            const bool is_packed = behavior.packed && lanes.first == lanes.last;
            context_.running.emplace_back(&*run, &behavior, &table, lanes.first, lanes.last, priority,
                                          is_packed ? &context_.scratch.packed_state[context_.running.size()]
                                                    : nullptr);
            context_.running_priorities |= bit(priority);
        }
    }
}

/// A step that is done is listed as such for now. `stop` changes that if its run does not go on.
RECKON_NOINLINE void Think::take_reported(Thought& thought) {
    list_reported(context_.brain, thought.stopped);
    for (const Run& run : context_.brain.runs.all()) {
        if (run.reported == StopReason::failed) {
            context_.failed.push_back(&run);
        } else if (run.step_done && !run.restored) {
            thought.stopped.push_back({decision_of(context_.program, run), StopReason::done});
        }
    }
}

/// Step 5. A bot first thinks as if every open claim were its own. If it would then run one that it has no lease on,
/// it requests that one and, for now, does the best that it can without.
void Think::admit_priorities(Thought& thought) {
    admit_in_turn();
    if (context_.program.has_claims && !request_claims(thought)) {
        admit_with_leases(thought);
    }
}

RECKON_NOINLINE void Think::admit_with_leases(Thought& thought) {
    const auto& choices = context_.scratch.choices;
    Mask rest = admitted_;
    while (!lacks_lease(context_, choices[lowest_bit(rest)].chosen)) {
        rest &= rest - 1;
    }
    const std::size_t priority = lowest_bit(rest);
    const Contender requested = choices[priority].chosen;

    chooser_.need_leases();
    context_.starting.clear();
    admit_in_turn();
    request_claims(thought);
    if (SensesAccess::fallback_depth(context_.senses) != 0 && !scorer_.unanswered()) {
        thought.fallbacks = find_fallbacks(context_, scorer_, requested,
                                           has(admitted_, priority) ? &choices[priority].chosen : nullptr);
    }
}

void Think::admit_in_turn() {
    const auto has_choice = [&](std::size_t priority) { return chooser_.choice(priority) != nullptr; };
    const auto on_admit = [&](std::size_t priority) {
        if (context_.program.reads_chosen) {
            const Contender& chosen = context_.scratch.choices[priority].chosen;
            const std::size_t step = chosen.running ? context_.running_of(chosen.behavior)->run->next_step() : 0;
            context_.scratch.evaluator.admit(priority, chosen.behavior, chosen.target, step);
        }
    };
    do {
        if (context_.program.reads_chosen) {
            context_.scratch.evaluator.forget_choices();
        }
        admitted_ = admit(context_.policy, culler_.open_priorities(), has_choice, on_admit);
    } while ((admitted_ & (admitted_ - 1)) != 0 && hold_back_a_start());
}

/// Finds a decision that could not start if one that a higher priority starts were running already, as with two behind
/// one `since_type` gate. The priorities under that one then take it for running, and choose again.
RECKON_NOINLINE bool Think::hold_back_a_start() {
    const auto& choices = context_.scratch.choices;
    for (Mask lower = admitted_; lower != 0; lower &= lower - 1) {
        Contender second = choices[lowest_bit(lower)].chosen;
        const CompiledBehavior& behavior = context_.program.behaviors[second.behavior];
        for (Mask upper = admitted_ & ~lower; upper != 0 && !second.running && behavior.reads_stops;
             upper &= upper - 1) {
            const Contender& first = choices[lowest_bit(upper)].chosen;
            const auto before = context_.starting;
            if (first.running || !context_.starting.push_back(
                                     {&context_.program.behaviors[first.behavior], first.target, lowest_bit(upper)})) {
                continue;
            }
            scorer_.rescore(second);
            if (second.score < behavior.min_score) {
                chooser_.forget();
                return true;
            }
            context_.starting = before;
        }
    }
    return false;
}

/// Finds the lapses and the waits that depend on what was admitted.
RECKON_NOINLINE void Think::follow_admission() {
    if (context_.program.has_graces) {
        find_lapses(context_, scorer_, admitted_);
    }
    if (!context_.program.delayed_by_choice.empty() && !scorer_.unanswered()) {
        // Like the other waits, these do not depend on what is about to start.
        const auto starting = std::exchange(context_.starting, {});
        try_find_waits(context_, culler_, scorer_, context_.program.delayed_by_choice);
        std::sort(context_.scratch.waits.begin(), context_.scratch.waits.end(), precedes);
        context_.starting = starting;
    }
}

/// Lists the claims of the admitted choices, and says whether the bot holds them all.
RECKON_NOINLINE bool Think::request_claims(Thought& thought) const {
    bool all_held = true;
    for (Mask rest = admitted_; rest != 0; rest &= rest - 1) {
        const Contender& chosen = context_.scratch.choices[lowest_bit(rest)].chosen;
        if (!context_.program.behaviors[chosen.behavior].has_claim) {
            continue;
        }
        const ClaimRequest request{context_.program.behaviors[chosen.behavior].id,
                                   target_of(context_.program, chosen.behavior, chosen.target), chosen.score};
        if (std::find(thought.claims.begin(), thought.claims.end(), request) == thought.claims.end()) {
            thought.claims.push_back(request);
        }
        all_held = all_held && !lacks_lease(context_, chosen);
    }
    return all_held;
}

/// Step 6.
void Think::stop_and_start(Thought& thought) {
    const auto& choices = context_.scratch.choices;
    std::size_t kept = 0;
    for_each_bit(admitted_, 0, [&](std::size_t priority) {
        const Contender& chosen = choices[priority].chosen;
        const CompiledBehavior& behavior = context_.program.behaviors[chosen.behavior];
        Decision& decision = thought.active.emplace_back(behavior.id, behavior.type_id);
        decision.target = target_of(context_.program, chosen.behavior, chosen.target);
        decision.score = chosen.score;
        if (chosen.running) {
            const Run& run = *context_.running_of(chosen.behavior)->run;
            decision.run = run.number;
            ++kept;
            if (run.restored || run.step_done || run.step != 0) [[unlikely]] {
                go_on(run, decision, thought);
            }
        } else {
            decision.run = ++runs_started_;
            thought.started.push_back(decision);
        }
    });
    if (kept == context_.running.size()) {
        return;
    }
    for (std::size_t i = 0; i < context_.running.size(); ++i) {
        const Running& running = context_.running[i];
        const Contender& chosen = choices[running.priority].chosen;
        if (!has(admitted_, running.priority) || !chosen.running || chosen.behavior != running.run->behavior) {
            stop(*running.run, StopReason::interrupted, thought, has(refunded_, i));
        }
    }
}

/// Gives a decision that goes on its step, and starts it if the host is not executing that.
RECKON_NOINLINE void Think::go_on(const Run& run, Decision& decision, Thought& thought) {
    decision.step = run.next_step();
    decision.type = context_.program.behaviors[run.behavior].type_at(decision.step);
    decision.run = run.step_done ? ++runs_started_ : run.number;
    if (!run.is_with_host()) {
        thought.started.push_back(decision);
    }
}

/// A decision whose own considerations end it was not cut off, even if a higher tier is what follows it.
RECKON_NOINLINE void Think::find_refunds() {
    for (std::size_t i = 0; i < context_.running.size(); ++i) {
        const Running& running = context_.running[i];
        if (!running.behavior->refunds_cooldown || !is_cut_off(running)) {
            continue;
        }
        for_each_lane(running, [&](std::size_t lane) {
            scorer_.score(running.behavior->index);
            Contender contender = scorer_.contender(running.behavior->index, lane);
            if (scorer_.try_settle(contender) && contender.score >= running.behavior->min_score) {
                refunded_ |= bit(i);
            }
        });
    }
}

/// Whether a running decision gives way to a higher tier or to another priority, inside its `commit`.
bool Think::is_cut_off(const Running& running) const {
    if (context_.commit_left(running) <= Duration{}) {
        return false;
    }
    if (has(admitted_, running.priority)) {
        return context_.program.behaviors[context_.scratch.choices[running.priority].chosen.behavior].tier >
               running.behavior->tier;
    }
    const Policy& policy = context_.policy;
    const Mask above = admitted_ & (bit(running.priority) - 1);
    return (policy.priorities[running.priority].overridden_by & admitted_) != 0 ||
           excluders(policy, above, running.priority) != 0 ||
           static_cast<std::size_t>(std::popcount(above)) >= policy.max_active;
}

RECKON_NOINLINE void Think::stop(const Run& run, StopReason reason, Thought& thought, bool refunded) {
    if (run.is_with_host()) {
        thought.stopped.push_back({decision_of(context_.program, run), reason});
    } else if (!run.restored) {
        // It ends between two steps, so the stop of the finished one takes this reason and this place.
        for (const Stop& listed : std::exchange(thought.stopped, {})) {
            if (listed.decision.run != run.number) {
                thought.stopped.push_back(listed);
            }
        }
        thought.stopped.push_back({decision_of(context_.program, run), reason});
    }
    endings_.push_back({&run, reason, refunded});
    // An interruption comes after all scoring, but an explanation scores again and must not see it.
    if (reason != StopReason::interrupted) {
        context_.new_records.push_back(record_of(context_.program, context_.brain.history, run, reason, context_.now));
    }
}

RECKON_NOINLINE void Think::commit_runs(BrainData& brain, const Thought& thought) const {
    for (const Ending& ending : endings_) {
        end_run(brain, *ending.run, ending.reason, context_.now, ending.refunded);
    }

    ShortList<Run, limits::active> runs;
    for_each_bit(admitted_, 0, [&](std::size_t priority) {
        const Contender& chosen = context_.scratch.choices[priority].chosen;
        const Time started = chosen.running ? context_.running_of(chosen.behavior)->run->started : context_.now;
        const Decision& decision = thought.active[runs.size()];
        runs.emplace_back(chosen.target, decision.run, started, chosen.behavior).step =
            static_cast<std::uint8_t>(decision.step);
    });
    brain.runs.assign({runs.begin(), runs.end()});
    brain.runs_started = runs_started_;
}

void Think::commit(BrainData& brain, const Thought& thought) const {
    brain.clock = context_.now;
    if (context_.now > brain.history.next_expiry) {
        // If the clock returns from a jump, what seemed to expire in it is needed again.
        const bool has_jumped = is_jump(clock_before_, context_.now);
        drop_expired(brain.history, context_.program, has_jumped ? clock_before_ : context_.now);
        const Extras* extras = brain.extras.get();
        trim(brain.history.records, extras != nullptr ? extras->reserved_stops : 0);
    }
    if (!thought.started.empty() || thought.active.size() != brain.runs.all().size()) {
        commit_runs(brain, thought);
    }
    if (!context_.scratch.waits.empty() || !brain.extras.waits().empty()) {
        Extras& extras = brain.extras.make();
        extras.waits = context_.scratch.waits;
        trim(extras.waits, extras.reserved_waits);
    }
    if (context_.program.has_graces && !(context_.scratch.lapses.empty() && brain.extras.lapses().empty())) {
        brain.extras.make().lapses = context_.scratch.lapses;
    }
}

} // namespace reckon::detail
