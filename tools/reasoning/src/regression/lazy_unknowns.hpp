#pragma once

#include <reckon/carry.hpp>
#include <reckon/definition.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// The position of the spec that has a name.
template <class Spec> std::optional<std::size_t> position_of(const std::vector<Spec>& specs, std::string_view name) {
    for (std::size_t position = 0; position < specs.size(); ++position) {
        if (specs[position].name == name) {
            return position;
        }
    }
    return std::nullopt;
}

/// The key of a target's input in `Assumptions`.
std::string assumption_key(std::string_view group, std::string_view input);

/// Whether the recorded definition lacks the group, and nobody has assumed it to be empty.
bool is_unknown_group(const Definition& recorded, const std::string& group, const Assumptions& assumptions);

/// A copy of `edited` in which each input is lazy that a think of `recorded` may have no value for. Every candidate of
/// an unknown group depends on that group's first input. No score changes. Throws `BadResult` past a limit.
DefinitionPtr with_lazy_unknowns(const Definition& recorded, const DefinitionPtr& edited,
                                 const Assumptions& assumptions);

} // namespace reckon::detail
