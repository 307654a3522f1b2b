#pragma once

#include <vector>

namespace reckon::detail {

/// The values that a number may take, how far apart they seem to a designer, and how round.
/// Distances go by ratio, except near zero, where they go by difference.
struct NumberScale {
    double unit = 1; ///< Where the one gives way to the other.
    double lowest = -1e30;
    double highest = 1e30;
    double finest = 0; ///< Every value is a multiple of this, if it is above 0.

    [[nodiscard]] double position(double value) const;
    /// Held between `lowest` and `highest`.
    [[nodiscard]] double value(double position) const;

    /// The roundest value from one position to another, in either order. Of several, the nearest to the middle.
    [[nodiscard]] float roundest(double first, double second) const;

    /// How much it takes to write a value: 0 for 1 or 100, about 2 for 150, and about 7 for 1.37.
    [[nodiscard]] double bits(float value) const;

    /// Round values in rising order: about 12% apart around `center`, which is among them, and sparser far from it.
    [[nodiscard]] std::vector<float> grid(float center) const;
};

} // namespace reckon::detail
