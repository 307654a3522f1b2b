#include <reckon/internal/terms.hpp>

#include <reckon/internal/source.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace reckon::detail {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float least_normal = std::numeric_limits<float>::min();

/// The next float toward `direction` that is not denormal.
float next_value(float value, float direction) {
    if (value == 0) {
        return std::copysign(least_normal, direction);
    }
    const bool steps_to_zero = std::abs(value) == least_normal && (value < 0) != (direction < 0);
    return steps_to_zero ? 0 : std::nextafter(value, direction);
}

void narrow(Term& interval, Sides comparison, float bound) {
    bound = std::abs(bound) < least_normal ? 0 : bound;
    float& lowest = interval.parameters[parameter::lowest];
    float& highest = interval.parameters[parameter::highest];
    if (!comparison.below) {
        lowest = std::max(lowest, comparison.equal ? bound : next_value(bound, infinity));
    }
    if (!comparison.above) {
        highest = std::min(highest, comparison.equal ? bound : next_value(bound, -infinity));
    }
}

Duration as_duration(const Bound& bound) {
    const auto* duration = std::get_if<Duration>(&bound);
    return duration != nullptr ? *duration : Duration{};
}

std::uint32_t add_segments(const std::vector<Point>& points, std::vector<Segment>& segments) {
    const auto first = static_cast<std::uint32_t>(segments.size());
    segments.push_back({0, points.empty() ? 0 : points.front().y, 0});
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float x = snap_to_zero(points[i].x);
        const bool last = i + 1 == points.size();
        const float slope =
            last ? 0
                 : (snap_to_zero(points[i + 1].y) - snap_to_zero(points[i].y)) / (snap_to_zero(points[i + 1].x) - x);
        segments.push_back({x, points[i].y, slope});
    }
    segments.push_back({infinity, 0, 0});
    return first;
}

/// The shape of `slope * d^exponent`.
Shape power_shape(float slope, float exponent) {
    // A high power can overflow, and 0 times infinity is NaN.
    if (slope == 0 || exponent == 1) {
        return Shape::linear;
    }
    return exponent >= 2 && exponent <= 255 && exponent == std::floor(exponent) ? Shape::whole_power
                                                                                : Shape::real_power;
}

} // namespace

std::array<GateComparison, 5> comparisons(const Gate& gate) {
    return {{{"equals", gate.equals, false, true, false},
             {"above", gate.above, false, false, true},
             {"below", gate.below, true, false, false},
             {"at_least", gate.at_least, false, true, true},
             {"at_most", gate.at_most, true, true, false}}};
}

const std::string& subject_text(const Consideration& consideration) {
    const auto* gate = std::get_if<Gate>(&consideration.rule);
    if (gate != nullptr && !gate->condition.empty()) {
        return gate->condition;
    }
    return consideration.value.empty() ? consideration.input : consideration.value;
}

Term curve_term(const Curve& curve, Range range, std::uint32_t input, float compensation,
                std::vector<Segment>& segments) {
    const float exponent = curve.exponent.value_or(1);
    float scale = snap_to_zero(curve.slope.value_or(1));
    float center = snap_to_zero(curve.x_shift.value_or(0));
    float offset = snap_to_zero(curve.y_shift.value_or(0));
    float rate = exponent;
    Term term{Shape::linear, 0, input, 0, {}};
    switch (curve.kind) {
    case CurveKind::linear:
        break;
    case CurveKind::polynomial:
        term.shape = power_shape(scale, exponent);
        term.power = term.shape == Shape::whole_power ? static_cast<std::uint8_t>(exponent) : std::uint8_t{0};
        break;
    case CurveKind::logistic:
    case CurveKind::normal:
        term.shape = curve.kind == CurveKind::logistic ? Shape::logistic : Shape::normal;
        rate = static_cast<float>((curve.kind == CurveKind::logistic ? -10 : -30) * std::numbers::log2e * exponent);
        center += 0.5F;
        break;
    case CurveKind::logit:
    case CurveKind::sine:
        term.shape = curve.kind == CurveKind::logit ? Shape::logit : Shape::sine;
        scale = static_cast<float>((curve.kind == CurveKind::logit ? std::numbers::ln2 / 5 : 0.5) * scale);
        offset += 0.5F;
        break;
    case CurveKind::points:
        term.shape = Shape::points;
        term.second = add_segments(curve.points, segments);
        break;
    }
    term.parameters[parameter::from] = snap_to_zero(range.from);
    term.parameters[parameter::width] = snap_to_zero(range.to) - snap_to_zero(range.from);
    term.parameters[parameter::center] = center;
    term.parameters[parameter::rate] = rate;
    term.parameters[parameter::scale] = curve.invert ? -scale : scale;
    term.parameters[parameter::offset] = curve.invert ? 1 - offset : offset;
    term.parameters[parameter::compensation] = compensation;
    return term;
}

float compensated(float response, float compensation) {
    std::vector<Segment> none;
    return baseline::kernel.factor(curve_term({}, {}, 0, compensation, none), nullptr, response);
}

Term interval_term(Sides sides, std::uint32_t input, float bound) {
    // Nothing equals NaN, so with it the interval has no exception.
    const float except = sides.below && sides.above && !sides.equal ? bound : std::numeric_limits<float>::quiet_NaN();
    Term interval{Shape::interval, 0, input, 0, {-infinity, infinity, except}};
    narrow(interval, sides, bound);
    return interval;
}

Term comparison_term(Sides sides, std::uint32_t input, std::uint32_t bound) {
    const auto gives = [](bool passes) { return passes ? 1.0F : 0.0F; };
    return {Shape::comparison, 0, input, bound, {gives(sides.below), gives(sides.equal), gives(sides.above)}};
}

std::vector<Term> gate_terms(const Gate& gate, std::uint32_t input,
                             const std::function<std::uint32_t(const std::string&)>& own_input) {
    std::vector<Term> terms;
    Term interval = interval_term({gate.is != false, gate.is != true, gate.is != false}, input, 0);
    bool needs_interval = gate.is.has_value();
    for (const GateComparison& comparison : comparisons(gate)) {
        if (!comparison.bound) {
            continue;
        }
        const Sides sides{comparison.below, comparison.equal, comparison.above};
        if (const auto* name = std::get_if<std::string>(&*comparison.bound)) {
            terms.push_back(comparison_term(sides, input, own_input(*name)));
        } else {
            narrow(interval, sides, std::get<float>(*comparison.bound));
            needs_interval = true;
        }
    }
    if (needs_interval) {
        terms.push_back(interval);
    }
    return terms;
}

TimeRange gate_durations(const Gate& gate) {
    TimeRange passes{Duration{}, forever};
    for (const GateComparison& comparison : comparisons(gate)) {
        if (!comparison.bound || std::holds_alternative<std::string>(*comparison.bound)) {
            continue;
        }
        const Duration step{comparison.equal ? 0 : 1};
        if (!comparison.below) {
            passes.from = std::max(passes.from, as_duration(*comparison.bound) + step);
        }
        if (!comparison.above) {
            passes.to = std::min(passes.to, as_duration(*comparison.bound) - step);
        }
    }
    return passes;
}

Duration horizon(const Consideration& consideration) {
    if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
        const auto& range = std::get<TimeRange>(curve->range);
        return std::max(range.from, range.to);
    }
    Duration longest{};
    for (const GateComparison& comparison : comparisons(std::get<Gate>(consideration.rule))) {
        if (comparison.bound) {
            longest = std::max(longest, as_duration(*comparison.bound));
        }
    }
    return longest;
}

} // namespace reckon::detail
