#pragma once

#include <reckon/reckon.hpp>

#include <map>

namespace examples {

struct Eyesight {
    float range = 70;                      ///< In the game's unit of length.
    float cone = 120;                      ///< Degrees from edge to edge.
    reckon::Duration time_to_spot{1000};   ///< In view, before a target is fully spotted. Above 0.
    reckon::Duration forget_after{10'000}; ///< Out of view.
};

struct KnownTarget {
    reckon::Duration watched{}; ///< Its time in view, up to `time_to_spot`.
    reckon::Time last_seen{};
    float distance = 0; ///< When it was last seen.
    bool in_view = false;
};

/// The targets that one bot knows of. Feed it what the game sees, and fill the senses from it, so that the bot acts
/// on what it could know. What to do about a target is the definition's business.
class TargetMemory {
public:
    explicit TargetMemory(Eyesight eyesight = {}) : eyesight_(eyesight) {}

    /// Call it in each tick for each target nearby. `bearing` is in degrees from where the bot faces.
    void look_at(reckon::TargetId id, float distance, float bearing, reckon::Time now);
    /// An attacker is fully spotted at once, wherever it is.
    void attacked_by(reckon::TargetId id, float distance, reckon::Time now);
    /// For a target that was destroyed.
    void forget(reckon::TargetId id) { known_.erase(id); }
    /// Call it in each tick, after looking.
    void forget_unseen(reckon::Time now);

    [[nodiscard]] const std::map<reckon::TargetId, KnownTarget>& known() const { return known_; }
    /// From 0, just glimpsed, to 1, fully spotted.
    [[nodiscard]] float spotted(const KnownTarget& target) const;

private:
    Eyesight eyesight_;
    std::map<reckon::TargetId, KnownTarget> known_;
};

} // namespace examples
