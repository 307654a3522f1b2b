#pragma once

#include <reckon/types/map_position.hpp>

// The points of a square lattice, fixed at the origin, that lie in a ring or a square.

namespace reckon::detail {

struct LatticeArea {
    MapPosition center;
    float spacing = 1;
    float radius = 1;       ///< Of a ring, or half of a square's side.
    float inner_radius = 0; ///< Of a ring. Both edges count as inside.
    bool is_square = false;

    /// False if the center is not finite, or so far out that floats cannot tell neighbors apart there.
    [[nodiscard]] bool is_in_range() const;

    [[nodiscard]] bool contains(MapPosition point) const;

    /// Calls `visit(context, point)` for each point inside, row by row. The area is in range.
    void for_each_point(void (*visit)(void*, MapPosition), void* context) const;
};

} // namespace reckon::detail
