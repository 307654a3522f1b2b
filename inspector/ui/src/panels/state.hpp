#pragma once

#include "session.hpp"

// The panels that show the brain of the think on screen, which the session must have.

namespace reckon::ui {

/// What runs, the three history maps and the back-offs, each entry with its age and the time until it expires.
void draw_history(Session& session);

/// Which priority excludes or overrides which, with the rules that fired in this think lit.
void draw_priorities(Session& session);

} // namespace reckon::ui
