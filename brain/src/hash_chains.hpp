#pragma once

#include <reckon/internal/hash.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace reckon::detail {

constexpr std::uint64_t hash_pair(std::uint64_t first, std::uint64_t second) noexcept {
    return mix(first * 0x9E3779B97F4A7C15U, second);
}

/// Positions in some list, chained by the hashes of their keys. Each chain has the position that was linked last first.
/// Unlike a standard map, it takes no memory for a new key, and a copy of it serves a copy of the list.
class HashChains {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// After this, a `reset` or an assignment for that many positions allocates nothing.
    void reserve(std::size_t positions) {
        heads_.reserve(bucket_count(positions));
        links_.reserve(positions);
    }

    /// Empties it, and lets it take the positions below this one.
    void reset(std::size_t positions) {
        heads_.assign(bucket_count(positions), none);
        links_.resize(positions);
    }

    void link(std::uint32_t position, std::uint64_t hash) noexcept {
        std::uint32_t& head = heads_[bucket(hash)];
        links_[position] = {none, head};
        if (head != none) {
            links_[head].previous = position;
        }
        head = position;
    }

    /// `next` still leads on from the position.
    void unlink(std::uint32_t position, std::uint64_t hash) noexcept {
        const Link link = links_[position];
        (link.previous != none ? links_[link.previous].next : heads_[bucket(hash)]) = link.next;
        if (link.next != none) {
            links_[link.next].previous = link.previous;
        }
    }

    /// A chain has every position with this hash, and maybe others. It has been `reset`.
    [[nodiscard]] std::uint32_t first(std::uint64_t hash) const noexcept { return heads_[bucket(hash)]; }
    [[nodiscard]] std::uint32_t next(std::uint32_t position) const noexcept { return links_[position].next; }

    /// As given to the last `reset`.
    [[nodiscard]] std::size_t positions() const noexcept { return links_.size(); }

private:
    struct Link {
        std::uint32_t previous = none;
        std::uint32_t next = none;
    };

    static std::size_t bucket_count(std::size_t positions) noexcept {
        return std::bit_floor(std::max<std::size_t>(positions, 1));
    }

    [[nodiscard]] std::size_t bucket(std::uint64_t hash) const noexcept { return hash & (heads_.size() - 1); }

    std::vector<std::uint32_t> heads_;
    std::vector<Link> links_;
};

} // namespace reckon::detail
