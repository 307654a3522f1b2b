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
    explicit OwnPass(std::vector<std::vector<Term>> products);

    [[nodiscard]] OwnTerms terms() const {
        return {blocks_.data(), x_blocks_, term_blocks_, rows_.data(), row_counts_.data(), row_counts_.size()};
    }

    /// The room that the kernel needs for its `xs`, `factors` and `products`.
    [[nodiscard]] std::size_t x_count() const { return x_blocks_ * lane_count + window_size; }
    [[nodiscard]] std::size_t factor_count() const { return (term_blocks_ + 1) * lane_count; }
    [[nodiscard]] std::size_t product_count() const { return row_counts_.size() * lane_count; }

private:
    std::vector<Block> blocks_;
    std::size_t x_blocks_ = 0;
    std::size_t term_blocks_ = 0;
    std::vector<Gather> rows_;
    std::vector<std::uint16_t> row_counts_;
};

} // namespace reckon::detail
