#pragma once

#include <reckon/result.hpp>
#include <reckon/time.hpp>
#include <reckon/types/spec.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

// What every part of validation uses: paths, the list of errors, and the names that a spec declares.

namespace reckon::detail {

/// A `SpecPath` that costs nothing until an error needs it. It refers to its parent, so name each step that is kept.
class PathRef {
public:
    explicit PathRef(std::string_view key) : step_(key) {}

    PathRef operator/(std::string_view key) const { return {this, key}; }
    PathRef operator/(std::size_t position) const { return {this, position}; }

    [[nodiscard]] SpecPath path() const;

    /// The last key, which is what a message calls the value.
    [[nodiscard]] std::string key() const;

private:
    using Step = std::variant<std::string_view, std::size_t>;
    PathRef(const PathRef* parent, Step step) : parent_(parent), step_(step) {}

    const PathRef* parent_ = nullptr;
    Step step_;
};

/// The names of one kind, each with the position of its first declaration. It refers to the spec's strings.
class NameIndex {
public:
    NameIndex() = default;

    template <class Items, class Name> NameIndex(const Items& items, Name name_of) {
        for (const auto& item : items) {
            add(name_of(item));
        }
    }

    /// False if the name is a repeat. It takes up a position either way.
    bool add(std::string_view name);

    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
    [[nodiscard]] std::span<const std::string_view> all() const { return names_; }

private:
    std::unordered_map<std::string_view, std::size_t> positions_;
    std::vector<std::string_view> names_;
};

struct DeclaredNames {
    explicit DeclaredNames(const DefinitionSpec& spec);

    NameIndex sets;
    NameIndex inputs;
    NameIndex groups;
    std::vector<NameIndex> group_inputs;
    NameIndex target_inputs; ///< Of every group.
    NameIndex shared;
    NameIndex behaviors;
    NameIndex types;
    NameIndex steps; ///< Of every behavior.
};

/// The errors so far, and the checks on single values. Its time and memory are bounded whatever the spec holds.
class ErrorReport {
public:
    void add(const PathRef& location, std::string message, std::optional<std::uint32_t> offset = std::nullopt);

    /// `; did you mean "health"?`, or nothing. `prefix` goes before the name. Only the first errors get one.
    std::string suggest(std::string_view word, std::span<const std::string_view> known, std::string_view prefix = {});

    /// The position of a name. `kind` is what the error calls it if there is none.
    std::optional<std::size_t> look_up(const PathRef& location, std::string_view kind, std::string_view name,
                                       const NameIndex& known);

    /// The name that `names` has at `position` is text, not empty, and not a repeat.
    bool check_declaration(const PathRef& location, std::string_view kind, const NameIndex& names,
                           std::size_t position);

    /// Each name is one of `known`, and is listed once. `kind` is what an error calls it.
    void check_names(const PathRef& location, std::string_view kind, std::span<const std::string> names,
                     const NameIndex& known);

    /// Reports the first item of a list that is past the limit. `things` is as in "steps in one behavior".
    bool check_size(const PathRef& list, std::string_view things, std::size_t size, std::size_t limit);

    bool check_text(const PathRef& location, std::string_view text);
    bool check_finite(const PathRef& location, float value);
    bool check_between(const PathRef& location, float value, float lowest, float highest);
    void check_count(const PathRef& location, std::int64_t count, std::size_t highest);
    void check_min_score(const PathRef& location, float min_score);
    bool check_duration(const PathRef& location, Duration value);
    void check_range(const PathRef& location, Range range);

    /// A value cast from a number that names no enumerator.
    template <class Enum> bool check_enum(const PathRef& location, Enum value, Enum last) {
        if (value > last) {
            add(location, location.key() + " has the unknown value " + std::to_string(static_cast<unsigned>(value)));
        }
        return value <= last;
    }

    /// Whether this input of this group, or of the bot, has not been asked about yet: one mistake is one error.
    bool is_first(const std::string& group, const std::string& input) { return reported_.emplace(group, input).second; }

    [[nodiscard]] bool empty() const { return errors_.empty(); }
    [[nodiscard]] std::vector<Error> take() &&;

private:
    std::vector<Error> errors_;
    std::set<std::pair<std::string, std::string>> reported_;
    std::size_t left_out_ = 0;
    std::size_t path_bytes_ = 0;
    std::uint64_t letters_compared_ = 0;
};

} // namespace reckon::detail
