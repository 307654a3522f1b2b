#pragma once

#include <reckon/spec.hpp>

#include "considerations/src/kernel.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace reckon::detail {

struct Program;

/// A set of levels, or of behavior sets: one bit each.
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

/// Some of the behaviors in one sheet of the sieve.
struct BehaviorBits {
    std::uint32_t sheet = 0;
    SheetBits bits = 0;
};

/// Which behaviors belong to each of some sets, groups or levels, by their places in the sieve.
class Members {
public:
    Members() = default;
    Members(std::size_t places, std::size_t kinds)
        : kinds_(kinds), bits_((places + own_sheet - 1) / own_sheet * kinds) {}

    void add(std::size_t place, std::size_t kind) {
        bits_[place / own_sheet * kinds_ + kind] |= SheetBits{1} << place % own_sheet;
    }

    /// Those of a sheet that belong to any of `kinds`.
    [[nodiscard]] SheetBits of(std::size_t sheet, Mask kinds) const {
        SheetBits found = 0;
        for_each_bit(kinds, sheet * kinds_, [&](std::size_t at) { found |= bits_[at]; });
        return found;
    }

    /// Those of `kinds` that any of some behaviors of a sheet belong to.
    [[nodiscard]] Mask kinds_of(std::size_t sheet, SheetBits behaviors, Mask kinds) const {
        Mask found = 0;
        for (; kinds != 0; kinds &= kinds - 1) {
            const bool has_any = (bits_[sheet * kinds_ + lowest_bit(kinds)] & behaviors) != 0;
            found |= kinds & (0 - kinds) & (0 - Mask{has_any});
        }
        return found;
    }

    [[nodiscard]] Mask all_kinds() const { return all_kinds_; }

private:
    std::size_t kinds_ = 0;
    Mask all_kinds_ = kinds_ < 64 ? bit(kinds_) - 1 : ~Mask{0};
    std::vector<SheetBits> bits_;
};

struct Tier {
    std::int64_t number = 0;
    std::vector<BehaviorBits> behaviors;
};

struct Level {
    Mask excludes = 0;
    Mask overridden_by = 0;
    bool exclusive = false;
    std::vector<Tier> tiers; ///< The highest first.
};

/// The rules that may differ from bot to bot. The definition has one, and a bot with changes has its own.
struct Policy {
    std::size_t max_active = 1;
    std::vector<Level> levels;          ///< In rank order.
    std::vector<std::uint8_t> level_of; ///< For each behavior.
    std::vector<float> scales;          ///< For each behavior: the factor on its weight.
    std::vector<float> weights;         ///< Scaled, for each place in the sieve; then 0 to the end of its sheet.
    Members level_members;
};

inline void set_exclusion(Policy& policy, std::size_t first, std::size_t second, bool excluded) {
    set_bit(policy.levels[first].excludes, second, excluded);
    set_bit(policy.levels[second].excludes, first, excluded);
}

/// Works out the levels' tiers and members and the weights from `level_of` and `scales`.
void arrange(Policy& policy, const Program& program);

} // namespace reckon::detail
