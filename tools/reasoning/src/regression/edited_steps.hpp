#pragma once

#include <reckon/brain.hpp>

namespace reckon::detail {

/// Whether a behavior of both definitions has another type or other steps.
bool has_other_steps(const Definition& recorded, const Definition& edited);

/// `Brain::rebind`, except that a run goes on if its behavior has another type or other steps. A step is found by its
/// name, and a reported `done` ends the run if, and only if, no step now follows it.
void rebind_keeping_runs(Brain& brain, const DefinitionPtr& edited);

} // namespace reckon::detail
