#include "tuning/curve_handles.hpp"

#include <reckon/limits.hpp>

#include "tuning/controls.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace reckon::ui {
namespace {

using Handles = std::vector<CurveHandle>;

constexpr float grid = 0.01F;

/// A formula's parameters, named as in docs/definition-format.md.
struct Formula {
    float m; ///< slope
    float k; ///< exponent
    float c; ///< x_shift
    float b; ///< y_shift
};

Formula formula_of(const Curve& curve) {
    return {curve.slope.value_or(1), curve.exponent.value_or(1), curve.x_shift.value_or(0), curve.y_shift.value_or(0)};
}

float unit(float value) {
    return std::isnan(value) ? 0 : std::clamp(value, 0.0F, 1.0F);
}

float away_from_zero(float value) {
    return std::copysign(std::max(std::abs(value), grid), value);
}

/// Which side of a curve's middle has more room: 1 or -1.
float roomy_side(const Formula& f) {
    return f.c > 0 ? -1.0F : 1.0F;
}

// A line is held where it enters and leaves the graph.

Handles linear_handles(const Formula& f) {
    const auto y = [&](float x) { return f.m * (x - f.c) + f.b; };
    const auto x = [&](float edge) { return f.m == 0 ? edge : unit((unit(y(edge)) - f.b) / f.m + f.c); };
    const bool crosses = x(0) < x(1);
    const float start = crosses ? x(0) : 0;
    const float end = crosses ? x(1) : 1;
    return {{"start", "Where the line starts. Its other end stays.", {start, y(start)}},
            {"end", "Where the line ends. Its other end stays.", {end, y(end)}}};
}

void move_linear(Formula& f, std::size_t handle, Point to, const Handles& handles) {
    const Point held = handles[1 - handle].position;
    const float run = handle == 0 ? std::min(to.x - held.x, -grid) : std::max(to.x - held.x, grid);
    f.m = snapped((to.y - held.y) / run, grid);
    f.b = held.y - f.m * (held.x - f.c);
}

// A polynomial is held on one arm, between its foot and where it leaves the graph. Only whole powers have a left arm.

float arm_of(const Formula& f) {
    return f.c > 0.5F && f.k == std::round(f.k) ? -1.0F : 1.0F;
}

Handles polynomial_handles(const Formula& f) {
    const float arm = arm_of(f);
    const float rise = f.m * std::pow(arm, f.k);
    const float to_side = std::max(arm > 0 ? 1 - f.c : f.c, grid);
    const float to_edge = std::pow(((rise > 0 ? 1.0F : 0.0F) - f.b) / rise, 1 / f.k);
    const float reach = to_edge > grid ? std::min(to_side, to_edge) : to_side;
    const auto at = [&](float run) { return Point{f.c + arm * run, rise * std::pow(run, f.k) + f.b}; };
    return {{"foot", "Where the curve sets out. Its end stays.", at(0)},
            {"end", "Where the curve ends.", at(reach)},
            {"bend", "Pull to bend the curve between its ends.", at(reach / 2)}};
}

void move_polynomial(Formula& f, std::size_t handle, Point to, const Handles& handles) {
    const float arm = arm_of(f);
    const Point end = handle == 1 ? to : handles[1].position;
    if (handle == 0) {
        f.c = snapped(to.x, grid);
        f.b = snapped(to.y, grid);
    } else if (handle == 2) {
        const auto share = [](float part, float whole) {
            return std::clamp(part / away_from_zero(whole), grid, 1 - grid);
        };
        const float k = std::log(share(to.y - f.b, end.y - f.b)) / std::log(share(to.x - f.c, end.x - f.c));
        // Another kind of power would drop or flip the left arm.
        const bool two_armed = f.c > 0 && f.k == std::round(f.k) && (f.k > 1 || arm < 0);
        const float least = 2 - std::fmod(f.k, 2.0F);
        f.k = two_armed ? std::clamp(f.k + snapped(k - f.k, 2), least, least + 20)
                        : std::clamp(snapped(k, 0.05F), 0.05F, 20.0F);
    }
    f.m = (end.y - f.b) / std::pow(arm * std::max(arm * (end.x - f.c), grid), f.k);
}

Handles logistic_handles(const Formula& f) {
    // Two units along the logistic function.
    const float side = roomy_side(f);
    const float shoulder = 1 / (1 + std::exp(-2 * side));
    return {{"middle", "Slide to move the threshold.", {0.5F + f.c, f.m / 2 + f.b}},
            {"steepness", "Toward the middle is steeper.", {0.5F + f.c + side * 0.2F / f.k, f.m * shoulder + f.b}},
            {"left priority", "The response far left of the threshold.", {0, f.b}},
            {"right priority", "The response far right of the threshold.", {1, f.m + f.b}}};
}

void move_logistic(Formula& f, std::size_t handle, Point to) {
    if (handle == 0) {
        f.c = to.x - 0.5F;
    } else if (handle == 1) {
        f.k = snapped(0.2F / std::max(roomy_side(f) * (to.x - 0.5F - f.c), grid), 0.05F);
    } else if (handle == 2) {
        f.m += f.b - snapped(to.y, grid);
        f.b = to.y;
    } else {
        f.m = to.y - f.b;
    }
}

/// What the logit adds, at a slope of 1, this far from its middle.
constexpr float logit_run = 0.35F;
constexpr float logit_rise = 0.34692F;

Handles logit_handles(const Formula& f) {
    const float side = roomy_side(f);
    return {{"middle", "Moves the whole curve.", {0.5F + f.c, 0.5F + f.b}},
            {"steepness",
             "Raise or lower to tilt the curve.",
             {0.5F + f.c + side * logit_run, 0.5F + f.b + side * f.m * logit_rise}}};
}

void move_logit(Formula& f, std::size_t handle, Point to) {
    if (handle == 0) {
        f.c = to.x - 0.5F;
        f.b = to.y - 0.5F;
    } else {
        f.m = roomy_side(f) * (to.y - 0.5F - f.b) / logit_rise;
    }
}

constexpr float half_height = std::numbers::ln2_v<float> / 30;

Handles normal_handles(const Formula& f) {
    const float side = roomy_side(f);
    return {
        {"peak", "Moves the peak, and sets its height.", {0.5F + f.c, f.m + f.b}},
        {"width", "Sets the width at half height.", {0.5F + f.c + side * std::sqrt(half_height / f.k), f.m / 2 + f.b}},
        {"base", "The response far from the peak.", {side > 0 ? 1.0F : 0.0F, f.b}}};
}

void move_normal(Formula& f, std::size_t handle, Point to) {
    if (handle == 0) {
        f.c = to.x - 0.5F;
        f.m = to.y - f.b;
    } else if (handle == 1) {
        f.k = half_height / std::pow(away_from_zero(to.x - 0.5F - f.c), 2.0F);
    } else {
        f.m += f.b - snapped(to.y, grid);
        f.b = to.y;
    }
}

Handles sine_handles(const Formula& f) {
    const auto wrapped = [&](float phase) { return f.c + phase - std::floor(f.c + phase); };
    return {{"crest", "Shifts the wave, and sets its height.", {wrapped(0.25F), 0.5F * f.m + 0.5F + f.b}},
            {"middle", "Moves the whole wave.", {wrapped(0.5F), 0.5F + f.b}}};
}

void move_sine(Formula& f, std::size_t handle, Point to) {
    f.c = to.x - (handle == 0 ? 0.25F : 0.5F);
    if (handle == 0) {
        f.m = 2 * (to.y - 0.5F - f.b);
    } else {
        f.b = to.y - 0.5F;
    }
}

/// As the curve would be without `invert`.
Handles upright_handles(const Curve& curve) {
    const Formula f = formula_of(curve);
    Handles handles;
    switch (curve.kind) {
    case CurveKind::linear:
        handles = linear_handles(f);
        break;
    case CurveKind::polynomial:
        handles = polynomial_handles(f);
        break;
    case CurveKind::logistic:
        handles = logistic_handles(f);
        break;
    case CurveKind::logit:
        handles = logit_handles(f);
        break;
    case CurveKind::normal:
        handles = normal_handles(f);
        break;
    case CurveKind::sine:
        handles = sine_handles(f);
        break;
    case CurveKind::points:
        for (const Point point : curve.points) {
            handles.push_back({"point", "Drag to move it. Right-click to remove it.", point});
        }
    }
    for (CurveHandle& handle : handles) {
        handle.position = {unit(handle.position.x), unit(handle.position.y)};
    }
    return handles;
}

void move_point(std::vector<Point>& points, std::size_t i, Point to) {
    const float x = snapped(to.x, grid);
    const float low = i > 0 ? snapped(points[i - 1].x + grid, grid) : 0;
    const float high = i + 1 < points.size() ? snapped(points[i + 1].x - grid, grid) : 1;
    points[i] = {low <= high ? std::clamp(x, low, high) : points[i].x, snapped(to.y, grid)};
}

void store(std::optional<float>& parameter, float value, float usual, float low, float high) {
    if (value != parameter.value_or(usual) && !std::isnan(value)) {
        const float rounded = std::clamp(snapped(value, grid), low, high);
        parameter = rounded == usual ? std::nullopt : std::optional{rounded};
    }
}

Point upright(const Curve& curve, Point position) {
    return {unit(position.x), unit(curve.invert ? 1 - position.y : position.y)};
}

} // namespace

