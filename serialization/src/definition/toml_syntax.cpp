#include <reckon/internal/toml_syntax.hpp>

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace reckon::detail {
namespace {

constexpr std::size_t npos = std::string_view::npos;

// A definition needs brackets nested six deep, and four parts in a key.
constexpr std::size_t most_nesting = 16;
constexpr std::size_t most_key_parts = 16;
// For each table header and each dot in a key, toml++ may search all the tables that earlier ones made.
constexpr std::size_t most_table_lookups = 131'072;
// A value can be two bytes in a file and is up to 300 in memory. Only a snapshot is long enough to have more.
constexpr std::size_t most_toml_values = std::size_t{1} << 21U;

/// Counts nesting, key parts, values and table lookups from the punctuation outside strings and comments.
class StructureCounter {
public:
    void add(char mark) {
        if (mark == '=') {
            ++values_;
            in_key_ = false;
        } else if (mark == '.' && in_key_) {
            // A header's first dot is already counted, as the header itself.
            lookups_ += in_header_ && key_parts_ == 1 ? 0 : 1;
            ++key_parts_;
        } else if (mark == '[' && in_key_ && open_.empty()) {
            lookups_ += in_header_ ? 0 : 1;
            in_header_ = true;
        } else if (mark == '[' || mark == '{') {
            open_ += mark;
            begin_item(mark == '{');
        } else if ((mark == ']' || mark == '}') && !open_.empty()) {
            open_.pop_back();
            in_key_ = false;
        } else if (mark == ',') {
            begin_item(open_.ends_with('{'));
        } else if (mark == '\n' && open_.empty()) {
            begin_item(true);
        }
    }

    /// The error message for a limit that has been passed. Empty if none has.
    std::string excess() const {
        if (open_.size() > most_nesting) {
            return "lists and tables are nested deeper than the limit of " + std::to_string(most_nesting);
        }
        if (key_parts_ > most_key_parts) {
            return "a dotted key has more parts than the limit of " + std::to_string(most_key_parts);
        }
        if (values_ > most_toml_values) {
            return "there are more values than the limit of " + std::to_string(most_toml_values);
        }
        if (lookups_ > most_table_lookups) {
            return fmt::format(
                "there are more table headers and dots in keys than the limit of {}; write inline tables instead",
                most_table_lookups);
        }
        return {};
    }

private:
    void begin_item(bool with_key) {
        values_ += with_key ? 0 : 1;
        in_key_ = with_key;
        in_header_ = false;
        key_parts_ = 1;
    }

    std::string open_;
    bool in_key_ = true;
    bool in_header_ = false;
    std::size_t key_parts_ = 1;
    std::size_t lookups_ = 0;
    std::size_t values_ = 0;
};

std::size_t offset_of(std::string_view text, Position position) {
    std::size_t offset = 0;
    for (Position at; offset < text.size() && (at < position || continues_character(text[offset])); ++offset) {
        if (text[offset] == '\n') {
            at = {at.line + 1, 1};
        } else if (!continues_character(text[offset])) {
            ++at.column;
        }
    }
    return offset;
}

/// Advice on what a word processor or a web page substitutes for a space or a quote.
std::string look_alike_advice(std::string_view rest) {
    constexpr std::array<std::string_view, 5> spaces{"\u00A0", "\u200B", "\u202F", "\u3000", "\uFEFF"};
    constexpr std::array<std::string_view, 6> quotes{"\u201C", "\u201D", "\u201E", "\u2018", "\u2019", "\u00AB"};
    constexpr std::array<std::string_view, 2> dashes{"\u2212", "\u2013"};
    const auto next = [&](std::string_view character) { return rest.starts_with(character); };
    if (std::any_of(spaces.begin(), spaces.end(), next)) {
        return "; replace this no-break or invisible space with a plain one";
    }
    if (std::any_of(quotes.begin(), quotes.end(), next)) {
        return R"(; replace the typographic quotes with straight ones)";
    }
    if (std::any_of(dashes.begin(), dashes.end(), next)) {
        return "; replace this dash with a plain minus (-)";
    }
    return {};
}

/// Advice on text that follows a closing quote with no space, as in `if = "kind == "laser""`.
std::string nested_quote_advice(std::string_view text, std::size_t offset) {
    const bool follows_string = offset > 0 && offset < text.size() &&
                                (text[offset - 1] == '"' || text[offset - 1] == '\'') &&
                                std::string_view{" \t\r\n=,.[]{}"}.find(text[offset]) == npos;
    if (!follows_string) {
        return {};
    }
    return R"(; the quote before this ends the text, so use the other kind inside it, as in "kind == 'laser'")";
}

/// Advice on a name, a word or a duration that lacks its quotes.
std::string quoting_advice(std::string_view text, std::size_t offset) {
    constexpr std::string_view separators = " \t\r\n=,[]{}#\"'";
    const std::size_t begin = text.substr(0, offset).find_last_of(separators) + 1;
    std::string_view word = text.substr(begin, text.find_first_of(separators, offset) - begin);
    const std::size_t before = text.substr(0, begin).find_last_not_of(" \t");
    const std::size_t opening = text.substr(0, begin).find_last_of("[]{}");
    const std::size_t before_list =
        opening != npos && text[opening] == '[' ? text.substr(0, opening).find_last_not_of(" \t") : npos;
    const bool is_value = (before != npos && text[before] == '=') || (before_list != npos && text[before_list] == '=');
    const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
    if (!is_value && offset < text.size() && !is_ascii(text[offset])) {
        const std::size_t part = word.substr(0, offset - begin).find_last_of('.') + 1;
        word = word.substr(part, word.find('.', part) - part);
        return "; a name with other letters than A to Z goes in quotes: " + quote(word);
    }
    const bool is_number = word.find_first_not_of("0123456789+-._eE") == npos;
    if (!is_value || is_number || same_word(word, "true") || same_word(word, "false")) {
        return {};
    }
    const std::size_t after = text.find_first_not_of(" \t", begin + word.size());
    if (word.find_first_of("<>(*") != npos ||
        (after != npos && std::string_view{"<>=!+-*/"}.find(text[after]) != npos)) {
        return R"(; a formula goes in quotes, as in if = "health < 3")";
    }
    return "; text and durations go in quotes: " + quote(word);
}

std::string advice(std::string_view text, std::size_t offset, std::string_view complaint) {
    const std::string_view rest = text.substr(offset);
    const auto says = [&](std::string_view words) { return complaint.find(words) != npos; };
    const bool at_line_end = rest.starts_with('\n') || rest.starts_with("\r\n");
    if (says("redefine")) {
        return {};
    }
    if (const std::size_t cr = text.find('\r'); cr <= offset && cr + 1 < text.find('\n')) {
        return "; the lines end in a bare CR, so save the file with LF or CRLF line ends";
    }
    if (rest.starts_with("```")) {
        return "; remove the Markdown fence";
    }
    if (says("escape sequence") || says("unicode scalar")) {
        return R"(; write / between folders, and \\ for a backslash in other text)";
    }
    if (says("parsing string") || says("parsing literal string")) {
        return at_line_end ? "; the closing quote is missing" : "";
    }
    if (says("parsing inline table") && at_line_end) {
        return "; a { } table must close on the line where it opens";
    }
    if (std::string look_alike = look_alike_advice(rest); !look_alike.empty()) {
        return look_alike;
    }
    const std::string nested = nested_quote_advice(text, offset);
    return nested.empty() ? quoting_advice(text, offset) : nested;
}

} // namespace

std::size_t toml_string_end(std::string_view text, std::size_t start) {
    const char mark = text[start];
    const std::string triple(3, mark);
    const bool multiline = text.substr(start).starts_with(triple);
    for (std::size_t at = start + (multiline ? 3 : 1); at < text.size(); ++at) {
        if (text[at] == '\\' && mark == '"') {
            ++at;
        } else if (!multiline && (text[at] == mark || text[at] == '\n')) {
            return at;
        } else if (multiline && text.substr(at).starts_with(triple)) {
            // Up to two more marks belong to the string's text.
            return std::min({text.find_first_not_of(mark, at), text.size(), at + 5}) - 1;
        }
    }
    return text.size();
}

Result<> check_parser_limits(std::string_view text, std::string_view file) {
    StructureCounter counter;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"' || text[at] == '\'') {
            at = toml_string_end(text, at);
        } else if (text[at] == '#') {
            at = std::min(text.find('\n', at), text.size()) - 1;
        } else {
            counter.add(text[at]);
            if (std::string excess = counter.excess(); !excess.empty()) {
                return error_at(text, at, file, std::move(excess));
            }
        }
    }
    return {};
}

Error syntax_error(std::string_view text, Position position, std::string_view complaint, std::string_view file) {
    const std::string help = advice(text, offset_of(text, position), complaint);
    constexpr std::string_view preamble = "Error while parsing ";
    std::string_view message = "invalid TOML: ";
    if (complaint.starts_with(preamble)) {
        complaint.remove_prefix(preamble.size());
        message = "invalid TOML in this ";
    }
    return {.message = fmt::format("{}{}{}", message, printable(complaint), help),
            .file = std::string{file},
            .line = position.line,
            .column = position.column};
}

} // namespace reckon::detail
