#pragma once

#include <reckon/why_not.hpp>

#include "session.hpp"

// What the Why panel shows under an open candidate.

namespace reckon::ui {

/// All that is in its way, and a row for each consideration. A click on one opens it in the Tuning panel.
void draw_readings(Session& session, const Candidate& candidate);

/// The changes that would make a behavior win, after the answer's `describe_causes`.
void draw_remedies(Session& session, const WhyNot& answer, const std::vector<std::string>& causes);

} // namespace reckon::ui
