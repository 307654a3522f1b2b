#pragma once

#include "inspector/ui/src/shell/layout.hpp"
#include "inspector/ui/src/shell/menus.hpp"
#include "inspector/ui/src/shell/opener.hpp"

#include <vector>

namespace reckon::ui {

/// All that the workbench is made of.
struct Shell {
    Session session;
    Dialogs dialogs;
    Saver saver{session, dialogs};
    Opener opener{session, saver};
    Layout layout;

    bool owns_window = false; ///< It fills the display, so that it may offer Quit and font sizes.
    bool closed = false;
    bool typing = false; ///< A field has the keyboard, and may hold an edit that the document lacks.
    bool closes_after_typing = false;
    float font_scale = 1;
    double busy_for = 0; ///< Seconds for which a job has been running.

    void browse_to_open();
    void request_close();
};

/// What the user can do now.
std::vector<Command> list_commands(Shell& shell);

/// The right end of the menu bar: what is open, and the buttons to undo and save.
void draw_toolbar(Shell& shell);
/// Errors, and a file that changed on disk. Nothing if there is neither.
void draw_banners(Shell& shell);
void draw_status_bar(Shell& shell);
/// In place of the panels while nothing is open.
void draw_welcome(Shell& shell);

} // namespace reckon::ui
