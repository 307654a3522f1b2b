#pragma once

#include <reckon/internal/kernel.hpp>
#include <reckon/internal/line_allocator.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace reckon::detail {

/// Tables that give an upper bound on many products of terms for the price of a few lookups, so that a think scores
/// only the behaviors that can still matter. A bound decides what is skipped and nothing else: a loose one costs time,
/// and only one that is too low could change a decision.
///
/// Each input's values are split into buckets. For each input and bucket a row holds, for each product, the most that
/// the terms on that input can give in that bucket.
class BoundTable {
public:
    BoundTable() = default;

    /// Bounds `products` in tiles of `width`. Their terms read inputs below `inputs`.
    BoundTable(std::span<const std::span<const Term>> products, std::size_t width, std::size_t inputs,
               std::span<const Segment> segments);

    BoundTable(BoundTable&&) = default; // Its tables point into its vectors, which a copy would leave behind.
    BoundTable& operator=(BoundTable&&) = default;
    ~BoundTable() = default;

    [[nodiscard]] const BoundTableView& tables() const { return tables_; }

private:
    Floats origins_;
    Floats scales_;
    std::vector<std::uint32_t> tiles_;
    Floats rows_;
    BoundTableView tables_{};
};

} // namespace reckon::detail
