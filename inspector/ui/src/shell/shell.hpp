#pragma once

#include "shell/drafts.hpp"
#include "shell/layout.hpp"
#include "shell/menus.hpp"
#include "shell/opener.hpp"
#include "shell/remote.hpp"

#include <memory>
#include <vector>

namespace reckon::ui {

/// All that the workbench is made of.
struct Shell {
    Session session;
    Dialogs dialogs;
    Saver saver{session, dialogs};
    std::unique_ptr<Remote> remote; ///< Null in a game's own window.
    UnsavedGuard guard{session, dialogs, saver, remote};
    Opener opener{session, guard};
    Drafts drafts{session};
    Layout layout;

    bool owns_window = false; ///< It fills the display, so that it may offer Quit and font sizes.
    bool closed = false;
    bool typing = false; ///< A field has the keyboard, and may hold an edit that the document lacks.
    bool closes_after_typing = false;
    float font_scale = 1;
    double busy_for = 0; ///< Seconds for which a job has been running.

    /// Null unless it is in use.
    [[nodiscard]] Remote* server() const { return remote && remote->in_use() ? remote.get() : nullptr; }
    /// Opens an empty definition that has no file.
    void new_definition();
    void browse_to_open();
    void browse_to_compare();
    void request_close();
    /// Opens the edits that `drafts` offers.
    void restore_draft();
};

/// What the user can do now.
std::vector<Command> list_commands(Shell& shell);

/// The right end of the menu bar: what is open, and the buttons to undo and save.
void draw_toolbar(Shell& shell);
/// The server, errors, a file that collides with the edits, and abandoned edits: those that there are.
void draw_banners(Shell& shell);
void draw_status_bar(Shell& shell);
/// In place of the panels while nothing is open.
void draw_welcome(Shell& shell);

} // namespace reckon::ui
