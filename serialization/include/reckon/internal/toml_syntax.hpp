#pragma once

#include <reckon/internal/toml_tree.hpp>
#include <reckon/result.hpp>

#include <string_view>

// Guards that run before toml++ parses, and the wording of its errors.

namespace reckon::detail {

/// The offset of the last character of the string that opens at `start`.
std::size_t toml_string_end(std::string_view text, std::size_t start);

/// Refuses text that would overflow the parser's stack, exhaust memory or take quadratic time.
Result<> check_parser_limits(std::string_view text, std::string_view file);

/// The parser's complaint as an error, with advice for mistakes that the complaint does not explain.
Error syntax_error(std::string_view text, Position position, std::string_view complaint, std::string_view file);

} // namespace reckon::detail
