#include "widgets.hpp"

#include <reckon/internal/text.hpp>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <functional>

namespace reckon::ui {
namespace {

/// Text that is safe to draw, and short enough to measure in every frame.
std::string drawable(std::string_view words) {
    constexpr std::size_t longest = 4000;
    return detail::printable(words.substr(0, longest));
}

void draw_as_it_is(const std::string& shown, ImU32 tint) {
    ImGui::PushStyleColor(ImGuiCol_Text, tint);
    ImGui::TextUnformatted(shown.c_str());
    ImGui::PopStyleColor();
}

void draw_text(std::string_view words, ImU32 tint) {
    mark_text(words);
    draw_as_it_is(drawable(words), tint);
}

/// Breaks lines at spaces. ImGui's own wrapping would also break `0.295` and `target.health` after the point.
std::string broken_to_fit(std::string words, float width) {
    const auto width_of = [&](std::size_t from, std::size_t to) {
        return ImGui::CalcTextSize(words.data() + from, words.data() + to).x;
    };
    std::size_t line = 0;
    for (std::size_t space = words.find(' '); space < words.size();) {
        const std::size_t next = std::min(words.find(' ', space + 1), words.size());
        if (width_of(line, next) > width) {
            words[space] = '\n';
            line = space + 1;
        }
        space = next;
    }
    return words;
}

void draw_lines(std::string_view words, ImU32 tint, float wrap_at) {
    const float width = wrap_at > 0 ? wrap_at - ImGui::GetCursorPosX() : ImGui::GetContentRegionAvail().x;
    ImGui::PushTextWrapPos(wrap_at);
    for (bool more = true; more;) {
        const std::string_view line = words.substr(0, words.find('\n'));
        mark_text(line);
        draw_as_it_is(broken_to_fit(drawable(line), width - 1), tint);
        more = line.size() < words.size();
        words.remove_prefix(more ? line.size() + 1 : 0);
    }
    ImGui::PopTextWrapPos();
}

/// Shortens the text to a width. False if it had to.
bool fit(std::string& words, float width) {
    if (ImGui::CalcTextSize(words.c_str()).x <= width + 1) {
        return true;
    }
    const char* rest = nullptr;
    const float room = std::max(width - ImGui::CalcTextSize("...").x, 1.0F);
    ImGui::GetFont()->CalcTextSizeA(em(), room, 0, words.c_str(), nullptr, &rest);
    words.resize(static_cast<std::size_t>(rest - words.c_str()));
    words += "...";
    return false;
}

bool labelled_button(std::string_view name, std::string_view tip, ImVec2 padding) {
    const IdScope id{name};
    const bool clicked = ImGui::Button("##button", {text_width(name) + 2 * padding.x, em() + 2 * padding.y});
    text_at(plus(last_item().low, padding), name);
    mark(name);
    tooltip(tip);
    return clicked;
}

} // namespace

IdScope::IdScope(std::string_view id) {
    // ImGui's own hash of a text starts again at "###".
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>{}(id)));
}

void text(std::string_view words, ImU32 tint) {
    draw_text(words, tint);
}

void wrapped(std::string_view words, ImU32 tint) {
    draw_lines(words, tint, 0);
}

void clipped(std::string_view words, ImU32 tint, float width) {
    std::string shown = drawable(words);
    if (fit(shown, width > 0 ? width : ImGui::GetContentRegionAvail().x)) {
        draw_text(words, tint);
        return;
    }
    mark_text(words);
    draw_text(shown, tint);
    tooltip(words);
}

void heading(std::string_view words) {
    ImGui::Dummy({0, em(0.1F)});
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    clipped(words, color::dim);
    const ImVec2 start = plus(last_item().at(1, 0.5F), {em(0.5F), 0});
    if (start.x < right) {
        line(start, {right, start.y}, color::grid);
    }
}

