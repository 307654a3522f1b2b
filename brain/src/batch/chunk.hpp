#pragma once

#include <reckon/internal/policy.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace reckon::detail {

/// A batch is scored this many bots at a time, so that their products stay in the cache.
inline constexpr std::size_t chunk_bots = 64;

/// Some bots of a batch that are scored together.
struct Chunk {
    std::size_t size = 0;
    /// Their rows are far apart, so their values are gathered. Otherwise each row follows the one before.
    bool is_gathered = false;
    Mask in_lanes = 0; ///< Those that think from the columns.
    std::array<std::uint32_t, chunk_bots> rows{};
    std::array<const Policy*, chunk_bots> policies{}; ///< These two count only for those `in_lanes`.
    std::array<Mask, chunk_bots> sets{};
};

} // namespace reckon::detail
