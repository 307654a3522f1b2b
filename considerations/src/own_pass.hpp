#pragma once

#include "considerations/src/kernel.hpp"

#include <cstdint>
#include <vector>

namespace reckon::detail {

/// Products of terms on the bot's own inputs, packed so that the kernel computes them all in one pass.
class OwnPass {
public:
    OwnPass() = default;

    /// Product i is that of `products[i]`, multiplied in that order.
    explicit OwnPass(const std::vector<std::vector<Term>>& products);

    [[nodiscard]] OwnTerms terms() const {
        return {blocks_.data(), block_count_, rows_.data(), row_counts_.data(), row_counts_.size()};
    }

    /// The room that the kernel needs for its `factors` and `products`.
    [[nodiscard]] std::size_t factor_count() const { return (block_count_ + 1) * lane_count; }
    [[nodiscard]] std::size_t product_count() const { return row_counts_.size() * lane_count; }

private:
    std::vector<Block> blocks_;
    std::size_t block_count_ = 0;
    std::vector<Gather> rows_;
    std::vector<std::uint16_t> row_counts_;
};

} // namespace reckon::detail
