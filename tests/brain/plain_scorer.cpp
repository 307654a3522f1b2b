#include "tests/brain/plain_scorer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace reckon::test {
namespace {

double through(const std::vector<Point>& points, double x) {
    if (x <= points.front().x) {
        return points.front().y;
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
        const auto [x0, y0] = points[i - 1];
        if (x <= points[i].x) {
            return y0 + (x - x0) / (double{points[i].x} - x0) * (double{points[i].y} - y0);
        }
    }
    return points.back().y;
}

double formula(const Curve& curve, double x) {
    const double m = curve.slope.value_or(1);
    const double k = curve.exponent.value_or(1);
    const double d = x - curve.x_shift.value_or(0);
    const double b = curve.y_shift.value_or(0);
    const double u = std::clamp(d, 0x1p-16, 1 - 0x1p-16);
    switch (curve.kind) {
    case CurveKind::linear:
        return m * d + b;
    case CurveKind::polynomial:
        return m * std::pow(k == std::floor(k) ? d : std::max(d, 0.0), k) + b;
    case CurveKind::logistic:
        return m / (1 + std::exp(-10 * k * (d - 0.5))) + b;
    case CurveKind::logit:
        return m * std::log(u / (1 - u)) / 5 + 0.5 + b;
    case CurveKind::normal:
        return m * std::exp(-30 * k * (d - 0.5) * (d - 0.5)) + b;
    case CurveKind::sine:
        return 0.5 * m * std::sin(2 * std::numbers::pi * d) + 0.5 + b;
    default:
        return through(curve.points, x);
    }
}

} // namespace

double plain_curve(const Curve& curve, double x) {
    const double y = std::clamp(formula(curve, x), 0.0, 1.0);
    return curve.invert ? 1 - y : y;
}

double plain_x(const Curve& curve, double raw) {
    const auto* times = std::get_if<TimeRange>(&curve.range);
    const double from = times != nullptr ? static_cast<double>(times->from.count()) : std::get<Range>(curve.range).from;
    const double to = times != nullptr ? static_cast<double>(times->to.count()) : std::get<Range>(curve.range).to;
    return std::clamp((raw - from) / (to - from), 0.0, 1.0);
}

bool plain_gate(const Gate& gate, double raw, const std::function<double(const std::string&)>& own_input) {
    const auto holds = [&](const std::optional<Bound>& bound, auto compare) {
        if (!bound) {
            return true;
        }
        if (const auto* name = std::get_if<std::string>(&*bound)) {
            return compare(raw, own_input(*name));
        }
        const auto* time = std::get_if<Duration>(&*bound);
        return compare(raw, time != nullptr ? static_cast<double>(time->count()) : std::get<float>(*bound));
    };
    return !std::isnan(raw) && (!gate.is || *gate.is == (raw != 0)) && holds(gate.equals, std::equal_to{}) &&
           holds(gate.above, std::greater{}) && holds(gate.below, std::less{}) &&
           holds(gate.at_least, std::greater_equal{}) && holds(gate.at_most, std::less_equal{});
}

} // namespace reckon::test
