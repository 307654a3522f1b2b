#include "definition/toml_field.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "definition/key_advice.hpp"
#include "definition/spec_location.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace reckon::detail {
namespace {

// These bound the memory that a file of nothing but mistakes can take.
constexpr std::size_t most_errors = 100'000;
constexpr std::size_t most_path_bytes = std::size_t{16} << 20U;

std::string double_text(double value) {
    std::array<char, 32> buffer{};
    const std::string text{buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr};
    return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

struct Describe {
    std::string operator()(std::monostate) const { return "a date or time"; }
    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(std::int64_t value) const { return std::to_string(value); }
    std::string operator()(double value) const { return double_text(value); }
    std::string operator()(const std::string& text) const { return "the text " + quote(text); }
    std::string operator()(const TomlList& list) const { return "a list of " + std::to_string(list.size()); }
    std::string operator()(const TomlTable&) const { return "a table"; }
};

/// Suggests the nearest known word, or else lists them all.
std::string help_with(std::string_view word, std::span<const std::string_view> known) {
    const std::string help = suggestion(word, known);
    return help.empty() && !known.empty() ? fmt::format("; expected one of {}", fmt::join(known, ", ")) : help;
}

} // namespace

Field Field::operator[](std::string_view key) const& {
    if (const TomlEntry* entry = node_ == nullptr ? nullptr : find_entry(*node_, key)) {
        return child(*entry);
    }
    Field absent = child(nullptr);
    absent.key_ = key;
    return absent;
}

bool Field::is_table_of(std::string_view what, std::span<const std::string_view> known) const {
    const auto* table = as<TomlTable>();
    if (table == nullptr) {
        refuse_as_no_table(known);
        return false;
    }
    for (const TomlEntry& entry : *table) {
        if (!findings_->gave_up && std::find(known.begin(), known.end(), entry.key) == known.end()) {
            refuse_unknown(child(entry), what, known);
        }
    }
    return true;
}

void Field::refuse_as_no_table(std::span<const std::string_view> known) const {
    if (node_ == nullptr || findings_->gave_up) {
        return;
    }
    std::string advice = misplaced_key_advice(key_, {});
    findings_->misplaces_include |= key_ == "include";
    if (const auto* text = as<std::string>(); text != nullptr && advice.empty()) {
        const std::string_view key = key_for_text(*text, known);
        advice = key.empty() ? "" : fmt::format("; write {{ {} = {} }}", key, quote(*text));
    }
    const bool is_input = std::find(known.begin(), known.end(), "default") != known.end();
    if (is_input && (as<std::int64_t>() != nullptr || as<double>() != nullptr || as<bool>() != nullptr)) {
        advice = fmt::format("; write {{ default = {} }}", std::visit(Describe{}, node_->value));
    }
    refuse(fmt::format("{} must be a table, in {{ }}, not {}{}", subject(), std::visit(Describe{}, node_->value),
                       advice.empty() ? value_advice() : std::string_view{advice}));
}

void Field::refuse_unknown(const Field& unknown, std::string_view what, std::span<const std::string_view> known) const {
    const std::string_view synonym = key_with_same_meaning(unknown.key_, known);
    const std::string advice =
        synonym.empty() ? misplaced_key_advice(unknown.key_, known) : "; did you mean " + quote(synonym) + '?';
    unknown.refuse_key(fmt::format("unknown key {} in {}{}", quote(unknown.key_), what,
                                   advice.empty() ? help_with(unknown.key_, known) : advice));
    findings_->misplaces_include |= unknown.key_ == "include";
    // The key that was probably meant must not also be reported as missing.
    for (const std::string_view& key : known) {
        if (const Field meant = (*this)[key];
            !meant && (key == synonym || !suggestion(unknown.key_, {&key, 1}).empty())) {
            meant.mark_unread();
        }
    }
}

std::vector<Field> Field::entries() const& {
    const auto* table = as<TomlTable>();
    if (table == nullptr) {
        refuse_type("a table");
        return {};
    }
    std::vector<Field> fields;
    fields.reserve(table->size());
    for (const TomlEntry& entry : *table) {
        fields.push_back(child(entry));
    }
    std::sort(fields.begin(), fields.end(),
              [](const Field& a, const Field& b) { return a.entry_->key_region.begin < b.entry_->key_region.begin; });
    return fields;
}

std::vector<Field> Field::items(std::string_view expected, std::size_t limit) const& {
    const auto* list = as<TomlList>();
    if (list == nullptr) {
        refuse_type(expected);
        return {};
    }
    std::vector<Field> fields;
    fields.reserve(std::min(list->size(), limit + 1));
    for (std::size_t i = 0; i < list->size() && i <= limit; ++i) {
        fields.emplace_back(child(&(*list)[i])).index_ = i;
    }
    return fields;
}

std::vector<Field> Field::pair(std::string_view expected) const& {
    if (const auto* list = as<TomlList>(); list != nullptr && list->size() != 2) {
        refuse_type(expected);
        return {};
    }
    return items(expected);
}

template <class T> std::optional<T> Field::exactly(std::string_view expected) const {
    if (const T* value = as<T>()) {
        return *value;
    }
    refuse_type(expected);
    return std::nullopt;
}

std::optional<bool> Field::boolean() const {
    return exactly<bool>("true or false");
}

std::optional<std::int64_t> Field::integer() const {
    return exactly<std::int64_t>("an integer");
}

std::optional<float> Field::number() const {
    if (const auto* whole = as<std::int64_t>()) {
        return static_cast<float>(*whole);
    }
    const std::optional<double> value = exactly<double>("a number");
    if (!value) {
        return std::nullopt;
    }
    if (!std::isfinite(*value)) {
        return static_cast<float>(*value);
    }
    constexpr double largest = std::numeric_limits<float>::max();
    constexpr double rounds_to_infinity = 0x1.ffffffp127;
    if (std::abs(*value) >= rounds_to_infinity) {
        refuse(fmt::format("{} is {}, which is too large for a 32-bit float", subject(), double_text(*value)));
        return std::nullopt;
    }
    return static_cast<float>(std::clamp(*value, -largest, largest));
}

std::optional<Duration> Field::duration() const {
    std::string written;
    if (const auto* text = as<std::string>()) {
        written = *text;
    } else if (const auto* whole = as<std::int64_t>()) {
        written = std::to_string(*whole);
    } else if (const auto* number = as<double>()) {
        written = *number == 0 ? "0" : double_text(*number);
    } else {
        refuse_type(R"(a duration such as "1.5s")");
        return std::nullopt;
    }
    const Result<Duration> parsed = parse_duration(written);
    if (!parsed) {
        refuse(fmt::format("{}: {}", subject(), parsed.errors().front().message));
        return std::nullopt;
    }
    return parsed.value();
}

std::optional<Range> Field::range() const {
    const std::vector<Field> ends = pair("a list of two numbers");
    if (ends.empty()) {
        return std::nullopt;
    }
    const std::optional<float> from = ends[0].number();
    const std::optional<float> to = ends[1].number();
    return from && to ? std::optional{Range{*from, *to}} : std::nullopt;
}

std::optional<TimeRange> Field::time_range() const {
    const std::vector<Field> ends = pair("a list of two durations");
    if (ends.empty()) {
        return std::nullopt;
    }
    const std::optional<Duration> from = ends[0].duration();
    const std::optional<Duration> to = ends[1].duration();
    return from && to ? std::optional{TimeRange{*from, *to}} : std::nullopt;
}

std::string Field::text() const {
    return exactly<std::string>("text in quotes").value_or("");
}

std::string Field::name() const {
    const std::optional<std::string> name = exactly<std::string>("a name in quotes");
    if (name && name->empty()) {
        refuse(subject() + " must not be empty");
    }
    return name.value_or("");
}

std::vector<std::string> Field::names() const {
    std::vector<std::string> result;
    for (const Field& item : items("a list of names, in [ ]")) {
        result.push_back(item.name());
    }
    return result;
}

NameList Field::name_list() const {
    if (as<TomlList>() == nullptr && as<std::string>() == nullptr) {
        refuse_type("a name in quotes, or a list of names in [ ]");
        return {};
    }
    return as<TomlList>() != nullptr ? NameList{names()} : NameList{name()};
}

std::optional<std::size_t> Field::word_among(std::span<const std::string_view> words) const {
    const std::optional<std::string> written = exactly<std::string>("a word in quotes");
    if (!written) {
        return std::nullopt;
    }
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (same_word(words[i], *written)) {
            return i;
        }
    }
    refuse(fmt::format("{} cannot be {}{}{}", subject(), quote(*written), help_with(*written, words), value_advice()));
    return std::nullopt;
}

