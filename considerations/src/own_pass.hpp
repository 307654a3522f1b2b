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

    OwnPass(OwnPass&&) = default; // Its terms point into its vectors, which a copy would leave behind.
    OwnPass& operator=(OwnPass&&) = default;
    ~OwnPass() = default;

    [[nodiscard]] const OwnTerms& terms() const { return terms_; }

    /// The values that each of the kernel's results needs room for.
    [[nodiscard]] std::size_t room() const { return room_; }

private:
    std::vector<Block> blocks_;
    std::vector<Gather> rows_;
    std::vector<std::uint16_t> row_counts_;
    OwnTerms terms_{};
    std::size_t room_ = 0;
};

} // namespace reckon::detail
