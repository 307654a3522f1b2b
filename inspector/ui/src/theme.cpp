#include "theme.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace reckon::ui {

ImU32 series_color(std::size_t index) {
    // The first seven are Okabe and Ito's, and Paul Tol's. Each later one is as far as possible from all before it in
    // Oklab, as seen with and without green cones.
    constexpr std::array<ImU32, series_color_count> colors{
        IM_COL32(86, 180, 233, 255),  IM_COL32(230, 159, 0, 255),   IM_COL32(68, 187, 153, 255),
        IM_COL32(204, 121, 167, 255), IM_COL32(238, 221, 136, 255), IM_COL32(213, 94, 0, 255),
        IM_COL32(205, 205, 205, 255), IM_COL32(75, 120, 240, 255),  IM_COL32(45, 150, 0, 255),
        IM_COL32(255, 150, 255, 255), IM_COL32(75, 135, 150, 255),  IM_COL32(15, 240, 165, 255),
        IM_COL32(180, 135, 255, 255), IM_COL32(105, 255, 255, 255), IM_COL32(255, 150, 150, 255),
        IM_COL32(165, 210, 45, 255),  IM_COL32(165, 150, 90, 255),  IM_COL32(105, 180, 30, 255),
        IM_COL32(135, 120, 195, 255), IM_COL32(195, 165, 210, 255), IM_COL32(225, 75, 105, 255),
        IM_COL32(0, 225, 225, 255),   IM_COL32(255, 195, 255, 255), IM_COL32(180, 195, 135, 255),
        IM_COL32(255, 105, 90, 255),  IM_COL32(150, 255, 135, 255), IM_COL32(105, 135, 90, 255),
        IM_COL32(255, 225, 225, 255), IM_COL32(165, 120, 120, 255), IM_COL32(0, 150, 210, 255),
        IM_COL32(255, 120, 195, 255), IM_COL32(195, 90, 195, 255),  IM_COL32(135, 150, 180, 255),
        IM_COL32(30, 210, 120, 255),  IM_COL32(240, 195, 15, 255),  IM_COL32(255, 180, 120, 255),
    };
    return colors[index % colors.size()];
}

ImU32 faded(ImU32 color, float opacity) {
    return (color & ~IM_COL32_A_MASK) | (static_cast<ImU32>(opacity * 255) << IM_COL32_A_SHIFT);
}

ThemeScope::ThemeScope() {
    constexpr ImU32 hovered = IM_COL32(62, 70, 86, 255);
    constexpr ImU32 active = IM_COL32(46, 92, 124, 255);
    constexpr ImU32 selected = IM_COL32(38, 66, 90, 255);
    const std::initializer_list<std::pair<ImGuiCol, ImU32>> colors{
        {ImGuiCol_Text, color::text},
        {ImGuiCol_TextDisabled, color::dim},
        {ImGuiCol_WindowBg, color::window},
        {ImGuiCol_ChildBg, 0},
        {ImGuiCol_PopupBg, IM_COL32(34, 38, 47, 255)},
        {ImGuiCol_Border, color::grid},
        {ImGuiCol_Separator, color::grid},
        {ImGuiCol_MenuBarBg, color::window},
        {ImGuiCol_TitleBg, color::raised},
        {ImGuiCol_TitleBgActive, selected},
        {ImGuiCol_FrameBg, color::raised},
        {ImGuiCol_FrameBgHovered, hovered},
        {ImGuiCol_FrameBgActive, hovered},
        {ImGuiCol_Button, color::raised},
        {ImGuiCol_ButtonHovered, hovered},
        {ImGuiCol_ButtonActive, active},
        {ImGuiCol_Header, selected},
        {ImGuiCol_HeaderHovered, IM_COL32(48, 60, 78, 255)},
        {ImGuiCol_HeaderActive, active},
        {ImGuiCol_CheckMark, color::good},
        {ImGuiCol_SliderGrab, IM_COL32(60, 126, 168, 255)},
        {ImGuiCol_SliderGrabActive, color::good},
        {ImGuiCol_PlotHistogram, active},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_ScrollbarGrab, hovered},
        {ImGuiCol_TableHeaderBg, color::raised},
        {ImGuiCol_TableBorderLight, color::grid},
        {ImGuiCol_TableRowBgAlt, IM_COL32(255, 255, 255, 7)},
        {ImGuiCol_ModalWindowDimBg, IM_COL32(0, 0, 0, 140)},
    };
    for (const auto& [key, value] : colors) {
        ImGui::PushStyleColor(key, value);
        ++colors_;
    }

    const auto pixels = [](float ems) { return std::round(em(ems)); };
    const auto push = [this](ImGuiStyleVar key, auto value) {
        ImGui::PushStyleVar(key, value);
        ++sizes_;
    };
    push(ImGuiStyleVar_WindowPadding, ImVec2{pixels(0.55F), pixels(0.45F)});
    push(ImGuiStyleVar_FramePadding, ImVec2{pixels(0.45F), pixels(0.2F)});
    push(ImGuiStyleVar_ItemSpacing, ImVec2{pixels(0.45F), pixels(0.27F)});
    push(ImGuiStyleVar_ItemInnerSpacing, ImVec2{pixels(0.3F), pixels(0.27F)});
    push(ImGuiStyleVar_CellPadding, ImVec2{pixels(0.35F), pixels(0.13F)});
    push(ImGuiStyleVar_IndentSpacing, pixels(1.1F));
    push(ImGuiStyleVar_ScrollbarSize, pixels(0.75F));
    push(ImGuiStyleVar_FrameRounding, pixels(0.2F));
    push(ImGuiStyleVar_GrabRounding, pixels(0.2F));
    push(ImGuiStyleVar_ChildRounding, pixels(0.27F));
    push(ImGuiStyleVar_PopupRounding, pixels(0.27F));
}

ThemeScope::~ThemeScope() {
    ImGui::PopStyleVar(sizes_);
    ImGui::PopStyleColor(colors_);
}

} // namespace reckon::ui
