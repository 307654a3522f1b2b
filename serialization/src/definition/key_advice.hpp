#pragma once

#include <span>
#include <string>
#include <string_view>

// What a person may have meant by a key that is no misspelling.

namespace reckon::detail {

/// The one of `known` that other formats call by this word. Empty if there is none.
std::string_view key_with_same_meaning(std::string_view word, std::span<const std::string_view> known);

/// `; ` and where a key goes that belongs in another table than one with these keys. Empty for any other key.
std::string misplaced_key_advice(std::string_view key, std::span<const std::string_view> known);

/// For text that stands in place of a table with these keys: the key that it was probably meant for, or nothing.
std::string_view key_for_text(std::string_view text, std::span<const std::string_view> known);

} // namespace reckon::detail
