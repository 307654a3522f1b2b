#pragma once

#include "batch/chunk_columns.hpp"
#include "batch/row_multiplier.hpp"
#include "think/think_context.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace reckon::detail {

/// The first stage of the scores in a chunk, and each bot's bounds.
class ChunkProducts {
public:
    /// Whether they are quicker than giving each bot `Senses`. Call it first, after `find_rows`.
    bool are_worth_it(const Chunk& chunk, const ChunkColumns& columns, const Program& program);

    void score(const Chunk& chunk, const ChunkColumns& columns, const Program& program, const Kernel& kernel);

    [[nodiscard]] const float* products() const { return numbers_.data(); }
    [[nodiscard]] const ProductRows* places() const { return places_.data(); }
    [[nodiscard]] const float* highest(std::size_t bot) const { return &highest_[bot * stride_]; }

private:
    struct Job;

    void make_room(const Job& job);
    std::uint32_t add_own(Job& job, const TermList& list, const float* first);
    std::uint32_t add_targets(Job& job, const CompiledBehavior& behavior, const TermList& list, std::uint32_t own);
    void add_products(Job& job, const CompiledBehavior& behavior);
    bool gather_block(const Job& job, std::size_t first, std::size_t end, bool by_target,
                      std::array<const float*, lane_count>& block) const;
    void bound_by_bot(const Job& job);
    void bound_by_target(const Job& job, std::size_t group);

    std::vector<const CompiledBehavior*> scored_; ///< Those that a bot of the chunk has on, by column.
    std::array<Mask, limits::sets> bots_in_set_{};
    RowMultiplier multiplier_;
    std::vector<ProductRows> places_;
    std::vector<float> numbers_; ///< Zeros, and then the products.
    std::vector<float> highest_;
    std::size_t stride_ = 0;    ///< From one bot's highest products to the next's.
    std::vector<float> owners_; ///< For each target: where its bot's begin.
};

} // namespace reckon::detail
