#pragma once

#include <reckon/internal/program.hpp>
#include <reckon/senses.hpp>
#include <reckon/squad.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace reckon::detail {

enum class ColumnForm : std::uint8_t { none, floats, ids };

/// What the host has lent for one input.
struct LentColumn {
    ColumnForm form = ColumnForm::none;
    std::span<const float> values{};
    std::span<const std::uint64_t> ids{};
    std::span<const std::uint8_t> has_id{};

    [[nodiscard]] bool has_id_at(std::size_t row) const { return !ids.empty() && (has_id.empty() || has_id[row] != 0); }
};

/// A lazy input for every row, as `Senses` would hold it: what the host gave, and then its answers.
struct KeptColumn {
    std::vector<float> values{};
    std::vector<std::uint64_t> ids{};
    std::vector<std::uint8_t> was_asked{};
};

/// The bots' own inputs, or the targets of one group.
struct BatchTable {
    const InputRules* rules = nullptr;
    std::span<const std::uint32_t> offsets{}; ///< Empty while no bot has targets.
    std::span<const TargetId> ids{};
    std::vector<LentColumn> lent{};
    std::vector<KeptColumn> kept{};
    std::size_t rows = 0; ///< That the think in progress reads.

    /// In a group: where a bot's targets begin, which is where those of the bots before it end.
    [[nodiscard]] std::size_t first_row(std::size_t bot) const { return offsets.empty() ? 0 : offsets[bot]; }
};

/// The senses of all bots in a batch.
struct BatchTables {
    BatchTable own{};
    std::vector<BatchTable> groups{};
    std::span<Squad* const> squads{};
    std::span<const std::uint32_t> claim_offsets{};
    std::span<const Claim> claims{};

    [[nodiscard]] BatchTable& table(std::optional<std::size_t> group) { return group ? groups[*group] : own; }
    [[nodiscard]] const BatchTable& table(std::optional<std::size_t> group) const {
        return group ? groups[*group] : own;
    }

    [[nodiscard]] Squad* squad_of(std::size_t bot) const { return squads.empty() ? nullptr : squads[bot]; }

    [[nodiscard]] std::span<const Claim> claims_of(std::size_t bot) const {
        return claim_offsets.empty() ? claims.first(0)
                                     : claims.subspan(claim_offsets[bot], claim_offsets[bot + 1] - claim_offsets[bot]);
    }
};

} // namespace reckon::detail
