#pragma once

#include <cstddef>

// For a program that links the `heap_counter` target, which replaces operator new.

namespace reckon::test {

/// This thread's calls of operator new so far. Another, such as one that is just starting, may allocate at any time.
std::size_t allocations();

/// Bytes that those calls asked for, together.
std::size_t allocated_bytes();

/// Bytes that were asked of operator new, by any thread, and not yet given back.
std::size_t heap_bytes();

} // namespace reckon::test
