#pragma once

#include <reckon/what_if.hpp>

namespace reckon::detail {

/// False, and no change, for an unknown input or target.
bool try_set_input(Senses& senses, const InputRef& input, float value);

} // namespace reckon::detail
