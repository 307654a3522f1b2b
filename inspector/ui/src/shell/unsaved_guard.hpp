#pragma once

#include "session.hpp"
#include "shell/remote.hpp"
#include "shell/saver.hpp"

#include <memory>
#include <vector>

namespace reckon::ui {

/// What an action would discard.
struct Losses {
    bool document = false;        ///< With its unsaved edits.
    bool source = false;          ///< With the live thinks on screen, and the connection that brings them.
    bool earlier_streams = false; ///< Those that a later stream has replaced.
};

/// Asks about unsaved thinks, unsaved edits and a running push, before an action that would leave them behind.
class UnsavedGuard {
public:
    UnsavedGuard(Session& session, Dialogs& dialogs, Saver& saver, const std::unique_ptr<Remote>& remote)
        : session_(session), dialogs_(dialogs), saver_(saver), remote_(remote) {}

    /// Runs the action once each question is answered: at once if there is none, and never after a Cancel.
    void run(Losses losses, Action action) { ask_about_streams({losses, std::move(action)}); }

private:
    struct Request {
        Losses losses;
        Action action;
        std::vector<std::uint64_t> answered{}; ///< The numbers of captures.
    };

    void ask_about_streams(Request request);
    void ask_about_edits(const Request& request);
    void ask_about_push(const Request& request);

    Session& session_;
    Dialogs& dialogs_;
    Saver& saver_;
    const std::unique_ptr<Remote>& remote_;
};

} // namespace reckon::ui
