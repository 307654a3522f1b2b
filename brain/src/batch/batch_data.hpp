#pragma once

#include <reckon/batch.hpp>
#include <reckon/internal/senses_access.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace reckon::detail {

/// What the host has lent for one input.
struct LentColumn {
    std::span<const float> values{};
    std::span<const std::uint64_t> ids{};
    std::span<const std::uint8_t> has_id{};
    bool is_set = false;
};

/// The values of a lazy input, or of an id, for every row: those that the host gave, and then its answers.
struct KeptColumn {
    std::vector<float> values{};
    std::vector<std::uint64_t> ids{};
};

/// The bots' own inputs, or the targets of one group.
struct BatchTable {
    const InputRules* rules = nullptr;
    std::span<const std::uint32_t> offsets{}; ///< Empty while no bot has targets.
    std::span<const TargetId> ids{};
    std::vector<LentColumn> lent{};
    std::vector<KeptColumn> kept{};
    std::size_t rows = 0; ///< That the think in progress reads.
};

/// Where the answer to a question goes.
struct OpenQuestion {
    InputAt at{}; ///< Its `lane` is a row of the table.
    std::optional<Value> answer{};
};

/// The brains of a call, in either of its forms.
class BrainRows {
public:
    explicit BrainRows(std::span<Brain> brains) : together_(brains.data()), size_(brains.size()) {}
    explicit BrainRows(std::span<Brain* const> brains) : apart_(brains.data()), size_(brains.size()) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    Brain* operator[](std::size_t row) const { return apart_ != nullptr ? apart_[row] : together_ + row; }

private:
    Brain* together_ = nullptr;
    Brain* const* apart_ = nullptr;
    std::size_t size_;
};

struct BatchEvents {
    std::vector<BatchStop> stopped;
    std::vector<BatchDecision> started;
    std::vector<BatchDecision> active;
    std::vector<BatchClaimRequest> claims;
    std::vector<BatchRefusal> refusals;

    void clear() noexcept;
    void add(std::uint32_t row, const Thought& thought);
};

struct BatchData {
    explicit BatchData(DefinitionPtr first);

    static BatchData& of(Batch& batch) { return *batch.data_; }

    [[nodiscard]] BatchTable& table(std::optional<std::size_t> group) { return group ? groups[*group] : own; }

    /// Takes the latest definition, and keeps the columns that it has a use for. It waits while questions are open.
    void follow_reload();

    DefinitionPtr definition;
    BatchTable own;
    std::vector<BatchTable> groups;
    std::span<Squad* const> squads;
    std::span<const std::uint32_t> claim_offsets;
    std::span<const Claim> claims;
    std::optional<Error> mistake;      ///< The first since `clear` that a setter met.
    std::size_t dropped_questions = 0; ///< Those that `clear` found open, until an error has told of them.

    Time now{};
    std::vector<BatchQuestion> questions;
    std::vector<OpenQuestion> open; ///< Beside `questions`.
    BatchEvents events;
    Senses senses; ///< For a bot that thinks alone.
};

} // namespace reckon::detail
