#include "shell/panes.hpp"

#include "widgets.hpp"

#include <algorithm>
#include <cmath>

namespace reckon::ui {
namespace {

Split split(std::string_view name, const Box& box, float& share, float least, float ImVec2::*axis) {
    const float gap = std::round(em(0.4F));
    const float length = std::max(box.high.*axis - box.low.*axis - gap, 1.0F);
    const float margin = std::min(least / length, 0.5F);
    Split parts{box, box};
    parts.first.high.*axis = std::round(box.low.*axis + length * std::clamp(share, margin, 1 - margin));
    parts.second.low.*axis = parts.first.high.*axis + gap;

    Box handle = box;
    handle.low.*axis = parts.first.high.*axis;
    handle.high.*axis = parts.second.low.*axis;
    ImGui::SetCursorScreenPos(handle.low);
    canvas(name, minus(handle.high, handle.low));
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(axis == &ImVec2::x ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        fill(handle.inset(gap / 3), color::good);
    }
    if (ImGui::IsItemActive()) {
        share = std::clamp((ImGui::GetIO().MousePos.*axis - gap / 2 - box.low.*axis) / length, margin, 1 - margin);
    }
    return parts;
}

bool begin_box(const char* id, const Box& box, bool padded, ImGuiWindowFlags flags) {
    ImGui::SetCursorScreenPos(box.low);
    return begin_child(id, {std::max(box.width(), 1.0F), std::max(box.height(), 1.0F)}, padded, flags);
}

} // namespace

Box rest_of_window() {
    return {ImGui::GetCursorScreenPos(), plus(ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail())};
}

Split split_columns(std::string_view name, const Box& box, float& share, float least, bool both) {
    return both ? split(name, box, share, least, &ImVec2::x) : Split{box};
}

Split split_rows(std::string_view name, const Box& box, float& share, float least, bool both) {
    return both ? split(name, box, share, least, &ImVec2::y) : Split{box};
}

bool begin_region(const char* id, const Box& box, ImGuiWindowFlags flags) {
    return begin_box(id, box, false, flags);
}

bool begin_pane(const char* id, const Box& box) {
    fill(box, color::panel, em(0.27F));
    return begin_box(id, box, true, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
}

bool tab(std::string_view name, bool in_front, std::string_view tip) {
    const Box box = canvas(name, {text_width(name) + em(0.6F), std::round(em(1.5F))});
    text_at(plus(box.low, {em(0.3F), 0}), name, in_front || ImGui::IsItemHovered() ? color::text : color::dim);
    if (in_front) {
        fill({minus(box.at(0, 0), {0, em(0.25F)}), minus(box.high, {0, em(0.1F)})}, color::good);
    }
    tooltip(tip);
    // On release, so that a field of the tab in front sees that it is left.
    return ImGui::IsItemDeactivated() && ImGui::IsItemHovered();
}

} // namespace reckon::ui
