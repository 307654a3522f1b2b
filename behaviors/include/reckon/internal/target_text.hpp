#pragma once

#include <reckon/definition.hpp>
#include <reckon/types/map_position.hpp>

#include <string>

// A target as people read it: its id, or for a position its coordinates.

namespace reckon::detail {

/// Whether these are, or belong to, a group of positions. False for a handle that is not in use.
bool has_positions(const Definition& definition, GroupId group);
bool has_positions(const Definition& definition, BehaviorId behavior);
bool has_positions(const Definition& definition, TargetInputId input);

/// `(4, -2.5)`.
std::string position_text(MapPosition position);

template <class Kind> std::string target_text(const Definition& definition, Handle<Kind> owner, TargetId target) {
    return has_positions(definition, owner) ? position_text(position_of(target)) : std::to_string(target);
}

} // namespace reckon::detail
