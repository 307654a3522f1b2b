#pragma once

#include <reckon/internal/spec_changes.hpp>

#include "session.hpp"

#include <vector>

namespace reckon::ui {

/// The unsaved edits, each with its old and its new value, to go to or to revert.
void list_edits(Session& session, const std::vector<detail::SpecChange>& edits);

} // namespace reckon::ui
