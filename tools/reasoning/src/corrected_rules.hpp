#pragma once

#include <reckon/types/explanation.hpp>

#include <optional>
#include <string>

namespace reckon::detail {

/// Whether both run the same behaviors on the same targets. They are of one definition.
bool runs_the_same(const Thought& first, const Thought& second);

/// The rule, corrected since release 1, that makes a think decide otherwise than was recorded, if one does.
std::optional<std::string> corrected_rule(const Thought& recorded, const Explanation& explanation);

} // namespace reckon::detail
