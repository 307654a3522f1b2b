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
class Sieve {
public:
    Sieve() = default;

    /// Bounds `products` in sheets of `width`. Their terms read inputs below `inputs`.
    Sieve(std::span<const std::span<const Term>> products, std::size_t width, std::size_t inputs,
          std::span<const Segment> segments);

    Sieve(Sieve&&) = default; // Its tables point into its vectors, which a copy would leave behind.
    Sieve& operator=(Sieve&&) = default;
    ~Sieve() = default;

    [[nodiscard]] const SieveTables& tables() const { return tables_; }

private:
    Floats origins_;
    Floats scales_;
    std::vector<std::uint32_t> sheets_;
    Floats rows_;
    SieveTables tables_{};
};

} // namespace reckon::detail
