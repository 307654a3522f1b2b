// The part of `DefinitionMapping` that decides a snapshot for its expectations. Each is judged by itself, in every
// think that the snapshot could stand for, so what the file lacks matters only if that expectation depends on it.

#include "regression/definition_mapping.hpp"

#include <reckon/expectations.hpp>
#include <reckon/internal/assumptions.hpp>

#include "regression/expected_behaviors.hpp"
#include "regression/ruled_out.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

/// Whether the recorded definition would meet the expectation but for a `delay`. The test is then about that delay.
bool is_about_the_wait(const RecordedThink& think, const Expectation& expectation, Workspace& workspace) {
    BrainState state = think.before.state();
    for (const BehaviorId behavior : expected_behaviors(think.before, expectation)) {
        end_waits(state, behavior, expectation.target, think.senses, think.thought.time);
    }
    Brain ready = think.before;
    static_cast<void>(ready.restore(state).value());
    return meets(ready, ready.decide(think.thought.time, think.senses, workspace), expectation);
}

} // namespace

/// The user says that a behavior should run, and so that it has had the time to react and to get its lease.
void DefinitionMapping::let_start(const Expectation& expectation, const Brain& brain, PossibleStates& states,
                                  const RecordedThink& think, Workspace& workspace) {
    std::optional<bool> keeps_waits;
    for (const BehaviorId behavior : expected_behaviors(brain, expectation)) {
        if (!assumed_status(behavior)) {
            grant_open_claims(senses_, behavior);
        }
        const std::string_view name = definition()->name(behavior);
        const auto is_assumed = [&](const UnrecordedDelay& delay) {
            return delay.behavior == name && delay.assumed_over.has_value() && !delay.is_unedited;
        };
        if (!definition()->program().behaviors[definition()->index(behavior).value_or(0)].has_delay ||
            std::ranges::any_of(unrecorded_.delays, is_assumed)) {
            continue;
        }
        std::erase_if(states.uncertainties, [&](const Uncertainty& one) {
            return one.lacking.kind == Unknown::delay && one.lacking.key == assumption_key(Unknown::delay, name);
        });
        keeps_waits = keeps_waits ? *keeps_waits : is_about_the_wait(think, expectation, workspace);
        if (!*keeps_waits) {
            end_waits(states.permissive, behavior, expectation.target, senses_, think.thought.time);
        }
    }
}

ExpectedOutcome DefinitionMapping::decide(Brain& brain, const RecordedThink& think,
                                          std::span<const Expectation> expectations, Workspace& workspace) {
    if (const std::optional<MissingData> lacking = fill_with_placeholders(think)) {
        return {{{.time = think.thought.time}, lacking}, std::vector<Finding>(expectations.size(), {{}, *lacking})};
    }
    PossibleStates states = possible_states(brain, think, think.before.state());
    for (const Expectation& expectation : expectations) {
        if (expectation.runs) {
            let_start(expectation, brain, states, think, workspace);
        }
    }
    ExpectedOutcome outcome{decide_among(brain, states, think, workspace)};
    const Redecision& decided = outcome.decided;
    for (const Expectation& expectation : expectations) {
        if (!decided.lacking) {
            outcome.findings.push_back({meets(brain, decided.thought, expectation)});
        } else if (decided.thought.refusal == Refusal::unset_input) {
            outcome.findings.push_back({{}, *decided.lacking});
        } else {
            outcome.findings.push_back(judge_among(expectation, brain, states, think, workspace));
        }
    }
    forget(think.before.bot());
    return outcome;
}

Finding DefinitionMapping::judge_among(const Expectation& expectation, const Brain& brain, const PossibleStates& states,
                                       const RecordedThink& think, Workspace& workspace) {
    const Finding found = judge_in(expectation, focused_on(brain, expectation), think, workspace);
    const auto differs = [&](const BrainState& other) {
        return judge_in(expectation, focused_on(brain_in(other), expectation), think, workspace).is_met != found.is_met;
    };
    const Uncertainty* deciding = found.is_met ? find_deciding_uncertainty(states, differs) : nullptr;
    return deciding != nullptr ? Finding{{}, deciding->lacking} : found;
}

Finding DefinitionMapping::judge_in(const Expectation& expectation, const Brain& brain, const RecordedThink& think,
                                    Workspace& workspace) {
    if (const std::optional<GroupId> group = unknown_group_of_a_run(brain)) {
        return {{}, inputs_.missing_data_of(senses_, {.target_input = definition()->inputs(*group).front()})};
    }
    Finding found = judge_by_claims(expectation, brain, senses_, think, workspace);
    if (!found.is_met || defaults_.all().empty()) {
        return found;
    }
    const auto differs = [&](const Senses& other) {
        return judge_by_claims(expectation, brain, other, think, workspace).is_met != found.is_met;
    };
    const EditedDefault* unset =
        defaults_.find_unset(senses_, brain.decide(think.thought.time, senses_, workspace), differs);
    return unset != nullptr ? Finding{{}, missing_value(*unset)} : found;
}

/// Tries each answer to each request that the file has none for, and to those that the bot would then make.
Finding DefinitionMapping::judge_by_claims(const Expectation& expectation, const Brain& brain, const Senses& senses,
                                           const RecordedThink& think, Workspace& workspace) {
    constexpr std::size_t most_tries = 128;
    const Time now = think.thought.time;
    const auto without_deciding = [&](const Senses& known) {
        return is_surely_met(brain, brain.explain(now, known, workspace), known, expectation);
    };
    Finding found;
    std::vector<Senses> untried{senses};
    for (std::size_t tries = 0; !untried.empty(); ++tries) {
        if (tries == most_tries) {
            return {without_deciding(senses), found.lacking};
        }
        Senses tried = std::move(untried.back());
        untried.pop_back();
        const Thought thought = decide_with_assumed_claims(brain, tried, think, workspace);
        const auto open = std::ranges::find_if(thought.claims, [&](const ClaimRequest& request) {
            return !is_claim_known(request.behavior, request.target, tried, think);
        });
        if (thought && open != thought.claims.end()) {
            found.lacking = {Unknown::claim, assumption_key(Unknown::claim, definition()->name(open->behavior))};
            for (const ClaimStatus status : {ClaimStatus::taken, ClaimStatus::granted}) {
                untried.emplace_back(tried).set_claim({open->behavior, open->target, status});
            }
            continue;
        }
        const std::optional<bool> is_met = thought ? meets(brain, thought, expectation) : without_deciding(tried);
        if (!is_met) {
            return {{}, inputs_.missing_data_of(tried, thought.unanswered)};
        }
        if (found.is_met.value_or(*is_met) != *is_met) {
            return {{}, found.lacking};
        }
        found.is_met = is_met;
    }
    return found;
}

} // namespace reckon::detail
