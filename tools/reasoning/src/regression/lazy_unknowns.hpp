#pragma once

#include <reckon/definition.hpp>

#include "regression/input_mapping.hpp"

namespace reckon::detail {

/// A copy of `edited` in which each input is lazy that a recorded think may have no value for. Whatever depends on an
/// unknown group depends on a lazy input of its targets. No score changes. Throws `BadResult` past a limit.
DefinitionPtr with_lazy_unknowns(const DefinitionPtr& edited, const InputMapping& mapping);

} // namespace reckon::detail
