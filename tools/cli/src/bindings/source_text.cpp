#include "bindings/source_text.hpp"

#include <reckon/internal/hash.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

namespace reckon::cli {
namespace {

bool is_ascii_digit(char32_t letter) {
    return letter >= '0' && letter <= '9';
}

bool is_ascii_letter(char32_t letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

/// Letters that every supported compiler takes anywhere in an identifier, and that no normal form changes: Latin,
/// Greek, Cyrillic, Hebrew, Arabic, kana, Han and Hangul.
bool is_portable_letter(char32_t letter) {
    constexpr auto ranges = std::to_array<std::pair<char32_t, char32_t>>({{0xC0, 0xD6},
                                                                          {0xD8, 0xF6},
                                                                          {0xF8, 0x24F},
                                                                          {0x388, 0x38A},
                                                                          {0x391, 0x3A1},
                                                                          {0x3A3, 0x3CE},
                                                                          {0x400, 0x481},
                                                                          {0x48A, 0x4FF},
                                                                          {0x5D0, 0x5EA},
                                                                          {0x621, 0x63A},
                                                                          {0x641, 0x64A},
                                                                          {0x1EA0, 0x1EF9},
                                                                          {0x3041, 0x3096},
                                                                          {0x30A1, 0x30FA},
                                                                          {0x30FC, 0x30FC},
                                                                          {0x4E00, 0x9FA5},
                                                                          {0xAC00, 0xD7A3}});
    return is_ascii_letter(letter) || std::any_of(ranges.begin(), ranges.end(), [&](const auto& range) {
               return letter >= range.first && letter <= range.second;
           });
}

std::string utf8_of(char32_t letter) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    return {bytes.begin(), bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(letter), bytes.data())};
}

/// The name's words, in lower case where they are ASCII. Punctuation ends a word, and so does the hump of `hitPoints`.
/// Any other character is a word of its own, as its number: `u1f525`.
std::vector<std::string> words_of_name(std::string_view name, Letters others) {
    std::vector<std::string> words{{}};
    const auto end_word = [&] {
        if (!words.back().empty()) {
            words.emplace_back();
        }
    };
    const auto is_upper = [](char32_t letter) { return letter >= 'A' && letter <= 'Z'; };
    const auto is_lower = [](char32_t letter) { return letter >= 'a' && letter <= 'z'; };
    const std::u32string letters = code_points(name);
    for (std::size_t i = 0; i < letters.size(); ++i) {
        const char32_t letter = letters[i];
        if (is_upper(letter)) {
            if (i > 0 && (is_lower(letters[i - 1]) || (is_upper(letters[i - 1]) && is_lower(letters[i + 1])))) {
                end_word();
            }
            words.back() += static_cast<char>(letter - 'A' + 'a');
        } else if (is_lower(letter) || is_ascii_digit(letter)) {
            words.back() += static_cast<char>(letter);
        } else if (others != Letters::ascii && is_portable_letter(letter)) {
            words.back() += others == Letters::utf8 ? utf8_of(letter) : fmt::format("\\u{:04x}", std::uint32_t{letter});
        } else {
            end_word();
            words.back() = letter < 0x80 ? "" : fmt::format("u{:04x}", std::uint32_t{letter});
            end_word();
        }
    }
    std::erase(words, std::string{});
    return words;
}

/// Leaves an escape as it is.
void capitalize(std::string& word, std::size_t count) {
    for (std::size_t i = 0; i < std::min(count, word.size()); ++i) {
        if (word[i] == '\\') {
            i += 5;
        } else if (word[i] >= 'a' && word[i] <= 'z') {
            word[i] = static_cast<char>(word[i] - 'a' + 'A');
        }
    }
}

std::string plain_identifier(std::string_view name, NameCase name_case, Letters letters) {
    std::vector<std::string> words = words_of_name(name, letters);
    if (words.empty()) {
        words = {"unnamed"};
    } else if (is_ascii_digit(static_cast<unsigned char>(words.front().front()))) {
        words.front().insert(0, "n");
    }
    const bool has_humps = name_case == NameCase::pascal || name_case == NameCase::camel;
    for (std::size_t i = name_case == NameCase::camel ? 1 : 0; name_case != NameCase::snake && i < words.size(); ++i) {
        capitalize(words[i], has_humps ? 1 : words[i].size());
    }
    return fmt::format("{}", fmt::join(words, has_humps ? "" : "_"));
}

} // namespace

