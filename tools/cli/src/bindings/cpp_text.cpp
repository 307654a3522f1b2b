#include "bindings/cpp_text.hpp"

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

// Identifiers in snake case have no capitals, so only these words can be in their way. A macro that takes arguments is
// not, as no bracket follows a name of the user's.
constexpr std::string_view reserved_words =
    // Keywords, to C++26, and those of compilers' extensions.
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t char8_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue contract_assert"
    " decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if"
    " inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public"
    " register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch"
    " template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void"
    " volatile wchar_t while xor xor_eq"
    // Macros of compilers, of the C library and of POSIX.
    " i386 linux mips sparc sun unix errno math_errhandling stderr stdin stdout complex d_fileno h_addr h_errno"
    " s6_addr s6_addr16 s6_addr32 sa_handler sa_sigaction sched_priority si_addr si_band si_fd si_int si_pid si_ptr"
    " si_status si_uid si_value st_atime st_ctime st_mtime"
    // Of windows.h and the Windows C library.
    " abnormal_termination cdecl daylight environ exception_code exception_info far hyper interface"
    " midl_user_allocate midl_user_free near onexit_t pascal s_addr s_host s_imp s_impno s_lh s_net small sys_errlist"
    " sys_nerr timezone tzname"
    // Of Qt.
    " emit foreach forever signals slots ";

/// windows.h defines each of these with small numbers after it, for the controls of its dialogs.
constexpr std::string_view numbered_macros = " chx cmb ctl edt frm grp ico lst psh rad rct scr stc ";

bool is_listed(std::string_view list, std::string_view word) {
    return list.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

bool is_reserved(std::string_view word) {
    const std::string_view number = word.substr(std::min<std::size_t>(word.size(), 3));
    return is_listed(reserved_words, word) ||
           (!number.empty() && number.size() <= 2 && number.find_first_not_of("0123456789") == std::string_view::npos &&
            is_listed(numbered_macros, word.substr(0, 3)));
}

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

/// A byte that is not UTF-8, as a file's name may have, gives U+FFFD.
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

/// The name's words, in lower case where they are ASCII. Punctuation ends a word, and so does the hump of `hitPoints`.
/// Any other character is a word of its own, as its number: `u1f525`.
std::vector<std::string> words_of_name(std::string_view name) {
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
        } else if (is_portable_letter(letter)) {
            words.back() += fmt::format("\\u{:04x}", std::uint32_t{letter});
        } else {
            end_word();
            words.back() = letter < 0x80 ? "" : fmt::format("u{:04x}", std::uint32_t{letter});
            end_word();
        }
    }
    std::erase(words, std::string{});
    return words;
}

std::string plain_identifier(std::string_view name, NameCase name_case) {
    std::vector<std::string> words = words_of_name(name);
    if (words.empty()) {
        words = {"unnamed"};
    } else if (is_ascii_digit(static_cast<unsigned char>(words.front().front()))) {
        words.front().insert(0, "n");
    }
    if (name_case == NameCase::snake) {
        return fmt::format("{}", fmt::join(words, "_"));
    }
    for (std::string& word : words) {
        word.front() = word.front() >= 'a' ? static_cast<char>(word.front() - 'a' + 'A') : word.front();
    }
    return fmt::format("{}", fmt::join(words, ""));
}

} // namespace

std::vector<std::string> cpp_identifiers(std::span<const std::string> names, NameCase name_case,
                                         std::span<const std::string_view> taken) {
    // Sorted, so that the order of the names has no part in the result.
    std::map<std::string, std::map<std::string_view, std::vector<std::size_t>>> claims;
    for (std::size_t i = 0; i < names.size(); ++i) {
        std::string word = plain_identifier(names[i], name_case);
        if (name_case == NameCase::snake && (is_reserved(word) || std::count(taken.begin(), taken.end(), word) != 0)) {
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
            return rival.first == plain_identifier(rival.first, NameCase::snake);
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

bool is_cpp_namespace(std::string_view text) {
    const std::size_t end = text.find("::");
    const std::string_view part = text.substr(0, end);
    const auto is_allowed = [](unsigned char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '_'; };
    return !part.empty() && is_ascii_letter(static_cast<unsigned char>(part.front())) &&
           std::all_of(part.begin(), part.end(), is_allowed) && !is_reserved(part) && part != "std" &&
           part != "reckon" && part != "main" &&
           (end == std::string_view::npos || is_cpp_namespace(text.substr(end + 2)));
}

std::string cpp_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        // Two question marks could begin a trigraph.
        if (byte < 0x20 || byte > 0x7E || letter == '"' || letter == '\\' || letter == '?') {
            literal += fmt::format("\\{:03o}", unsigned{byte});
        } else {
            literal += letter;
        }
    }
    literal += '"';
    return text.find('\0') == std::string_view::npos ? literal : fmt::format("{{{}, {}}}", literal, text.size());
}

std::string cpp_comment_text(std::string_view text) {
    std::string comment = "\"";
    for (const char32_t letter : code_points(detail::printable(text))) {
        const auto code = static_cast<utf8proc_int32_t>(letter);
        const utf8proc_category_t category = utf8proc_category(code);
        // These would break the line or reorder it in an editor.
        if (category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP) {
            comment += fmt::format("<U+{:04X}>", code);
        } else {
            std::array<utf8proc_uint8_t, 4> bytes{};
            comment.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
        }
    }
    return comment + '"';
}

} // namespace reckon::cli
