#pragma once

#include <reckon/handles.hpp>

#include "shell/menus.hpp"

#include <functional>
#include <string>
#include <vector>

namespace reckon::ui {

/// The connection to a running server, and its part of the window. The program supplies it, so that a game that draws
/// the panels need not link `reckon::link`.
class Remote {
public:
    /// Draws a recorded bot's row, and leaves this many pixels free at its right. False if the bot has no think.
    using DrawRecorded = std::function<bool(BotId bot, float margin)>;

    virtual ~Remote() = default;

    /// Begins each frame, before the session's own update.
    virtual void update(double seconds) = 0;
    virtual void add_commands(std::vector<Command>& all) = 0;
    virtual void ask_for_address() = 0;
    /// Disconnects and runs `then`. If this user's push is still running, it asks first, and may do neither.
    virtual void leave(const Action& then) = 0;

    /// Whether it is connected or trying to be. Only then are the rest called.
    [[nodiscard]] virtual bool in_use() const = 0;
    /// A few words for the window's title, which a task bar shows while the user is in the game.
    [[nodiscard]] virtual std::string summary() const = 0;
    /// One line across the window.
    virtual void draw_bar() = 0;
    /// In place of the list of recorded bots.
    virtual void draw_bots(const std::string& query, const DrawRecorded& draw_recorded) = 0;
};

} // namespace reckon::ui