std::vector<std::string> identifiers_for(std::span<const std::string> names, NameCase name_case,
                                         const Spelling& spelling, std::span<const std::string_view> taken) {
    // Sorted, so that the order of the names has no part in the result.
    std::map<std::string, std::map<std::string_view, std::vector<std::size_t>>> claims;
    for (std::size_t i = 0; i < names.size(); ++i) {
        std::string word = plain_identifier(names[i], name_case, spelling.letters);
        if (spelling.is_reserved(word) || std::count(taken.begin(), taken.end(), word) != 0) {
            word += '_';
        }
        claims[word][names[i]].push_back(i);
    }
    // Of several names with one identifier, only the one that is spelled plainly keeps it. A count would move from one
    // name to another as names are added, so the others get a hash.
    std::vector<std::string> identifiers(names.size());
    std::set<std::string> hashed;
    for (const auto& [word, rivals] : claims) {
        const auto is_plain = [](const auto& rival) {
            return rival.first == plain_identifier(rival.first, NameCase::snake, Letters::escaped);
        };
        const bool has_owner = std::count_if(rivals.begin(), rivals.end(), is_plain) == 1;
        const std::string stem = word.ends_with('_') ? word : word + '_';
        for (const auto& rival : rivals) {
            std::uint64_t hash = detail::hash_name(rival.first);
            for (const std::size_t index : rival.second) {
                std::string& identifier = identifiers[index];
                if (rival.second.size() == 1 && (rivals.size() == 1 || (has_owner && is_plain(rival)))) {
                    identifier = word;
                    continue;
                }
                do {
                    identifier = fmt::format("{}{:06x}", stem, hash++ & 0xFF'FFFFU);
                } while (claims.contains(identifier) || !hashed.insert(identifier).second);
            }
        }
    }
    return identifiers;
}

bool is_listed(std::string_view list, std::string_view word) {
    return list.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

bool is_qualified_name(std::string_view text, std::string_view separator, const Spelling& spelling) {
    const std::size_t end = text.find(separator);
    const std::string_view part = text.substr(0, end);
    const auto is_allowed = [](unsigned char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '_'; };
    return !part.empty() && is_ascii_letter(static_cast<unsigned char>(part.front())) &&
           std::all_of(part.begin(), part.end(), is_allowed) && !spelling.is_reserved(part) &&
           (end == std::string_view::npos ||
            is_qualified_name(text.substr(end + separator.size()), separator, spelling));
}

std::u32string code_points(std::string_view text) {
    std::u32string letters;
    while (!text.empty()) {
        utf8proc_int32_t letter = 0;
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             static_cast<utf8proc_ssize_t>(text.size()), &letter);
        letters += length > 0 ? static_cast<char32_t>(letter) : U'\uFFFD';
        text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
    }
    return letters;
}

std::string comment_text(std::string_view text) {
    std::string comment = "\"";
    for (const char32_t letter : code_points(detail::printable(text))) {
        const auto code = static_cast<utf8proc_int32_t>(letter);
        const utf8proc_category_t category = utf8proc_category(code);
        // These would break the line or reorder it in an editor.
        if (category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP) {
            comment += fmt::format("<U+{:04X}>", code);
        } else {
            comment += utf8_of(letter);
        }
    }
    return comment + '"';
}

std::string utf16_literal(std::string_view text) {
    std::string literal = "\"";
    for (const std::uint32_t letter : code_points(text)) {
        if (letter == '"' || letter == '\\') {
            literal += {'\\', static_cast<char>(letter)};
        } else if (letter == '\n' || letter == '\r') {
            literal += letter == '\n' ? "\\n" : "\\r";
        } else if (letter >= 0x20 && letter <= 0x7E) {
            literal += static_cast<char>(letter);
        } else if (letter <= 0xFFFF) {
            literal += fmt::format("\\u{:04x}", letter);
        } else {
            literal += fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0U + (letter >> 10U), 0xDC00U + (letter & 0x3FFU));
        }
    }
    return literal + '"';
}

} // namespace reckon::cli
