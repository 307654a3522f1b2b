#pragma once

#include "world.hpp"

namespace arena {

/// What the game does for a behavior type; null if it does not know the type.
const Action* find_action(std::string_view type);

/// Carries out one tick of the bot's tasks, and reports those that end to its brain.
void act(World& world, Glade& glade, Bot& bot);

/// Reports a dodge as done once no blast is left. Call it before the think, which would stop it as interrupted.
void finish_dodges(const World& world, const Glade& glade, Bot& bot);

} // namespace arena
