#include "brain/src/think.hpp"

#include "behaviors/src/selector.hpp"
#include "brain/src/history.hpp"
#include "brain/src/restraints.hpp"
#include "considerations/src/terms.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

/// A server's brains are rarely in the cache. This fetches their heap while the kernel works on the senses.
void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

/// Makes the scratch large enough for these senses.
Scratch& fitted(Scratch& scratch, const BrainData& brain, const Senses& senses, Time now) {
    prefetch(brain.runs.data());
    if (now <= brain.history.holds_end || now > brain.history.next_expiry) {
        prefetch(brain.history.memories.data());
    }
    const Program& program = brain.definition->program();
    std::size_t targets = 0;
    for (const TargetTable& table : SensesAccess::groups(senses)) {
        targets = std::max(targets, table.count);
    }
    scratch.fit(program, targets);
    return scratch;
}

/// The lanes that hold a run's target. `first_lane` is past `last_lane` if none does.
Running locate(const Moment& moment, const Run& run) {
    const auto ids = moment.targets(moment.program.behaviors[run.behavior]);
    Running found{run, UINT32_MAX, 0};
    // No branch depends on where the target is, as that cannot be predicted. The ids are stored in whole blocks.
    for (std::size_t first = 0; first < ids.size(); first += lane_count) {
        std::uint32_t lanes = 0;
        for (std::size_t lane = lane_count; lane-- != 0;) {
            lanes = 2 * lanes + (ids.data()[first + lane] == run.target ? 1 : 0);
        }
        lanes &= static_cast<std::uint32_t>(bit(std::min(ids.size() - first, lane_count)) - 1);
        if (lanes != 0) {
            found.first_lane = std::min(found.first_lane, static_cast<std::uint32_t>(first) +
                                                              static_cast<std::uint32_t>(std::countr_zero(lanes)));
            found.last_lane = static_cast<std::uint32_t>(first + std::bit_width(lanes) - 1);
        }
    }
    return found;
}

} // namespace

Refusal check_senses(const BrainData& brain, const Senses& senses, const Scratch& scratch) {
    if (scratch.busy) {
        return Refusal::workspace_busy;
    }
    if (!brain.definition || senses.definition() != brain.definition) {
        return Refusal::wrong_definition;
    }
    return SensesAccess::refusal(senses);
}

Think::Think(const BrainData& brain, Time now, const Senses& senses, Scratch& scratch, Senses* answered,
             Answers answers)
    : moment_{brain,  brain.definition->program(),         policy_of(brain),
              senses, fitted(scratch, brain, senses, now), std::max(now, brain.clock)},
      scorer_(moment_, answered, answers), chooser_(moment_, scorer_), runs_started_(brain.runs_started) {
    scratch.busy = true;
}

// Step 1, cleaning the histories, cannot change a decision and is left to `commit`. Steps 3 and 4, scoring and each
// level's choice, happen as step 5 comes to need them.
RECKON_FLAT void Think::decide(Thought& thought) {
    stop_ended(thought);
    scorer_.sift_targets();
    find_holds(moment_, thought.stopped);
    moment_.scratch.waits.clear();
    if (moment_.program.delayed.empty() || find_waits(moment_, scorer_)) {
        admit_levels(thought);
    }
    if (const auto& question = scorer_.unanswered()) {
        admitted_ = 0;
        thought = {.refusal = Refusal::unanswered, .unanswered = *question};
    } else {
        stop_and_start(thought);
    }
    thought.time = moment_.now;
    thought.nan_inputs = scorer_.nan_inputs();
}

/// Step 2, after the stops that the host reported.
void Think::stop_ended(Thought& thought) {
    list_reported(moment_.brain, thought.stopped);
    for (const Run& run : moment_.brain.runs) {
        if (run.reported) {
            break;
        }
        const CompiledBehavior& behavior = moment_.program.behaviors[run.behavior];
        Running running = locate(moment_, run);
        if (running.first_lane > running.last_lane) {
            stop(run, StopReason::target_lost, thought);
        } else if (behavior.max_run > Duration{} && elapsed(run.started, moment_.now) >= behavior.max_run) {
            stop(run, StopReason::timed_out, thought);
        } else {
            // So early, because its long chain of arithmetic then runs beside the sieve's lookups.
            running.score = behavior.abreast ? scorer_.score_one(behavior, running.first_lane) : 0;
            moment_.running.push_back(running);
        }
    }
}

