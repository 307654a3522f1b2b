#pragma once

#include <reckon/what_if.hpp>

#include "session.hpp"

#include <array>

namespace reckon::ui {

/// Draws a map with its axes and legend, as wide as the window. A click or a drag in it sets both inputs.
/// `definition` is the one that the map's handles are of.
void draw_winner_map(Session& session, const WinnerMap& map, const Definition& definition,
                     const std::array<InputRef, 2>& axes, float height);

} // namespace reckon::ui
