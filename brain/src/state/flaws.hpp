#pragma once

#include <reckon/types/state.hpp>

#include <optional>
#include <string>

namespace reckon::detail {

/// What makes a state one that no brain could have had, under any definition.
std::optional<std::string> flaw_in(const BrainState& state);

} // namespace reckon::detail
