#pragma once

#include "edit/piece.hpp"

#include <cstddef>
#include <string>
#include <vector>

// The values that pieces spell. One table may be written as a section, inline, in dotted keys, or only in the headers
// of its subtables, and its pieces need not stand together.

namespace reckon::detail {

/// A piece that holds a value or a part of it.
struct Mention {
    Piece* parent = nullptr;
    PieceAt piece{};
    std::size_t keys = 0; ///< How many of the piece's keys lead to the value. Any others lead into it.
};

enum class ValueKind : std::uint8_t { scalar, list, table };

struct Written {
    std::string key{};               ///< Empty for an item of a list.
    std::vector<Mention> mentions{}; ///< In the order of the text. Never empty.
    ValueKind kind = ValueKind::table;
};

/// The top-level table of a scanned file.
Written top_table(Piece& file);

inline bool is_top(const Written& table) {
    const Piece& first = *table.mentions.front().piece;
    return is_section(first) && first.keys.empty();
}

/// A table's entries or a list's items, in the order of the text.
std::vector<Written> children(const Written& value);

/// The piece that is the value itself and no part of it. Null for a table of dotted keys or of subtables alone.
const Mention* own_mention(const Written& value);

/// The value as it would stand after `=` or in a list, with nothing around it.
Piece inline_piece(const Written& value);

} // namespace reckon::detail
