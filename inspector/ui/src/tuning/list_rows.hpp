#pragma once

#include <reckon/diff.hpp>

#include "session.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

// What the lists at the top of Tuning share.

namespace reckon::ui {

/// Draws the first items, so that a frame stays quick, and says how many more there are.
template <class Item, class Draw> void draw_rows(const std::vector<Item>& items, Draw draw) {
    constexpr std::size_t most_rows = 200;
    for (std::size_t i = 0; i < std::min(items.size(), most_rows); ++i) {
        const IdScope id{i};
        draw(items[i]);
    }
    if (items.size() > most_rows) {
        text("and " + std::to_string(items.size() - most_rows) + " more", color::dim);
    }
}

/// A row of up to three lines, with a remark at its right edge.
bool remarked_row(const std::string& name, const std::string& remark, bool selected, ImU32 remark_tint = color::dim);

enum class RowClick : std::uint8_t { none, row, button };

/// The same with a small button in place of the remark.
RowClick row_with_button(const std::string& name, const std::string& words, std::string_view action,
                         std::string_view tip);

/// Opens the behavior and the consideration that are to blame.
void select_cause(Session& session, const Cause& cause);

/// Opens a key of the definition, and scrolls to its field.
void go_to_key(Session& session, const SpecPath& path);
/// The same, but for a key of a consideration it scrolls to the graph.
void go_to_graph(Session& session, const SpecPath& path);

} // namespace reckon::ui
