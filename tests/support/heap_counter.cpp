#include "tests/support/heap_counter.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

thread_local std::size_t allocation_count = 0;
thread_local std::size_t allocated_byte_count = 0;

void count_allocation(std::size_t size) noexcept {
    ++allocation_count;
    allocated_byte_count += size;
}

} // namespace

std::size_t reckon::test::allocations() {
    return allocation_count;
}

std::size_t reckon::test::allocated_bytes() {
    return allocated_byte_count;
}

#ifdef RECKON_SANITIZED

// A sanitizer needs its own operator new, to see the exact ends of each block, so it does the counting.
// NOLINTBEGIN(readability-identifier-naming): the sanitizers' names
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();

extern "C" void __sanitizer_malloc_hook(const volatile void*, std::size_t size) {
    count_allocation(size);
}
// NOLINTEND(readability-identifier-naming)

std::size_t reckon::test::heap_bytes() {
    return __sanitizer_get_current_allocated_bytes();
}

#else

namespace {

std::atomic<std::size_t> byte_count;

/// Sits just before each block.
struct Header {
    void* start;
    std::size_t size;
};

void* allocate(std::size_t size, std::size_t alignment) noexcept {
    alignment = std::max(alignment, alignof(std::max_align_t));
    char* start = static_cast<char*>(std::malloc(size + sizeof(Header) + alignment));
    if (start == nullptr) {
        return nullptr;
    }
    char* block = start + sizeof(Header);
    block += (alignment - reinterpret_cast<std::uintptr_t>(block) % alignment) % alignment;
    const Header header{start, size};
    std::memcpy(block - sizeof header, &header, sizeof header);
    count_allocation(size);
    byte_count.fetch_add(size, std::memory_order_relaxed);
    return block;
}

void release(void* block) noexcept {
    if (block != nullptr) {
        Header header{};
        std::memcpy(&header, static_cast<char*>(block) - sizeof header, sizeof header);
        byte_count.fetch_sub(header.size, std::memory_order_relaxed);
        std::free(header.start);
    }
}

void* or_throw(void* block) {
    return block != nullptr ? block : throw std::bad_alloc{};
}

} // namespace

std::size_t reckon::test::heap_bytes() {
    return byte_count;
}

// The array forms call these.
void* operator new(std::size_t size) {
    return or_throw(allocate(size, 1));
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return allocate(size, 1);
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    return or_throw(allocate(size, static_cast<std::size_t>(alignment)));
}

void operator delete(void* block) noexcept {
    release(block);
}

void operator delete(void* block, std::size_t) noexcept {
    release(block);
}

void operator delete(void* block, std::align_val_t) noexcept {
    release(block);
}

void operator delete(void* block, std::size_t, std::align_val_t) noexcept {
    release(block);
}

#endif
