#pragma once

#include <reckon/definition.hpp>
#include <reckon/types/state.hpp>
#include <reckon/types/thought.hpp>

#include <optional>
#include <span>
#include <string>

// Following a run through its steps: from one think to the next, and from one definition to an edited one.

namespace reckon::detail {

/// The step that a thought starts after this stop of its own. Null if the stop ends the run.
const Decision* next_step_of(const Stop& stop, const Thought& thought);

/// The types that the host executes for a behavior, in turn. Empty if the definition has no such behavior.
std::span<const std::string> steps_of(const Definition& definition, std::string_view behavior);

/// Where a run goes on among the `edited` steps: at the same occurrence of its step's name, or else at its own position
/// if that still has the name. `old` is empty if the steps that it had are not known. None if its step is gone, or
/// could be one of several.
std::optional<std::size_t> step_after_edit(const RunState& run, std::span<const std::string> old,
                                           std::span<const std::string> edited);

/// Whether `carry_steps` has nothing to do for a state of an unknown definition.
bool fits_steps(const BrainState& state, const Definition& edited);

/// Moves each run to its `step_after_edit`, if it has one. A run that was reported `done` goes on if a step now
/// follows. `old` is the definition that the state is from, if that is known.
void carry_steps(BrainState& state, const Definition* old, const Definition& edited);

} // namespace reckon::detail
