#pragma once

#include "session.hpp"

// Changes to the sandbox that a recorded think does not take. The session must have a think on screen.

namespace reckon::ui {

/// The bot's kind, and a checkbox for each set.
void draw_kind_and_sets(Session& session);

/// Returns its id.
TargetId add_sandbox_target(Session& session, GroupId group);
void remove_sandbox_target(Session& session, GroupId group, TargetId id);

} // namespace reckon::ui
