#pragma once

#include <reckon/result.hpp>
#include <reckon/time.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// Wording that every folder's messages share, and the words and durations that people type.

namespace reckon::detail {

/// The text with control characters and invalid UTF-8 escaped, so that it is safe on a terminal and on one line.
std::string printable(std::string_view text);

/// `printable`, in double quotes, and cut short if it is long.
std::string quote(std::string_view text);

/// `; did you mean "health"?` if one of `known` is a likely spelling of `word`, else nothing.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

/// `1 think`, `2 thinks`. `plural` is for a noun that does not just add an s.
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});

/// The shortest decimal that reads back as the same float, in any locale.
std::string number_text(float value);

/// The number to this many significant digits.
float rounded(double number, int digits);

/// Why a whole number, spelled like this, cannot be a value or a bound of `equals`.
std::string rounded_whole_text(std::string_view number);

/// The duration exactly, as a definition would spell it: `250ms`, `1.5s`, `2m`. `forever` is `never`.
std::string duration_text(Duration duration);

/// Whether two words are the same but for the case of ASCII letters, in any locale.
bool same_word(std::string_view a, std::string_view b) noexcept;

/// Reads `250ms`, `1.5 S`, `2 min`, `1h 30m` or `0`, exactly. It is never negative, but may be past `limits::duration`.
/// The error has only a message, which quotes the text.
Result<Duration> parse_duration(std::string_view text);

/// How many characters the UTF-8 text has.
std::size_t character_count(std::string_view text) noexcept;

/// An enumerator's word, from a list in the order of the enumeration.
template <class Enum> constexpr std::string_view word_for(Enum value, std::span<const std::string_view> words) {
    const auto position = static_cast<std::size_t>(value);
    return position < words.size() ? words[position] : "unknown";
}

} // namespace reckon::detail
