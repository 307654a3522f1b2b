#pragma once

#include "compat.hpp"

#include <cstddef>

// The colors. They stay apart under the common kinds of color blindness: good and bad are blue and vermilion, never
// green and red. No panel says anything by color alone.

namespace reckon::ui {

namespace color {
inline constexpr ImU32 window = IM_COL32(17, 19, 24, 255);
inline constexpr ImU32 panel = IM_COL32(28, 31, 38, 255);
inline constexpr ImU32 well = IM_COL32(19, 21, 27, 255); ///< Behind a graph.
inline constexpr ImU32 raised = IM_COL32(45, 50, 61, 255);
inline constexpr ImU32 grid = IM_COL32(54, 59, 71, 255);
inline constexpr ImU32 text = IM_COL32(228, 231, 237, 255);
inline constexpr ImU32 dim = IM_COL32(154, 162, 177, 255);
inline constexpr ImU32 good = IM_COL32(86, 180, 233, 255);   ///< Chosen, passing, selected; a curve.
inline constexpr ImU32 bad = IM_COL32(255, 133, 82, 255);    ///< A veto, an error, a failing test.
inline constexpr ImU32 notice = IM_COL32(240, 215, 90, 255); ///< Edited, flipped; the current point or time.
} // namespace color

inline constexpr std::size_t series_color_count = 36;

/// That many different colors in turn. `color::window` is readable on all.
ImU32 series_color(std::size_t index);

/// The color with this opacity, 0 to 1.
ImU32 faded(ImU32 color, float opacity);

/// The font's height in pixels. Give every size in it, so that all scales with the font.
inline float em(float count = 1) {
    return ImGui::GetFontSize() * count;
}

/// The inspector's style, for as long as this lives. The game's own comes back afterwards.
class ThemeScope {
public:
    ThemeScope();
    ThemeScope(const ThemeScope&) = delete;
    ThemeScope& operator=(const ThemeScope&) = delete;
    ~ThemeScope();

private:
    int colors_ = 0;
    int sizes_ = 0;
};

} // namespace reckon::ui
