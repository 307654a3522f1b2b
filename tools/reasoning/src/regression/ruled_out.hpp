#pragma once

#include <reckon/types/explanation.hpp>

#include <optional>

namespace reckon::detail {

/// Whether the explanation shows that a decision cannot be active, whatever the inputs that were not asked and the
/// claims that are open turn out to be.
bool is_ruled_out(const Explanation& explanation, BehaviorId behavior, std::optional<TargetId> target);

} // namespace reckon::detail
