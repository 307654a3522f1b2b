#include "hunt/aim.hpp"

#include <reckon/internal/terms.hpp>

#include "hunt/formula_distance.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace reckon::detail::hunting {
namespace {

// A candidate that runs is at 0, one that passes its gates is between these two, and any other is past the second.
constexpr double past_gates = 0.25;
constexpr double at_gates = 1.25;

constexpr double no_candidate = 1e6;

/// The raw value at which the curve is highest.
double peak_of(const Curve& curve) {
    std::vector<float> xs;
    for (int step = 0; step <= 32; ++step) {
        xs.push_back(static_cast<float>(step) / 32);
    }
    for (const Point& point : curve.points) {
        xs.push_back(point.x);
    }
    const std::vector<float> responses = sample(curve, xs);
    return raw_at(curve, xs[static_cast<std::size_t>(std::ranges::max_element(responses) - responses.begin())]);
}

/// For a curve, a gate on the history or a factor that vetoes.
double veto_distance(const Reading& reading) {
    const double raw = reading.raw.value_or(0);
    if (const auto* curve = std::get_if<Curve>(&reading.consideration->rule)) {
        return 1 + squashed(raw - peak_of(*curve));
    }
    const auto input = parse_input(reading.consideration->input);
    if (!input || !is_history(input->source)) {
        return 2;
    }
    const TimeRange passes = gate_durations(std::get<Gate>(reading.consideration->rule));
    const double early = static_cast<double>(passes.from.count()) - raw;
    return 1 + squashed(std::max(early, raw - static_cast<double>(passes.to.count())) / 1000);
}

class Gauge {
public:
    Gauge(Criteria& criteria, SketchPlayer& player)
        : criteria_(criteria), player_(player), definition_(*player.senses().definition()),
          formulas_(criteria, criteria.conditions.begin(player.before(), player.senses(), player.thought()),
                    player.senses()) {}

    /// Until the aim's behavior runs on a target for which its condition holds.
    Nearness of_running(const Aim& aim, double worth) {
        Nearness nearest{no_candidate};
        const double disabled = is_enabled(aim.behavior) ? 0 : 1;
        for (std::size_t lane = 0; lane < formulas_.lanes_of(aim.behavior); ++lane) {
            const std::optional<TargetId> target = target_at(aim.behavior, lane);
            double distance = of_condition(aim, lane);
            nearest.condition_holds = nearest.condition_holds || distance == 0;
            std::optional<std::size_t> blocker;
            if (const Decision* running = decision_of(aim.behavior); running == nullptr || running->target != target) {
                const double gates = disabled + formulas_.of_start(aim.behavior, lane);
                const bool is_worth_explaining =
                    gates == 0 && distance + past_gates <= std::min(worth, nearest.distance);
                distance += is_worth_explaining ? past_gates + squashed(of_obstacles(aim.behavior, target, blocker))
                                                : at_gates + gates;
            }
            if (distance < nearest.distance) {
                nearest = {distance, nearest.condition_holds, target, blocker};
            }
        }
        return nearest;
    }

    /// Until the aim's condition holds while its behavior does not run.
    Nearness of_stopping(const Aim& aim, double worth) {
        const bool reads_target = aim.condition && criteria_.code().nodes[*aim.condition].reads_target;
        const std::size_t lanes = formulas_.lanes_of(aim.behavior);
        Nearness nearest{no_candidate};
        if (lanes == 0 && !reads_target) {
            nearest.distance = of_condition(aim, 0);
            nearest.condition_holds = nearest.distance == 0;
        }
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            double distance = of_condition(aim, lane);
            nearest.condition_holds = nearest.condition_holds || distance == 0;
            distance += aim.failing_gate != nullptr ? formulas_.of(*aim.failing_gate, lane, false) : 0;
            if (distance < nearest.distance) {
                nearest = {distance, nearest.condition_holds, target_at(aim.behavior, lane)};
            }
        }
        nearest.distance += is_enabled(aim.behavior) ? 0 : 4;
        if (const Decision* running = decision_of(aim.behavior)) {
            nearest.distance += 0.01 + 0.1 * squashed(running->score);
        }
        if (aim.rival) {
            nearest.distance += of_running({.behavior = *aim.rival}, worth - nearest.distance).distance;
            nearest.blocker = aim.rival;
        }
        return nearest;
    }

private:
    double of_condition(const Aim& aim, std::size_t lane) {
        return aim.condition ? aim.condition_weight * formulas_.of(*aim.condition, lane, true) : 0;
    }

    [[nodiscard]] std::optional<TargetId> target_at(std::size_t behavior, std::size_t lane) const {
        const auto group = criteria_.program.behaviors[behavior].group;
        return group ? std::optional{player_.senses().targets(definition_.groups()[*group])[lane]} : std::nullopt;
    }

