#include "batch/chunk_columns.hpp"

#include <reckon/internal/prefetch.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/typed_input.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace reckon::detail {
namespace {

/// Whether each is a number that the input takes, or is not set.
bool are_acceptable(const InputSpec& spec, const float* values, std::size_t rows) {
    const auto names = static_cast<float>(spec.values.size());
    return std::all_of(values, values + rows, [&](float value) {
        if (spec.values.empty() || std::isnan(value)) {
            return !std::isnan(value) || !is_asked(value);
        }
        return value >= 0 && value < names && static_cast<float>(static_cast<std::int32_t>(value)) == value;
    });
}

} // namespace

template <class T> const T* ChunkColumns::Table::rows_of(std::span<const T> array, T* copy) const {
    if (sources.empty() && first + room <= array.size()) {
        // The next chunk's follow. There are too many arrays for the processor to foresee, but it does go on with one.
        for (std::size_t line = 0; line < 4; ++line) {
            prefetch(&array[first + rows], line * cache_line);
        }
        return &array[first];
    }
    if (sources.empty()) {
        std::copy_n(&array[first], rows, copy);
    }
    std::transform(sources.begin(), sources.end(), copy, [&](std::uint32_t row) { return array[row]; });
    return copy;
}

/// Returns the most targets that a bot has.
std::uint32_t ChunkColumns::find_group_rows(std::span<const std::uint32_t> offsets, const Chunk& chunk, Table& table) {
    table.sources.clear();
    if (offsets.empty()) {
        table.offsets.fill(0);
        return 0;
    }
    std::uint32_t most = 0;
    if (chunk.is_gathered) {
        for (std::size_t bot = 0; bot < chunk.size && most <= limits::targets; ++bot) {
            const std::uint32_t first = offsets[chunk.rows[bot]];
            most = std::max(most, offsets[chunk.rows[bot] + 1] - first);
            for (std::uint32_t row = first; row < offsets[chunk.rows[bot] + 1]; ++row) {
                table.sources.push_back(row);
            }
            table.offsets[bot + 1] = static_cast<std::uint32_t>(table.sources.size());
        }
        return most;
    }
    const std::uint32_t* const given = &offsets[chunk.rows[0]];
    table.first = given[0];
    std::transform(given, given + chunk.size + 1, table.offsets.begin(),
                   [first = given[0]](std::uint32_t offset) { return offset - first; });
    for (std::size_t bot = 0; table.offsets[chunk.size] > limits::targets && bot < chunk.size; ++bot) {
        most = std::max(most, given[bot + 1] - given[bot]);
    }
    return most;
}

bool ChunkColumns::find_rows(const BatchTables& batch, const Chunk& chunk) {
    groups_ = batch.groups.size();
    tables_.resize(groups_ + 1);
    columns_.resize(groups_ + 1);
    for (std::size_t group = 0; group < groups_; ++group) {
        Table& table = tables_[group];
        if (find_group_rows(batch.groups[group].offsets, chunk, table) > limits::targets) {
            return false;
        }
        table.rows = table.offsets[chunk.size];
    }
    Table& own = tables_.back();
    std::iota(own.offsets.begin(), own.offsets.end(), 0U);
    own.rows = chunk.size;
    own.first = chunk.rows[0];
    own.sources.assign(chunk.rows.data(), chunk.rows.data() + (chunk.is_gathered ? chunk.size : 0));
    return true;
}

/// `default_of(input, row)` is the value of a cell that the host has not set.
template <class DefaultOf>
bool ChunkColumns::bind_table(const BatchTable& lent, Table& table, const Kernel& kernel, Checks checks,
                              const DefaultOf& default_of) {
    const std::span<const InputSpec> specs = lent.rules->specs;
    table.room = padded(table.rows) + lane_count;
    table.spare.resize(std::max(table.spare.size(), specs.size() * table.room));
    table.values.resize(specs.size());
    for (std::size_t input = 0; input < specs.size() && table.rows != 0; ++input) {
        const InputSpec& spec = specs[input];
        const std::span<const float> given = lent.lent[input].values;
        const std::span<const float> array = spec.lazy ? std::span{lent.kept[input].values} : given;
        float* const spare = &table.spare[input * table.room];
        const float* const values = table.values[input] = array.empty() ? spare : table.rows_of(array, spare);
        const bool is_checked = checks == Checks::all && !given.empty();
        if (is_checked && (spec.lazy || !spec.values.empty()) && !are_acceptable(spec, values, table.rows)) {
            return false;
        }
        if (spec.lazy || spec.type == InputType::id || is_derived(spec) ||
            !(given.empty() || (is_checked && kernel.has_nan_row(values, table.rows)))) {
            continue;
        }
        for (std::size_t row = 0; row < table.rows; ++row) {
            spare[row] = !given.empty() && is_asked(values[row]) ? values[row] : default_of(input, row);
        }
        table.values[input] = spare;
        if (kernel.has_nan_row(spare, table.rows)) {
            return false;
        }
    }
    return true;
}

