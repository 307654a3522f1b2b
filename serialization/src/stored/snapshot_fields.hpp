#pragma once

#include <reckon/definition.hpp>
#include <reckon/limits.hpp>
#include <reckon/types/state.hpp>

#include "definition/toml_field.hpp"

#include <initializer_list>
#include <optional>

// The values of a text snapshot. A value that is wrong records its error and reads as zero.

namespace reckon::detail {

using Keys = std::initializer_list<std::string_view>;

inline constexpr std::size_t most_rows = std::size_t{1} << 20U;

// Each is followed by the limit.
inline constexpr std::string_view too_many_rows = "this list has more entries than the limit of ";
inline constexpr std::string_view too_many_targets = "this group has more targets than the limit of ";

/// A list's items, or none after an error at the first that is past `limit`.
std::vector<Field> items_within(const Field& list, std::string_view expected, std::size_t limit,
                                std::string_view cause = too_many_rows);

/// The same field, after an error if it is absent.
const Field& needed(const Field& field);

/// Whether the field is a table. A key that is not one of `keys` is an error.
bool is_table(const Field& field, std::string_view what, Keys keys);

/// Calls `read(row)` for each table in a list of at most `limit`.
template <class Read>
void for_each_row(const Field& list, std::string_view what, Keys keys, const Read& read,
                  std::size_t limit = most_rows) {
    for (const Field& row : items_within(list, "a list of tables", limit)) {
        if (is_table(row, what, keys)) {
            read(row);
        }
    }
}

/// A 64-bit id or count: an integer, or digits in quotes.
std::optional<std::uint64_t> read_unsigned(const Field& field);
std::optional<Time> read_time(const Field& field);
/// An id or, where the targets are positions, `[x, y]` too.
std::optional<TargetId> read_target(const Field& field, bool is_position);

/// What a look-up of the field's name or key found. If that is nothing, its error is recorded at the field.
template <class Kind> Handle<Kind> found_at(const Field& field, const Result<Handle<Kind>>& found) {
    if (!found && field && !field.is_unread()) {
        field.refuse(found.errors().front().message);
    }
    return found ? found.value() : Handle<Kind>{};
}

/// A row's behavior, under `key`, and its `target`, which it must have if, and only if, the behavior has targets.
struct RowContext {
    RowContext(const Field& row, const Definition& definition, std::string_view key = "behavior");

    BehaviorId behavior{};
    std::optional<TargetId> target{};
    std::string name{};
    std::uint8_t step = 0; ///< Its `step`, if the row may have one.
    TypeId type{};         ///< Of that step.
};

BrainState read_state_table(const Field& table, const Definition& definition);

} // namespace reckon::detail
