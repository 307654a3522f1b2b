#pragma once

#include "compat.hpp"
#include "probe.hpp"
#include "theme.hpp"

#include <string>
#include <string_view>
#include <vector>

// Small widgets that take any text as it is: `%` and `##` mean nothing in it, and control characters are escaped.
// Each tells the probe of its text and name. After a bare ImGui widget, call `mark` yourself.

namespace reckon::ui {

void text(std::string_view words, ImU32 tint = color::text);
void wrapped(std::string_view words, ImU32 tint = color::text);
/// One line no wider than `width` (0: the room that is left). If that cuts it, a tooltip has the whole.
void clipped(std::string_view words, ImU32 tint = color::text, float width = 0);
/// A section's title, with a rule to its right.
void heading(std::string_view words);
/// What an empty panel says: what is missing, and what to do next.
void empty_state(std::string_view title, std::string_view advice);

/// Draws at a screen position without being an item, cut to `width` if that is above 0. False if it was cut.
bool text_at(ImVec2 position, std::string_view words, ImU32 tint = color::text, float width = 0);
float text_width(std::string_view words);
/// Breaks a text at spaces into at most `most` lines, for `text_at`. The last has all that is left.
std::vector<std::string_view> lines_of(std::string_view words, float width, std::size_t most);

/// Shows `words` while the mouse rests on the last item, even a disabled one.
void tooltip(std::string_view words);
/// Shows `words` beside the mouse in this frame.
void show_tooltip(std::string_view words);

/// `name` is its label and its id.
bool button(std::string_view name, std::string_view tip = {}, bool enabled = true);
/// A button as low as a line of text.
bool small_button(std::string_view name, std::string_view tip = {});
/// A row of a list or a combo box, as wide as the window.
bool selectable(std::string_view name, bool selected = false, ImU32 tint = color::text);
/// The same without a label: draw into `last_item()`.
bool blank_row(std::string_view name, bool selected, float height = 0);
/// A field without a label; `name` is its id. It returns what `ImGui::InputText` does.
bool input_text(std::string_view name, std::string& value, const char* hint = "", ImGuiInputTextFlags flags = 0);

/// Takes this much room, and returns it to draw in. It is an item that can be hovered, clicked and dragged.
Box canvas(std::string_view name, ImVec2 size);
/// Fills a share, 0 to 1, of the box.
void bar(const Box& box, float share, ImU32 tint);

/// Tells widgets of one name apart while it lives.
class IdScope {
public:
    explicit IdScope(std::string_view id);
    explicit IdScope(std::size_t id) { ImGui::PushID(static_cast<int>(id)); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

} // namespace reckon::ui
