#include "map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string_view>

namespace shooter {
namespace {

/// The teams start at 1 and 2. The other letters are the initials of pickups.
constexpr std::array<std::string_view, 17> plan{
    "#################################", //
    "#h......#.......l.......#......a#", //
    "#.......#...............#.......#", //
    "#..1........##.....##........2..#", //
    "#...........#.......#...........#", //
    "#....##...s...........g...##....#", //
    "#....#..........#..........#....#", //
    "#........#.............#........#", //
    "#.1......#...a..h..a...#......2.#", //
    "#........#.............#........#", //
    "#....#..........#..........#....#", //
    "#....##...g...........s...##....#", //
    "#...........#.......#...........#", //
    "#..1........##.....##........2..#", //
    "#.......#...............#.......#", //
    "#a......#.......l.......#......h#", //
    "#################################",
};
constexpr int width = static_cast<int>(plan.front().size());
constexpr int height = static_cast<int>(plan.size());
constexpr float no_way = std::numeric_limits<float>::infinity();

char letter_at(Tile tile) {
    const bool is_inside = tile.x >= 0 && tile.x < width && tile.y >= 0 && tile.y < height;
    return is_inside ? plan[static_cast<std::size_t>(tile.y)][static_cast<std::size_t>(tile.x)] : '#';
}

std::size_t index_of(Tile tile) {
    return static_cast<std::size_t>(tile.y) * width + static_cast<std::size_t>(tile.x);
}

std::vector<float> lengths_to(Tile goal) {
    std::vector<float> lengths(plan.size() * width, no_way);
    lengths[index_of(goal)] = 0;
    std::vector<Tile> reached{goal};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Tile from = reached[next];
        for (const Tile tile : moves_from(from)) {
            if (lengths[index_of(tile)] == no_way) {
                lengths[index_of(tile)] = lengths[index_of(from)] + 1;
                reached.push_back(tile);
            }
        }
    }
    return lengths;
}

} // namespace

float distance(Tile from, Tile to) {
    return std::sqrt(static_cast<float>((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y)));
}

std::vector<Tile> tiles_marked(char letter) {
    std::vector<Tile> tiles;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (letter_at({x, y}) == letter) {
                tiles.push_back({x, y});
            }
        }
    }
    return tiles;
}

bool is_wall(Tile tile) {
    return letter_at(tile) == '#';
}

bool in_sight(Tile from, Tile to) {
    const int steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    for (int step = 1; step < steps; ++step) {
        const auto between = [&](int first, int last) {
            return (first * (steps - step) + last * step + steps / 2) / steps;
        };
        if (is_wall({between(from.x, to.x), between(from.y, to.y)})) {
            return false;
        }
    }
    return true;
}

std::vector<Tile> moves_from(Tile tile) {
    const auto [x, y] = tile;
    std::vector<Tile> moves{tile, {x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}};
    std::erase_if(moves, is_wall);
    return moves;
}

float Paths::length(Tile from, Tile to) {
    if (is_wall(from) || is_wall(to)) {
        return no_way;
    }
    std::vector<float>& lengths = lengths_[to];
    if (lengths.empty()) {
        lengths = lengths_to(to);
    }
    return lengths[index_of(from)];
}

Tile Paths::step(Tile from, Tile to) {
    const std::vector<Tile> moves = moves_from(from);
    return *std::min_element(moves.begin(), moves.end(), [&](Tile a, Tile b) { return length(a, to) < length(b, to); });
}

} // namespace shooter
