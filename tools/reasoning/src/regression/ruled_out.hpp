#pragma once

#include <reckon/brain.hpp>
#include <reckon/types/expectation.hpp>
#include <reckon/types/explanation.hpp>

#include <optional>

namespace reckon::detail {

/// Whether the explanation shows that a decision cannot be active, whatever the inputs that were not asked and the
/// claims that are open turn out to be.
bool is_ruled_out(const Explanation& explanation, BehaviorId behavior, std::optional<TargetId> target);

/// Whether the explained think of this brain meets the expectation, if that is the same whatever they turn out to be.
std::optional<bool> is_surely_met(const Brain& brain, const Explanation& explanation, const Senses& senses,
                                  const Expectation& expectation);

} // namespace reckon::detail
