#pragma once

#include <reckon/what_if.hpp>

namespace reckon::detail {

/// False, and no change, for whatever `what_if` refuses.
bool try_set_input(Senses& senses, const InputRef& input, Value value);

} // namespace reckon::detail
