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
        targets_.set(input, [&](std::size_t index) { return value_of(position_of(targets_.id(index))); });
        return *this;
    }

    /// Calls `visit(position, target)` for each, to set several of its inputs at once. It may not add targets.
    template <std::invocable<MapPosition, Senses::Target> Visit> void for_each(const Visit& visit) const {
        for (std::size_t index = 0; index < size(); ++index) {
            visit(position_of(targets_.id(index)), targets_.at(index));
        }
    }

    [[nodiscard]] std::size_t size() const noexcept { return targets_.size(); }

private:
    friend struct detail::SensesAccess;
    explicit PositionTargets(Senses::Targets targets) noexcept : targets_(targets) {}

    Senses::Targets targets_;
};

/// Adds the points of the group's ring or grid around each center, with default inputs. No point is added twice.
/// The points that the bot is acting on are added too, wherever they are, so that it does not lose one by walking to
/// it. The think is refused if a center is not finite, or is more than 2^22 spacings from the origin.
PositionTargets add_positions(Senses& senses, GroupId group, std::span<const MapPosition> centers, const Brain& brain);

inline PositionTargets add_positions(Senses& senses, GroupId group, MapPosition center, const Brain& brain) {
    return add_positions(senses, group, std::span<const MapPosition>{&center, 1}, brain);
}

} // namespace reckon
