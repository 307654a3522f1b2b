#pragma once

#include "compat.hpp"

#include <string_view>

// Dividing a window. ImGui 1.86 has no docking.

namespace reckon::ui {

struct Split {
    Box first{};
    Box second{};
};

/// From the cursor to the bottom right of the current window.
Box rest_of_window();

/// Two boxes with a bar between them that the user can drag. `share`, 0 to 1, is the first's, and each gets at least
/// `least` pixels if there is room. If not `both`, the first gets all.
Split split_columns(std::string_view name, const Box& box, float& share, float least, bool both = true);
Split split_rows(std::string_view name, const Box& box, float& share, float least, bool both = true);

/// A child window in a box, bare or as a padded panel. Always end it with `ImGui::EndChild`.
bool begin_region(const char* id, const Box& box, ImGuiWindowFlags flags = 0);
bool begin_pane(const char* id, const Box& box);

/// One tab of a row. True if it was clicked.
bool tab(std::string_view name, bool in_front, std::string_view tip);

} // namespace reckon::ui
