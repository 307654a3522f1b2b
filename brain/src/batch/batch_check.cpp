#include "batch/batch_check.hpp"

#include <reckon/internal/text.hpp>

#include <algorithm>
#include <limits>

namespace reckon::detail {
namespace {

Error wrong_length(const std::string& array, std::size_t size, std::size_t needed, const char* rows) {
    return {array + " has a length of " + std::to_string(size) + ", but there are " + std::to_string(needed) + ' ' +
            rows};
}

/// Rows to spare mean that the host has removed a brain, and that the rest may no longer line up.
bool fits_bots(std::size_t size, std::size_t bots) {
    return size == bots || bots == 0;
}

/// `name()` is only for an error. `size` is that of the array that the offsets are into.
template <class Name>
Result<> check_offsets(const Name& name, std::span<const std::uint32_t> offsets, std::size_t size, std::size_t bots) {
    if (offsets.empty() && (size == 0 || bots == 0)) {
        return {};
    }
    if (offsets.empty() || !fits_bots(offsets.size() - 1, bots)) {
        return Error{name() + " has " + std::to_string(offsets.size()) + " offsets, but " + std::to_string(bots) +
                     " bots need " + std::to_string(bots + 1) +
                     ": where each one's begin, and where the last one's end"};
    }
    // This loop is vectorized. Where an offset falls, the top bit is set in the difference or in the one before.
    std::uint32_t top_bits = 0;
    for (std::size_t row = 0; row < bots; ++row) {
        top_bits |= (offsets[row + 1] - offsets[row]) | offsets[row];
    }
    const auto end = offsets.begin() + static_cast<std::ptrdiff_t>(bots + 1);
    if (const auto fallen = top_bits >> 31U != 0 ? std::is_sorted_until(offsets.begin(), end) : end; fallen != end) {
        return Error{"the offsets of " + name() + " fall from " + std::to_string(*(fallen - 1)) + " to " +
                     std::to_string(*fallen) + " at position " + std::to_string(fallen - offsets.begin()) +
                     "; each is a running total"};
    }
    if (offsets[bots] > size) {
        return Error{"the offsets of " + name() + " end at " + std::to_string(offsets[bots]) +
                     ", but its array has a length of " + std::to_string(size)};
    }
    return {};
}

Result<> check_columns(const BatchData& batch, std::optional<std::size_t> group, std::size_t rows) {
    const BatchTable& table = batch.tables.table(group);
    const char* const noun = group ? "targets" : "bots";
    if (!batch.questions.open().empty() && rows != table.rows) {
        return Error{"the questions were asked of " + std::to_string(table.rows) + ' ' + noun + ", and now there are " +
                     std::to_string(rows) + "; call again with the same brains and targets"};
    }
    // Threads may share a group's arrays, each with its own part of the offsets.
    const auto fits = [&](std::size_t size) { return group ? size >= rows : fits_bots(size, rows); };
    for (std::size_t input = 0; input < table.lent.size(); ++input) {
        const LentColumn& column = table.lent[input];
        const std::size_t size = std::max(column.values.size(), column.ids.size());
        if (column.form == ColumnForm::none) {
            continue;
        }
        if (const bool holds_ids = column.form == ColumnForm::ids;
            holds_ids != (table.rules->specs[input].type == InputType::id)) {
            return Error{column_name(batch, {group, input}) + (holds_ids
                                                                   ? " takes a column of floats, not one of ids"
                                                                   : " takes a column of ids, not one of floats")};
        }
        if (!fits(size)) {
            return wrong_length("the column of " + column_name(batch, {group, input}), size, rows, noun);
        }
        if (!column.has_id.empty() && !fits(column.has_id.size())) {
            return wrong_length("`has_id` of " + column_name(batch, {group, input}), column.has_id.size(), rows, noun);
        }
    }
    return {};
}

Result<> check_group(const BatchData& batch, std::size_t group, std::size_t bots) {
    const BatchTable& table = batch.tables.groups[group];
    const auto name = [&] { return "the group " + quote(batch.definition->resolved().groups[group].name); };
    const auto has_values = [](const LentColumn& column) { return !column.values.empty() || !column.ids.empty(); };
    if (bots != 0 && table.offsets.empty() && table.ids.empty() && std::ranges::any_of(table.lent, has_values)) {
        return Error{name() + " has columns but no targets; give it their offsets and ids with set_targets"};
    }
    Result<> offsets = check_offsets(name, table.offsets, table.ids.size(), bots);
    return offsets ? check_columns(batch, group, table.first_row(bots)) : offsets;
}

} // namespace

std::string column_name(const BatchData& batch, const InputAt& at) {
    const DefinitionSpec& spec = batch.definition->resolved();
    return at.group ? "the input " + quote(spec.groups[*at.group].inputs[at.input].name) + " of group " +
                          quote(spec.groups[*at.group].name)
                    : "the input " + quote(spec.inputs[at.input].name);
}

Result<> check_arrays(const BatchData& batch, std::size_t bots) {
    if (bots >= std::numeric_limits<std::uint32_t>::max()) {
        return Error{"a batch has fewer than 2^32 - 1 bots, not " + std::to_string(bots)};
    }
    if (!batch.tables.squads.empty() && !fits_bots(batch.tables.squads.size(), bots)) {
        return wrong_length("the array of squads", batch.tables.squads.size(), bots, "bots");
    }
    Result<> checked = check_columns(batch, std::nullopt, bots);
    for (std::size_t group = 0; checked && group < batch.tables.groups.size(); ++group) {
        checked = check_group(batch, group, bots);
    }
    const auto name = [] { return std::string{"the list of claims"}; };
    return checked ? check_offsets(name, batch.tables.claim_offsets, batch.tables.claims.size(), bots) : checked;
}

} // namespace reckon::detail
