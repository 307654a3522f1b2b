#pragma once

#include <reckon/result.hpp>

#include <imgui.h>

#include <cstdint>
#include <span>

// Dear ImGui, and all that differs between its versions from 1.86 to 1.92. Panels include this, never <imgui.h>, and
// call none of AddRect, AddPolyline, PathStroke, PushFont, BeginChild and IsKeyPressed themselves.

namespace reckon::ui {

/// Fails if the Dear ImGui in the program has another version or another imconfig.h than the panels were compiled
/// with. Drawing would then corrupt memory. It needs no context.
Result<> check_imgui();

// Named, because a game's imconfig.h may or may not define the operators.
inline ImVec2 plus(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}

inline ImVec2 minus(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}

/// A rectangle on the screen, in pixels.
struct Box {
    ImVec2 low{};
    ImVec2 high{};

    [[nodiscard]] float width() const { return high.x - low.x; }
    [[nodiscard]] float height() const { return high.y - low.y; }
    /// (0, 0) is the bottom left corner and (1, 1) the top right, as on a graph.
    [[nodiscard]] ImVec2 at(float x, float y) const { return {low.x + x * width(), high.y - y * height()}; }
    [[nodiscard]] ImVec2 center() const { return at(0.5F, 0.5F); }
    [[nodiscard]] Box inset(float by) const { return {plus(low, {by, by}), minus(high, {by, by})}; }
    [[nodiscard]] bool contains(ImVec2 p) const { return p.x >= low.x && p.x < high.x && p.y >= low.y && p.y < high.y; }
};

inline Box last_item() {
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

// These draw in the current window.
void fill(const Box& box, ImU32 color, float rounding = 0);
void outline(const Box& box, ImU32 color, float thickness = 1, float rounding = 0);
void line(ImVec2 from, ImVec2 to, ImU32 color, float thickness = 1);
void polyline(std::span<const ImVec2> points, ImU32 color, float thickness = 1);
void dot(ImVec2 center, float radius, ImU32 color);

/// A scrolling region. Always end it with `ImGui::EndChild`.
bool begin_child(const char* id, ImVec2 size = {}, bool padded = false, ImGuiWindowFlags flags = 0);

/// Lets later items that lie over the next one take the mouse. Call the first before that item, the second after.
void allow_overlap_before();
void allow_overlap_after();

/// Leaves the field that has the keyboard, as Enter would. Call it before that field is drawn.
void leave_field();
/// Whether a text field takes the keys, as of the end of the last frame.
bool field_has_keyboard();

/// A letter is its capital: `Key{'S'}`.
enum class Key : std::uint8_t { left, right, up, down, home, end, space, enter, escape, backspace, del, tab };

/// True in the frame in which the key goes down, and with `repeat` while it is held. Escape is not reported
/// while it is for `close_popup_on_escape`.
bool pressed(Key key, bool repeat = false);

/// Closes the topmost menu, list or popup that was opened from within the current window. Call it after drawing them.
void close_popup_on_escape();

struct Modifiers {
    bool ctrl = false; ///< Or Cmd, on a Mac.
    bool shift = false;
    bool other = false; ///< Alt, AltGr or the system's key.

    bool operator==(const Modifiers&) const = default;
};

/// Those that were down when the key went down, even if they were let go within the same slow frame.
Modifiers modifiers_of(Key key);

/// The key in Dear ImGui's terms: an `ImGuiKey` from 1.87 on, and before that an index of `ImGuiIO::KeysDown`.
int key_code(Key key);

} // namespace reckon::ui
