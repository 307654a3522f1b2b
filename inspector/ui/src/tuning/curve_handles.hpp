#pragma once

#include <reckon/types/consideration.hpp>

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

// Where a curve's handles are, and which parameters put one elsewhere. A position is x and the response.

namespace reckon::ui {

struct CurveHandle {
    std::string_view name;
    std::string_view tip;
    Point position; ///< Inside the graph, even if what it stands for is not.
};

std::vector<CurveHandle> handles_of(const Curve& curve);

/// The curve with one of its handles moved, and the others held where that makes sense. It is valid if `curve` is.
/// Parameters that change are rounded to what a person would type.
Curve move_handle(Curve curve, std::size_t handle, Point to);

/// Adds a point to a `points` curve and gives its index. None if there is no room for it.
std::optional<std::size_t> add_point(Curve& curve, Point position);

} // namespace reckon::ui
