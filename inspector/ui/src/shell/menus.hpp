#pragma once

#include "compat.hpp"
#include "shell/dialogs.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace reckon::ui {

struct Shortcut {
    Key key{};
    bool ctrl = false;
    bool shift = false;
};

/// Something that the user can do from a menu, by a shortcut, or both.
struct Command {
    std::string_view menu{}; ///< Empty: in none. Those of one menu are listed together.
    std::string label{};
    std::optional<Shortcut> shortcut{};
    bool enabled = true;
    Action action{};
    bool repeats = false; ///< While its key is held.
    bool starts_group = false;
};

/// Draws into a menu bar. Returns the command that was clicked, or null.
const Command* draw_menus(std::span<const Command> commands);

/// The command whose shortcut was just pressed, or null. A text field keeps all keys but Ctrl+S.
const Command* pressed_command(std::span<const Command> commands);

} // namespace reckon::ui
