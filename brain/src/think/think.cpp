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

RECKON_NOINLINE void note_nans(const Senses& senses, const float* own, Thought& thought) {
    thought.nan_inputs = SensesAccess::count_nan(senses, own);
    if (const auto unset = SensesAccess::find_unset(senses, own)) {
        thought.refusal = Refusal::unset_input;
        thought.unanswered = *unset;
    }
}

RECKON_NOINLINE void note_fault(const Senses& senses, Thought& thought) {
    const SensesFault fault = SensesAccess::fault(senses);
    thought.refusal = fault.refusal;
    thought.bad_handle = fault.handle;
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
    : context_{brain,   brain.definition->program(), policy_of(brain),
               scratch, std::max(now, brain.clock),  {senses, SensesAccess::own(senses)}},
      culler_(context_, check.filled), scorer_(context_, answered, answers), chooser_(context_, culler_, scorer_),
      runs_started_(brain.runs_started), clock_before_(brain.clock) {
    prefetch_parts(brain, context_.program.reads_stops, now);
    if (!context_.program.traits.empty() || !context_.program.filled_inputs.empty()) {
        context_.inputs = {senses, scratch.evaluator.begin(senses, context_.policy, brain.bot)};
        context_.is_evaluator_begun = true;
    }
    scratch.busy = true;
}

Think::Think(const BrainData& brain, const Program& program, const Policy& policy, const BotInputs& inputs,
             const BatchRow& row, Scratch& scratch)
    : context_{brain, program, policy, scratch, std::max(row.now, brain.clock), inputs, &row}, culler_(context_, 0),
      scorer_(context_, nullptr, {}), chooser_(context_, culler_, scorer_), runs_started_(brain.runs_started),
      clock_before_(brain.clock) {
    scratch.busy = true;
}

RECKON_NOINLINE void Think::scale_weights() {
    Scratch& scratch = context_.scratch;
    std::copy_n(context_.weights, context_.program.tiles * own_tile, scratch.weights.begin());
    std::copy_n(context_.ceilings, context_.program.tiles * own_tile, scratch.ceilings.begin());
    for (const WeightScale& scale : context_.policy.scales) {
        scratch.weights[context_.behaviors[scale.behavior].column] = scale.weight;
        scratch.ceilings[context_.behaviors[scale.behavior].column] = scale.ceiling;
    }
    context_.weights = scratch.weights.data();
    context_.ceilings = scratch.ceilings.data();
}

// Step 1, cleaning the histories, cannot change a decision and is left to `commit`. Steps 3 and 4, scoring and each
// priority's choice, happen as step 5 comes to need them.
void Think::decide(Thought& thought) {
    if (!context_.policy.scales.empty()) [[unlikely]] {
        scale_weights();
    }
    context_.open_priorities = find_open_priorities(context_.program, context_.policy, context_.inputs);
    stop_ended(thought);
    culler_.begin();
    if (context_.batch == nullptr) {
        prefetch_lists(context_.brain);
    }
    context_.scratch.waits.clear();
    if (!culler_.may_wait() || try_find_waits(context_, scorer_, context_.program.delayed)) {
        admit_priorities(thought);
        if (context_.program.has_graces || !context_.program.delayed_by_choice.empty()) {
            follow_admission();
        }
        if (kept_ != context_.running.size() && context_.program.has_refunds) {
            find_refunds();
        }
    }
    thought.time = context_.now;
    if (context_.batch == nullptr) {
        check_values(thought);
    }
    if (scorer_.is_unanswered() && thought) [[unlikely]] {
        thought.refusal = Refusal::unanswered;
        thought.unanswered = context_.inputs.question(context_.program, context_.scratch.questions.front());
    }
    if (thought) [[likely]] {
        stop_and_start(thought);
    } else {
        admitted_ = 0;
        thought.stopped.clear();
        thought.claims.clear();
        thought.fallbacks.clear();
    }
}

/// Counts the NaNs in the senses, and refuses if one stands for an unset input or if an answer was wrong.
void Think::check_values(Thought& thought) const {
    const Senses& senses = *context_.inputs.senses();
    thought.targets_left_out = SensesAccess::targets_left_out(senses);
    if (culler_.has_nan() || scorer_.has_nan_answer()) [[unlikely]] {
        note_nans(senses, context_.inputs.own_values(), thought);
    }
    if (scorer_.has_asked() && thought && SensesAccess::refusal(senses) != Refusal::none) [[unlikely]] {
        note_fault(senses, thought);
    }
}

/// Step 2, after the stops that the host reported.
void Think::stop_ended(Thought& thought) {
    const std::span<const Run> runs = context_.brain.runs.all();
    if (!runs.empty() && (runs.back().reported || context_.program.has_steps)) {
        take_reported(thought);
    }
    for (auto run = runs.begin(); run != runs.end() && !run->reported; ++run) {
        const CompiledBehavior& behavior = context_.behaviors[run->behavior];
        const std::span<const TargetId> ids = context_.targets(behavior);
        // Without targets it is found as target 0. That takes longer than a test would, but less than one mispredicted.
        const Positions lanes = context_.scratch.kernel.find(ids.data(), ids.size(), run->target);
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
            const std::uint16_t priority = context_.policy.priority_of[run->behavior];
            // It is scored this early so that the table lookups hide the latency of its arithmetic.
            context_.running.emplace_back(&*run, &behavior, ids.data(), lanes.first, lanes.last, priority,
                                          run->behavior, scorer_.running_product(behavior, priority, lanes.first));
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
    if (has_claim_ && !request_claims(thought)) {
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
    if (fallback_depth(context_) != 0 && !scorer_.is_unanswered()) {
        thought.fallbacks = find_fallbacks(context_, scorer_, requested,
                                           has(admitted_, priority) ? &choices[priority].chosen : nullptr);
    }
}

void Think::admit_in_turn() {
    const auto has_choice = [&](std::size_t priority) { return chooser_.choice(priority) != nullptr; };
    const auto on_admit = [&](std::size_t priority) {
        const Contender& chosen = context_.scratch.choices[priority].chosen;
        ++(chosen.running ? kept_ : starts_);
        has_claim_ |= context_.behaviors[chosen.behavior].has_claim;
        if (context_.program.reads_chosen) [[unlikely]] {
            const std::size_t step = chosen.running ? context_.running_of(chosen.behavior)->run->next_step() : 0;
            context_.evaluator().admit(priority, chosen.behavior, chosen.target, step);
        }
    };
    do {
        if (context_.program.reads_chosen) {
            context_.evaluator().forget_choices();
        }
        kept_ = starts_ = 0;
        has_claim_ = false;
        admitted_ = admit(context_.policy, culler_.live_priorities(), has_choice, on_admit);
    } while (starts_ > 1 && hold_back_a_start());
}

/// Finds a decision that could not start if one that a higher priority starts were running already, as with two behind
/// one `since_type` gate. The priorities under that one then take it for running, and choose again.
RECKON_NOINLINE bool Think::hold_back_a_start() {
    const auto& choices = context_.scratch.choices;
    for (Mask lower = admitted_; lower != 0; lower &= lower - 1) {
        Contender second = choices[lowest_bit(lower)].chosen;
        const CompiledBehavior& behavior = context_.behaviors[second.behavior];
        for (Mask upper = admitted_ & ~lower; upper != 0 && !second.running && behavior.reads_stops;
             upper &= upper - 1) {
            const Contender& first = choices[lowest_bit(upper)].chosen;
            const auto before = context_.starting;
            if (first.running ||
                !context_.starting.push_back({&context_.behaviors[first.behavior], first.target, lowest_bit(upper)})) {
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
    if (!context_.program.delayed_by_choice.empty() && !scorer_.is_unanswered()) {
        // Like the other waits, these do not depend on what is about to start.
        const auto starting = std::exchange(context_.starting, {});
        try_find_waits(context_, scorer_, context_.program.delayed_by_choice);
        std::sort(context_.scratch.waits.begin(), context_.scratch.waits.end(), precedes);
        context_.starting = starting;
    }
}

/// Lists the claims of the admitted choices, and says whether the bot holds them all.
RECKON_NOINLINE bool Think::request_claims(Thought& thought) const {
    bool all_held = true;
    for (Mask rest = admitted_; rest != 0; rest &= rest - 1) {
        const Contender& chosen = context_.scratch.choices[lowest_bit(rest)].chosen;
        if (!context_.behaviors[chosen.behavior].has_claim) {
            continue;
        }
        const ClaimRequest request{context_.behaviors[chosen.behavior].id,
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
    for_each_bit(admitted_, 0, [&](std::size_t priority) {
        const Contender& chosen = choices[priority].chosen;
        const CompiledBehavior& behavior = context_.behaviors[chosen.behavior];
        Decision& decision = thought.active.emplace_back(behavior.id, behavior.type_id);
        if (behavior.group) {
            decision.target = chosen.target;
        }
        decision.score = chosen.score;
        if (chosen.running) {
            const Run& run = *context_.running_of(chosen.behavior)->run;
            decision.run = run.number;
            if (run.restored || run.step_done || run.step != 0) [[unlikely]] {
                go_on(run, decision, thought);
            }
        } else {
            decision.run = ++runs_started_;
            thought.started.push_back(decision);
        }
    });
    if (kept_ == context_.running.size()) {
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
    decision.type = context_.behaviors[run.behavior].type_at(decision.step);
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
            Contender contender = scorer_.contender(running, lane);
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
        return context_.behaviors[context_.scratch.choices[running.priority].chosen.behavior].tier >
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
