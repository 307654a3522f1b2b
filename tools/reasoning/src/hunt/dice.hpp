#pragma once

#include <reckon/internal/hash.hpp>

#include <cstddef>
#include <cstdint>

namespace reckon::detail::hunting {

/// Seeded draws that are the same everywhere, which those of the standard distributions are not. Make at most one in an
/// expression, as compilers differ in the order of operands.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : seed_(mix(0, seed)) {}

    /// `limit` is above 0.
    std::size_t below(std::size_t limit) { return static_cast<std::size_t>(mix(seed_, ++count_) % limit); }
    bool one_in(std::size_t odds) { return below(odds) == 0; }

    /// In [0, 1).
    double unit() { return static_cast<double>(below(1U << 24U)) * 0x1p-24; }

    /// The list is not empty.
    template <class List> const auto& pick(const List& list) { return list[below(list.size())]; }

private:
    std::uint64_t seed_;
    std::uint64_t count_ = 0;
};

} // namespace reckon::detail::hunting
