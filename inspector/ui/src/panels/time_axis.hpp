#pragma once

#include <reckon/time.hpp>

#include "compat.hpp"

#include <string>
#include <vector>

// What all rows of the timeline draw with.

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

/// Whether the mouse rests in this part of the last item.
bool is_under_mouse(const Box& box);

/// Adds a point to a line whose value holds until the next think.
void add_held_point(std::vector<ImVec2>& points, ImVec2 point);

/// Draws words over a graph, and moves `corner` to their right.
void draw_caption(ImVec2& corner, const std::string& words, ImU32 tint);

} // namespace reckon::ui
