#pragma once

#include "batch/chunk_columns.hpp"
#include "batch/lazy_columns.hpp"
#include "batch/row_multiplier.hpp"

#include <array>
#include <vector>

namespace reckon::detail {

/// A behavior with a delay asks about each of its viable candidates in every think. Finding those questions in the
/// lanes spares each bot a think that would only end in them.
class SureQuestions {
public:
    /// Lists those of `Program::sure_askers`, for the chunk's bots.
    void ask(const Chunk& chunk, const ChunkColumns& columns, const Program& program, const Kernel& kernel,
             BatchTables& tables, BatchQuestions& questions);

private:
    /// Each bot's weight for the behavior; 0 if it would not look at its waits, or might be spared the question.
    void find_weights(const Chunk& chunk, const CompiledBehavior& behavior,
                      std::array<float, chunk_bots>& weights) const;

    std::vector<const CompiledBehavior*> askers_;
    std::array<Mask, chunk_bots> open_priorities_{};
    RowMultiplier multiplier_;
    std::vector<float> scores_;
    std::vector<Mask> asked_rows_;
};

} // namespace reckon::detail
