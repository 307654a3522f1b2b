#include <reckon/internal/json_input.hpp>

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include <nlohmann/json.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::detail {
namespace {

using Kind = JsonValue::Kind;

constexpr int number_overflow = 406;

/// The parser's own words, without its error code and its copy of the input.
std::string parser_cause(std::string_view what) {
    what.remove_prefix(std::min(what.find(" - "), what.size() - 3) + 3);
    const std::size_t copy = what.find("; last read: ");
    std::string cause{what.substr(0, copy)};
    if (const std::size_t expected = what.rfind("'; expected ");
        copy != std::string_view::npos && expected != std::string_view::npos) {
        cause += what.substr(expected + 1, 40);
    }
    return printable(cause);
}

/// Advice on the usual mistakes in JSON that was typed or printed by hand. The parser stopped at `offset`.
std::string_view json_advice(std::string_view line, std::size_t offset) {
    if (line.starts_with("```")) {
        return "; remove the Markdown fence";
    }
    if (line.starts_with('[') || line.ends_with("},")) {
        return "; write one object a line, with no list around them and no commas between";
    }
    if (offset >= line.size()) {
        return "; a think is one whole object on one line";
    }
    const std::string_view rest = line.substr(offset);
    const std::size_t before = line.substr(0, offset).find_last_not_of(" \t");
    if ((rest.starts_with('}') || rest.starts_with(']')) && before != std::string_view::npos && line[before] == ',') {
        return "; remove the comma before it";
    }
    if (rest.starts_with("NaN") || line.substr(offset - std::min<std::size_t>(offset, 1)).starts_with("nan")) {
        return "; write null for NaN";
    }
    if (rest.starts_with("Inf") || rest.starts_with("inf")) {
        return "; write 1e39 for infinity";
    }
    if (rest.starts_with("True") || rest.starts_with("False")) {
        return "; true and false are in lower case";
    }
    if (rest.starts_with('\'') || rest.starts_with("\xE2\x80\x9C")) {
        return "; text goes in plain double quotes";
    }
    if (rest.starts_with('#') || rest.starts_with("//") || line.starts_with("//") || line.starts_with("/*")) {
        return R"(; JSON has no comments, so use "note")";
    }
    return {};
}

/// Builds the tree from the parser's events. nlohmann's own tree would keep the last of two equal keys in silence.
/// As nlohmann's SAX interface requires, each function returns whether to go on parsing.
class TreeBuilder {
public:
    TreeBuilder(std::string_view line, std::size_t max_nesting, JsonListLimit lists)
        : line_(line), max_nesting_(max_nesting), lists_(lists) {}

    bool null() { return add(Kind::null, 0, "null"); }
    bool boolean(bool value) { return add(Kind::boolean, value ? 1 : 0, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return add_integer(value); }
    bool number_unsigned(std::uint64_t value) { return add_integer(value); }
    bool number_float(double value, const std::string& text) { return add(Kind::number, value, text); }
    bool string(std::string& text) { return add(Kind::text, 0, std::move(text)); }
    static bool binary(nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(Kind::object); }
    bool start_array(std::size_t) { return open(Kind::list); }
    bool end_object() { return has_distinct_keys(*open_.back()) && end_array(); }

    bool end_array() {
        open_.pop_back();
        return true;
    }

    bool key(std::string& text) {
        key_ = std::move(text);
        return true;
    }

    bool parse_error(std::size_t bytes_read, const std::string& token, const nlohmann::json::exception& cause) {
        const std::size_t offset = std::max<std::size_t>(bytes_read, 1) - 1;
        error_ = error_at(
            line_, offset, {},
            cause.id == number_overflow
                ? fmt::format("the number {} is too large to read; write 1e39 for infinity", quote(token))
                : fmt::format("this is not JSON: {}{}", parser_cause(cause.what()), json_advice(line_, offset)));
        return false;
    }

    JsonValue take_root() { return std::move(root_); }
    const Error& error() const { return error_; }

private:
    template <class Integer> bool add_integer(Integer value) {
        return add(Kind::number, static_cast<double>(value), std::to_string(value));
    }

    [[nodiscard]] bool is_list_full() const {
        return open_.size() == 3 && open_[2]->items.size() == lists_.most && open_[2]->kind == Kind::list &&
               open_[1]->kind == Kind::object && open_[1]->key == lists_.key;
    }

    bool add(Kind kind, double number, std::string text) {
        if (is_list_full()) {
            error_.message =
                fmt::format("{} has more {} than the limit of {}", quote(open_.back()->key), lists_.key, lists_.most);
            return false;
        }
        last_ = open_.empty() ? &root_ : &open_.back()->items.emplace_back();
        *last_ = {.kind = kind, .number = number, .text = std::move(text), .key = std::exchange(key_, {})};
        return true;
    }

    bool open(Kind kind) {
        if (open_.size() == max_nesting_) {
            error_.message = "lists and objects nest deeper than the limit of " + std::to_string(max_nesting_);
            return false;
        }
        if (!add(kind, 0, {})) {
            return false;
        }
        open_.push_back(last_);
        return true;
    }

    bool has_distinct_keys(const JsonValue& object) {
        std::vector<std::string_view> keys;
        keys.reserve(object.items.size());
        for (const JsonValue& member : object.items) {
            keys.emplace_back(member.key);
        }
        std::sort(keys.begin(), keys.end());
        const auto duplicate = std::adjacent_find(keys.begin(), keys.end());
        if (duplicate != keys.end()) {
            error_.message = fmt::format("the key {} is given twice", quote(*duplicate));
        }
        return duplicate == keys.end();
    }

    std::string_view line_;
    std::size_t max_nesting_;
    JsonListLimit lists_;
    JsonValue root_;
    JsonValue* last_ = nullptr;
    std::vector<JsonValue*> open_;
    std::string key_;
    Error error_;
};

} // namespace

Result<JsonValue> parse_json_line(std::string_view line, std::size_t max_nesting, JsonListLimit lists) {
    // The parser would take a zero byte for the end of the line, and drop the rest.
    if (const std::size_t zero = line.find('\0'); zero != std::string_view::npos) {
        return error_at(line, zero, {}, "this is not JSON: it has a zero byte");
    }
    TreeBuilder builder{line, max_nesting, lists};
    if (!nlohmann::json::sax_parse(line.data(), line.data() + line.size(), &builder)) {
        return builder.error();
    }
    return builder.take_root();
}

} // namespace reckon::detail
