#include "regression/ruled_out.hpp"

#include <reckon/expectations.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/selector.hpp>

#include "formula_reads.hpp"

#include <algorithm>
#include <bit>

namespace reckon::detail {
namespace {

/// Whether a reading may change with what the other priorities choose or start.
bool follows_choices(const Definition& definition, const Candidate& candidate, std::size_t reading) {
    const CompiledConsideration& one = compiled_of(definition, candidate, reading);
    const std::vector<NodeId> roots = roots_of(definition.program(), one);
    return is_history(one.source) || std::ranges::any_of(roots, [&](NodeId root) {
               return definition.program().formulas.nodes[root].priorities != 0;
           });
}

bool has_own_score(const Definition& definition, const Candidate& candidate) {
    for (std::size_t reading = 0; reading < candidate.readings.size(); ++reading) {
        if (follows_choices(definition, candidate, reading)) {
            return false;
        }
    }
    return true;
}

bool is_sure_rival(const Definition& definition, const Candidate& rival) {
    const auto is_known = [](const Reading& reading) { return reading.response.has_value(); };
    return rival.verdict >= Verdict::overridden && std::ranges::all_of(rival.readings, is_known) &&
           !definition.program().behaviors[definition.index(rival.behavior).value_or(0)].has_claim &&
           has_own_score(definition, rival);
}

bool is_sure_obstacle(const Explanation& explanation, const Candidate& candidate, const Obstacle& obstacle) {
    const Definition& definition = *explanation.definition;
    switch (obstacle.verdict) {
    case Verdict::disabled:
    case Verdict::cooldown:
    case Verdict::target_cooldown:
    case Verdict::retry_after:
    case Verdict::claim_taken:
        return true;
    case Verdict::vetoed:
        return obstacle.reading && !follows_choices(definition, candidate, *obstacle.reading);
    case Verdict::below_min_score:
        return has_own_score(definition, candidate);
    case Verdict::lower_tier:
    case Verdict::outscored:
        return obstacle.rival && has_own_score(definition, candidate) &&
               is_sure_rival(definition, explanation.candidates[*obstacle.rival]);
    default:
        return false;
    }
}

/// What one priority may choose.
struct PossibleChoices {
    std::vector<const Candidate*> candidates{};
    bool has_one = false; ///< It surely chooses something.
};

bool may_be_viable(const Explanation& explanation, const Candidate& candidate) {
    return std::ranges::none_of(candidate.obstacles, [&](const Obstacle& obstacle) {
        return obstacle.verdict == Verdict::delayed ||
               (obstacle.verdict < Verdict::lower_tier && is_sure_obstacle(explanation, candidate, obstacle));
    });
}

bool is_surely_viable(const Definition& definition, const Candidate& candidate, const Senses& senses) {
    const auto is_known = [](const Reading& reading) { return reading.response.has_value(); };
    return candidate.verdict >= Verdict::lower_tier && std::ranges::all_of(candidate.readings, is_known) &&
           has_own_score(definition, candidate) &&
           (!compiled_of(definition, candidate).has_claim ||
            senses.claim(candidate.behavior, candidate.target) == ClaimStatus::granted);
}

/// `leader` is surely viable, and in the same priority.
bool surely_loses_to(const Definition& definition, const Candidate& candidate, const Candidate& leader) {
    const CompiledBehavior& own = compiled_of(definition, candidate);
    if (const std::int64_t tier = compiled_of(definition, leader).tier; tier != own.tier) {
        return tier > own.tier;
    }
    const auto is_committed = [&](const Obstacle& obstacle) { return obstacle.verdict == Verdict::committed; };
    const float cutoff = definition.program().priorities[definition.index(leader.priority).value_or(0)].cutoff;
    return (leader.running && std::ranges::any_of(candidate.obstacles, is_committed)) ||
           (has_own_score(definition, candidate) && candidate.score < leader.score * cutoff &&
            (!candidate.running || own.commit == Duration{}));
}

/// By priority.
std::vector<PossibleChoices> possible_choices(const Explanation& explanation, const Senses& senses) {
    const Definition& definition = *explanation.definition;
    std::vector<PossibleChoices> choices(definition.priorities().size());
    std::vector<const Candidate*> leaders(choices.size());
    const auto strength = [&](const Candidate& one) { return std::pair{compiled_of(definition, one).tier, one.score}; };
    for (const Candidate& candidate : explanation.candidates) {
        const std::size_t priority = definition.index(candidate.priority).value_or(0);
        if (may_be_viable(explanation, candidate)) {
            choices[priority].candidates.push_back(&candidate);
        }
        if (const Candidate*& leader = leaders[priority];
            is_surely_viable(definition, candidate, senses) &&
            (leader == nullptr || strength(candidate) > strength(*leader))) {
            leader = &candidate;
        }
    }
    for (std::size_t priority = 0; priority < choices.size(); ++priority) {
        if (const Candidate* leader = leaders[priority]) {
            choices[priority].has_one = true;
            std::erase_if(choices[priority].candidates, [&](const Candidate* one) {
                return one != leader && surely_loses_to(definition, *one, *leader);
            });
        }
    }
    return choices;
}

/// As much of a bot's policy as `admit` reads.
Policy admission_rules(const Brain& brain) {
    const std::span<const PriorityId> ids = brain.definition()->priorities();
    Policy policy = brain.definition()->program().policy;
    policy.max_active = brain.max_active();
    for (std::size_t priority = 0; priority < ids.size(); ++priority) {
        policy.priorities[priority].exclusive = brain.is_exclusive(ids[priority]);
        for (std::size_t other = 0; other < ids.size(); ++other) {
            set_bit(policy.priorities[priority].excludes, other, brain.excludes(ids[priority], ids[other]));
        }
    }
    return policy;
}

/// The priorities that have a choice, and those in which it is what an expectation is about.
struct ChoiceMasks {
    Mask may_choose = 0;
    Mask must_choose = 0;
    Mask may_match = 0;
    Mask must_match = 0; ///< If it has a choice.
};

ChoiceMasks masks_of(const std::vector<PossibleChoices>& choices, const Brain& brain, const Expectation& expectation) {
    ChoiceMasks masks;
    for (std::size_t priority = 0; priority < choices.size(); ++priority) {
        set_bit(masks.may_choose, priority, !choices[priority].candidates.empty());
        set_bit(masks.must_choose, priority, choices[priority].has_one);
        masks.must_match |= bit(priority);
        for (const Candidate* candidate : choices[priority].candidates) {
            const CompiledBehavior& behavior = compiled_of(*brain.definition(), *candidate);
            // One that does not run yet can only begin its first step.
            for (std::size_t step = 0; step < (candidate->running ? behavior.step_count() : 1); ++step) {
                const bool is_match =
                    matches(brain, {behavior.id, behavior.type_at(step), candidate->target}, expectation);
                masks.may_match |= is_match ? bit(priority) : 0;
                masks.must_match &= is_match ? ~Mask{0} : ~bit(priority);
            }
        }
    }
    return masks;
}

} // namespace

bool is_ruled_out(const Explanation& explanation, BehaviorId behavior, std::optional<TargetId> target) {
    return std::ranges::any_of(explanation.candidates, [&](const Candidate& candidate) {
        return candidate.behavior == behavior && candidate.target == target &&
               std::ranges::any_of(candidate.obstacles, [&](const Obstacle& obstacle) {
                   return is_sure_obstacle(explanation, candidate, obstacle);
               });
    });
}

std::optional<bool> is_surely_met(const Brain& brain, const Explanation& explanation, const Senses& senses,
                                  const Expectation& expectation) {
    constexpr int most_unsure = 12;
    if (!explanation.thought && explanation.thought.refusal != Refusal::unanswered) {
        return std::nullopt;
    }
    const ChoiceMasks masks = masks_of(possible_choices(explanation, senses), brain, expectation);
    const Mask unsure = masks.may_choose & ~masks.must_choose;
    if (masks.may_match == 0 || std::popcount(unsure) > most_unsure) {
        return masks.may_match == 0 ? std::optional{!expectation.runs} : std::nullopt;
    }
    const Policy policy = admission_rules(brain);
    bool may_run = false;
    bool must_run = true;
    // Each subset of the priorities that may or may not have a choice.
    Mask some = 0;
    do {
        const Mask admitted = admit(
            policy, masks.must_choose | some, [](std::size_t /*priority*/) { return true; },
            [](std::size_t /*priority*/) {});
        may_run = may_run || (admitted & masks.may_match) != 0;
        must_run = must_run && (admitted & masks.must_match) != 0;
        some = (some - unsure) & unsure;
    } while (some != 0);
    return may_run == must_run ? std::optional{may_run == expectation.runs} : std::nullopt;
}

} // namespace reckon::detail
