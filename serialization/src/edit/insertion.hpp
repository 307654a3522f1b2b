#pragma once

#include "edit/written.hpp"

#include <span>
#include <string_view>

// Writes a new entry or item where, and how, its neighbors are written. Each function gives what it wrote.

namespace reckon::detail {

/// Adds `entry`, from another text, to a table. `earlier` are the table's entries that should come before it.
Written add_entry(const Written& table, std::span<const Written> earlier, const Written& entry,
                  std::string_view line_end);

/// Adds `item`, from another text, to a list after `previous`. Null puts it first.
Written add_item(const Written& list, const Written* previous, const Written& item, std::string_view line_end);

/// Writes one of a list's own items again, in the same spelling. A move takes the comments above it along.
Written repeat_item(const Written& list, const Written* previous, const Written& item, bool is_move,
                    std::string_view line_end);

} // namespace reckon::detail
