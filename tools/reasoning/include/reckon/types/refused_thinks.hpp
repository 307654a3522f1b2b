#pragma once

#include <reckon/handles.hpp>
#include <reckon/time.hpp>

#include <cstdint>
#include <string>

namespace reckon {

/// A recording's thinks that were refused for one cause, or that went on without some of their targets.
struct RefusedThinks {
    std::string cause{}; ///< A sentence for people.
    std::uint64_t thinks = 0;
    std::uint64_t bots = 0;
    std::uint32_t targets_left_out = 0; ///< The most in one think. 0 if the whole thinks were refused.
    BotId first_bot = 0;
    Time first_time{};

    bool operator==(const RefusedThinks&) const = default;
};

} // namespace reckon
