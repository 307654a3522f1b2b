#include "regression/ruled_out.hpp"

#include <reckon/internal/program.hpp>

#include "formula_reads.hpp"

#include <algorithm>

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

} // namespace

bool is_ruled_out(const Explanation& explanation, BehaviorId behavior, std::optional<TargetId> target) {
    return std::ranges::any_of(explanation.candidates, [&](const Candidate& candidate) {
        return candidate.behavior == behavior && candidate.target == target &&
               std::ranges::any_of(candidate.obstacles, [&](const Obstacle& obstacle) {
                   return is_sure_obstacle(explanation, candidate, obstacle);
               });
    });
}

} // namespace reckon::detail
