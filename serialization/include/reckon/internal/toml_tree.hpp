#pragma once

#include <reckon/result.hpp>

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// A parsed TOML document as plain data, so that only one source file has to compile toml++.

namespace reckon::detail {

/// Both count from 1. A column counts code points, after any byte order mark.
struct Position {
    std::uint32_t line = 1;
    std::uint32_t column = 1;

    auto operator<=>(const Position&) const = default;
};

/// `end` is just past the last character.
struct Region {
    Position begin{};
    Position end{};
};

struct TomlNode;
struct TomlEntry;
using TomlList = std::vector<TomlNode>;
using TomlTable = std::vector<TomlEntry>; ///< Sorted by key; `key_region` gives the order in the file.

struct TomlNode {
    /// `monostate` is a date or a time, which no key takes. With an initializer, Clang would need `TomlEntry` here.
    std::variant<std::monostate, bool, std::int64_t, double, std::string, TomlList, TomlTable> value;
    /// A table that is not inline has only its header, or its part of a dotted key.
    Region region{};
};

struct TomlEntry {
    std::string key{};
    Region key_region{};
    TomlNode node{};
};

/// Null unless the node is a table with this key.
const TomlEntry* find_entry(const TomlNode& table, std::string_view key);

/// Parses valid UTF-8 without a byte order mark. A failure is the first syntax error.
Result<TomlNode> parse_toml(std::string text, std::string_view file);

} // namespace reckon::detail
