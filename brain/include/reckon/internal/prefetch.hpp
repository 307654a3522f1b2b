#pragma once

#include <reckon/detail/brain_data.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

// A server's brains are rarely in the cache. A think asks for their parts some time before it needs them.

namespace reckon::detail {

inline constexpr std::size_t cache_line = 64;

/// The bytes `offset` past an address. They need not exist.
inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t offset = 0) {
#if defined(__GNUC__)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past the end of its object.
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + offset));
    // Without this, GCC finds that a function which only prefetches has no effect, and drops the call.
    __asm__ __volatile__("");
#endif
}

/// What follows an element in its array, if anything does.
template <class T> void prefetch_next(const T& element) {
    for (std::size_t offset = 0; offset < sizeof(T); offset += cache_line) {
        prefetch(&element, 2 * sizeof(T) - 1 - offset);
    }
}

template <class T> void prefetch_whole(const T& object) {
    for (std::size_t offset = 0; offset < sizeof(T); offset += cache_line) {
        prefetch(&object, offset);
    }
}

/// The youngest stops, which are as many as most brains have. A fixed amount needs no branch.
inline void prefetch(const History& history) {
    constexpr std::size_t lines = 5;
    const std::size_t bytes = history.records.size() * sizeof(StopRecord);
    for (std::size_t line = 0; line < lines; ++line) {
        prefetch(history.records.end(), 0 - std::min(line * cache_line, bytes));
    }
}

/// What a brain points to, and a think at this time is likely to read. `reads_stops` is its definition's.
inline void prefetch_parts(const BrainData& brain, bool reads_stops, Time now) {
    if (reads_stops || now <= brain.history.holds_end || now > brain.history.next_expiry) {
        prefetch(brain.history);
    }
    prefetch(brain.runs.all().data());
    prefetch(brain.runs.all().data(), cache_line);
    prefetch(brain.extras.get());
}

/// What those point to.
inline void prefetch_lists(const BrainData& brain) {
    if (const Extras* extras = brain.extras.get()) {
        prefetch(extras->waits.data());
        prefetch(extras->waits.data(), cache_line);
        prefetch(extras->pauses.data());
    }
}

} // namespace reckon::detail
