#pragma once

#include "think/think_context.hpp"

// What the bot knows of claims: from its senses, or in a batch from its squad or the host's list.

namespace reckon::detail {

/// None if the candidate's claim is open.
std::optional<ClaimStatus> claim_status(const ThinkContext& context, const Contender& candidate);

inline bool lacks_lease(const ThinkContext& context, const Contender& candidate) {
    return context.behaviors[candidate.behavior].has_claim && claim_status(context, candidate) != ClaimStatus::granted;
}

/// How many choices past its first the bot's squad wants it to look.
std::uint32_t fallback_depth(const ThinkContext& context);

} // namespace reckon::detail
