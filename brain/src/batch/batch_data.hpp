#pragma once

#include <reckon/batch.hpp>

#include "batch/batch_tables.hpp"
#include "batch/chunk_columns.hpp"
#include "batch/chunk_products.hpp"
#include "batch/lazy_columns.hpp"
#include "batch/sure_questions.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace reckon::detail {

struct BatchEvents {
    std::vector<BatchStop> stopped;
    std::vector<BatchDecision> started;
    std::vector<BatchDecision> active;
    std::vector<BatchClaimRequest> claims;
    std::vector<BatchRefusal> refusals;

    void clear() noexcept;
};

struct LentTargets {
    std::span<const std::uint32_t> offsets{};
    std::span<const TargetId> ids{};
};

/// What the host has lent for one name. It lasts through reloads, unlike the tables.
template <class Kind, class Arrays> struct Loan {
    Handle<Kind> handle{};
    Arrays arrays{};
};

struct BatchData {
    explicit BatchData(DefinitionPtr first);

    static BatchData& of(Batch& batch) { return *batch.data_; }

    /// Takes the latest definition, unless questions are open.
    void follow_reload();
    void make_tables();

    DefinitionPtr definition;
    std::vector<Loan<InputKind, LentColumn>> own_loans; ///< These three go by the handles' slots.
    std::vector<Loan<TargetInputKind, LentColumn>> target_loans;
    std::vector<Loan<GroupKind, LentTargets>> group_loans;
    BatchTables tables;
    std::optional<Error> mistake; ///< The first that `think_many` has yet to return.

    // The think in progress, which may take several calls.
    bool is_thinking = false; ///< In a call.
    Time now{};
    std::size_t calls = 0;
    BatchQuestions questions;
    std::vector<std::uint32_t> waiting; ///< The rows of the bots that have yet to think, in order.
    BatchEvents events;

    Chunk chunk;
    ChunkColumns columns;
    ChunkProducts products;
    SureQuestions sure_questions;
    Senses senses; ///< For a bot that thinks alone.
};

} // namespace reckon::detail