    [[nodiscard]] bool is_enabled(std::size_t behavior) const {
        const Mask sets = criteria_.program.behaviors[behavior].sets;
        bool is_on = sets == 0;
        for_each_bit(sets, 0,
                     [&](std::size_t set) { is_on = is_on || player_.before().is_enabled(definition_.sets()[set]); });
        return is_on;
    }

    [[nodiscard]] const Decision* decision_of(std::size_t behavior) const {
        for (const Decision& decision : player_.thought().active) {
            if (decision.behavior == criteria_.program.behaviors[behavior].id) {
                return &decision;
            }
        }
        return nullptr;
    }

    [[nodiscard]] std::size_t index_of(const Candidate& candidate) const {
        return definition_.index(candidate.behavior).value();
    }

    /// For a candidate that passes its gates and does not run.
    double of_obstacles(std::size_t behavior, std::optional<TargetId> target, std::optional<std::size_t>& blocker) {
        if (!explanation_) {
            explanation_ = player_.explain();
        }
        const std::vector<Candidate>& all = explanation_->candidates;
        const Candidate& candidate = *std::ranges::find_if(all, [&](const Candidate& each) {
            return each.behavior == criteria_.program.behaviors[behavior].id && each.target == target;
        });
        // Each stage outweighs those after it, as a later obstacle may show only once an earlier one is gone.
        double vetoes = 0;
        for (const Reading& reading : candidate.readings) {
            vetoes += reading.response == 0.0F ? veto_distance(reading) : 0;
        }
        double holds = 0;
        bool is_shut_out = false;
        for (const Obstacle& obstacle : candidate.obstacles) {
            is_shut_out = is_shut_out || obstacle.priority;
            if (obstacle.rival && !blocker) {
                blocker = index_of(all[*obstacle.rival]);
            }
            if (obstacle.verdict == Verdict::below_min_score) {
                holds += 2 - double{candidate.score} / criteria_.program.behaviors[behavior].min_score;
            } else if (obstacle.time_left || obstacle.verdict <= Verdict::claim_taken) {
                holds += 1 + squashed(static_cast<double>(obstacle.time_left.value_or(Duration{}).count()) / 1000);
            }
        }
        const double waits = candidate.verdict == Verdict::awaiting_claim ? 0.1 : 0.2;
        return 64 * vetoes + 8 * holds + waits + of_rivals(candidate, is_shut_out);
    }

    /// Counts every viable candidate that would run in its place, since removing the best only uncovers the next.
    double of_rivals(const Candidate& candidate, bool is_shut_out) {
        const Program& program = criteria_.program;
        const std::size_t priority = definition_.index(candidate.priority).value();
        const std::int64_t tier = program.behaviors[index_of(candidate)].tier;
        double distance = 0;
        for (const Candidate& other : explanation_.value().candidates) {
            if (&other == &candidate || other.verdict < Verdict::lower_tier) {
                continue;
            }
            const std::size_t other_priority = definition_.index(other.priority).value();
            const std::int64_t other_tier = program.behaviors[index_of(other)].tier;
            const bool is_above =
                other_priority < priority || has(program.policy.priorities[priority].overridden_by, other_priority);
            if (other_priority == priority ? other_tier > tier : is_shut_out && is_above) {
                distance += 0.5 + 0.5 * of_failing(other);
            } else if (other_priority == priority && other_tier == tier && other.score >= candidate.score) {
                distance += 0.1 + 0.7 * (1 - double{candidate.score} / other.score) + 0.05 * of_failing(other);
            }
        }
        return distance;
    }

    /// From 0 to 1: until a viable candidate is vetoed.
    double of_failing(const Candidate& candidate) {
        const std::size_t behavior = index_of(candidate);
        std::size_t lane = 0;
        while (target_at(behavior, lane) != candidate.target) {
            ++lane;
        }
        double nearest = 1;
        for (const GateCriterion& gate : criteria_.behaviors[behavior].gates) {
            nearest = gate.has_factor ? nearest : std::min(nearest, formulas_.of(gate, lane, false));
        }
        return 0.8 * nearest + 0.2 * squashed(candidate.score);
    }

    const Criteria& criteria_;
    SketchPlayer& player_;
    const Definition& definition_;
    FormulaDistance formulas_;
    std::optional<Explanation> explanation_;
};

} // namespace

Nearness measure(const Aim& aim, Criteria& criteria, SketchPlayer& player, double worth) {
    Gauge gauge{criteria, player};
    return aim.runs ? gauge.of_running(aim, worth) : gauge.of_stopping(aim, worth);
}

} // namespace reckon::detail::hunting
