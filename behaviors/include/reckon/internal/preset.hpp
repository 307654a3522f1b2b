#pragma once

#include <reckon/types/spec.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// A spec's priority levels, laid over those of its preset.

namespace reckon::detail {

struct MergedLevel {
    std::string_view name{};
    const PrioritySpec* declared = nullptr; ///< Null if the spec leaves the level as it comes.
    std::optional<std::int64_t> rank{};
    bool exclusive = false;
    std::uint64_t excludes = 0;  ///< A bit for each position in the list of levels; set on both sides.
    std::uint64_t overrides = 0; ///< Likewise, with "all" spelled out.
};

constexpr std::uint64_t level_bit(std::size_t position) {
    return std::uint64_t{1} << position;
}

/// The names of the preset's levels, highest rank first.
std::vector<std::string_view> preset_level_names(Preset preset);

/// The preset's levels and then the spec's others, or else `default` alone. They refer to `spec`, which has at most
/// 64 levels but need not be valid otherwise: an unknown name, a second declaration and a level's own name in one of
/// its lists are passed over.
std::vector<MergedLevel> merge_levels(const DefinitionSpec& spec);

std::optional<std::size_t> find_level(std::span<const MergedLevel> levels, std::string_view name);

} // namespace reckon::detail
