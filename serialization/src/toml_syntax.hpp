#pragma once

#include "serialization/src/toml_tree.hpp"

#include <reckon/result.hpp>

#include <string_view>

// What toml++ needs before and after it parses.

namespace reckon::detail {

/// Refuses text that would overflow the parser's stack or take it quadratic time.
Result<> check_toml_size(std::string_view text, std::string_view file);

/// The parser's complaint as an error, with the fix for slips that its own words would not reveal.
Error syntax_error(std::string_view text, Position position, std::string_view complaint, std::string_view file);

} // namespace reckon::detail
