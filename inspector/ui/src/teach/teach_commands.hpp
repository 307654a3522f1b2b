#pragma once

#include "session.hpp"
#include "shell/menus.hpp"

#include <vector>

namespace reckon::ui {

/// The end of the Edit menu: the unsaved edits, making tests, and Fit.
void add_teach_commands(std::vector<Command>& all, Session& session);

/// Asks where tests go, if one is waiting for that.
void ask_for_tests_folder(Session& session, Dialogs& dialogs);

} // namespace reckon::ui
