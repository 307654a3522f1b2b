#pragma once

#include <reckon/detail/indexed_list.hpp>
#include <reckon/internal/inlining.hpp>
#include <reckon/internal/policy.hpp>
#include <reckon/time.hpp>

#include "hash_chains.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

// Keeps an `IndexedList` and its index in step. An item has up to `Item::key_count` keys, and a deadline. For each type
// of item, these functions say what they are:
//
//     Mask keys_of(item)                  A bit for each key that it has. A gap has none.
//     std::uint64_t hash_of(item, key)
//     Time deadline_of(item, program)     Some of it expires after this. Losing keys never makes that earlier.
//     std::uint64_t fingerprint_of(item)       Its part in the brain's fingerprint.

namespace reckon::detail {

struct Program;

struct ListIndex {
    struct Deadline {
        Time time{};
        std::uint32_t position = 0;

        bool operator<(const Deadline& other) const noexcept { return time > other.time; }
    };

    /// How long the list may get before its gaps are closed and it is indexed again.
    [[nodiscard]] std::size_t room() const noexcept { return by_key[0].positions(); }

    std::array<HashChains, 5> by_key{};
    std::vector<Deadline> deadlines{}; ///< A heap with the earliest on top. A position is in it at most once.
    std::size_t gaps = 0;
    std::uint64_t fingerprint = 0; ///< The sum of the items'.
};

/// The capacity for this many items. A long list has room to spare, so that it seldom has to close its gaps.
constexpr std::size_t capacity_for(std::size_t items) noexcept {
    return items > small_list ? items + items / 4 : items;
}

template <class Item> void reserve(IndexedList<Item>& list, std::size_t items) {
    if (list.capacity() < capacity_for(items)) {
        list.reallocate(capacity_for(items));
    }
}

/// Gives back the room of a list that a crowd has left nearly empty, apart from what the host reserved.
template <class Item> void trim(IndexedList<Item>& list, std::size_t reserved) {
    if (list.capacity() > std::max(capacity_for(reserved), small_list) && list.size() < list.capacity() / 4)
        [[unlikely]] {
        list.reallocate(std::max({capacity_for(reserved), small_list, 2 * list.size()}));
    }
}

template <class Item> std::uint64_t fingerprint_of(const IndexedList<Item>& list) noexcept {
    if (list.is_long()) {
        return list.index().fingerprint;
    }
    std::uint64_t sum = 0;
    for (const Item& item : list) {
        sum += fingerprint_of(item);
    }
    return sum;
}

template <class Item> void enter_in_index(IndexedList<Item>& list, std::size_t at, const Program& program) noexcept {
    ListIndex& index = list.index();
    const auto position = static_cast<std::uint32_t>(at);
    const Item& item = list[position];
    for_each_bit(keys_of(item), 0, [&](std::size_t key) { index.by_key[key].link(position, hash_of(item, key)); });
    index.deadlines.push_back({deadline_of(item, program), position});
    std::push_heap(index.deadlines.begin(), index.deadlines.end());
    index.fingerprint += fingerprint_of(item);
}

template <class Item> void close_gaps(IndexedList<Item>& list) noexcept {
    list.erase_from(std::remove_if(list.begin(), list.end(), [](const Item& item) { return keys_of(item) == 0; }));
}

/// Closes the gaps, and builds the index if the list is still long. Call it after changing items directly.
template <class Item> RECKON_NOINLINE void reindex(IndexedList<Item>& list, const Program& program) noexcept {
    close_gaps(list);
    if (!list.is_long()) {
        return;
    }
    ListIndex& index = list.index();
    for (std::size_t key = 0; key < Item::key_count; ++key) {
        index.by_key[key].reset(std::min(list.capacity(), 2 * list.size()));
    }
    index.deadlines.clear();
    index.gaps = 0;
    index.fingerprint = 0;
    for (std::size_t position = 0; position < list.size(); ++position) {
        enter_in_index(list, position, program);
    }
}

/// Adds an item to a list that is long or about to be. It allocates only if the list has never held as many.
template <class Item> RECKON_NOINLINE void append_to_long(IndexedList<Item>& list, Item item, const Program& program) {
    const std::size_t items = list.size() - (list.is_long() ? list.index().gaps : 0) + 1;
    if (list.capacity() < capacity_for(items)) {
        reserve(list, items + items / 4);
    }
    if (list.is_long() && list.size() < list.index().room()) {
        list.push_back(item);
        enter_in_index(list, list.size() - 1, program);
    } else {
        close_gaps(list);
        list.push_back(item);
        reindex(list, program);
    }
}

/// Replaces an item of a long list by what is left of it, which has no key that it lacked.
template <class Item> void reduce(IndexedList<Item>& list, std::uint32_t position, const Item& rest) noexcept {
    ListIndex& index = list.index();
    Item& item = list[position];
    if (keys_of(item) == 0) {
        return;
    }
    for_each_bit(keys_of(item) & ~keys_of(rest), 0,
                 [&](std::size_t key) { index.by_key[key].unlink(position, hash_of(item, key)); });
    const bool is_gone = keys_of(rest) == 0;
    index.fingerprint += (is_gone ? 0 : fingerprint_of(rest)) - fingerprint_of(item);
    index.gaps += is_gone ? 1 : 0;
    item = rest;
}

/// Reduces each item of a long list that shares this key with `like`, and maybe others, to `rest_of(item)`.
template <class Item, class RestOf>
void reduce_by_key(IndexedList<Item>& list, std::size_t key, const Item& like, const RestOf& rest_of) noexcept {
    const HashChains& chains = list.index().by_key[key];
    for (std::uint32_t at = chains.first(hash_of(like, key)); at != HashChains::none; at = chains.next(at)) {
        reduce(list, at, rest_of(list[at]));
    }
}

/// Reduces each item of a long list whose deadline is before `now` to `rest_of(item)`. Returns a time that is not after
/// any deadline that is left.
template <class Item, class RestOf>
Time reduce_expired(IndexedList<Item>& list, Time now, const Program& program, const RestOf& rest_of) noexcept {
    auto& heap = list.index().deadlines;
    auto end = heap.end();
    while (end != heap.begin() && heap.front().time < now) {
        std::pop_heap(heap.begin(), end--);
    }
    for (auto due = end; due != heap.end(); ++due) {
        const std::uint32_t position = due->position;
        reduce(list, position, rest_of(list[position]));
        if (keys_of(list[position]) != 0) {
            *end++ = {deadline_of(list[position], program), position};
            std::push_heap(heap.begin(), end);
        }
    }
    heap.erase(end, heap.end());
    const Time next = heap.empty() ? forever : heap.front().time;
    if (list.index().gaps > list.size() / 2) {
        reindex(list, program);
    }
    return next;
}

} // namespace reckon::detail
