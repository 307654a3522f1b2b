#pragma once

#include <reckon/handles.hpp>
#include <reckon/time.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace reckon {

/// An event of the game, such as a death or a capture, for the tools to show and to search. It affects no decision.
struct Mark {
    /// A longer name or text is stored cut short, ending in `...`. A byte that is not UTF-8 is stored as U+FFFD.
    static constexpr std::size_t name_bytes = 64;
    static constexpr std::size_t text_bytes = 1024;

    Time time{};
    std::string name{};         ///< What sort of event it is: `death`.
    std::optional<BotId> bot{}; ///< Whom it happened to. None: it concerns the whole match.
    std::string text{};         ///< Any details: `shot by Brom`.

    bool operator==(const Mark&) const = default;
};

} // namespace reckon
