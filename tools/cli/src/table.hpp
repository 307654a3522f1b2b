#pragma once

#include <reckon/internal/text.hpp>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Aligned text for a terminal. Cells are UTF-8 without control characters: pass users' text through `printable`.

namespace reckon::cli {

using detail::counted;

/// The width of output for people, in terminal columns.
inline constexpr std::size_t page_width = 100;

/// How far the text under a heading is indented.
inline constexpr std::size_t body_indent = 2;

enum class Align : std::uint8_t { left, right };

struct Column {
    std::string title{};
    Align align = Align::left; ///< `print_table` never wraps a right-aligned column.
    std::size_t width = 0;     ///< A column of width 0 is left out.
};

using Row = std::vector<std::string>;

/// In terminal columns.
std::size_t display_width(std::string_view text);

/// The width that these columns leave for one more, or the least that text can wrap in.
std::size_t rest_of_page(std::span<const Column> columns);

/// Prints one row in the columns' widths. A cell that is too wide wraps, so nothing is ever cut off.
void print_row(std::ostream& out, std::span<const Column> columns, const Row& row, std::size_t indent);

/// Makes each column as wide as its cells need and the page allows. A column whose cells are all empty is left out.
void fit_columns(std::span<Column> columns, std::span<const Row> rows, std::size_t indent);

/// Prints the titles and the rows, in columns that are fitted to them.
void print_table(std::ostream& out, std::vector<Column> columns, std::span<const Row> rows, std::size_t indent);

/// A blank line and an indented table, or nothing if there are no rows.
void print_section(std::ostream& out, std::vector<Column> columns, std::span<const Row> rows);

void print_paragraph(std::ostream& out, std::string text, std::size_t indent);

/// What `convert` returns for each item, such as a cell or a row.
template <class Items, class Convert> auto transformed(const Items& items, const Convert& convert) {
    std::vector<decltype(convert(*items.begin()))> results;
    results.reserve(items.size());
    for (const auto& item : items) {
        results.push_back(convert(item));
    }
    return results;
}

/// `a, b, c and 9 more`: the first `shown` of them.
std::string listed(std::span<const std::string> items, std::size_t shown = SIZE_MAX);

} // namespace reckon::cli
