#pragma once

#include "session.hpp"
#include "tuning/flip_count.hpp"

namespace reckon::ui {

/// The groups of thinks that flip, break a rule or are undecidable. A click steps through a group.
void list_flips(Session& session, const FlipCount& count);

} // namespace reckon::ui
