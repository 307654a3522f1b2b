#pragma once

#include <reckon/internal/toml_tree.hpp>
#include <reckon/result.hpp>
#include <reckon/time.hpp>
#include <reckon/types/spec.hpp>

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// What went wrong while a document was read into a spec.
struct Findings {
    std::vector<Error> errors{};    ///< With their paths and positions, but no file.
    std::set<SpecPath> unread{};    ///< The parts of the spec that hold a placeholder, since they failed to read.
    std::size_t path_bytes = 0;     ///< The total size of the keys in the errors' paths.
    bool gave_up = false;           ///< The errors are final, and the spec is not worth validating.
    bool misplaces_include = false; ///< There is an `include` under a table, where it includes nothing.
};

/// A value in a document, which may be absent. Reading it as the wrong type records an error and gives none; reading
/// an absent one just gives none. A field refers to the field that it came from, which must outlive it.
class Field {
public:
    Field(const TomlNode& document, Findings& findings) : node_(&document), findings_(&findings) {}

    explicit operator bool() const { return node_ != nullptr; }
    [[nodiscard]] std::string_view key() const { return key_; }

    /// The whole document that it is in.
    [[nodiscard]] const TomlNode& document() const { return parent_ != nullptr ? parent_->document() : *node_; }

    /// The value if it has this type, without any error.
    template <class T> [[nodiscard]] const T* as() const {
        return node_ == nullptr ? nullptr : std::get_if<T>(&node_->value);
    }

    Field operator[](std::string_view key) const&;
    Field operator[](std::string_view key) const&& = delete;

    /// Whether this is a table. Each key that is not one of `known` is an error. `what` is as in "a behavior".
    [[nodiscard]] bool is_table_of(std::string_view what, std::span<const std::string_view> known) const;

    /// A table's values, in the order of the file.
    [[nodiscard]] std::vector<Field> entries() const&;
    [[nodiscard]] std::vector<Field> entries() const&& = delete;

    /// A list's items. `expected` is as in "a list of names". One past `limit` is enough for `validate` to refuse.
    [[nodiscard]] std::vector<Field> items(std::string_view expected, std::size_t limit = SIZE_MAX - 1) const&;
    [[nodiscard]] std::vector<Field> items(std::string_view expected, std::size_t limit = 0) const&& = delete;

    /// The items of a list that must have two, or else none.
    [[nodiscard]] std::vector<Field> pair(std::string_view expected) const&;
    [[nodiscard]] std::vector<Field> pair(std::string_view expected) const&& = delete;

    [[nodiscard]] std::optional<bool> boolean() const;
    [[nodiscard]] std::optional<std::int64_t> integer() const;
    [[nodiscard]] std::optional<float> number() const;
    [[nodiscard]] std::optional<Duration> duration() const;
    [[nodiscard]] std::optional<Range> range() const;
    [[nodiscard]] std::optional<TimeRange> time_range() const;

    /// These give empty text for none, as a spec does. That is why an empty name is an error here.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::vector<std::string> names() const;

    /// One name, or a list of them.
    [[nodiscard]] NameList name_list() const;

    /// The enumerator up to `last` that `to_string` spells this way, in any letter case.
    template <class Enum> [[nodiscard]] std::optional<Enum> word(Enum last) const {
        std::vector<std::string_view> words;
        for (std::size_t i = 0; node_ != nullptr && i <= static_cast<std::size_t>(last); ++i) {
            words.push_back(to_string(static_cast<Enum>(i)));
        }
        const std::optional<std::size_t> found = word_among(words);
        return found ? std::optional{static_cast<Enum>(*found)} : std::nullopt;
    }

    /// Each records an error, and that the spec lacks this value.
    void refuse(std::string message) const;
    void refuse_key(std::string message) const;
    void refuse_type(std::string_view expected) const;

    /// Records only that the spec lacks this value, because of an error elsewhere.
    void mark_unread() const;
    [[nodiscard]] bool is_unread() const;

private:
    template <class T> std::optional<T> exactly(std::string_view expected) const;
    Field child(const TomlNode* node) const;
    Field child(const TomlEntry& entry) const;
    std::optional<std::size_t> word_among(std::span<const std::string_view> words) const;
    void refuse_as_no_table(std::span<const std::string_view> known) const;
    void refuse_unknown(const Field& unknown, std::string_view what, std::span<const std::string_view> known) const;
    void report(Position position, std::string message) const;
    std::string subject() const;
    std::string_view value_advice() const;
    SpecPath path() const;

    const TomlNode* node_;
    Findings* findings_;
    const Field* parent_ = nullptr;
    const TomlEntry* entry_ = nullptr;
    std::string_view key_;
    std::optional<std::size_t> index_; ///< Set, instead of the key, for a list's item.
};

} // namespace reckon::detail
