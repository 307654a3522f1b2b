#pragma once

#include <reckon/types/spec.hpp>

namespace reckon::detail {

/// A valid spec with nothing implicit, as `Definition::resolved` describes it.
DefinitionSpec resolve(const DefinitionSpec& spec);

} // namespace reckon::detail
