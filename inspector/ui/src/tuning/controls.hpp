#pragma once

#include "widgets.hpp"

#include <cstddef>
#include <functional>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

// Widgets without labels that both panels use. `name` is the id, and what the probe is told.

namespace reckon::ui {

/// Called only while the list is open.
using Options = std::function<std::vector<std::string>()>;

/// A combo box that shows `current`. It gives the index of the option that was picked in this frame.
std::optional<std::size_t> combo(std::string_view name, std::string_view current, float width, const Options& options);

/// The same with a check box for each option, ticked for those in `ticked`. It stays open, and gives the index of the
/// option that was clicked in this frame.
std::optional<std::size_t> checklist(std::string_view name, std::string_view current, float width,
                                     const std::vector<std::string>& options, const std::vector<std::string>& ticked);

struct Limits {
    float low = 0;
    float high = 1;
    float step = 0.01F; ///< What a pixel of dragging adds. A typed value may lie between steps.
};

/// A number to drag, or to click and type. True if it changed.
bool drag_number(std::string_view name, float& value, Limits limits, float width);

bool checkbox(std::string_view name, bool& value);

/// The nearest multiple of a power of ten, or of 1, 2 or 5 times one, as a person would write it.
float snapped(float value, float step);

/// A power of ten that divides a range of this width into a few hundred steps.
float step_for(float width);

/// None unless the whole text is a number that the type can hold. The locale does not matter.
template <class Number> std::optional<Number> parse_number(const std::string& text) {
    std::istringstream stream{text};
    stream.imbue(std::locale::classic());
    Number number{};
    return stream >> number && (stream >> std::ws).eof() ? std::optional{number} : std::nullopt;
}

/// Up to four digits, for an axis or a tooltip.
std::string brief(float value);

} // namespace reckon::ui
