#pragma once

#include <bit>
#include <cstdint>

namespace reckon {

/// A point on the host's map, in any unit.
struct MapPosition {
    float x = 0;
    float y = 0;

    bool operator==(const MapPosition&) const = default;
};

namespace detail {
/// Keeps the points near the origin apart from the ids of a host's entities, as the history of targets holds both.
inline constexpr std::uint64_t position_id_mask = 0x7FC0'0000'7FC0'0000;
} // namespace detail

/// The id of a target that is a position. It holds both coordinates exactly, so a place always has the same id.
constexpr std::uint64_t position_id(MapPosition position) noexcept {
    const auto bits = [](float value) { return std::uint64_t{value == 0 ? 0U : std::bit_cast<std::uint32_t>(value)}; };
    return (bits(position.x) << 32U | bits(position.y)) ^ detail::position_id_mask;
}

/// Where the target of a decision or a question is, in a group of positions.
constexpr MapPosition position_of(std::uint64_t target) noexcept {
    const std::uint64_t bits = target ^ detail::position_id_mask;
    return {std::bit_cast<float>(static_cast<std::uint32_t>(bits >> 32U)),
            std::bit_cast<float>(static_cast<std::uint32_t>(bits))};
}

} // namespace reckon
