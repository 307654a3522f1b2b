#pragma once

#include <cstddef>

// For a program that links the `heap_counter` target, which replaces operator new.

namespace reckon::test {

/// Calls of operator new so far.
std::size_t allocations();

/// Bytes that those calls asked for, together.
std::size_t allocated_bytes();

/// Bytes that were asked of operator new and not yet given back.
std::size_t heap_bytes();

} // namespace reckon::test
