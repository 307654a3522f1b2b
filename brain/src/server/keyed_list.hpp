#pragma once

#include "hash_chains.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace reckon::detail {

struct ListKey {
    std::uint64_t first = 0;
    std::uint64_t second = 0;

    bool operator==(const ListKey&) const = default;
};

/// A list with no gaps, whose items are found and removed by any of their `KeyCount` keys in constant time. Items may
/// share keys. Removing one moves the last to its place. It allocates only when it is longer than it has ever been.
template <class Item, std::size_t KeyCount> class KeyedList {
public:
    using Keys = std::array<ListKey, KeyCount>;

    [[nodiscard]] std::span<const Item> all() const noexcept { return items_; }
    /// A change to an item leaves its keys as they were given.
    [[nodiscard]] std::span<Item> all() noexcept { return items_; }
    [[nodiscard]] bool empty() const noexcept { return items_.empty(); }
    [[nodiscard]] std::size_t capacity() const noexcept { return room_; }

    void push_back(const Item& item, const Keys& keys) {
        if (items_.size() == room_) {
            grow();
        }
        items_.push_back(item);
        keys_.push_back(keys);
        link(items_.size() - 1);
    }

    /// The position of an item that has this as its key number `which`, and for which `matches(item)` is true.
    /// `HashChains::none` if there is none.
    template <class Matches>
    [[nodiscard]] std::uint32_t find(std::size_t which, ListKey key, const Matches& matches) const {
        std::uint32_t at = empty() ? HashChains::none : chains_[which].first(hash(key));
        while (at != HashChains::none && !(keys_[at][which] == key && matches(items_[at]))) {
            at = chains_[which].next(at);
        }
        return at;
    }

    /// Whether an item has all these keys. It looks among those that have the first.
    [[nodiscard]] bool contains(const Keys& keys) const noexcept {
        const auto has_keys = [&](const Item& item) {
            return keys_[static_cast<std::size_t>(&item - items_.data())] == keys;
        };
        return find(0, keys[0], has_keys) != HashChains::none;
    }

    template <class Visit> void for_each(std::size_t which, ListKey key, const Visit& visit) const {
        static_cast<void>(find(which, key, [&](const Item& item) {
            visit(item);
            return false;
        }));
    }

    void erase(std::size_t position) noexcept {
        const std::size_t last = items_.size() - 1;
        unlink(position);
        if (position != last) {
            unlink(last);
            items_[position] = items_[last];
            keys_[position] = keys_[last];
            link(position);
        }
        items_.pop_back();
        keys_.pop_back();
    }

    void erase_all(std::size_t which, ListKey key) noexcept {
        const auto any = [](const Item& /*item*/) { return true; };
        for (std::uint32_t at = find(which, key, any); at != HashChains::none; at = find(which, key, any)) {
            erase(at);
        }
    }

    template <class Ends> void erase_if(const Ends& ends) noexcept {
        for (std::size_t position = items_.size(); position > 0; --position) {
            if (ends(items_[position - 1])) {
                erase(position - 1);
            }
        }
    }

    void clear() noexcept {
        erase_if([](const Item& /*item*/) { return true; });
    }

private:
    static std::uint64_t hash(ListKey key) noexcept { return hash_pair(key.first, key.second); }

    void link(std::size_t position) noexcept {
        for (std::size_t which = 0; which < KeyCount; ++which) {
            chains_[which].link(static_cast<std::uint32_t>(position), hash(keys_[position][which]));
        }
    }

    void unlink(std::size_t position) noexcept {
        for (std::size_t which = 0; which < KeyCount; ++which) {
            chains_[which].unlink(static_cast<std::uint32_t>(position), hash(keys_[position][which]));
        }
    }

    void grow() {
        const std::size_t room = std::max<std::size_t>(2 * room_, 4);
        items_.reserve(room);
        keys_.reserve(room);
        for (HashChains& chains : chains_) {
            chains.reserve(room);
        }
        room_ = room;
        for (HashChains& chains : chains_) {
            chains.reset(room);
        }
        for (std::size_t position = 0; position < items_.size(); ++position) {
            link(position);
        }
    }

    std::vector<Item> items_;
    std::vector<Keys> keys_;
    std::array<HashChains, KeyCount> chains_{};
    std::size_t room_ = 0;
};

} // namespace reckon::detail
