#pragma once

#include <reckon/result.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// A JSON value as it was written: members keep their order, and integers all their digits.
struct JsonValue {
    enum class Kind : std::uint8_t { null, boolean, number, text, list, object };

    Kind kind = Kind::null;
    double number = 0;              ///< For a boolean, 1 or 0.
    std::string text{};             ///< For a number, a boolean and null, their spelling.
    std::string key{};              ///< For a member of an object.
    std::vector<JsonValue> items{}; ///< A list's items, or an object's members.
};

/// Limits the items of each list inside the top-level member `key`, such as each group in "targets".
struct JsonListLimit {
    std::string_view key{};
    std::size_t most = SIZE_MAX;
};

/// Parses one line of UTF-8. A key twice in one object is an error, as is nesting deeper than `max_nesting`.
/// The error has a message, and a column if it is known.
Result<JsonValue> parse_json_line(std::string_view line, std::size_t max_nesting, JsonListLimit lists = {});

} // namespace reckon::detail
