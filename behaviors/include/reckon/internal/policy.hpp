#pragma once

#include <reckon/internal/kernel.hpp>
#include <reckon/types/spec.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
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

/// The behaviors of one tier of a priority that are in one tile of the bound table.
struct TierPart {
    std::int64_t tier = 0;
    Mask priority = 0; ///< Its bit.
    Mask groups = 0;   ///< Of their targets.
    TileBits bits = 0;
    std::uint16_t tile = 0;
    std::uint16_t parts_left = 0; ///< Of the tier, with this one.
};

/// Which priority has which behaviors.
struct Placement {
    std::vector<std::uint8_t> priority_of; ///< For each behavior.
    std::vector<TierPart> parts;           ///< By priority, and then by tier from the highest.
    std::vector<std::uint16_t> part_at;    ///< For each column in the bound table.
};

/// What a kind, or the definition for bots of none, gives.
struct KindValues {
    std::vector<float> weights;  ///< For each column in the bound table; then 0 to the end of its tile.
    std::vector<float> ceilings; ///< The weights times the most that factors can add.
    std::vector<float> traits;   ///< For each of `Program::traits`.
};

/// One bot's factor on a behavior's weight.
struct WeightScale {
    std::uint16_t behavior = 0;
    float scale = 1;
    float weight = 0; ///< Scaled, as is the ceiling.
    float ceiling = 0;
};

struct Priority {
    Mask excludes = 0;
    Mask overridden_by = 0;
    bool exclusive = false;
    std::span<const TierPart> parts{};
};

/// The rules that may differ from bot to bot. The definition has one, so has each kind, and a bot with changes has
/// its own. Copies share whatever grows with the behaviors.
struct Policy {
    std::size_t max_active = 1;
    std::vector<Priority> priorities;          ///< In rank order.
    Mask nonempty_priorities = 0;              ///< The priorities that have behaviors.
    std::span<const std::uint8_t> priority_of; ///< These three are the placement's.
    std::span<const TierPart> parts;
    std::span<const std::uint16_t> part_at;
    std::vector<WeightScale> scales; ///< Those that are not 1, sorted by behavior.
    std::shared_ptr<const KindValues> values;
    std::shared_ptr<const Placement> placement;
    std::optional<std::size_t> kind;
    Mask kind_sets = 0;

    /// Null if the behavior's scale is 1.
    [[nodiscard]] const WeightScale* scale_of(std::size_t behavior) const;
};

inline void set_exclusion(Policy& policy, std::size_t first, std::size_t second, bool excluded) {
    set_bit(policy.priorities[first].excludes, second, excluded);
    set_bit(policy.priorities[second].excludes, first, excluded);
}

/// Gives each behavior the priority that is listed for it.
void place(Policy& policy, std::vector<std::uint8_t> priority_of, const Program& program);

/// The weights of a kind, or of none, with these traits.
std::shared_ptr<const KindValues> values_for(std::optional<std::size_t> kind, std::vector<float> traits,
                                             const Program& program);

/// Replaces any earlier scale of the behavior. It scales the weight of the policy's present kind.
void set_scale(Policy& policy, std::size_t behavior, float scale, const Program& program);

} // namespace reckon::detail
