#include "tuning/controls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

namespace reckon::ui {
namespace {

std::optional<std::size_t> list_options(const std::vector<std::string>& options, std::string_view current) {
    std::optional<std::size_t> picked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(options.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const auto i = static_cast<std::size_t>(row);
            const IdScope id{i};
            picked = selectable(options[i], options[i] == current) ? i : picked;
            mark("option " + options[i]);
        }
    }
    return picked;
}

/// The rows draw their own text, so the list would not widen by itself.
void make_room_for(const std::vector<std::string>& options) {
    const auto longest = std::max_element(options.begin(), options.end(),
                                          [](const auto& a, const auto& b) { return a.size() < b.size(); });
    ImGui::Dummy({longest == options.end() ? 0 : std::min(text_width(*longest) + em(), em(30)), 0});
}

std::optional<std::size_t> list_check_boxes(const std::vector<std::string>& options,
                                            const std::vector<std::string>& ticked) {
    std::optional<std::size_t> clicked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(options.size()), ImGui::GetFrameHeightWithSpacing());
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const auto i = static_cast<std::size_t>(row);
            const IdScope id{i};
            bool is_ticked = std::ranges::count(ticked, options[i]) > 0;
            const bool toggled = checkbox("box of " + options[i], is_ticked);
            ImGui::SameLine(0, 0);
            const float width =
                std::max(ImGui::GetContentRegionAvail().x, std::min(text_width(options[i]) + em(), em(30)));
            const Box label = canvas("option " + options[i], {width, ImGui::GetFrameHeight()});
            clicked = toggled || ImGui::IsItemClicked() ? i : clicked;
            text_at({label.low.x + em(0.5F), label.center().y - em(0.5F)}, options[i], color::text, width - em(0.5F));
        }
    }
    return clicked;
}

/// `draw_list` is called while the box is open, and gives the result.
template <class DrawList>
std::optional<std::size_t> drop_down(std::string_view name, std::string_view current, float width, DrawList draw_list) {
    const IdScope id{name};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Box box{corner, plus(corner, {width, ImGui::GetFrameHeight()})};
    std::optional<std::size_t> picked;
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##combo", "", ImGuiComboFlags_HeightLarge)) {
        picked = draw_list();
        ImGui::EndCombo();
    }
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    if (!text_at(plus(corner, padding), current, color::text, std::max(width - box.height() - padding.x, 1.0F))) {
        tooltip(current);
    }
    mark(name);
    return picked;
}

} // namespace

std::optional<std::size_t> combo(std::string_view name, std::string_view current, float width, const Options& options) {
    return drop_down(name, current, width, [&] {
        const std::vector<std::string> listed = options();
        const std::optional<std::size_t> picked = list_options(listed, current);
        make_room_for(listed);
        return picked;
    });
}

std::optional<std::size_t> checklist(std::string_view name, std::string_view current, float width,
                                     const std::vector<std::string>& options, const std::vector<std::string>& ticked) {
    return drop_down(name, current, width, [&] { return list_check_boxes(options, ticked); });
}

bool drag_number(std::string_view name, float& value, Limits limits, float width) {
    const IdScope id{name};
    float edited = value;
    ImGui::SetNextItemWidth(width);
    const bool hosts_choice = std::exchange(ImGui::GetIO().ConfigDragClickToInputText, true);
    const bool changed = ImGui::DragFloat("##number", &edited, limits.step, limits.low, limits.high, "%g",
                                          ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::GetIO().ConfigDragClickToInputText = hosts_choice;
    mark(name);
    if (!changed || !std::isfinite(edited)) {
        return false;
    }
    const bool dragged = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    edited = dragged ? std::clamp(snapped(edited, limits.step), limits.low, limits.high) : edited;
    return std::exchange(value, edited) != edited;
}

bool checkbox(std::string_view name, bool& value) {
    const IdScope id{name};
    const bool changed = ImGui::Checkbox("##flag", &value);
    mark(name);
    return changed;
}

float snapped(float value, float step) {
    // 0.01 is no float, but 100 is.
    const double size = step < 1 ? 1 / std::round(1 / static_cast<double>(step)) : static_cast<double>(step);
    const auto result = static_cast<float>(std::round(static_cast<double>(value) / size) * size);
    return result == 0 ? 0.0F : result;
}

float step_for(float width) {
    return std::pow(10.0F, std::floor(std::log10(std::clamp(std::abs(width), 1e-20F, 1e30F) / 50)));
}

std::string brief(float value) {
    std::array<char, 32> digits{};
    const bool whole = std::abs(value) >= 1e4F && std::abs(value) < 1e9F;
    std::snprintf(digits.data(), digits.size(), whole ? "%.0f" : "%.4g", static_cast<double>(value));
    return std::isnan(value) ? "NaN" : digits.data();
}

} // namespace reckon::ui
