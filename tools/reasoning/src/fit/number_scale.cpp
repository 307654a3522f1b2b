#include "fit/number_scale.hpp"

#include <algorithm>
#include <cmath>

namespace reckon::detail {
namespace {

constexpr int most_round_steps = 14; ///< Seven digits: all that a float has.

/// 100, 50, 10, 5, 1, 0.5 and so on, from the first power of ten that is above `size`.
class RoundSteps {
public:
    explicit RoundSteps(double size) : power_(static_cast<int>(std::floor(std::log10(size))) + 1) {}

    [[nodiscard]] double step(int index) const { return multiple(index, 1); }

    /// Divides by a power of ten, where multiplying by its inverse would be inexact.
    [[nodiscard]] double multiple(int index, double count) const {
        const int power = power_ - (index + 1) / 2;
        const double digits = count * (index % 2 == 0 ? 1 : 5);
        return power >= 0 ? digits * std::pow(10.0, power) : digits / std::pow(10.0, -power);
    }

private:
    int power_;
};

} // namespace

double NumberScale::position(double value) const {
    return std::asinh(value / unit);
}

double NumberScale::value(double position) const {
    return std::clamp(std::sinh(position) * unit, lowest, highest);
}

float NumberScale::roundest(double first, double second) const {
    const double from = value(std::min(first, second));
    const double to = value(std::max(first, second));
    const double middle = (from + to) / 2;
    const RoundSteps steps{std::hypot(middle, unit)};
    double nearest = middle;
    for (int index = 0; index < most_round_steps && steps.step(index) >= finest; ++index) {
        nearest = steps.multiple(index, std::round(middle / steps.step(index)));
        if (nearest >= from && nearest <= to) {
            break;
        }
    }
    return static_cast<float>(std::clamp(nearest, lowest, highest)) + 0.0F; // Never -0.
}

double NumberScale::bits(float value) const {
    const double size = std::hypot(value, unit);
    const RoundSteps steps{size};
    int index = 0;
    while (index < most_round_steps &&
           static_cast<float>(steps.multiple(index, std::round(value / steps.step(index)))) != value) {
        ++index;
    }
    return std::max(0.0, std::log2(size / steps.step(index)));
}

std::vector<float> NumberScale::grid(float center) const {
    std::vector<float> values{center};
    for (const double direction : {-1.0, 1.0}) {
        double distance = 0.04;
        while (distance < 14) {
            const double width = distance < 2 ? 0.125 : distance / 4;
            values.push_back(
                roundest(position(center) + direction * distance, position(center) + direction * (distance + width)));
            distance += width;
        }
    }
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

} // namespace reckon::detail
