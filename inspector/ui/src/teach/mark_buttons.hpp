#pragma once

#include "session.hpp"

namespace reckon::ui {

/// One line under a candidate of the think on screen: the buttons that make a test of it, or the test that they made.
void draw_mark_buttons(Session& session, const Candidate& candidate);

} // namespace reckon::ui
