#pragma once

#include "compat.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace reckon::ui {

/// What a frame drew, for tests to read and click. Without a probe, nothing is kept.
struct Probe {
    struct Widget {
        std::string name;
        Box box;
        bool in_view = false; ///< Its center is visible.
        bool whole = false;   ///< All of it is visible, apart from its margin.
    };

    std::vector<Widget> widgets;
    std::vector<std::string> texts;
    std::string scroll_to; ///< A widget to bring into view.
};

/// Makes the current ImGui context report to `probe`, which outlives it.
void attach(Probe& probe);

/// Names the last item, or an area of the current window, so that a test can find it.
void mark(std::string_view name);
void mark(std::string_view name, const Box& box);

/// Notes a text that was drawn.
void mark_text(std::string_view text);

} // namespace reckon::ui
