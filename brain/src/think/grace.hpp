#pragma once

#include "think/scorer.hpp"
#include "think/think_context.hpp"

// A gate's `grace`. A brain keeps, for each running decision, since when it has failed each such gate.

namespace reckon::detail {

/// How much longer the behavior's running decision may fail this gate, if it fails it now.
Duration grace_left(const ThinkContext& context, const CompiledConsideration& gate, const CompiledBehavior& behavior);

/// Fills the scratch's `lapses` for the choices of these priorities.
void find_lapses(const ThinkContext& context, Scorer& scorer, Mask admitted);

/// The most that so many running decisions can have.
std::size_t most_lapses(const Program& program, std::size_t decisions);

} // namespace reckon::detail
