#include <reckon/positions.hpp>

#include <reckon/internal/lattice.hpp>
#include <reckon/internal/senses_access.hpp>

#include <algorithm>

namespace reckon {
namespace {

using detail::LatticeArea;
using detail::SensesAccess;

LatticeArea area_around(const PositionsSpec& positions, MapPosition center) {
    const bool is_square = positions.shape == PositionShape::grid;
    const float inner = positions.inner_radius.value_or(std::max(positions.radius - positions.spacing, 0.0F));
    return {center, positions.spacing, positions.radius, is_square ? 0 : inner, is_square};
}

/// Adds the points of one area that neither an earlier area nor an earlier call has added.
struct PointAdder {
    Senses& senses;
    GroupId group;
    const PositionsSpec& positions;
    std::size_t earlier_targets = 0;
    std::span<const MapPosition> earlier_centers{};

    void add(MapPosition point) const {
        const auto holds_it = [&](MapPosition center) { return area_around(positions, center).contains(point); };
        const auto earlier = senses.targets(group).first(earlier_targets);
        if (std::none_of(earlier_centers.begin(), earlier_centers.end(), holds_it) &&
            std::find(earlier.begin(), earlier.end(), position_id(point)) == earlier.end()) {
            senses.add_target(group, position_id(point));
        }
    }
};

} // namespace

/// Those of a run that is between two steps, or was just loaded, count too.
void detail::SensesAccess::add_running_targets(Senses& senses, GroupId group, const Brain& brain) {
    const Program& program = brain.definition()->program();
    for (const Run& run : brain.data_.runs.all()) {
        const std::optional<std::size_t> its_group = program.behaviors[run.behavior].group;
        if (!run.reported && its_group && brain.definition()->groups()[*its_group] == group &&
            !senses.find_target(group, run.target)) {
            senses.add_target(group, run.target);
        }
    }
}

PositionTargets add_positions(Senses& senses, GroupId group, std::span<const MapPosition> centers, const Brain& brain) {
    const Definition& definition = *senses.definition();
    const auto index = definition.index(group);
    if (!index) {
        return SensesAccess::as_positions(senses.add_targets(group, 0, [](std::size_t) { return TargetId{}; }));
    }
    const std::size_t first = senses.targets(group).size();
    const std::optional<PositionsSpec>& positions = definition.resolved().groups[*index].positions;
    const auto is_in_range = [&](MapPosition center) { return area_around(*positions, center).is_in_range(); };
    if (positions && std::all_of(centers.begin(), centers.end(), is_in_range)) {
        PointAdder adder{senses, group, *positions, first};
        for (std::size_t i = 0; i < centers.size(); ++i) {
            adder.earlier_centers = centers.first(i);
            area_around(*positions, centers[i])
                .for_each_point([](void* self, MapPosition point) { static_cast<PointAdder*>(self)->add(point); },
                                &adder);
        }
        SensesAccess::add_running_targets(senses, group, brain);
    } else {
        SensesAccess::note_fault(senses, {Refusal::wrong_type, group});
    }
    return SensesAccess::as_positions(SensesAccess::targets_from(senses, *index, first));
}

} // namespace reckon
