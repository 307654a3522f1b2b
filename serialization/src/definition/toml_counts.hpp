#pragma once

#include <reckon/result.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// A format's limits, checked on the text: parsing millions of entries, only to refuse them, would take seconds.

namespace reckon::detail {

/// A shorter text parses in a moment, and its reader then reports its other errors too.
inline constexpr std::size_t least_counted_bytes = std::size_t{256} << 10U;

enum class Counted : std::uint8_t {
    items, ///< Of each list at the path.
    names, ///< That fit the path. Limits with the same `cause` count theirs together.
};

struct CountLimit {
    Counted counted = Counted::items;
    std::array<std::string_view, 3> path{}; ///< Keys, without positions in lists. `*` is any key.
    std::size_t most = 0;
    std::string_view cause{};  ///< The error's words before the number.
    std::string_view except{}; ///< A key that is not one of the names.
};

struct CountLimits {
    std::span<const CountLimit> limits{}; ///< The first that fits a path holds there.
    std::string_view version_key{};
    std::int64_t version = 0; ///< A newer one may have other limits.
};

/// Fails at the first entry that is past a limit. It is only a shortcut, and the reader must have the same limits: it
/// passes a short text, and stops looking at a syntax error, a key with an escape, or a newer version.
Result<> check_toml_counts(std::string_view text, std::string_view file, const CountLimits& format);

} // namespace reckon::detail
