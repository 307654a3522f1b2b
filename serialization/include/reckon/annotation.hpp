#pragma once

#include <reckon/types/map_position.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace reckon {

/// What the tools show of a bot or a target. It never affects a decision.
/// In a recording, a field that is left empty keeps its earlier value: give the name once, and the position often.
struct Annotation {
    std::uint64_t id = 0; ///< A bot's or a target's. A bot that is also a target has one annotation.
    std::string name{};
    std::string kind{}; ///< A team or a class. The map gives each its own color.
    std::optional<MapPosition> position{};

    bool operator==(const Annotation&) const = default;
};

} // namespace reckon