void Field::refuse(std::string message) const {
    const Field* nearest = this;
    while (nearest->node_ == nullptr) {
        nearest = nearest->parent_;
    }
    report(shown_position({nearest->node_, nearest->entry_}), std::move(message));
}

void Field::refuse_key(std::string message) const {
    report(entry_->key_region.begin, std::move(message));
}

void Field::refuse_type(std::string_view expected) const {
    if (node_ != nullptr && !findings_->gave_up) {
        refuse(fmt::format("{} must be {}, not {}{}", subject(), expected, std::visit(Describe{}, node_->value),
                           value_advice()));
    }
}

void Field::mark_unread() const {
    if (!findings_->gave_up) {
        findings_->unread.insert(path());
    }
}

bool Field::is_unread() const {
    return findings_->unread.contains(path());
}

void Field::report(Position position, std::string message) const {
    if (findings_->gave_up) {
        return;
    }
    if (findings_->errors.size() == most_errors || findings_->path_bytes > most_path_bytes) {
        findings_->gave_up = true;
        message = fmt::format("stopped reading here, after {} errors", findings_->errors.size());
    }
    findings_->errors.push_back(
        {.message = std::move(message), .line = position.line, .column = position.column, .path = path()});
    for (const Field* step = this; step != nullptr; step = step->parent_) {
        findings_->path_bytes += step->key_.size();
    }
    mark_unread();
}

Field Field::child(const TomlNode* node) const {
    Field field = *this;
    field.node_ = node;
    field.parent_ = this;
    field.entry_ = nullptr;
    field.key_ = {};
    field.index_.reset();
    return field;
}

Field Field::child(const TomlEntry& entry) const {
    Field field = child(&entry.node);
    field.entry_ = &entry;
    field.key_ = entry.key;
    return field;
}

std::string Field::subject() const {
    return index_ ? fmt::format("item {} of {}", *index_ + 1, parent_->subject()) : quote(key_);
}

std::string_view Field::value_advice() const {
    return wrong_value_advice(index_ ? parent_->key_ : key_, *node_);
}

SpecPath Field::path() const {
    if (parent_ == nullptr) {
        return {};
    }
    SpecPath steps = parent_->path();
    if (index_) {
        steps.emplace_back(*index_);
    } else {
        steps.emplace_back(std::string{key_});
    }
    return steps;
}

} // namespace reckon::detail
