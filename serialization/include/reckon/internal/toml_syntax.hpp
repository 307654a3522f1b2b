#pragma once

#include <reckon/internal/toml_tree.hpp>
#include <reckon/result.hpp>

#include <string_view>

// What toml++ needs before and after it parses.

namespace reckon::detail {

// For each table header and each dot in a key, toml++ may search all the tables that earlier ones made.
inline constexpr std::size_t most_table_lookups = 131'072;
// A value can be two bytes in a file and is up to 300 in memory. Only a snapshot is long enough to have more.
inline constexpr std::size_t most_toml_values = std::size_t{1} << 21U;

/// The offset of the last character of the string that opens at `start`.
std::size_t toml_string_end(std::string_view text, std::size_t start);

/// Refuses text that would overflow the parser's stack or take it quadratic time.
Result<> check_toml_size(std::string_view text, std::string_view file);

/// The parser's complaint as an error, with the fix for slips that its own words would not reveal.
Error syntax_error(std::string_view text, Position position, std::string_view complaint, std::string_view file);

} // namespace reckon::detail
