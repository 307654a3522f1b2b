#pragma once

#include <reckon/internal/kernel.hpp>
#include <reckon/types/spec.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace reckon::detail {

struct Program;

/// A set of priorities, or of behavior sets: one bit each.
using Mask = std::uint64_t;

constexpr Mask bit(std::size_t position) {
    return Mask{1} << position;
}

constexpr bool has(Mask mask, std::size_t position) {
    return (mask >> position & 1U) != 0;
}

constexpr void set_bit(Mask& mask, std::size_t position, bool value) {
    mask = value ? mask | bit(position) : mask & ~bit(position);
}

/// The position of a mask's lowest bit. It has one.
constexpr std::size_t lowest_bit(Mask mask) {
    return static_cast<unsigned>(std::countr_zero(mask));
}

/// Calls `visit(first + i)` for each bit i.
template <class Visit> void for_each_bit(Mask bits, std::size_t first, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(first + lowest_bit(bits));
    }
}

/// Some of the behaviors in one tile of the bound table.
struct BehaviorBits {
    std::uint32_t tile = 0;
    TileBits bits = 0;
    Mask groups = 0; ///< Of their targets.
};

struct Tier {
    std::int64_t number = 0;
    std::vector<BehaviorBits> behaviors;
};

struct Priority {
    Mask excludes = 0;
    Mask overridden_by = 0;
    bool exclusive = false;
    std::vector<BehaviorBits> behaviors;
    std::vector<Tier> tiers; ///< The highest first.
};

/// The rules that may differ from bot to bot. The definition has one, so has each kind, and a bot with changes has
/// its own.
struct Policy {
    std::size_t max_active = 1;
    std::vector<Priority> priorities;      ///< In rank order.
    std::vector<std::uint8_t> priority_of; ///< For each behavior.
    std::vector<float> scales;             ///< For each behavior: the factor on its weight.
    std::vector<float> weights;   ///< Scaled, for each column in the bound table; then 0 to the end of its tile.
    Mask nonempty_priorities = 0; ///< The priorities that have behaviors.
    std::vector<float> ceilings;  ///< The weights times the most that factors can add. Empty if none can.
    std::optional<std::size_t> kind;
    Mask kind_sets = 0;
    std::vector<float> traits; ///< For each of `Program::traits`.
};

inline void set_exclusion(Policy& policy, std::size_t first, std::size_t second, bool excluded) {
    set_bit(policy.priorities[first].excludes, second, excluded);
    set_bit(policy.priorities[second].excludes, first, excluded);
}

/// Works out the priorities' behaviors, their tiers and the weights from `priority_of`, `scales` and `kind`.
void arrange(Policy& policy, const Program& program);

} // namespace reckon::detail
