#pragma once

#include "edit/syntax_tree.hpp"

#include <cstddef>
#include <string>
#include <vector>

// The TOML values in a syntax tree. One table may be written as a section, inline, in dotted keys, or only in the
// headers of its subtables, and its nodes need not be adjacent.

namespace reckon::detail {

/// A node that holds a value or a part of it.
struct Occurrence {
    SyntaxNode* parent = nullptr;
    SyntaxIterator node{};
    std::size_t keys = 0; ///< How many of the node's keys lead to the value. Any others lead into it.
};

enum class ValueKind : std::uint8_t { scalar, list, table };

struct SourceValue {
    std::string key{};                     ///< Empty for an item of a list.
    std::vector<Occurrence> occurrences{}; ///< In the order of the text. Never empty.
    ValueKind kind = ValueKind::table;
};

/// The top-level table of a scanned file.
SourceValue top_table(SyntaxNode& file);

inline bool is_top(const SourceValue& table) {
    const SyntaxNode& first = *table.occurrences.front().node;
    return is_section(first) && first.keys.empty();
}

/// A table's entries or a list's items, in the order of the text.
std::vector<SourceValue> children(const SourceValue& value);

/// The node that holds the value as a whole. Null for a table of dotted keys or of subtables alone.
const Occurrence* own_occurrence(const SourceValue& value);

/// The value as it would stand after `=` or in a list, with nothing around it.
SyntaxNode inline_node(const SourceValue& value);

} // namespace reckon::detail
