#include <reckon/positions.hpp>

#include <reckon/internal/lattice.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/typed_input.hpp>

#include <algorithm>
#include <cmath>

namespace reckon {
namespace {

using detail::LatticeArea;
using detail::PointLanes;
using detail::SensesAccess;

LatticeArea area_around(const PositionsSpec& positions, MapPosition center) {
    return {center, positions.spacing, positions.radius, detail::inner_radius_of(positions),
            positions.shape == PositionShape::grid};
}

bool is_in_any(MapPosition point, const PositionsSpec& positions, std::span<const MapPosition> centers) {
    return std::any_of(centers.begin(), centers.end(),
                       [&](MapPosition center) { return area_around(positions, center).contains(point); });
}

/// Adds the points of one area that the senses do not have yet. A full group only counts them.
struct PointAdder {
    Senses& senses;
    GroupId group;
    const PositionsSpec& positions;
    std::size_t earlier_targets = 0;
    std::span<const MapPosition> earlier_centers{};

    void add(MapPosition point) const {
        const std::span<const TargetId> all = senses.targets(group);
        const std::span<const TargetId> earlier = all.first(earlier_targets);
        if (all.size() == limits::targets ||
            (!is_in_any(point, positions, earlier_centers) &&
             std::find(earlier.begin(), earlier.end(), position_id(point)) == earlier.end())) {
            senses.add_target(group, position_id(point));
        }
    }
};

/// Keeps a running decision's point for the call whose area has it, since each call may set inputs of its own. Returns
/// those that an earlier call added and that belong to this one, which has added the lanes from `first` on.
PointLanes take_strays(PointLanes& strays, std::span<const TargetId> points, std::size_t first,
                       const PositionsSpec& positions, std::span<const MapPosition> centers) {
    PointLanes taken;
    PointLanes left;
    const auto is_here = [&](std::size_t lane) { return is_in_any(position_of(points[lane]), positions, centers); };
    for (const std::uint16_t lane : strays) {
        if (lane < first) {
            (is_here(lane) ? taken : left).push_back(lane);
        }
    }
    for (std::size_t lane = first; lane < points.size(); ++lane) {
        if (!is_here(lane)) {
            left.push_back(static_cast<std::uint16_t>(lane));
        }
    }
    strays = left;
    return taken;
}

} // namespace

/// Those of a run that is between two steps, or was just loaded, count too. A loaded run may be on an entity, if an
/// edit has given its behavior another group.
void detail::SensesAccess::add_running_points(Senses& senses, GroupId group, const Brain& brain) {
    const Program& program = brain.definition()->program();
    for (const Run& run : brain.data_.runs.all()) {
        const std::optional<std::size_t> its_group = program.behaviors[run.behavior].group;
        const MapPosition point = position_of(run.target);
        if (!run.reported && its_group && brain.definition()->groups()[*its_group] == group && std::isfinite(point.x) &&
            std::isfinite(point.y) && !senses.find_target(group, run.target)) {
            senses.add_target(group, run.target);
        }
    }
}

PositionTargets add_positions(Senses& senses, GroupId group, std::span<const MapPosition> centers, const Brain& brain) {
    const Definition& definition = *senses.definition();
    const auto index = definition.index(group);
    if (!index) {
        return SensesAccess::no_positions(senses.add_targets(group, 0, [](std::size_t) { return TargetId{}; }));
    }
    const std::size_t first = senses.targets(group).size();
    const std::optional<PositionsSpec>& positions = definition.resolved().groups[*index].positions;
    const auto is_in_range = [&](MapPosition center) { return area_around(*positions, center).is_in_range(); };
    if (!positions || !std::all_of(centers.begin(), centers.end(), is_in_range)) {
        SensesAccess::note_fault(senses, {Refusal::wrong_type, group});
        return SensesAccess::positions(senses, *index, first, {});
    }
    // These come first, so that a full group has them.
    SensesAccess::add_running_points(senses, group, brain);
    const PointLanes earlier =
        take_strays(SensesAccess::stray_points(senses, *index), senses.targets(group), first, *positions, centers);
    PointAdder adder{senses, group, *positions, senses.targets(group).size()};
    for (std::size_t i = 0; i < centers.size(); ++i) {
        adder.earlier_centers = centers.first(i);
        area_around(*positions, centers[i])
            .for_each_point([](void* self, MapPosition point) { static_cast<PointAdder*>(self)->add(point); }, &adder);
    }
    return SensesAccess::positions(senses, *index, first, earlier);
}

} // namespace reckon
