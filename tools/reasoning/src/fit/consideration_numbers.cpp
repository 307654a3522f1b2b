#include <reckon/limits.hpp>

#include "fit/formula_limits.hpp"
#include "fit/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace reckon::detail {
namespace {

struct CurveParameter {
    NumberKey key;
    const char* name;
    std::optional<float> Curve::*member;
    float unset;
    NumberScale scale;
};

constexpr std::array curve_parameters{
    CurveParameter{NumberKey::slope, "slope", &Curve::slope, 1, {0.5, -1000, 1000}},
    CurveParameter{NumberKey::exponent, "exponent", &Curve::exponent, 1, {0.1, 0.05, 100}},
    CurveParameter{NumberKey::x_shift, "x_shift", &Curve::x_shift, 0, {0.3, -10, 10}},
    CurveParameter{NumberKey::y_shift, "y_shift", &Curve::y_shift, 0, {0.4, -10, 10}},
};

struct GateLimit {
    NumberKey key;
    const char* name;
    std::optional<Bound> Gate::*member;
};

constexpr std::array gate_limits{
    GateLimit{NumberKey::above, "above", &Gate::above},
    GateLimit{NumberKey::below, "below", &Gate::below},
    GateLimit{NumberKey::at_least, "at_least", &Gate::at_least},
    GateLimit{NumberKey::at_most, "at_most", &Gate::at_most},
};

float milliseconds_of(Duration duration) {
    return Value{duration}.number();
}

/// One in the units of an input, of which nothing is known but `size`.
MovableNumber input_amount(NumberKey key, std::size_t index, float value, bool is_duration, float size) {
    const double unit = size != 0 ? std::abs(size) / 3.0 : 1.0;
    const NumberScale times{size != 0 ? unit : 1000, 0, milliseconds_of(limits::duration), 1};
    return {.key = key,
            .index = index,
            .value = value,
            .is_duration = is_duration,
            .scale = is_duration ? times : NumberScale{unit}};
}

void add_range_numbers(const Curve& curve, std::vector<MovableNumber>& found) {
    const auto* times = std::get_if<TimeRange>(&curve.range);
    const auto* numbers = std::get_if<Range>(&curve.range);
    if (times == nullptr && numbers == nullptr) {
        return;
    }
    const Range range = times != nullptr ? Range{milliseconds_of(times->from), milliseconds_of(times->to)} : *numbers;
    for (std::size_t end = 0; end < 2; ++end) {
        MovableNumber& number = found.emplace_back(input_amount(NumberKey::range, end, end == 0 ? range.from : range.to,
                                                                times != nullptr, range.to - range.from));
        number.name = end == 0 ? "range.from" : "range.to";
        number.path = {"range", end};
    }
}

void add_curve_numbers(const Curve& curve, std::vector<MovableNumber>& found) {
    add_range_numbers(curve, found);
    for (std::size_t index = 0; index < 2 * curve.points.size(); ++index) {
        const Point& point = curve.points[index / 2];
        found.push_back({.key = NumberKey::points,
                         .index = index,
                         .value = index % 2 == 0 ? point.x : point.y,
                         .scale = {0.4, 0, 1},
                         .name = fmt::format("points.{}.{}", index / 2 + 1, index % 2 == 0 ? 'x' : 'y'),
                         .path = {"points", index / 2, index % 2}});
    }
    const bool has_exponent =
        curve.kind == CurveKind::polynomial || curve.kind == CurveKind::logistic || curve.kind == CurveKind::normal;
    for (const CurveParameter& parameter : curve_parameters) {
        if (curve.kind != CurveKind::points && (parameter.key != NumberKey::exponent || has_exponent)) {
            found.push_back({.key = parameter.key,
                             .value = (curve.*parameter.member).value_or(parameter.unset),
                             .is_written = (curve.*parameter.member).has_value(),
                             .scale = parameter.scale,
                             .name = parameter.name,
                             .path = {parameter.name}});
        }
    }
}

void add_gate_numbers(const Gate& gate, std::vector<MovableNumber>& found) {
    for (const GateLimit& limit : gate_limits) {
        const std::optional<Bound>& bound = gate.*limit.member;
        if (bound && !std::holds_alternative<std::string>(*bound)) {
            const auto* time = std::get_if<Duration>(&*bound);
            const float value = time != nullptr ? milliseconds_of(*time) : std::get<float>(*bound);
            MovableNumber& number = found.emplace_back(input_amount(limit.key, 0, value, time != nullptr, value));
            number.name = limit.name;
            number.path = {limit.name};
        }
    }
    const std::vector<FormulaLimit> limits = formula_limits(gate.condition);
    for (std::size_t index = 0; index < limits.size(); ++index) {
        const FormulaLimit& limit = limits[index];
        MovableNumber& number =
            found.emplace_back(input_amount(NumberKey::condition, index, limit.value, limit.is_duration, limit.value));
        number.name =
            limit.input.empty() ? fmt::format("if.{}", index + 1) : fmt::format("{}.{}", limit.input, limit.key);
        number.input = limit.input;
        number.path = {"if"};
    }
    if (gate.factor) {
        found.push_back({.key = NumberKey::factor,
                         .value = *gate.factor,
                         .scale = {0.05, 0.01, limits::weight},
                         .name = "factor",
                         .path = {"factor"}});
    }
}

void set_curve_number(Curve& curve, const MovableNumber& number, float value) {
    if (number.key == NumberKey::points) {
        Point& point = curve.points[number.index / 2];
        (number.index % 2 == 0 ? point.x : point.y) = value;
    } else if (number.key != NumberKey::range) {
        curve.*std::ranges::find(curve_parameters, number.key, &CurveParameter::key)->member = value;
    } else if (auto* times = std::get_if<TimeRange>(&curve.range)) {
        (number.index == 0 ? times->from : times->to) = Value{value}.duration();
    } else {
        auto& range = std::get<Range>(curve.range);
        (number.index == 0 ? range.from : range.to) = value;
    }
}

} // namespace

std::vector<MovableNumber> numbers_in(const Consideration& consideration) {
    std::vector<MovableNumber> found;
    if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
        add_curve_numbers(*curve, found);
    } else if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        add_gate_numbers(*gate, found);
    }
    for (MovableNumber& number : found) {
        number.input = number.input.empty() ? consideration.input : number.input;
    }
    return found;
}

void set_number(Consideration& consideration, const MovableNumber& number, float value) {
    if (auto* curve = std::get_if<Curve>(&consideration.rule)) {
        set_curve_number(*curve, number, value);
        return;
    }
    auto& gate = std::get<Gate>(consideration.rule);
    if (number.key == NumberKey::factor) {
        gate.factor = value;
    } else if (number.key == NumberKey::condition) {
        gate.condition = with_limit(std::move(gate.condition), number.index, value);
    } else {
        gate.*std::ranges::find(gate_limits, number.key, &GateLimit::key)->member =
            number.is_duration ? Bound{Value{value}.duration()} : Bound{value};
    }
}

} // namespace reckon::detail
