#pragma once

#include <reckon/brain.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Carries a brain over to another definition.

namespace reckon::detail {

struct Carried {
    BrainData data{};
    std::vector<std::string> notes{}; ///< As in `Dropped`.
};

enum class Notes : std::uint8_t { wanted, unwanted };

/// Makes `moved`, which may be `brain` itself, what `brain` becomes under this definition. It keeps the room that the
/// brain had, and leaves the counters alone.
Dropped carry(const Brain& brain, DefinitionPtr definition, Notes notes, Brain& moved);

/// Goes through the brain's `state`, and so serves any edit.
Carried carry_by_name(const Brain& brain, DefinitionPtr definition);

/// The same result, from tables that all brains share. None if the edit removed the brain's kind or one of its sets, or
/// changed the steps of what it runs, or if anything but history is set aside.
std::optional<Carried> carry_by_position(const BrainData& brain, const DefinitionPtr& definition, Notes notes);

/// Gives a brain that has no changes those that its definition can hold. Returns the notes on the rest.
std::vector<std::string> restore_changes(BrainData& brain, const Changes& changes);

/// Gives a brain these waits, in any order. None is then further off than its behavior's longest delay.
void restore_waits(BrainData& brain, std::vector<Wait> waits);

} // namespace reckon::detail
