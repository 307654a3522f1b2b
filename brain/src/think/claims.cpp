#include "think/claims.hpp"

#include "server/squad_access.hpp"

namespace reckon::detail {

RECKON_NOINLINE std::optional<ClaimStatus> claim_status(const ThinkContext& context, const Contender& candidate) {
    const BehaviorId behavior = context.behaviors[candidate.behavior].id;
    const std::optional<TargetId> target = target_of(context.program, candidate.behavior, candidate.target);
    if (context.batch == nullptr) {
        return context.inputs.senses()->claim(behavior, target);
    }
    std::optional<ClaimStatus> status;
    for (const Claim& claim : context.batch->claims) {
        status = claim.behavior == behavior && claim.target == target ? claim.status : status;
    }
    const Squad* const squad = context.batch->squad;
    const auto told = squad != nullptr
                          ? SquadAccess::claim(*squad, context.brain.bot, context.batch->now, behavior, target)
                          : std::nullopt;
    return told ? told : status;
}

std::uint32_t fallback_depth(const ThinkContext& context) {
    if (context.batch == nullptr) {
        return SensesAccess::fallback_depth(*context.inputs.senses());
    }
    return context.batch->squad != nullptr ? SquadAccess::fallback_depth(*context.batch->squad, context.brain.bot) : 0;
}

} // namespace reckon::detail
