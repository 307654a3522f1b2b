#include "table.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <ostream>

namespace reckon::cli {
namespace {

constexpr std::size_t gap = 2;
constexpr std::size_t narrowest_wrap = 12;

/// Removes the first code point of a text that is not empty, and returns its width in terminal columns: 0 for a
/// combining mark, 2 for CJK. A byte that is not UTF-8 counts as one column.
std::size_t take_character(std::string_view& text) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                     static_cast<utf8proc_ssize_t>(text.size()), &code);
    text.remove_prefix(length > 1 ? static_cast<std::size_t>(length) : 1);
    return length > 1 ? static_cast<std::size_t>(utf8proc_charwidth(code)) : 1;
}

/// Removes as much of the text as fits: up to a space if there is one, and at least one character.
std::string_view take_line(std::string_view& text, std::size_t width) {
    std::size_t fits = 0;
    std::size_t used = 0;
    for (std::string_view rest = text; !rest.empty(); fits = text.size() - rest.size()) {
        used += take_character(rest);
        if (used > width && fits > 0) {
            break;
        }
    }
    const std::size_t space = fits == text.size() ? std::string_view::npos : text.rfind(' ', fits);
    const bool at_space = space != std::string_view::npos && space > 0;
    const std::string_view line = text.substr(0, at_space ? space : fits);
    text.remove_prefix(line.size() + (at_space ? 1 : 0));
    return line;
}

std::size_t width_with_gaps(std::span<const Column> columns) {
    std::size_t total = 0;
    for (const Column& column : columns) {
        total += column.width == 0 ? 0 : column.width + gap;
    }
    return total;
}

/// Narrows the widest columns of text until a row fits.
void fit_page(std::span<Column> columns, std::size_t indent) {
    for (Column& column : columns) {
        column.width = std::min(column.width, page_width);
    }
    const auto spare = [](const Column& column) { return column.align == Align::left ? column.width : 0; };
    while (indent + width_with_gaps(columns) > page_width + gap) {
        Column& widest = *std::max_element(columns.begin(), columns.end(),
                                           [&](const Column& a, const Column& b) { return spare(a) < spare(b); });
        if (spare(widest) <= narrowest_wrap) {
            return;
        }
        --widest.width;
    }
}

} // namespace

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        width += take_character(text);
    }
    return width;
}

std::size_t rest_of_page(std::span<const Column> columns) {
    return page_width - std::min(width_with_gaps(columns), page_width - narrowest_wrap);
}

void print_row(std::ostream& out, std::span<const Column> columns, const Row& row, std::size_t indent) {
    std::vector<std::string_view> cells(row.begin(), row.end());
    cells.resize(columns.size());
    for (bool more = true; more;) {
        more = false;
        std::string line(indent, ' ');
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const Column& column = columns[i];
            if (column.width == 0) {
                continue;
            }
            const std::string_view part = take_line(cells[i], column.width);
            const std::size_t padding = column.width - std::min(column.width, display_width(part));
            const std::size_t before = column.align == Align::right ? padding : 0;
            line.append(before, ' ').append(part).append(padding - before + gap, ' ');
            more = more || !cells[i].empty();
        }
        line.erase(line.find_last_not_of(' ') + 1);
        out << line << '\n';
    }
}

void fit_columns(std::span<Column> columns, std::span<const Row> rows, std::size_t indent) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
        Column& column = columns[i];
        for (const Row& row : rows) {
            column.width = std::max(column.width, i < row.size() ? display_width(row[i]) : 0);
        }
        if (column.width > 0) {
            column.width = std::max(column.width, display_width(column.title));
        }
    }
    fit_page(columns, indent);
}

void print_table(std::ostream& out, std::vector<Column> columns, std::span<const Row> rows, std::size_t indent) {
    fit_columns(columns, rows, indent);
    print_row(out, columns, transformed(columns, [](const Column& column) { return column.title; }), indent);
    for (const Row& row : rows) {
        print_row(out, columns, row, indent);
    }
}

void print_section(std::ostream& out, std::vector<Column> columns, std::span<const Row> rows) {
    if (!rows.empty()) {
        out << '\n';
        print_table(out, std::move(columns), rows, body_indent);
    }
}

void print_paragraph(std::ostream& out, std::string text, std::size_t indent) {
    print_row(out, std::array{Column{.width = page_width - indent}}, {std::move(text)}, indent);
}

std::string listed(std::span<const std::string> items, std::size_t shown) {
    std::string text;
    for (const std::string& item : items.first(std::min(shown, items.size()))) {
        text.append(text.empty() ? "" : ", ").append(item);
    }
    return items.size() > shown ? fmt::format("{} and {} more", text, items.size() - shown) : text;
}

} // namespace reckon::cli
