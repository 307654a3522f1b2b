#pragma once

#include <reckon/time.hpp>

#include <cstddef>

/// What a definition and a think may hold. Anything past a limit is refused with an error that names it.
namespace reckon::limits {

inline constexpr std::size_t definition_bytes = std::size_t{4} << 20U; ///< A file, with all that it includes.
inline constexpr std::size_t included_files = 256;
inline constexpr std::size_t include_depth = 16;
inline constexpr std::size_t behaviors = 4096;
inline constexpr std::size_t considerations = 64; ///< In one behavior, and in one priority's `requires`.
inline constexpr std::size_t inputs = 1024;       ///< The bot's own and all groups' together.
inline constexpr std::size_t groups = 64;
inline constexpr std::size_t priorities = 64;
inline constexpr std::size_t sets = 64;
inline constexpr std::size_t points = 256;
inline constexpr std::size_t kinds = 256;
inline constexpr std::size_t rules = 256;
inline constexpr std::size_t templates = 4096;
inline constexpr std::size_t ancestors = 16; ///< All that one behavior or kind extends, directly or not.
inline constexpr std::size_t steps = 16;
inline constexpr std::size_t params = 64;         ///< In one behavior.
inline constexpr std::size_t named_values = 1024; ///< Of one input.
inline constexpr std::size_t formula_bytes = 4096;
inline constexpr std::size_t formula_parts = 256; ///< Names, numbers and operators in one formula.
inline constexpr std::size_t formula_depth = 64;  ///< Operators, calls and brackets inside one another.
inline constexpr std::size_t derived_depth = 16;  ///< Derived inputs that read one another in a chain.
inline constexpr std::size_t all_formula_parts = std::size_t{1} << 18U; ///< In a definition's different formulas.
inline constexpr std::size_t active = 8;                                ///< The highest `max_active`.
inline constexpr std::size_t targets = 4096;                            ///< In one group, in one think.
inline constexpr float weight = 1e6F;                                   ///< Also the highest momentum and weight scale.
inline constexpr Duration duration = std::chrono::hours{30 * 24};

/// A time at most this far before the latest counts as the latest. After a larger step back, the clock has begun again.
inline constexpr Duration clock_jitter = std::chrono::seconds{10};

} // namespace reckon::limits
