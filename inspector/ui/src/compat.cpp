#include "compat.hpp"

#include <imgui_internal.h>

#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <string>

namespace reckon::ui {
namespace {

/// The window of the menu, list or popup on top. Null if there is none, or a dialog is on top.
const ImGuiWindow* top_popup() {
    const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    const ImGuiWindow* window = popups.empty() ? nullptr : popups.back().Window;
    return window != nullptr && (window->Flags & ImGuiWindowFlags_Modal) == 0 ? window : nullptr;
}

bool is_pressed(Key key, bool repeat) {
    return ImGui::IsKeyPressed(static_cast<ImGuiKey>(key_code(key)), repeat);
}

} // namespace

Result<> check_imgui() {
    // The version comes first, because ImGui's own check asserts without naming the two.
    const std::string linked = ImGui::GetVersion();
    if (linked == IMGUI_VERSION && IMGUI_CHECKVERSION()) {
        return {};
    }
    return Error{fmt::format("the inspector was compiled for Dear ImGui {}, but the program has {}; "
                             "set RECKON_IMGUI_TARGET to the target of the program's own ImGui",
                             IMGUI_VERSION, linked == IMGUI_VERSION ? "one with another imconfig.h" : linked)};
}

void fill(const Box& box, ImU32 color, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(box.low, box.high, color, rounding);
}

void outline(const Box& box, ImU32 color, float thickness, float rounding) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
#if IMGUI_VERSION_NUM >= 19280
    list.AddRect(box.low, box.high, color, rounding, thickness);
#else
    list.AddRect(box.low, box.high, color, rounding, 0, thickness);
#endif
}

void line(ImVec2 from, ImVec2 to, ImU32 color, float thickness) {
    ImGui::GetWindowDrawList()->AddLine(from, to, color, thickness);
}

void polyline(std::span<const ImVec2> points, ImU32 color, float thickness) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto count = static_cast<int>(points.size());
#if IMGUI_VERSION_NUM >= 19280
    list.AddPolyline(points.data(), count, color, thickness);
#else
    list.AddPolyline(points.data(), count, color, 0, thickness);
#endif
}

void dot(ImVec2 center, float radius, ImU32 color) {
    ImGui::GetWindowDrawList()->AddCircleFilled(center, radius, color, radius < 6 ? 10 : 20);
}

bool begin_child(const char* id, ImVec2 size, bool padded, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19000
    return ImGui::BeginChild(id, size, padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0, flags);
#else
    return ImGui::BeginChild(id, size, false, flags | (padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0));
#endif
}

void allow_overlap_before() {
#if IMGUI_VERSION_NUM >= 18970
    ImGui::SetNextItemAllowOverlap();
#endif
}

void allow_overlap_after() {
#if IMGUI_VERSION_NUM < 18970
    ImGui::SetItemAllowOverlap();
#endif
}

void leave_field() {
    ImGui::ClearActiveID();
}

bool field_has_keyboard() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID && context.IO.WantTextInput;
}

int key_code(Key key) {
    constexpr std::array named{ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_UpArrow, ImGuiKey_DownArrow,
                               ImGuiKey_Home,      ImGuiKey_End,        ImGuiKey_Space,   ImGuiKey_Enter,
                               ImGuiKey_Escape,    ImGuiKey_Backspace,  ImGuiKey_Delete,  ImGuiKey_Tab};
    const auto position = static_cast<std::size_t>(key);
    const bool is_letter = position >= named.size();
    const auto base = is_letter ? ImGuiKey_A : named[position];
    const int offset = is_letter ? static_cast<int>(position) - 'A' : 0;
#if IMGUI_VERSION_NUM >= 18700
    return base + offset;
#else
    // Only a few letters have names here, but GLFW, SDL and Windows all number them in a row.
    const int code = ImGui::GetKeyIndex(base);
    return code < 0 ? -1 : code + offset;
#endif
}

Modifiers modifiers_of([[maybe_unused]] Key key) {
    const ImGuiIO& io = ImGui::GetIO();
    std::array down{io.KeyCtrl, io.KeyShift, io.KeyAlt, io.KeySuper};
#if IMGUI_VERSION_NUM >= 18900
    constexpr std::array codes{ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt, ImGuiMod_Super};
    bool is_after_press = false;
    for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
        if (event.Type != ImGuiInputEventType_Key) {
            continue;
        }
        for (std::size_t i = 0; i < codes.size(); ++i) {
            down[i] = down[i] || (is_after_press && event.Key.Key == codes[i] && !event.Key.Down);
        }
        is_after_press = is_after_press || (event.Key.Key == key_code(key) && event.Key.Down);
    }
#endif
    const auto [ctrl, shift, alt, super] = down;
    return {ctrl || (super && io.ConfigMacOSXBehaviors), shift, alt || (super && !io.ConfigMacOSXBehaviors)};
}

bool pressed(Key key, bool repeat) {
    return is_pressed(key, repeat) && (key != Key::escape || top_popup() == nullptr);
}

void close_popup_on_escape() {
    const ImGuiWindow* popup = top_popup();
    // With its keyboard navigation on, ImGui has done so already.
    if (popup == nullptr || !is_pressed(Key::escape, false) ||
        (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_NavEnableKeyboard) != 0) {
        return;
    }
    // A game's own popups are left to it.
    for (const ImGuiWindow* parent = popup->ParentWindow; parent != nullptr; parent = parent->ParentWindow) {
        if (parent == ImGui::GetCurrentWindowRead()) {
            ImGui::ClosePopupToLevel(ImGui::GetCurrentContext()->OpenPopupStack.Size - 1, true);
            return;
        }
    }
}

} // namespace reckon::ui
