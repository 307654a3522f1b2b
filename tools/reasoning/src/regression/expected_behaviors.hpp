#pragma once

#include <reckon/brain.hpp>
#include <reckon/types/expectation.hpp>
#include <reckon/types/state.hpp>

#include <optional>
#include <vector>

// Which of a bot's behaviors an expectation is about, and which others can affect them.

namespace reckon::detail {

/// Those that have its name or type, and for this bot are in its priority.
std::vector<BehaviorId> expected_behaviors(const Brain& brain, const Expectation& expectation);

/// A copy of the brain that decides the same for the expectation, and runs nothing in the priorities that cannot affect
/// it. So it needs none of their lazy inputs, waits or claims.
Brain focused_on(const Brain& brain, const Expectation& expectation);

/// Ends a behavior's `delay`, if it has one, on one target or on all. The state and the senses have one definition.
void end_waits(BrainState& state, BehaviorId behavior, std::optional<TargetId> target, const Senses& senses, Time now);

/// Grants a behavior's claim, if it has one, on each target for which the senses have no answer.
void grant_open_claims(Senses& senses, BehaviorId behavior);

} // namespace reckon::detail
