#pragma once

#include "tests/support/random_formulas.hpp"

namespace reckon::test {

/// Adds typed and derived inputs, formulas, factors, graces, steps, params, kinds and shared claims to a `random_spec`.
PlainFormulas add_format_2(Random& random, DefinitionSpec& spec);

/// The same rules, with some keys and considerations moved to templates.
DefinitionSpec with_templates(Random& random, DefinitionSpec spec);

} // namespace reckon::test
