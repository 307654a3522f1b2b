#pragma once

#include "game.hpp"

#include <reckon/reckon.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace shooter {

/// Puts a bot behind each player of a game. Each team has a brawler, a sniper and a scavenger, and is one squad.
class Host {
public:
    /// Throws `reckon::BadResult` for a definition that the bindings do not fit.
    Host(const reckon::DefinitionPtr& definition, std::uint32_t seed);

    /// Plays one tick. Throws `std::runtime_error` if a think is refused.
    void tick(reckon::Workspace& workspace);

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const reckon::Brain& brain(const Player& player) const { return brains_[player.id - 1]; }

private:
    void sense(const Player& player);
    void think(const Player& player, reckon::Workspace& workspace);
    void act(Player& player, const reckon::Decision& decision);

    Game game_;
    Paths paths_;
    ai::Bindings bindings_;
    reckon::Senses senses_;
    std::array<reckon::Squad, 2> teams_;
    std::vector<reckon::Brain> brains_;
};

} // namespace shooter
