#pragma once

#include "compat.hpp"
#include "panels/track.hpp"

namespace reckon::ui {

/// The stretch of time that a box shows.
struct TimeAxis {
    Box box{};
    Time origin{};
    double start = 0; ///< Milliseconds from `origin`.
    double span = 1;

    [[nodiscard]] double offset(Time time) const { return static_cast<double>(elapsed(origin, time).count()); }
    /// At most a box's width outside it.
    [[nodiscard]] float x(Time time) const;
    [[nodiscard]] Time time_at(float x) const;
};

/// The ruler, the bands, the score lines, the gaps and the cursor. The last item is the box.
void draw_timeline_graph(Session& session, Track& track, const TimeAxis& axis);

} // namespace reckon::ui
