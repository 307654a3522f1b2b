#pragma once

#include <reckon/internal/senses_access.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace reckon::detail {

/// Whether `Senses::ask_all` would ask anything.
inline bool has_unasked_input(const Senses& senses) noexcept {
    const auto has_unasked = [&](const auto& inputs, std::optional<std::size_t> group, std::size_t lane) {
        return std::any_of(inputs.begin(), inputs.end(), [&](std::uint32_t input) {
            return !is_asked(SensesAccess::number(senses, {group, input, lane}));
        });
    };
    const Program& program = senses.definition()->program();
    for (std::size_t group = 0; group < program.groups.size(); ++group) {
        for (std::size_t lane = 0; lane < SensesAccess::group(senses, group).count; ++lane) {
            if (has_unasked(program.groups[group].rules.lazy, group, lane)) {
                return true;
            }
        }
    }
    return has_unasked(program.rules.lazy, std::nullopt, 0);
}

} // namespace reckon::detail
