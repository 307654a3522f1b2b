#pragma once

#include <reckon/positions.hpp>

#include <compare>
#include <map>
#include <vector>

// The level: walls on a grid of tiles, with the path and sight queries that a real game's engine would answer.

namespace shooter {

struct Tile {
    int x = 0;
    int y = 0;

    auto operator<=>(const Tile&) const = default;
};

inline reckon::MapPosition position_at(Tile tile) {
    return {static_cast<float>(tile.x), static_cast<float>(tile.y)};
}

inline Tile tile_at(reckon::MapPosition position) {
    return {static_cast<int>(position.x), static_cast<int>(position.y)};
}

float distance(Tile from, Tile to);

/// The tiles that have this letter in the level's plan.
std::vector<Tile> tiles_marked(char letter);

/// All that is outside the level is wall too.
bool is_wall(Tile tile);

/// It gives the same answer both ways.
bool in_sight(Tile from, Tile to);

/// Finds shortest walks, and remembers them.
class Paths {
public:
    /// In steps. Infinite if there is no way.
    float length(Tile from, Tile to);

    /// The first step of a shortest walk, or `from` if there is none.
    Tile step(Tile from, Tile to);

private:
    std::map<Tile, std::vector<float>> lengths_; ///< By goal, from each tile.
};

/// The tile itself, and those next to it that are no wall.
std::vector<Tile> moves_from(Tile tile);

} // namespace shooter
