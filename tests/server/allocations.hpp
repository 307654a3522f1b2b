#pragma once

#include <cstddef>

namespace reckon::testing {

/// Calls of `operator new` in this program so far.
std::size_t allocations() noexcept;

} // namespace reckon::testing