/// Step 5. A bot first thinks as if every open claim were its own. If it would then run one that it has no lease on,
/// it requests that one and, for now, does the best that it can without.
void Think::admit_levels(Thought& thought) {
    const auto has_choice = [&](std::size_t level) { return chooser_.choice(level) != nullptr; };
    admitted_ = admit(moment_.policy, has_choice);
    if (moment_.program.has_claims && !request_claims(thought)) {
        chooser_.need_leases();
        admitted_ = admit(moment_.policy, has_choice);
        request_claims(thought);
    }
}

/// Lists the claims of the admitted choices, and says whether the bot holds them all.
RECKON_APART bool Think::request_claims(Thought& thought) const {
    bool all_held = true;
    for (Mask rest = admitted_; rest != 0; rest &= rest - 1) {
        const Contender& chosen = moment_.scratch.choices[static_cast<std::size_t>(std::countr_zero(rest))].chosen;
        if (!moment_.program.behaviors[chosen.behavior].has_claim) {
            continue;
        }
        const ClaimRequest request{moment_.program.names<BehaviorKind>().handles()[chosen.behavior],
                                   target_of(moment_.program, chosen.behavior, chosen.target), chosen.score};
        if (std::find(thought.claims.begin(), thought.claims.end(), request) == thought.claims.end()) {
            thought.claims.push_back(request);
        }
        all_held = all_held && claim_status(moment_, chosen) == ClaimStatus::granted;
    }
    return all_held;
}

/// Step 6.
void Think::stop_and_start(Thought& thought) {
    const auto& choices = moment_.scratch.choices;
    for (const Running& running : moment_.running) {
        const std::size_t level = moment_.policy.level_of[running.run.behavior];
        const Contender& chosen = choices[level].chosen;
        if (!has(admitted_, level) || !chosen.running || chosen.behavior != running.run.behavior) {
            stop(running.run, StopReason::interrupted, thought);
        }
    }
    for (Mask rest = admitted_; rest != 0; rest &= rest - 1) {
        const Contender& chosen = choices[static_cast<std::size_t>(std::countr_zero(rest))].chosen;
        const std::uint64_t number = chosen.running ? moment_.running_of(chosen.behavior)->run.number : ++runs_started_;
        thought.active.push_back(
            decision_of(moment_.program, {chosen.target, number, {}, chosen.behavior}, chosen.score));
        if (!chosen.running) {
            thought.started.push_back(thought.active[thought.active.size() - 1]);
        }
    }
}

RECKON_APART void Think::stop(const Run& run, StopReason reason, Thought& thought) {
    thought.stopped.push_back({decision_of(moment_.program, run), reason});
    // An interruption comes after all scoring, but an explanation scores again and must not see it.
    auto& memories = reason == StopReason::interrupted ? interrupted_ : moment_.fresh;
    memories.push_back(memory_of(moment_.program, run, reason, moment_.now));
}

RECKON_APART void Think::commit_runs(BrainData& brain, const Thought& thought) const {
    const auto remember = [&](const Memory& memory) { store(brain.history, moment_.program, memory); };
    std::for_each(moment_.fresh.begin(), moment_.fresh.end(), remember);
    std::for_each(interrupted_.begin(), interrupted_.end(), remember);

    brain.runs.resize(thought.active.size());
    brain.runs_started = runs_started_;
    Mask rest = admitted_;
    for (std::size_t i = 0; i < brain.runs.size(); ++i, rest &= rest - 1) {
        const Contender& chosen = moment_.scratch.choices[static_cast<std::size_t>(std::countr_zero(rest))].chosen;
        const Time started = chosen.running ? moment_.running_of(chosen.behavior)->run.started : moment_.now;
        brain.runs[i] = {chosen.target, thought.active[i].run, started, chosen.behavior};
    }
}

void Think::commit(BrainData& brain, const Thought& thought) const {
    brain.clock = moment_.now;
    clean(brain.history, moment_.program, moment_.now);
    if (!thought.started.empty() || !thought.stopped.empty()) {
        commit_runs(brain, thought);
    }
    brain.waits.assign(moment_.scratch.waits);
}

} // namespace reckon::detail
