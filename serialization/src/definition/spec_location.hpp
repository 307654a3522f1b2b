#pragma once

#include <reckon/internal/toml_tree.hpp>
#include <reckon/result.hpp>

#include <cstddef>

namespace reckon::detail {

/// Where a part of a definition is written: the deepest step of its path that the file has.
struct SpecLocation {
    const TomlNode* node = nullptr;   ///< The value, in the document that was searched. Never null.
    const TomlEntry* entry = nullptr; ///< The value with its key. Null for a list's item and for the document.
    std::size_t depth = 0;            ///< How many steps of the path exist.
};

SpecLocation find_location(const TomlNode& document, const SpecPath& path);

/// Where a message about the location points: at a table's name, or else at the value.
Position shown_position(const SpecLocation& location);

} // namespace reckon::detail
