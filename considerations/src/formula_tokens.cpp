#include "formula_tokens.hpp"

#include <reckon/internal/formula_syntax.hpp>
#include <reckon/internal/text.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <locale>
#include <sstream>
#include <utility>

namespace reckon::detail {
namespace {

constexpr auto spaces =
    std::to_array<std::string_view>({" ", "\t", "\r", "\n", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x89"});
constexpr auto symbols = std::to_array<std::string_view>(
    {"==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "(", ")", "[", "]", ",", "."});
constexpr auto keywords = std::to_array<std::string_view>({"and", "or", "not", "in"});

/// How other languages and word processors spell things, and what to write instead.
using Misspelling = std::pair<std::string_view, std::string_view>;
constexpr auto misspellings = std::to_array<Misspelling>({
    {"===", "=="},
    {"!==", "!="},
    {"&&", "and"},
    {"||", "or"},
    {"&", "and"},
    {"|", "or"},
    {"<>", "!="},
    {"~=", "!="},
    {"=>", ">="},
    {"=<", "<="},
    {"**", "x * x"},
    {"!", "not"},
    {"=", "=="},
    {"^", "x * x"},
    {"%", "a share as 0.5; there is no remainder"},
    {"->", "a dot"},
    {"?", "if(condition, then, else)"},
    {"\xE2\x89\xA5", ">="},
    {"\xE2\x89\xA4", "<="},
    {"\xE2\x89\xA0", "!="},
    {"\xE2\x88\x92", "-"},
    {"\xE2\x80\x93", "-"},
    {"\xC3\x97", "*"},
    {"\xC3\xB7", "/"},
    {"\xE2\x80\x98", "'"},
    {"\xE2\x80\x99", "'"},
    {"\xE2\x80\x9C", "'"},
    {"\xE2\x80\x9D", "'"},
});

/// The first of the words that the text begins with, or nothing.
std::string_view prefix_among(std::string_view text, std::span<const std::string_view> words) {
    const auto found = std::find_if(words.begin(), words.end(), [&](auto word) { return text.starts_with(word); });
    return found != words.end() ? *found : std::string_view{};
}

const Misspelling* misspelling_at(std::string_view text) {
    const auto found = std::find_if(misspellings.begin(), misspellings.end(),
                                    [&](const Misspelling& entry) { return text.starts_with(entry.first); });
    return found != misspellings.end() && found->first.size() > prefix_among(text, symbols).size() ? &*found : nullptr;
}

bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/// The length of the letters, digits and underscores that the text begins with. Any script's letters will do.
std::size_t word_length(std::string_view text) {
    std::size_t length = 0;
    for (; length < text.size(); ++length) {
        const char byte = text[length];
        const std::string_view rest = text.substr(length);
        const bool is_letter = static_cast<unsigned char>(byte) >= 0x80
                                   ? prefix_among(rest, spaces).empty() && misspelling_at(rest) == nullptr
                                   : (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
        if (!is_letter && !is_digit(byte)) {
            break;
        }
    }
    return length;
}

/// A word as a name, a keyword or a literal.
FormulaToken word_token(std::string_view word) {
    for (const std::string_view keyword : keywords) {
        if (same_word(word, keyword)) {
            return {.kind = TokenKind::symbol, .word = keyword};
        }
    }
    if (same_word(word, "true") || same_word(word, "false")) {
        return {.kind = TokenKind::literal, .word = word, .literal = same_word(word, "true")};
    }
    return {
        .kind = same_word(word, "none") ? TokenKind::literal : TokenKind::name, .word = word, .literal = std::nullopt};
}

template <class Number> std::optional<Number> whole_text_as(std::string_view text) {
    std::istringstream stream{std::string{text}};
    stream.imbue(std::locale::classic());
    Number number{};
    return stream >> number && stream.eof() ? std::optional{number} : std::nullopt;
}

class Tokenizer {
public:
    explicit Tokenizer(std::string_view formula) : formula_(formula) {}

    FormulaToken next() {
        while (!prefix_among(rest(), spaces).empty()) {
            offset_ += prefix_among(rest(), spaces).size();
        }
        const std::size_t begin = offset_;
        FormulaToken token = rest().empty() ? FormulaToken{} : read();
        token.begin = begin;
        token.end = offset_;
        return token;
    }

private:
    [[nodiscard]] std::string_view rest() const { return formula_.substr(offset_); }

    [[noreturn]] void refuse(std::string message) const {
        throw_bad_result({formula_error(formula_, offset_, std::move(message))});
    }

    std::string_view take(std::size_t length) {
        return formula_.substr(std::exchange(offset_, offset_ + length), length);
    }

    FormulaToken read() {
        const std::string_view text = rest();
        if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) {
            return read_number();
        }
        if (const Misspelling* wrong = misspelling_at(text)) {
            refuse("a formula has no " + quote(wrong->first) + "; write " + std::string{wrong->second});
        }
        if (const std::string_view symbol = prefix_among(text, symbols); !symbol.empty()) {
            return {.kind = TokenKind::symbol, .word = take(symbol.size())};
        }
        if (text[0] == '\'' || text[0] == '"' || text[0] == '`') {
            const std::size_t close = text.find(text[0], 1);
            if (close == std::string_view::npos) {
                refuse(std::string{"this "} + text[0] + " is never closed");
            }
            return {.kind = text[0] == '`' ? TokenKind::name : TokenKind::text,
                    .word = take(close + 1).substr(1, close - 1)};
        }
        if (word_length(text) == 0) {
            refuse("a formula has no " + quote(text.substr(0, 1)));
        }
        return word_token(take(word_length(text)));
    }

    /// Digits, points and the letters of a unit or an exponent.
    [[nodiscard]] std::size_t number_length() const {
        const std::string_view text = rest();
        std::size_t length = word_length(text);
        while (length < text.size()) {
            const bool is_sign = (text[length] == '-' || text[length] == '+') &&
                                 same_word(text.substr(length - 1, 1), "e") && is_digit(text[length - 2]);
            if (text[length] != '.' && !is_sign) {
                break;
            }
            length += 1 + word_length(text.substr(length + 1));
        }
        return length;
    }

    FormulaToken read_number() {
        const std::string_view word = rest().substr(0, number_length());
        Value value;
        if (const auto integer = whole_text_as<std::uint64_t>(word)) {
            value = *integer;
        } else if (word.find_first_not_of("0123456789.eE+-") == std::string_view::npos) {
            const auto number = whole_text_as<double>(word);
            if (!number || *number > std::numeric_limits<float>::max()) {
                refuse(quote(word) + " is not a number that a 32-bit float can hold");
            }
            value = *number;
        } else if (const Result<Duration> duration = parse_duration(word)) {
            value = duration.value();
        } else if (word.find_first_not_of("0123456789._fF") == std::string_view::npos) {
            refuse("write the number " + quote(word) + " with only digits and a point");
        } else {
            refuse(duration.errors().front().message);
        }
        return {.kind = TokenKind::literal, .word = take(word.size()), .literal = value};
    }

    std::string_view formula_;
    std::size_t offset_ = 0;
};

} // namespace

std::vector<FormulaToken> formula_tokens(std::string_view formula) {
    Tokenizer tokenizer{formula};
    std::vector<FormulaToken> tokens{tokenizer.next()};
    while (tokens.back().kind != TokenKind::end) {
        tokens.push_back(tokenizer.next());
    }
    return tokens;
}

std::string formula_name(std::string_view name) {
    const bool is_plain = !name.empty() && !is_digit(name[0]) && word_length(name) == name.size() &&
                          word_token(name).kind == TokenKind::name;
    return is_plain ? std::string{name} : '`' + std::string{name} + '`';
}

} // namespace reckon::detail
