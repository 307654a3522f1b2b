#include <reckon/internal/lattice.hpp>

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <limits>

namespace reckon::detail {
namespace {

using Eigen::Array2d;
using Eigen::Array2i;

/// In steps from the origin. Beyond it a float rounds by more than a quarter of a step.
constexpr double farthest = 0x1p22;

Array2d as_array(MapPosition point) {
    return Eigen::Array2f{point.x, point.y}.cast<double>();
}

} // namespace

bool LatticeArea::is_in_range() const {
    const Array2d reach = as_array(center).abs() + double{radius};
    return (reach < farthest * spacing).all() && (reach + double{spacing} < std::numeric_limits<float>::max()).all();
}

bool LatticeArea::contains(MapPosition point) const {
    const Array2d offset = as_array(point) - as_array(center);
    if (is_square) {
        return (offset.abs() <= double{radius}).all();
    }
    const double squared = offset.square().sum();
    return squared <= double{radius} * radius && squared >= double{inner_radius} * inner_radius;
}

void LatticeArea::for_each_point(void (*visit)(void*, MapPosition), void* context) const {
    const Array2d middle = as_array(center);
    const double step = spacing;
    const Array2i first = ((middle - double{radius}) / step).floor().cast<int>();
    const Array2i last = ((middle + double{radius}) / step).ceil().cast<int>();
    for (int row = first.y(); row <= last.y(); ++row) {
        const auto y = static_cast<float>(row * step);
        // A ring's hole is skipped, so that a thin ring costs what its points do. A step is left for rounding.
        const double hole_squared = double{inner_radius} * inner_radius - (y - middle.y()) * (y - middle.y());
        const double hole = std::sqrt(std::max(hole_squared, 0.0)) - step;
        for (int column = first.x(); column <= last.x(); ++column) {
            const MapPosition point{static_cast<float>(column * step), y};
            if (contains(point)) {
                visit(context, point);
            } else if (std::abs(point.x - middle.x()) < hole) {
                column = std::max(column, static_cast<int>(std::floor((middle.x() + hole) / step)));
            }
        }
    }
}

} // namespace reckon::detail
