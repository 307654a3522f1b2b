#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Users' text as parts of source code, in any language.

namespace reckon::cli {

/// `hit_points`, `HitPoints`, `hitPoints` and `HIT_POINTS`.
enum class NameCase : std::uint8_t { snake, pascal, camel, upper_snake };

/// How an identifier has a letter of another alphabet: as a `\u` escape, as itself, or as its number, like an emoji.
enum class Letters : std::uint8_t { escaped, utf8, ascii };

/// A language's rules for identifiers.
struct Spelling {
    bool (*is_reserved)(std::string_view word) = nullptr;
    Letters letters = Letters::escaped;
};

/// A different identifier for each name, whatever their order. One that is reserved or `taken` gains an underscore.
std::vector<std::string> identifiers_for(std::span<const std::string> names, NameCase name_case,
                                         const Spelling& spelling, std::span<const std::string_view> taken = {});

/// Whether the word is in a list that has a space before and after each of its words.
bool is_listed(std::string_view list, std::string_view word);

/// Whether this is ASCII identifiers with `separator` between them, each beginning with a letter and none reserved.
bool is_qualified_name(std::string_view text, std::string_view separator, const Spelling& spelling);

/// A byte that is not UTF-8, as a file's name may have, gives U+FFFD.
std::u32string code_points(std::string_view text);

/// The text in quotes, to be put in a line comment, which it can neither end nor continue. Java needs more than this.
std::string comment_text(std::string_view text);

/// A literal in ASCII for a language whose strings are UTF-16, such as C# and Java. `\n`, `\r`, `\"` and `\\` are its
/// only escapes but `\u`.
std::string utf16_literal(std::string_view text);

} // namespace reckon::cli
