#pragma once

#include <reckon/internal/senses_access.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace reckon::detail {

/// The columns of some bots in a batch: their own inputs, or their targets in one group. Rows count from the first
/// of those bots', and a block past the last can be read.
struct ColumnTable {
    const std::uint32_t* offsets = nullptr; ///< Where each bot's rows begin, and where the last one's end.
    const TargetId* ids = nullptr;
    const float* const* values = nullptr; ///< For each input.
    const std::uint64_t* const* id_values = nullptr;
};

/// One bot's inputs, in its senses or in the columns of a batch. A table is a group, or the one after all groups: that
/// has one target, 0, for the behaviors without any.
class BotInputs {
public:
    BotInputs() = default;

    /// `own` stands in for the senses' own values.
    BotInputs(const Senses& senses, const float* own)
        : senses_(&senses), own_(own), tables_(&SensesAccess::group(senses, 0)) {}

    /// `columns` has each table, and the last of the `groups` + 1 holds the bots' own inputs.
    BotInputs(const ColumnTable* columns, std::size_t groups, std::size_t bot)
        : columns_(columns), own_columns_(columns[groups].values), own_ids_(columns[groups].id_values), bot_(bot) {}

    /// Both are null in a batch.
    [[nodiscard]] const Senses* senses() const { return senses_; }
    [[nodiscard]] const float* own_values() const { return own_; }

    // In a batch: the bot's row among the bots, a table's columns, and the bot's first row in those.
    [[nodiscard]] std::size_t bot() const { return bot_; }
    [[nodiscard]] const float* const* own_columns() const { return own_columns_; }
    [[nodiscard]] const float* const* columns(std::size_t table) const { return columns_[table].values; }
    [[nodiscard]] std::size_t first_row(std::size_t table) const { return columns_[table].offsets[bot_]; }

    [[nodiscard]] std::span<const TargetId> targets(std::size_t table) const {
        if (senses_ != nullptr) {
            return {tables_[table].ids.data(), tables_[table].count};
        }
        return {columns_[table].ids + first_row(table), columns_[table].offsets[bot_ + 1] - first_row(table)};
    }

    [[nodiscard]] float own(std::size_t input) const {
        return senses_ != nullptr ? own_[input] : own_columns_[input][bot_];
    }

    [[nodiscard]] float of_target(std::size_t group, std::size_t input, std::size_t lane) const {
        return senses_ != nullptr ? tables_[group].values[SensesAccess::offset(tables_[group], input, lane)]
                                  : columns_[group].values[input][first_row(group) + lane];
    }

    /// For an input that `InputRules::ids` lists. It counts only while the number is 1.
    [[nodiscard]] std::uint64_t id(const InputAt& at) const {
        if (senses_ != nullptr) {
            return SensesAccess::id(*senses_, at);
        }
        return at.group ? columns_[*at.group].id_values[at.input][first_row(*at.group) + at.lane]
                        : own_ids_[at.input][bot_];
    }

    [[nodiscard]] Question question(const Program& program, const InputAt& at) const {
        if (!at.group) {
            return {.input = program.names<InputKind>().handles()[at.input]};
        }
        return {.target_input = program.groups[*at.group].inputs[at.input], .target = targets(*at.group)[at.lane]};
    }

private:
    const Senses* senses_ = nullptr;
    const float* own_ = nullptr;
    const TargetTable* tables_ = nullptr;

    const ColumnTable* columns_ = nullptr;
    const float* const* own_columns_ = nullptr;
    const std::uint64_t* const* own_ids_ = nullptr;
    std::size_t bot_ = 0;
};

} // namespace reckon::detail
