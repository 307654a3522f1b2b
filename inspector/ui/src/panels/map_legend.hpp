#pragma once

#include "compat.hpp"

#include <span>
#include <string>

// What explains the map: its colors and its scale.

namespace reckon::ui {

struct LegendEntry {
    std::string name{};
    ImU32 tint = 0;
};

/// From dark to light, for a share of the best score from 0 to 1.
ImU32 score_color(float share);

/// One line: a behavior, and the colors of its scores from 0 to `best`.
void draw_score_legend(const Box& box, const std::string& behavior, float best);

/// The color of a kind, which is the `index`th to be seen. A team named `red` or `blue` has that color.
ImU32 kind_color(const std::string& kind, std::size_t index);

float legend_height();
/// An item of two lines: the entries, and at the bottom right a bar of a round length. `scale` is the pixels for one
/// of the host's units. If some entries do not fit, it counts them, and its tooltip has them all.
void draw_legend(const Box& box, std::span<const LegendEntry> entries, float scale);

} // namespace reckon::ui
