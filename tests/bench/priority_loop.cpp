#include "tests/bench/priority_loop.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

namespace reckon::bench {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

template <class Specs> std::ptrdiff_t position_of(const Specs& specs, std::string_view name) {
    const auto found = std::find_if(specs.begin(), specs.end(), [&](const auto& spec) { return spec.name == name; });
    return found == specs.end() ? -1 : found - specs.begin();
}

std::uint64_t bit_at(std::ptrdiff_t position) {
    return std::uint64_t{1} << static_cast<unsigned>(position);
}

float through(const std::vector<Point>& points, float x) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (const Point before = points[i - 1]; x <= points[i].x) {
            return before.y + std::max(x - before.x, 0.0F) / (points[i].x - before.x) * (points[i].y - before.y);
        }
    }
    return points.back().y;
}

float power(float d, float exponent) {
    if (exponent == 2 || exponent == 3) {
        return d * d * (exponent == 3 ? d : 1);
    }
    return std::pow(exponent == std::floor(exponent) ? d : std::max(d, 0.0F), exponent);
}

} // namespace

PriorityLoop::Axis PriorityLoop::axis_of(const Consideration& consideration, const DefinitionSpec& spec,
                                         std::ptrdiff_t group) {
    Axis axis;
    const std::string_view input = consideration.input;
    axis.reads_target = input.starts_with("target.");
    if (!input.starts_with("history.")) {
        axis.input = static_cast<std::size_t>(
            axis.reads_target
                ? position_of(spec.groups[static_cast<std::size_t>(group)].inputs, input.substr(input.find('.') + 1))
                : position_of(spec.inputs, input));
    }
    if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
        const auto* times = std::get_if<TimeRange>(&curve->range);
        const Range range = times != nullptr
                                ? Range{static_cast<float>(times->from.count()), static_cast<float>(times->to.count())}
                                : std::get<Range>(curve->range);
        return {false,
                axis.reads_target,
                curve->invert,
                curve->kind,
                axis.input,
                range.from,
                range.to,
                &curve->points,
                curve->slope.value_or(1),
                curve->exponent.value_or(1),
                curve->x_shift.value_or(0),
                curve->y_shift.value_or(0)};
    }
    const Gate& gate = std::get<Gate>(consideration.rule);
    axis.is_gate = true;
    axis.invert = gate.is == true;
    axis.low = gate.is ? 0 : -endless;
    axis.high = gate.is ? 0 : endless;
    // `past` is the side on which the interval ends just short of the bound, or 0.
    const auto bind = [&](const std::optional<Bound>& bound, float& value, std::ptrdiff_t& from, float past) {
        if (!bound) {
            return;
        }
        if (const auto* name = std::get_if<std::string>(&*bound)) {
            from = position_of(spec.inputs, *name);
            value = past == 0 ? 0 : 1;
            return;
        }
        const auto* time = std::get_if<Duration>(&*bound);
        value = time != nullptr ? static_cast<float>(time->count()) : std::get<float>(*bound);
        value = past == 0 ? value : std::nextafter(value, past);
    };
    bind(gate.at_least ? gate.at_least : gate.equals, axis.low, axis.low_input, 0);
    bind(gate.at_most ? gate.at_most : gate.equals, axis.high, axis.high_input, 0);
    bind(gate.above, axis.low, axis.low_input, endless);
    bind(gate.below, axis.high, axis.high_input, -endless);
    return axis;
}

PriorityLoop::Row PriorityLoop::row_of(const BehaviorSpec& behavior, const DefinitionSpec& spec) {
    Row row{.group = position_of(spec.groups, behavior.targets),
            .tier = behavior.tier,
            .weight = behavior.weight,
            .min_score = behavior.min_score.value()};
    row.stride = row.group < 0 ? 0 : spec.groups[static_cast<std::size_t>(row.group)].inputs.size();
    row.set = behavior.set.empty()
                  ? 0
                  : bit_at(std::find(spec.sets.begin(), spec.sets.end(), behavior.set) - spec.sets.begin());
    const auto curves = std::count_if(behavior.considerations.begin(), behavior.considerations.end(),
                                      [](const Consideration& one) { return std::holds_alternative<Curve>(one.rule); });
    row.compensation = spec.compensation && curves > 0 ? 1 - 1 / static_cast<float>(curves) : 0;
    for (const Consideration& consideration : behavior.considerations) {
        const auto* gate = std::get_if<Gate>(&consideration.rule);
        if (gate != nullptr && gate->when == When::running) {
            continue;
        }
        const Axis axis = axis_of(consideration, spec, row.group);
        if (consideration.input.starts_with("history.")) {
            const float never = consideration.input == "history.runtime" ? 0 : std::numeric_limits<float>::max();
            const float response = respond(axis, &never, nullptr);
            row.weight *= response + (1 - response) * row.compensation * response;
        } else {
            row.axes.push_back(axis);
        }
    }
    std::stable_partition(row.axes.begin(), row.axes.end(), [](const Axis& axis) { return axis.is_gate; });
    return row;
}

