#pragma once

#include <reckon/types/spec.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// A spec's priorities, laid over those of its preset.

namespace reckon::detail {

struct MergedPriority {
    std::string_view name{};
    const PrioritySpec* declared = nullptr; ///< Null if the spec leaves the priority as it comes.
    std::optional<std::int64_t> rank{};
    bool exclusive = false;
    std::uint64_t excludes = 0;  ///< A bit for each position in the list of priorities; set on both sides.
    std::uint64_t overrides = 0; ///< Likewise, with "all" spelled out.
};

constexpr std::uint64_t priority_bit(std::size_t position) {
    return std::uint64_t{1} << position;
}

/// The names of the preset's priorities, highest rank first.
std::vector<std::string_view> preset_priority_names(Preset preset);

/// The preset's priorities and then the spec's others, or else `default` alone. They refer to `spec`, which has at most
/// 64 priorities but need not be valid otherwise: an unknown name, a second declaration and a priority's own name in
/// one of its lists are passed over.
std::vector<MergedPriority> merge_priorities(const DefinitionSpec& spec);

std::optional<std::size_t> find_priority(std::span<const MergedPriority> priorities, std::string_view name);

} // namespace reckon::detail
