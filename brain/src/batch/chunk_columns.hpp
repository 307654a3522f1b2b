#pragma once

#include <reckon/internal/bot_inputs.hpp>
#include <reckon/internal/evaluator.hpp>

#include "batch/batch_tables.hpp"
#include "batch/chunk.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace reckon::detail {

/// Whether a chunk's values are searched for those that need the checks of `Senses`.
enum class Checks : std::uint8_t { none, all };

/// A chunk's inputs as a think reads them. They are the host's own arrays, except where a default, a trait or a derived
/// input has to be put in, where the kernel would read past the end of one, and where the chunk is gathered.
class ChunkColumns {
public:
    /// Finds the rows of each table. False if a bot has more targets than a think takes.
    bool find_rows(const BatchTables& batch, const Chunk& chunk);

    /// Finds the columns, after `find_rows`. False if a value needs the checks of `Senses`, as a NaN does.
    bool bind(const BatchTables& batch, const Chunk& chunk, const Program& program, const Kernel& kernel,
              Checks checks);

    /// Works out the `filled_inputs`, after `bind`. `id_of(bot)` is a bot's id.
    template <class IdOf>
    void fill(const Chunk& chunk, const Program& program, Evaluator& evaluator, const IdOf& id_of) {
        if (fill_counts(program)) {
            for_each_bit(chunk.in_lanes, 0,
                         [&](std::size_t bot) { fill_formulas(bot, id_of(bot), program, evaluator); });
        }
    }

    /// For each bot: how many targets it has in a group, up to `most`.
    void count_targets(std::size_t group, std::uint32_t most, float* counts) const;

    [[nodiscard]] BotInputs inputs(std::size_t bot) const { return {columns_.data(), groups_, bot}; }
    [[nodiscard]] const ColumnTable& table(std::size_t index) const { return columns_[index]; }
    [[nodiscard]] std::size_t rows(std::size_t table) const { return tables_[table].rows; }

private:
    struct Table {
        std::size_t rows = 0;
        std::size_t room = 0;               ///< In the spare arrays, for each input.
        std::size_t first = 0;              ///< In the host's arrays, unless the chunk is gathered.
        std::vector<std::uint32_t> sources; ///< If it is: each row's place there.
        std::array<std::uint32_t, chunk_bots + 1> offsets{};
        std::vector<const float*> values;
        std::vector<const std::uint64_t*> id_values;
        std::vector<float> spare;
        std::vector<std::uint64_t> spare_ids; ///< For each input that is an id, and then for the targets' ids.

        [[nodiscard]] std::size_t source(std::size_t row) const { return sources.empty() ? first + row : sources[row]; }

        /// The rows of one of the host's arrays: in place if that can be, and else copied to `copy`.
        template <class T> const T* rows_of(std::span<const T> array, T* copy) const;
    };

    static std::uint32_t find_group_rows(std::span<const std::uint32_t> offsets, const Chunk& chunk, Table& table);
    template <class DefaultOf>
    static bool bind_table(const BatchTable& lent, Table& table, const Kernel& kernel, Checks checks,
                           const DefaultOf& default_of);
    static void bind_ids(const BatchTable& lent, Table& table, ColumnTable& columns);

    /// True if there are others to fill.
    bool fill_counts(const Program& program);
    void fill_formulas(std::size_t bot, BotId id, const Program& program, Evaluator& evaluator);

    std::size_t groups_ = 0;
    std::vector<Table> tables_;
    std::vector<ColumnTable> columns_;
};

} // namespace reckon::detail
