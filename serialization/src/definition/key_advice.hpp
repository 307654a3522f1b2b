#pragma once

#include <reckon/internal/toml_tree.hpp>

#include <span>
#include <string>
#include <string_view>

// What a person may have meant by a key that is no misspelling, or by a value that its key does not take.

namespace reckon::detail {

/// The one of `known` that other formats call by this word. Empty if there is none.
std::string_view key_with_same_meaning(std::string_view word, std::span<const std::string_view> known);

/// `; ` and where a key goes that belongs in another table than one with these keys. Empty for any other key.
std::string misplaced_key_advice(std::string_view key, std::span<const std::string_view> known);

/// For text that stands in place of a table with these keys: the key that it was probably meant for, or nothing.
std::string_view key_for_text(std::string_view text, std::span<const std::string_view> known);

/// Whether text has an operator or a call, as a name or a duration hardly would.
bool looks_like_formula(std::string_view text);

/// `; ` and how to say what this value of this key was probably meant to. Empty if there is no guess.
std::string_view wrong_value_advice(std::string_view key, const TomlNode& value);

} // namespace reckon::detail
