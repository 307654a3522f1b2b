#pragma once

#include <reckon/internal/hash.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace reckon::test {

/// A seeded generator that gives the same numbers everywhere, which the standard distributions do not.
class Random {
public:
    explicit Random(std::uint64_t seed) : seed_(detail::mix(0, seed)) {}

    std::uint64_t bits() { return detail::mix(seed_, ++count_); }
    std::size_t below(std::size_t limit) { return static_cast<std::size_t>(bits() % limit); }
    bool one_in(std::size_t odds) { return below(odds) == 0; }

    /// In [0, 1).
    float unit() { return static_cast<float>(bits() >> 40U) * 0x1p-24F; }
    float between(float low, float high) { return low + (high - low) * unit(); }

    template <class T> T pick(std::initializer_list<T> choices) { return choices.begin()[below(choices.size())]; }
    template <class List> const auto& pick(const List& choices) { return choices[below(choices.size())]; }

    template <class T> void shuffle(std::vector<T>& items) {
        for (std::size_t left = items.size(); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::uint64_t seed_;
    std::uint64_t count_ = 0;
};

} // namespace reckon::test