void empty_state(std::string_view title, std::string_view advice) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float margin = std::max((room.x - em(26)) / 2, em(0.3F));
    ImGui::Dummy({0, std::clamp((room.y - em(6)) / 3, 0.0F, em(6))});
    ImGui::Indent(margin);
    const float wrap_at = ImGui::GetCursorPosX() + room.x - 2 * margin;
    draw_lines(title, color::text, wrap_at);
    draw_lines(advice, color::dim, wrap_at);
    ImGui::Unindent(margin);
}

bool text_at(ImVec2 position, std::string_view words, ImU32 tint, float width) {
    mark_text(words);
    std::string shown = drawable(words);
    const bool whole = width <= 0 || fit(shown, width);
    if (!whole) {
        mark_text(shown);
    }
    ImGui::GetWindowDrawList()->AddText({std::floor(position.x), std::floor(position.y)}, ImGui::GetColorU32(tint),
                                        shown.c_str());
    return whole;
}

float text_width(std::string_view words) {
    return ImGui::CalcTextSize(drawable(words).c_str()).x;
}

std::vector<std::string_view> lines_of(std::string_view words, float width, std::size_t most) {
    std::vector<std::string_view> lines;
    while (!words.empty()) {
        std::size_t end = lines.size() + 1 == most || text_width(words) <= width ? words.size() : words.find(' ');
        while (end < words.size() && text_width(words.substr(0, words.find(' ', end + 1))) <= width) {
            end = words.find(' ', end + 1);
        }
        lines.push_back(words.substr(0, end));
        words.remove_prefix(end < words.size() ? end + 1 : words.size());
    }
    return lines;
}

void tooltip(std::string_view words) {
    if (!words.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive()) {
        show_tooltip(words);
    }
}

void show_tooltip(std::string_view words) {
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.0F);
    ImGui::BeginTooltip();
    draw_lines(words, color::text, em(32));
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

bool button(std::string_view name, std::string_view tip, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool clicked = labelled_button(name, tip, ImGui::GetStyle().FramePadding);
    ImGui::EndDisabled();
    return clicked;
}

bool small_button(std::string_view name, std::string_view tip) {
    const ImVec2 padding{ImGui::GetStyle().FramePadding.x, 0};
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
    const bool clicked = labelled_button(name, tip, padding);
    ImGui::PopStyleVar();
    return clicked;
}

bool blank_row(std::string_view name, bool selected, float height) {
    const IdScope id{name};
    allow_overlap_before();
    const bool clicked = ImGui::Selectable("##row", selected, 0, {0, height});
    allow_overlap_after();
    mark(name);
    return clicked;
}

bool selectable(std::string_view name, bool selected, ImU32 tint) {
    const ImVec2 position = ImGui::GetCursorScreenPos();
    const bool clicked = blank_row(name, selected);
    if (!text_at({position.x, last_item().center().y - em(0.5F)}, name, tint, last_item().high.x - position.x)) {
        tooltip(name);
    }
    return clicked;
}

bool input_text(std::string_view name, std::string& value, const char* hint, ImGuiInputTextFlags flags) {
    const auto resize = [](ImGuiInputTextCallbackData* data) {
        auto& edited = *static_cast<std::string*>(data->UserData);
        edited.resize(static_cast<std::size_t>(data->BufTextLen));
        data->Buf = edited.data();
        return 0;
    };
    const IdScope id{name};
    const bool result = ImGui::InputTextWithHint("##field", hint, value.data(), value.capacity() + 1,
                                                 flags | ImGuiInputTextFlags_CallbackResize, resize, &value);
    mark(name);
    return result;
}

Box canvas(std::string_view name, ImVec2 size) {
    const IdScope id{name};
    ImGui::InvisibleButton("##canvas", {std::max(size.x, 1.0F), std::max(size.y, 1.0F)});
    mark(name);
    return last_item();
}

void bar(const Box& box, float share, ImU32 tint) {
    fill(box, color::well, em(0.13F));
    if (share > 0) {
        const float width = std::max(box.width() * std::min(share, 1.0F), 2.0F);
        fill({box.low, {box.low.x + width, box.high.y}}, tint, em(0.13F));
    }
}

} // namespace reckon::ui
