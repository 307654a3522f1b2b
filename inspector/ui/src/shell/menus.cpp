#include "shell/menus.hpp"

#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace reckon::ui {
namespace {

std::string shortcut_text(const std::optional<Shortcut>& shortcut) {
    if (!shortcut) {
        return {};
    }
    constexpr std::array names{"Left", "Right", "Up", "Down", "Home", "End", "Space"};
    const auto key = static_cast<std::size_t>(shortcut->key);
    return fmt::format("{}{}{}", shortcut->ctrl ? "Ctrl+" : "", shortcut->shift ? "Shift+" : "",
                       key < names.size() ? names[key] : std::string(1, static_cast<char>(key)));
}

const Command* draw_items(std::span<const Command> commands) {
    const Command* clicked = nullptr;
    for (const Command& command : commands) {
        if (command.starts_group) {
            ImGui::Separator();
        }
        if (ImGui::MenuItem(command.label.c_str(), shortcut_text(command.shortcut).c_str(), false, command.enabled)) {
            clicked = &command;
        }
        mark("menu " + command.label);
    }
    return clicked;
}

} // namespace

const Command* draw_menus(std::span<const Command> commands) {
    const Command* clicked = nullptr;
    while (!commands.empty() && !commands.front().menu.empty()) {
        const std::string menu{commands.front().menu};
        const auto end = std::find_if(commands.begin(), commands.end(), [&](const auto& c) { return c.menu != menu; });
        const auto count = static_cast<std::size_t>(end - commands.begin());
        if (ImGui::BeginMenu(menu.c_str())) {
            clicked = draw_items(commands.first(count));
            ImGui::EndMenu();
        }
        mark("menu " + menu);
        commands = commands.subspan(count);
    }
    return clicked;
}

const Command* pressed_command(std::span<const Command> commands) {
    const bool in_use = ImGui::GetIO().WantTextInput || ImGui::IsAnyItemActive();
    for (const Command& command : commands) {
        const std::optional<Shortcut>& keys = command.shortcut;
        if (keys && command.enabled && (!in_use || (keys->ctrl && keys->key == Key{'S'})) &&
            pressed(keys->key, command.repeats) && modifiers_of(keys->key) == Modifiers{keys->ctrl, keys->shift}) {
            return &command;
        }
    }
    return nullptr;
}

} // namespace reckon::ui
