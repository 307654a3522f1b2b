#pragma once

#include "tests/bench/priority_loop.hpp"
#include "tests/bench/same_rules/mind.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace reckon::bench::same_rules {

/// Asks the game for each lazy input once in a think.
class LazyAnswers {
public:
    void begin_think() { ++think_; }

    /// `value` is where the game has the answer.
    float get(const float* values, const float* value) {
        const auto position = static_cast<std::size_t>(value - values);
        if (position >= answers_.size()) {
            answers_.resize(position + 1);
        }
        if (answers_[position].think != think_) {
            answers_[position] = {think_, *value};
            ++asked_;
        }
        return answers_[position].value;
    }

    /// Null unless this think has asked.
    [[nodiscard]] const float* known(const float* values, const float* value) const {
        const auto position = static_cast<std::size_t>(value - values);
        return position < answers_.size() && answers_[position].think == think_ ? &answers_[position].value : nullptr;
    }

    [[nodiscard]] std::size_t asked() const { return asked_; }

private:
    struct Answer {
        std::uint64_t think = 0;
        float value = 0;
    };

    std::vector<Answer> answers_;
    std::uint64_t think_ = 0;
    std::size_t asked_ = 0;
};

struct Target {
    TargetId id = 0;
    const float* values = nullptr;
};

/// A behavior without targets has one, with the id 0.
struct Targets {
    const TargetId* ids = nullptr;
    const float* values = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;

    [[nodiscard]] Target operator[](std::size_t position) const { return {ids[position], values + position * stride}; }
};

inline float through_points(std::span<const Point> points, float x) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (const Point before = points[i - 1]; x <= points[i].x) {
            return before.y + std::max(x - before.x, 0.0F) / (points[i].x - before.x) * (points[i].y - before.y);
        }
    }
    return points.back().y;
}

/// A curve, before its `y_shift`.
inline float shape(const Axis& axis, float x) {
    const float d = x - axis.x_shift;
    switch (axis.response) {
    case Response::square:
        return axis.slope * d * d;
    case Response::cube:
        return axis.slope * d * d * d;
    case Response::root:
        return axis.slope * std::sqrt(std::max(d, 0.0F));
    case Response::power:
        return axis.slope * std::pow(std::max(d, 0.0F), axis.exponent);
    case Response::logistic:
        return axis.slope / (1 + std::exp(-10 * axis.exponent * (d - 0.5F)));
    case Response::logit: {
        const float u = std::clamp(d, 0x1p-16F, 1 - 0x1p-16F);
        return axis.slope * std::log(u / (1 - u)) / 5 + 0.5F;
    }
    case Response::normal:
        return axis.slope * std::exp(-30 * axis.exponent * (d - 0.5F) * (d - 0.5F));
    default:
        return through_points(axis.points, x);
    }
}

/// Scores the candidates of one think.
struct Scorer {
    const Rules& rules;
    const Mind& mind; ///< Its runs are those that are still running.
    const FlatSenses& senses;
    LazyAnswers& answers;
    Milliseconds now = 0;
    const float* own = senses.values.data();

    [[nodiscard]] Targets targets(std::uint8_t group) const {
        static constexpr TargetId no_target = 0;
        if (group == none) {
            return {&no_target, own, 1, 0};
        }
        const FlatSenses::Group& found = senses.groups[group];
        return {senses.ids.data() + found.first_id, own + found.first_value, found.count, rules.strides[group]};
    }

    /// Multiplies `score` by the responses, and stops once it is under `floor`, which is above 0.
    [[nodiscard]] float multiply(float score, const std::vector<Axis>& axes, const Row& row, Target target,
                                 float floor) const {
        return axes.empty() || score < floor ? score : multiply_all(score, axes, row, target, floor);
    }

    /// Whether an answer that the think already has vetoes a candidate, which then need not be scored.
    [[nodiscard]] bool is_ruled_out(const Plan& plan, Target target) const {
        return std::any_of(plan.lazy.begin(), plan.lazy.end(), [&](const Axis& axis) {
            const float* answer =
                answers.known(own, (axis.source == Source::lazy_own ? own : target.values) + axis.input);
            return answer != nullptr && axis.response < Response::linear && !passes(axis, *answer);
        });
    }

