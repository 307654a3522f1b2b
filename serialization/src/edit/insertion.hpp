#pragma once

#include "edit/source_value.hpp"

#include <span>
#include <string_view>

// Inserts a new entry or item beside its neighbors, and in their style. Each function returns what it inserted.

namespace reckon::detail {

/// Adds `entry`, from another text, to a table. `earlier` are the table's entries that should come before it.
SourceValue add_entry(const SourceValue& table, std::span<const SourceValue> earlier, const SourceValue& entry,
                      std::string_view line_end);

/// Adds `item`, from another text, to a list after `previous`. Null puts it first.
SourceValue add_item(const SourceValue& list, const SourceValue* previous, const SourceValue& item,
                     std::string_view line_end);

/// Writes one of a list's own items again, in the same spelling. A move takes the comments above it along.
SourceValue repeat_item(const SourceValue& list, const SourceValue* previous, const SourceValue& item, bool is_move,
                        std::string_view line_end);

} // namespace reckon::detail
