#include "brain/src/think.hpp"

#include "behaviors/src/selector.hpp"
#include "brain/src/history.hpp"
#include "brain/src/prefetch.hpp"
#include "brain/src/restraints.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

const BrainData& prefetched(const BrainData& brain, Time now) {
    if (now <= brain.history.holds_end || now > brain.history.next_expiry) {
        prefetch(brain.history);
    }
    return brain;
}

} // namespace

Survey check_senses(const BrainData& brain, const Senses& senses, const Scratch& scratch) {
    if (scratch.busy) {
        return {Refusal::workspace_busy};
    }
    if (!brain.definition || senses.definition() != brain.definition) {
        return {Refusal::wrong_definition};
    }
    return SensesAccess::survey(senses);
}

Think::Think(const BrainData& brain, Time now, const Senses& senses, const Survey& survey, Scratch& scratch,
             Senses* answered, Answers answers)
    : moment_{prefetched(brain, now),    brain.definition->program(), policy_of(brain), senses, scratch,
              std::max(now, brain.clock)},
      sifter_(moment_, survey.filled), scorer_(moment_, sifter_, answered, answers),
      chooser_(moment_, sifter_, scorer_), runs_started_(brain.runs_started) {
    scratch.busy = true;
}

// Step 1, cleaning the histories, cannot change a decision and is left to `commit`. Steps 3 and 4, scoring and each
// level's choice, happen as step 5 comes to need them.
void Think::decide(Thought& thought) {
    stop_ended(thought);
    // In this order, the sieve's lookups fill the waits of the running decisions' arithmetic.
    scorer_.begin_running();
    sifter_.begin();
    scorer_.shape_running();
    moment_.scratch.waits.clear();
    if (moment_.program.delayed.empty() || find_waits(moment_, sifter_, scorer_)) {
        admit_levels(thought);
    }
    if (const auto& question = scorer_.unanswered()) [[unlikely]] {
        admitted_ = 0;
        thought = {.refusal = Refusal::unanswered, .unanswered = *question};
    } else {
        stop_and_start(thought);
    }
    thought.time = moment_.now;
    thought.nan_inputs = sifter_.nan_inputs();
}

/// Step 2, after the stops that the host reported.
void Think::stop_ended(Thought& thought) {
    const std::span<const Run> runs = moment_.brain.runs.all();
    if (!runs.empty() && runs.back().reported) {
        take_reported(thought);
    }
    for (auto run = runs.begin(); run != runs.end() && !run->reported; ++run) {
        const CompiledBehavior& behavior = moment_.program.behaviors[run->behavior];
        const TargetTable& table = moment_.table(behavior);
        const Positions lanes = moment_.scratch.kernel.find(table.ids.data(), table.count, run->target);
        if (lanes.first > lanes.last) {
            stop(*run, StopReason::target_lost, thought);
        } else if (behavior.max_run > Duration{} && elapsed(run->started, moment_.now) >= behavior.max_run) {
            stop(*run, StopReason::timed_out, thought);
            moment_.failed.push_back(&*run);
        } else {
            const std::uint32_t level = moment_.policy.level_of[run->behavior];
            const bool is_abreast = behavior.abreast && lanes.first == lanes.last;
            moment_.running.emplace_back(&*run, &behavior, &table, lanes.first, lanes.last, level,
                                         is_abreast ? &moment_.scratch.underway[moment_.running.size()] : nullptr);
            moment_.running_levels |= bit(level);
        }
    }
}

RECKON_APART void Think::take_reported(Thought& thought) {
    list_reported(moment_.brain, thought.stopped);
    for (const Run& run : moment_.brain.runs.all()) {
        if (run.reported == StopReason::failed) {
            moment_.failed.push_back(&run);
        }
    }
}

/// Step 5. A bot first thinks as if every open claim were its own. If it would then run one that it has no lease on,
/// it requests that one and, for now, does the best that it can without.
void Think::admit_levels(Thought& thought) {
    const auto has_choice = [&](std::size_t level) { return chooser_.choice(level) != nullptr; };
    admitted_ = admit(moment_.policy, sifter_.open_levels(), has_choice);
    if (moment_.program.has_claims && !request_claims(thought)) {
        chooser_.need_leases();
        admitted_ = admit(moment_.policy, sifter_.open_levels(), has_choice);
        request_claims(thought);
    }
}

/// Lists the claims of the admitted choices, and says whether the bot holds them all.
RECKON_APART bool Think::request_claims(Thought& thought) const {
    bool all_held = true;
    for (Mask rest = admitted_; rest != 0; rest &= rest - 1) {
        const Contender& chosen = moment_.scratch.choices[lowest_bit(rest)].chosen;
        if (!moment_.program.behaviors[chosen.behavior].has_claim) {
            continue;
        }
        const ClaimRequest request{moment_.program.behaviors[chosen.behavior].id,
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
    std::size_t kept = 0;
    for_each_bit(admitted_, 0, [&](std::size_t level) {
        const Contender& chosen = choices[level].chosen;
        const CompiledBehavior& behavior = moment_.program.behaviors[chosen.behavior];
        Decision& decision = thought.active.emplace_back(behavior.id, behavior.type_id);
        decision.target = target_of(moment_.program, chosen.behavior, chosen.target);
        decision.score = chosen.score;
        if (chosen.running) {
            decision.run = moment_.running_of(chosen.behavior)->run->number;
            ++kept;
        } else {
            decision.run = ++runs_started_;
            thought.started.push_back(decision);
        }
    });
    if (kept == moment_.running.size()) {
        return;
    }
    for (const Running& running : moment_.running) {
        const Contender& chosen = choices[running.level].chosen;
        if (!has(admitted_, running.level) || !chosen.running || chosen.behavior != running.run->behavior) {
            stop(*running.run, StopReason::interrupted, thought);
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

    ShortList<Run, limits::active> runs;
    for_each_bit(admitted_, 0, [&](std::size_t level) {
        const Contender& chosen = moment_.scratch.choices[level].chosen;
        const Time started = chosen.running ? moment_.running_of(chosen.behavior)->run->started : moment_.now;
        runs.emplace_back(chosen.target, thought.active[runs.size()].run, started, chosen.behavior);
    });
    brain.runs.assign({runs.begin(), runs.end()});
    brain.runs_started = runs_started_;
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