    [[nodiscard]] float multiply_all(float score, const std::vector<Axis>& axes, const Row& row, Target target,
                                     float floor) const {
        for (auto axis = axes.begin(); axis != axes.end() && score >= floor; ++axis) {
            const float raw = read(*axis, target);
            if (axis->response < Response::linear) {
                if (!passes(*axis, raw)) {
                    return 0;
                }
                continue;
            }
            const float x = std::clamp((raw - axis->low) * axis->high, 0.0F, 1.0F);
            const float y = axis->response == Response::linear ? axis->slope * (x - axis->x_shift) : shape(*axis, x);
            const float clamped = std::clamp(y + axis->y_shift, 0.0F, 1.0F);
            const float response = axis->invert ? 1 - clamped : clamped;
            score *= response + (1 - response) * row.compensation * response;
        }
        return score;
    }

    [[nodiscard]] bool passes(const Axis& gate, float raw) const {
        if (gate.response == Response::within) {
            return (raw >= gate.low && raw <= gate.high) != gate.invert;
        }
        return gate.response == Response::below_input ? raw < own[gate.second] : raw <= own[gate.second];
    }

    [[nodiscard]] float read(const Axis& axis, Target target) const {
        if (axis.source <= Source::target) {
            return (axis.source == Source::own ? own : target.values)[axis.input];
        }
        return work_out(axis, target);
    }

    [[nodiscard]] float work_out(const Axis& axis, Target target) const {
        switch (axis.source) {
        case Source::lazy_own:
            return answers.get(own, own + axis.input);
        case Source::lazy_target:
            return answers.get(own, target.values + axis.input);
        case Source::dead:
            return own[axis.input] <= 0 ? 1 : 0;
        case Source::target_dead:
            return target.values[axis.input] <= 0 ? 1 : 0;
        case Source::in_combat:
            return senses.groups[axis.subject].count != 0 ? 1 : 0;
        case Source::party_readiness:
            return party_readiness(axis);
        default:
            return static_cast<float>(now - moment_of(axis, target.id));
        }
    }

    [[nodiscard]] float party_readiness(const Axis& axis) const {
        const Targets allies = targets(axis.subject);
        float lowest = HUGE_VALF;
        for (std::size_t ally = 0; ally < allies.count; ++ally) {
            lowest = std::min({lowest, allies[ally].values[axis.input], allies[ally].values[axis.second]});
        }
        return lowest;
    }

    /// The time from which a history input counts. A decision that runs could stop now.
    [[nodiscard]] Milliseconds moment_of(const Axis& axis, TargetId target) const {
        const auto is_of_row = [&](const auto& one) { return one.row == axis.subject; };
        const auto is_of_type = [&](const auto& one) { return rules.rows[one.row].type == axis.subject; };
        const auto is_on_target = [&](const auto& one) {
            return one.target == target && rules.rows[one.row].group != none &&
                   (axis.subject == none || is_of_type(one));
        };
        switch (axis.source) {
        case Source::runtime: {
            const Mind::Run* run = find_run(is_of_row);
            return run != nullptr ? run->started : now;
        }
        case Source::since_behavior:
            return find_run(is_of_row) != nullptr ? now : mind.timers[axis.input];
        case Source::since_type:
            return find_run(is_of_type) != nullptr ? now : mind.timers[axis.input];
        case Source::since_context:
            return last_stop(axis, [&](const Mind::Note& stop) { return stop.target == target && is_of_row(stop); });
        case Source::since_target:
            return find_run(is_on_target) != nullptr ? now : last_stop(axis, is_on_target);
        default:
            return long_ago;
        }
    }

    template <class Matches> [[nodiscard]] const Mind::Run* find_run(const Matches& matches) const {
        for (std::size_t run = 0; run < mind.run_count; ++run) {
            if (matches(mind.runs[run])) {
                return &mind.runs[run];
            }
        }
        return nullptr;
    }

    template <class Matches> [[nodiscard]] Milliseconds last_stop(const Axis& axis, const Matches& matches) const {
        for (auto stop = mind.stops.rbegin(); stop != mind.stops.rend() && now - stop->time <= axis.reach; ++stop) {
            if (matches(*stop)) {
                return stop->time;
            }
        }
        return long_ago;
    }
};

} // namespace reckon::bench::same_rules
