#pragma once

#include <reckon/types/spec.hpp>

#include "tests/support/random.hpp"

namespace reckon::test {

/// A curve of any kind with everyday parameters, and no range.
Curve random_curve(Random& random);

/// A valid spec that may use every feature of format 1. Its inputs all range over [0, 10].
DefinitionSpec random_spec(Random& random);

} // namespace reckon::test
