#pragma once

#include <reckon/brain.hpp>
#include <reckon/handles.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace reckon {

/// A line of a server's list of bots.
struct LinkBot {
    BotId id = 0;
    std::string name{};               ///< Empty if the host gives none.
    std::vector<std::string> doing{}; ///< The running behaviors, in rank order.

    bool operator==(const LinkBot&) const = default;
};

/// The line for a brain that is not thinking just now.
[[nodiscard]] LinkBot link_bot(const Brain& brain, std::string name = {});

namespace limits {
inline constexpr std::size_t watched_bots = 64; ///< By one client at once.
} // namespace limits

} // namespace reckon