void ChunkColumns::bind_ids(const BatchTable& lent, Table& table, ColumnTable& columns) {
    const std::vector<std::uint32_t>& inputs = lent.rules->ids;
    table.spare_ids.resize(std::max(table.spare_ids.size(), (inputs.size() + 1) * table.room));
    table.id_values.resize(inputs.empty() ? 0 : table.values.size());
    std::uint64_t* spare = table.spare_ids.data();
    for (const std::uint32_t input : inputs) {
        const LentColumn& given = lent.lent[input];
        const bool is_lazy = lent.rules->specs[input].lazy;
        for (std::size_t row = 0; row < table.rows; ++row) {
            const std::size_t source = table.source(row);
            if (is_lazy) {
                spare[row] = lent.kept[input].ids[source];
            } else {
                table.spare[input * table.room + row] = given.has_id_at(source) ? 1 : 0;
                spare[row] = given.has_id_at(source) ? given.ids[source] : 0;
            }
        }
        table.id_values[input] = std::exchange(spare, spare + table.room);
    }
    // The table of the bots' own inputs has no ids, and its target is 0.
    if (lent.ids.empty()) {
        std::fill_n(spare, table.rows, 0);
    }
    columns = {table.offsets.data(), lent.ids.empty() || table.rows == 0 ? spare : table.rows_of(lent.ids, spare),
               table.values.data(), table.id_values.data()};
}

bool ChunkColumns::bind(const BatchTables& batch, const Chunk& chunk, const Program& program, const Kernel& kernel,
                        Checks checks) {
    for (std::size_t group = 0; group < groups_; ++group) {
        const auto default_of = [&](std::size_t input, std::size_t /*row*/) {
            return program.groups[group].defaults[input * lane_count];
        };
        if (!bind_table(batch.groups[group], tables_[group], kernel, checks, default_of)) {
            return false;
        }
        bind_ids(batch.groups[group], tables_[group], columns_[group]);
    }
    std::size_t trait = 0; // The inputs come in order.
    const auto default_of = [&](std::size_t input, std::size_t bot) {
        while (trait < program.traits.size() && program.traits[trait] < input) {
            ++trait;
        }
        if (!has(chunk.in_lanes, bot)) {
            return 0.0F;
        }
        const bool is_trait = trait < program.traits.size() && program.traits[trait] == input;
        return is_trait ? chunk.policies[bot]->values->traits[trait] : program.defaults[input];
    };
    if (!bind_table(batch.own, tables_.back(), kernel, checks, default_of)) {
        return false;
    }
    bind_ids(batch.own, tables_.back(), columns_.back());
    return true;
}

void ChunkColumns::count_targets(std::size_t group, std::uint32_t most, float* counts) const {
    const std::uint32_t* const offsets = tables_[group].offsets.data();
    for (std::size_t bot = 0, bots = tables_.back().rows; bot < bots; ++bot) {
        counts[bot] = std::min(static_cast<float>(static_cast<std::int32_t>(offsets[bot + 1] - offsets[bot])),
                               static_cast<float>(most));
    }
}

bool ChunkColumns::fill_counts(const Program& program) {
    Table& own = tables_.back();
    bool has_others = false;
    for (const FilledInput& filled : program.filled_inputs) {
        if (filled.group) {
            count_targets(*filled.group, filled.most, &own.spare[filled.input * own.room]);
        }
        has_others = has_others || !filled.group;
    }
    return has_others;
}

void ChunkColumns::fill_formulas(std::size_t bot, BotId id, const Program& program, Evaluator& evaluator) {
    evaluator.begin(inputs(bot), program, id);
    Table& own = tables_.back();
    for (const FilledInput& filled : program.filled_inputs) {
        own.spare[filled.input * own.room + bot] = evaluator.filled(filled);
    }
}

} // namespace reckon::detail
