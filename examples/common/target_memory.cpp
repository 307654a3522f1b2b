#include "target_memory.hpp"

#include <algorithm>
#include <cmath>

namespace examples {

void TargetMemory::look_at(reckon::TargetId id, float distance, float bearing, reckon::Time now) {
    const bool in_view = distance <= eyesight_.range && std::abs(std::remainder(bearing, 360.0F)) <= eyesight_.cone / 2;
    if (!in_view && !known_.contains(id)) {
        return;
    }
    KnownTarget& target = known_[id];
    if (in_view) {
        if (target.in_view) {
            target.watched = std::min(target.watched + (now - target.last_seen), eyesight_.time_to_spot);
        }
        target.last_seen = now;
        target.distance = distance;
    }
    target.in_view = in_view;
}

void TargetMemory::attacked_by(reckon::TargetId id, float distance, reckon::Time now) {
    known_[id] = {.watched = eyesight_.time_to_spot, .last_seen = now, .distance = distance};
}

void TargetMemory::forget_unseen(reckon::Time now) {
    std::erase_if(known_, [&](const auto& entry) { return now - entry.second.last_seen >= eyesight_.forget_after; });
}

float TargetMemory::spotted(const KnownTarget& target) const {
    return static_cast<float>(target.watched.count()) / static_cast<float>(eyesight_.time_to_spot.count());
}

} // namespace examples
