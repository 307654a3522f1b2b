#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace reckon::detail {

/// Puts a buffer on a cache line, so that no block of it straddles two.
template <class T> struct LineAllocator {
    using value_type = T; // NOLINT(readability-identifier-naming): the standard's name.

    LineAllocator() = default;
    template <class Other> explicit LineAllocator(const LineAllocator<Other>&) noexcept {}
    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{64})); }
    void deallocate(T* block, std::size_t) noexcept { ::operator delete(block, std::align_val_t{64}); }
    bool operator==(const LineAllocator&) const = default;
};

using Floats = std::vector<float, LineAllocator<float>>;

} // namespace reckon::detail
