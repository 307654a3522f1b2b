#pragma once

#include <reckon/brain.hpp>
#include <reckon/senses.hpp>
#include <reckon/types/map_position.hpp>

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

namespace reckon {

/// Positions that were added to the senses together. Valid until the senses are cleared, moved or assigned.
class PositionTargets {
public:
    /// Sets the input of each to `value_of(position)`.
    template <class ValueOf>
        requires detail::Settable<std::invoke_result_t<const ValueOf&, MapPosition>>
    PositionTargets set(const TargetInputId& input, const ValueOf& value_of) const {
        for_each([&](MapPosition position, Senses::Target target) { target.set(input, value_of(position)); });
        return *this;
    }

    /// Calls `visit(position, target)` for each, to set several of its inputs at once. It may not add targets.
    template <std::invocable<MapPosition, Senses::Target> Visit> void for_each(const Visit& visit) const {
        for (const std::size_t lane : earlier_) {
            visit(position_of(all_.id(lane)), all_.at(lane));
        }
        for (std::size_t lane = first_; lane < all_.size(); ++lane) {
            visit(position_of(all_.id(lane)), all_.at(lane));
        }
    }

    [[nodiscard]] std::size_t size() const noexcept { return earlier_.size() + all_.size() - first_; }

private:
    friend struct detail::SensesAccess;
    PositionTargets(Senses::Targets all, std::size_t first, const detail::PointLanes& earlier) noexcept
        : all_(all), first_(first), earlier_(earlier) {}

    Senses::Targets all_;        ///< The whole group.
    std::size_t first_;          ///< The first that this call added.
    detail::PointLanes earlier_; ///< Those in its area that an earlier call added only for a running decision.
};

/// Adds the points of the group's ring or grid around each center, with default inputs. No point is added twice.
/// The points that the bot is acting on are added too, wherever they are, so that it does not lose one by walking to
/// it. The think is refused if a center is not finite, or is more than 2^22 spacings from the origin.
PositionTargets add_positions(Senses& senses, GroupId group, std::span<const MapPosition> centers, const Brain& brain);

inline PositionTargets add_positions(Senses& senses, GroupId group, MapPosition center, const Brain& brain) {
    return add_positions(senses, group, std::span<const MapPosition>{&center, 1}, brain);
}

} // namespace reckon
