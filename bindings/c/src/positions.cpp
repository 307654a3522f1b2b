// The targets of a group of positions.

#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/positions.hpp>

#include "names.hpp"
#include "thinker.hpp"

#include <algorithm>

namespace reckon::c {
namespace {

/// Valid until the thinker's scratch senses are next used.
std::span<const TargetId> points_for(Thinker& thinker, GroupId group, reckon_brain handle, std::size_t row,
                                     std::span<const float> centers) {
    Ref<BrainObject> object{handle};
    if (!object || object->owner.get() != thinker.owner.get()) {
        object =
            member_of<BrainObject>(*thinker.owner, handle, "the handle of the brain in row " + std::to_string(row));
    }
    Senses& senses = thinker.scratch_senses();
    if (centers.empty()) {
        add_positions(senses, group, std::span<const MapPosition>{}, object->brain);
    }
    for (std::size_t at = 0; at < centers.size(); at += 2) {
        add_positions(senses, group, MapPosition{centers[at], centers[at + 1]}, object->brain);
    }
    if (detail::SensesAccess::fault(senses).refusal != Refusal::none) {
        fail(RECKON_BAD_ARGUMENT, "a center in row " + std::to_string(row) +
                                      " is not finite, or is too far from the origin for the group's spacing");
    }
    return senses.targets(group);
}

GroupId group_of_positions(const Definition& definition, reckon_name name) {
    const auto group = id_in<GroupId>(definition, name);
    if (const auto index = definition.index(group); index && !definition.resolved().groups[*index].positions) {
        fail(RECKON_BAD_NAME, "the group " + detail::quote(definition.name(group)) + R"( has no "positions")");
    }
    return group;
}

} // namespace
} // namespace reckon::c

using namespace reckon;
using namespace reckon::c;

reckon_status reckon_points(reckon_handle senses_or_batch, reckon_name group, const reckon_brain* brains,
                            uint32_t brain_count, const float* centers, uint32_t centers_each, uint32_t* offsets,
                            uint64_t* ids, uint32_t capacity, uint32_t* count) {
    return call<Thinker>(senses_or_batch, [&](Thinker& thinker) {
        const GroupId id = group_of_positions(thinker.definition(), group);
        const std::size_t floats_each = std::size_t{2} * centers_each;
        const std::span<const reckon_brain> handles = array_of(brains, brain_count, "brains");
        const std::span<const float> floats = array_of(centers, floats_each * brain_count, "centers");
        need_room(0, ids, capacity, count);
        required(offsets, "offsets") = 0;
        std::size_t total = 0;
        for (std::size_t row = 0; row < handles.size(); ++row) {
            if (handles[row] != 0) {
                const auto points =
                    points_for(thinker, id, handles[row], row, floats.subspan(row * floats_each, floats_each));
                if (total + points.size() <= capacity) {
                    std::copy(points.begin(), points.end(), ids + total);
                }
                total += points.size();
            }
            offsets[row + 1] = static_cast<std::uint32_t>(total);
        }
        need_room(total, ids, capacity, count);
    });
}

reckon_status reckon_positions_of(const uint64_t* ids, uint32_t count, float* positions) {
    if (count != 0 && (ids == nullptr || positions == nullptr)) {
        return RECKON_BAD_ARGUMENT;
    }
    for (const uint64_t id : std::span{ids, count}) {
        const MapPosition position = position_of(id);
        *positions++ = position.x;
        *positions++ = position.y;
    }
    return RECKON_OK;
}

uint64_t reckon_position_id(float x, float y) {
    return position_id({x, y});
}