PriorityLoop::PriorityLoop(const Definition& definition)
    : priorities_(definition.resolved().priorities.size()),
      max_active_(static_cast<std::size_t>(definition.resolved().max_active)) {
    const DefinitionSpec& spec = definition.resolved();
    const auto priority_named = [&](std::string_view name) -> Priority& {
        return priorities_[static_cast<std::size_t>(position_of(spec.priorities, name))];
    };
    for (const PrioritySpec& priority : spec.priorities) {
        Priority& entry = priority_named(priority.name);
        entry.exclusive = priority.exclusive == true;
        for (const std::string& other : priority.excludes) {
            entry.excludes |= bit_at(position_of(spec.priorities, other));
        }
        for (const std::string& other : priority.overrides.value_or(std::vector<std::string>{})) {
            priority_named(other).overridden_by |= bit_at(position_of(spec.priorities, priority.name));
        }
        for (const SharedConsideration& shared : spec.considerations) {
            if (std::find(priority.required.begin(), priority.required.end(), shared.key) != priority.required.end()) {
                entry.required.push_back(axis_of(shared.consideration, spec, -1));
            }
        }
    }
    for (const BehaviorSpec& behavior : spec.behaviors) {
        priority_named(behavior.priority).rows.push_back(row_of(behavior, spec));
    }
    for (Priority& priority : priorities_) {
        std::stable_sort(priority.rows.begin(), priority.rows.end(),
                         [](const Row& a, const Row& b) { return a.tier > b.tier; });
    }
}

float PriorityLoop::respond(const Axis& axis, const float* own, const float* theirs) {
    const float raw = (axis.reads_target ? theirs : own)[axis.input];
    if (axis.is_gate) {
        // Beside an input, a bound of 1 says that the comparison is strict.
        const bool over = axis.low_input < 0
                              ? raw >= axis.low
                              : raw > own[axis.low_input] || (axis.low == 0 && raw == own[axis.low_input]);
        const bool under = axis.high_input < 0
                               ? raw <= axis.high
                               : raw < own[axis.high_input] || (axis.high == 0 && raw == own[axis.high_input]);
        return (over && under) != axis.invert ? 1 : 0;
    }
    const float x = std::clamp((raw - axis.low) / (axis.high - axis.low), 0.0F, 1.0F);
    const float d = x - axis.x_shift;
    float y = 0;
    switch (axis.kind) {
    case CurveKind::linear:
        y = axis.slope * d;
        break;
    case CurveKind::polynomial:
        y = axis.slope * power(d, axis.exponent);
        break;
    case CurveKind::logistic:
        y = axis.slope / (1 + std::exp(-10 * axis.exponent * (d - 0.5F)));
        break;
    case CurveKind::logit: {
        const float u = std::clamp(d, 0x1p-16F, 1 - 0x1p-16F);
        y = axis.slope * std::log(u / (1 - u)) / 5 + 0.5F;
        break;
    }
    case CurveKind::normal:
        y = axis.slope * std::exp(-30 * axis.exponent * (d - 0.5F) * (d - 0.5F));
        break;
    case CurveKind::sine:
        y = 0.5F * axis.slope * std::sin(2 * std::numbers::pi_v<float> * d) + 0.5F;
        break;
    case CurveKind::points:
        y = through(*axis.points, x);
        break;
    }
    y = std::clamp(y + axis.y_shift, 0.0F, 1.0F);
    return axis.invert ? 1 - y : y;
}

float PriorityLoop::best_of(const Priority& priority, const FlatSenses& senses) {
    const float* own = senses.values.data();
    if (std::any_of(priority.required.begin(), priority.required.end(),
                    [&](const Axis& gate) { return respond(gate, own, own) == 0; })) {
        return 0;
    }
    float best = 0;
    std::int64_t tier = 0;
    for (const Row& row : priority.rows) {
        if (best > 0 && row.tier < tier) {
            break;
        }
        if ((row.set & ~senses.sets) != 0) {
            continue;
        }
        tier = row.tier;
        const FlatSenses::Group group =
            row.group < 0 ? FlatSenses::Group{1} : senses.groups[static_cast<std::size_t>(row.group)];
        for (std::size_t target = 0; target < group.count; ++target) {
            const float* theirs = own + group.first_value + target * row.stride;
            float score = row.weight;
            for (auto axis = row.axes.begin(); axis != row.axes.end() && score > best; ++axis) {
                const float response = respond(*axis, own, theirs);
                score *= response + (1 - response) * row.compensation * response;
            }
            best = score > best && score >= row.min_score ? score : best;
        }
    }
    return best;
}

PriorityLoop::Winners PriorityLoop::think(const FlatSenses& senses) const {
    std::array<float, limits::priorities> bests; // NOLINT(cppcoreguidelines-pro-type-member-init): as `known` says.
    std::uint64_t known = 0;
    const auto best = [&](std::ptrdiff_t priority) {
        const auto index = static_cast<std::size_t>(priority);
        if ((known & bit_at(priority)) == 0) {
            known |= bit_at(priority);
            bests[index] = best_of(priorities_[index], senses);
        }
        return bests[index];
    };
    Winners winners{};
    std::uint64_t admitted = 0;
    std::size_t count = 0;
    for (std::ptrdiff_t index = 0; index < std::ssize(priorities_) && count < max_active_; ++index) {
        const Priority& priority = priorities_[static_cast<std::size_t>(index)];
        bool is_out = (priority.excludes & admitted) != 0 || best(index) == 0;
        for (std::uint64_t rest = priority.overridden_by; rest != 0 && !is_out; rest &= rest - 1) {
            is_out = best(std::countr_zero(rest)) > 0;
        }
        if (!is_out) {
            admitted |= bit_at(index);
            winners[count++] = best(index);
            if (priority.exclusive) {
                break;
            }
        }
    }
    return winners;
}

} // namespace reckon::bench