std::vector<CurveHandle> handles_of(const Curve& curve) {
    Handles handles = upright_handles(curve);
    for (CurveHandle& handle : handles) {
        handle.position = upright(curve, handle.position);
    }
    return handles;
}

Curve move_handle(Curve curve, std::size_t handle, Point to) {
    to = upright(curve, to);
    Formula f = formula_of(curve);
    switch (curve.kind) {
    case CurveKind::linear:
        move_linear(f, handle, to, upright_handles(curve));
        break;
    case CurveKind::polynomial:
        move_polynomial(f, handle, to, upright_handles(curve));
        break;
    case CurveKind::logistic:
        move_logistic(f, handle, to);
        break;
    case CurveKind::logit:
        move_logit(f, handle, to);
        break;
    case CurveKind::normal:
        move_normal(f, handle, to);
        break;
    case CurveKind::sine:
        move_sine(f, handle, to);
        break;
    case CurveKind::points:
        move_point(curve.points, handle, to);
        break;
    }
    if (curve.kind == CurveKind::linear && std::abs(f.b) > 10) {
        // A steep line is out of the reach of y_shift alone.
        f = {f.m, f.k, f.c - f.b / f.m, 0};
    }
    store(curve.slope, f.m, 1, -1000, 1000);
    store(curve.exponent, f.k, 1, grid, 100);
    store(curve.x_shift, f.c, 0, -10, 10);
    store(curve.y_shift, f.b, 0, -10, 10);
    return curve;
}

std::optional<std::size_t> add_point(Curve& curve, Point position) {
    position = upright(curve, position);
    const Point point{snapped(position.x, grid), snapped(position.y, grid)};
    std::vector<Point>& points = curve.points;
    const auto next = std::find_if(points.begin(), points.end(), [&](Point other) { return other.x >= point.x; });
    if (points.size() >= limits::points || (next != points.end() && next->x == point.x)) {
        return std::nullopt;
    }
    const auto index = static_cast<std::size_t>(next - points.begin());
    points.insert(next, point);
    return index;
}

} // namespace reckon::ui
