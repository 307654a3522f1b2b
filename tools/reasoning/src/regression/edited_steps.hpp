#pragma once

#include <reckon/brain.hpp>

namespace reckon::detail {

/// Whether a behavior of both definitions has another type or other steps.
bool has_other_steps(const Definition& recorded, const Definition& edited);

/// `Brain::rebind`, except that a run whose type or step is gone goes on too, at the step in its position. A bot that
/// had the edited definition all along would not have been stopped by the edit.
void rebind_keeping_runs(Brain& brain, const DefinitionPtr& edited);

} // namespace reckon::detail
