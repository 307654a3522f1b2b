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

struct BatchData {
    explicit BatchData(DefinitionPtr first);

    static BatchData& of(Batch& batch) { return *batch.data_; }

    /// Takes the latest definition, and keeps the columns that it has a use for. It waits while a think is unfinished.
    void follow_reload();

    DefinitionPtr definition;
    BatchTables tables;
    std::optional<Error> mistake;      ///< The first since `clear` that a setter met.
    std::size_t dropped_questions = 0; ///< Those that `clear` found open, until an error has told of them.

    // The think in progress, which may take several calls.
    bool is_thinking = false; ///< In a call.
    Time now{};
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
