#pragma once

#include <reckon/types/spec.hpp>

#include <span>
#include <string>
#include <string_view>

// How a part of a resolved definition was edited, in the keys of the file: `slope 1 → 2, invert false → true`.
// The text is empty if nothing differs. `keys` limits it to those keys, unless it is empty itself.

namespace reckon::detail {

using Keys = std::span<const std::string_view>;

inline constexpr std::string_view arrow = " \xE2\x86\x92 ";

/// Names and notes are not edits.
std::string edit_text(const Consideration& before, const Consideration& after);
/// Its formula, its type and its named values. New ones at the end are no edit: the others keep their numbers.
std::string edit_text(const InputSpec& before, const InputSpec& after);
/// Apart from its considerations.
std::string edit_text(const BehaviorSpec& before, const BehaviorSpec& after, Keys keys);
std::string edit_text(const PrioritySpec& before, const PrioritySpec& after, Keys keys);
/// The top-level keys that a resolved behavior has no copy of.
std::string edit_text(const DefinitionSpec& before, const DefinitionSpec& after, Keys keys);

} // namespace reckon::detail
