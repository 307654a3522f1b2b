#pragma once

#include <reckon/types/thought.hpp>

#include "think/scorer.hpp"
#include "think/think_context.hpp"

namespace reckon::detail {

/// The open claims that the bot would request if `requested` were taken, as far down as its squad has asked.
/// `meanwhile` is what that priority runs for now, or null. It leaves an input unanswered only in a batch, which can
/// ask.
ClaimFallbacks find_fallbacks(const ThinkContext& context, Scorer& scorer, const Contender& requested,
                              const Contender* meanwhile);

} // namespace reckon::detail
