#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include "validate/parts.hpp"

#include <string>

namespace reckon::detail {
namespace {

constexpr float steepest = 1000;
constexpr float highest_exponent = 100;
constexpr float farthest_shift = 10;

void check_time_range(ErrorReport& report, const PathRef& location, TimeRange range) {
    const bool from_valid = report.check_duration(location / std::size_t{0}, range.from);
    const bool to_valid = report.check_duration(location / std::size_t{1}, range.to);
    if (from_valid && to_valid && range.from == range.to) {
        report.add(location,
                   "the range [" + duration_text(range.from) + ", " + duration_text(range.to) + "] has no width");
    }
}

void check_curve_range(ErrorReport& report, const PathRef& location, const Curve& curve) {
    if (const auto* numbers = std::get_if<Range>(&curve.range)) {
        report.check_range(location / "range", *numbers);
    } else if (const auto* times = std::get_if<TimeRange>(&curve.range)) {
        check_time_range(report, location / "range", *times);
    }
}

void check_points(ErrorReport& report, const PathRef& location, const std::vector<Point>& points) {
    if (!report.check_size(location, "points", points.size(), limits::points)) {
        return;
    }
    if (points.size() < 2) {
        report.add(location, R"(a points curve needs two or more "points", such as [[0, 0], [1, 1]])");
    }
    std::optional<float> previous;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const PathRef point = location / i;
        const float x = points[i].x;
        if (report.check_between(point / std::size_t{0}, x, 0, 1)) {
            if (previous && snap_to_zero(x) <= snap_to_zero(*previous)) {
                report.add(point / std::size_t{0}, "x must rise from point to point, but " + number_text(x) +
                                                       " follows " + number_text(*previous) +
                                                       (x > *previous ? " and both count as 0" : ""));
            }
            previous = x;
        }
        report.check_between(point / std::size_t{1}, points[i].y, 0, 1);
    }
}

} // namespace

void check_curve(ErrorReport& report, const PathRef& location, const Curve& curve) {
    check_curve_range(report, location, curve);
    if (!report.check_enum(location / "curve", curve.kind, CurveKind::points)) {
        return;
    }
    const auto used = [&](std::string_view key, bool uses) {
        if (!uses) {
            report.add(location / key, "a " + std::string{to_string(curve.kind)} + " curve does not use " + quote(key));
        }
        return uses;
    };
    const bool formula = curve.kind != CurveKind::points;
    const auto check_parameter = [&](std::string_view key, std::optional<float> value, float most) {
        if (value && used(key, formula)) {
            report.check_between(location / key, *value, -most, most);
        }
    };
    check_parameter("slope", curve.slope, steepest);
    const bool has_exponent =
        curve.kind == CurveKind::polynomial || curve.kind == CurveKind::logistic || curve.kind == CurveKind::normal;
    if (curve.exponent && used("exponent", has_exponent)) {
        const bool valid = snap_to_zero(*curve.exponent) > 0 && *curve.exponent <= highest_exponent;
        if (!valid) {
            report.add(location / "exponent",
                       R"("exponent" must be above 0 and at most 100, not )" + number_text(*curve.exponent));
        }
    }
    check_parameter("x_shift", curve.x_shift, farthest_shift);
    check_parameter("y_shift", curve.y_shift, farthest_shift);
    if (!formula) {
        check_points(report, location / "points", curve.points);
    } else if (!curve.points.empty()) {
        used("points", false);
    }
}

} // namespace reckon::detail
