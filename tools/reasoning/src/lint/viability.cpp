#include <reckon/internal/text.hpp>

#include "lint/checks.hpp"
#include "lint/formula_bounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string_view>

namespace reckon::detail {
namespace {

bool is_flat(const ResponseBounds& bounds) {
    return bounds.highest - bounds.lowest <= 1e-4F * bounds.highest;
}

std::string flat_message(const Consideration& consideration, float response) {
    const bool has_points = std::get<Curve>(consideration.rule).kind == CurveKind::points;
    return fmt::format("the curve on {} is flat: it gives {} for every value{}. Change its {}, or remove it",
                       quoted_subject(consideration), rounded_text(response),
                       response == 0 ? ", so a behavior with it can never win" : "",
                       has_points ? "points" : "slope or shifts");
}

/// How a message goes on after "can never win: ".
std::string contradiction_text(std::span<const CompiledConsideration* const> gates,
                               const Contradiction& contradiction) {
    const Consideration& first = *gates[contradiction.first]->spec;
    const Consideration& second = *gates[contradiction.second]->spec;
    if (reads_own_runtime(second)) {
        return R"("history.runtime" is 0 until a behavior starts, which its gate refuses. Add when = "running")";
    }
    if (&first == &second) {
        return fmt::format("no value of {} passes the gate. Correct its bounds", quoted_subject(first));
    }
    const std::string names = first.name.empty() && second.name.empty()
                                  ? "gates on it"
                                  : quote(first.name.empty() ? second.name : first.name) + " and the other gate on it";
    return fmt::format("no value of {} passes both {}. Correct or remove one of them", quoted_subject(first), names);
}

/// Whether anything but its score can keep a behavior from being viable.
bool has_conditions(const BehaviorSpec& behavior) {
    const Duration none{};
    return !behavior.set.empty() || behavior.claim || behavior.delay != TimeRange{} || behavior.cooldown != none ||
           behavior.target_cooldown != none || behavior.retry_after != none || behavior.max_run != none;
}

class ViabilityCheck {
public:
    explicit ViabilityCheck(Lint& lint) : lint_(lint), templates_(lint.written.templates), formulas_(lint.program) {}

    BehaviorAnalysis check(std::size_t position) {
        const BehaviorSpec& behavior = lint_.resolved.behaviors[position];
        const PrioritySpec& priority = lint_.resolved.priorities[lint_.priorities.position(behavior.priority)];
        find_keys(position);
        BehaviorAnalysis analysis = check_curves(position);
        add_weights(behavior, analysis);
        analysis.warned = warn_of_conditions(position, priority) || analysis.warned;
        analysis.warned = warn_if_gates_contradict(position, priority) || analysis.warned;
        analysis.warned = analysis.warned || warn_if_score_too_low(position, analysis);

        bool has_gates = !priority.required.empty();
        for (const Consideration& consideration : behavior.considerations) {
            const auto* gate = std::get_if<Gate>(&consideration.rule);
            has_gates = has_gates || (gate != nullptr && !gate->factor);
        }
        (behavior.targets.empty() ? analysis.always_viable : analysis.viable_with_targets) =
            !analysis.warned && !has_gates && !has_conditions(behavior) &&
            is_clearly_under(*behavior.min_score, analysis.lowest);
        return analysis;
    }

private:
    void find_keys(std::size_t behavior) {
        keys_.clear();
        for (const BehaviorSpec* link : templates_.chain(lint_.written.behaviors[behavior])) {
            for (const Consideration& consideration : link->considerations) {
                keys_.emplace_back(consideration.use);
            }
        }
    }

    [[nodiscard]] std::string never_wins(std::size_t behavior, std::string_view cause) const {
        return fmt::format("behavior {} can never win: {}", quote(lint_.resolved.behaviors[behavior].name), cause);
    }

    [[nodiscard]] SpecPath path_of(std::size_t behavior, std::size_t consideration) const {
        const std::string key{keys_[consideration]};
        return key.empty() ? SpecPath{"behavior", behavior, "considerations", consideration}
                           : SpecPath{"considerations", key};
    }

    ResponseBounds bounds_of(const Curve& curve, std::string_view key) {
        if (key.empty()) {
            return response_bounds(curve);
        }
        if (!shared_bounds_.contains(key)) {
            shared_bounds_.emplace(key, response_bounds(curve));
        }
        return shared_bounds_.at(key);
    }

    BehaviorAnalysis check_curves(std::size_t position) {
        const BehaviorSpec& behavior = lint_.resolved.behaviors[position];
        BehaviorAnalysis analysis;
        std::vector<float> lowest;
        std::vector<float> highest;
        for (std::size_t i = 0; i < behavior.considerations.size(); ++i) {
            const Consideration& consideration = behavior.considerations[i];
            const auto* curve = std::get_if<Curve>(&consideration.rule);
            if (curve == nullptr) {
                continue;
            }
            const ResponseBounds bounds = bounds_of(*curve, keys_[i]);
            lowest.push_back(bounds.lowest);
            highest.push_back(highest_at_start(consideration, bounds));
            if (is_flat(bounds)) {
                lint_.warn_once(WarningKind::flat_curve, path_of(position, i),
                                flat_message(consideration, bounds.highest));
                analysis.warned = true;
            } else if (highest.back() == 0) {
                lint_.warn_once(WarningKind::never_wins, path_of(position, i),
                                never_wins(position, R"("history.runtime" is 0 until a behavior starts, and its curve )"
                                                     "gives 0 there. Invert the curve, or give it a y_shift"));
                analysis.warned = true;
            }
            if (analysis.weakest == nullptr || bounds.lowest < analysis.weakest_bounds.lowest) {
                analysis.weakest = &consideration;
                analysis.weakest_bounds = bounds;
            }
        }
        analysis.lowest = score_of(1, lowest, lint_.resolved.compensation);
        analysis.highest = score_of(1, highest, lint_.resolved.compensation);
        return analysis;
    }

    /// Multiplies the bounds of the curves by those of the weight, over all kinds, and of the factors.
    void add_weights(const BehaviorSpec& behavior, BehaviorAnalysis& analysis) const {
        analysis.least_weight = analysis.greatest_weight = behavior.weight;
        for (const KindSpec& kind : lint_.resolved.kinds) {
            if (const auto weight = kind.weights.find(behavior.name); weight != kind.weights.end()) {
                analysis.least_weight = std::min(analysis.least_weight, weight->second);
                analysis.greatest_weight = std::max(analysis.greatest_weight, weight->second);
            }
        }
        analysis.lowest *= double{analysis.least_weight};
        analysis.highest *= double{analysis.greatest_weight};
        for (const Consideration& consideration : behavior.considerations) {
            if (const auto* gate = std::get_if<Gate>(&consideration.rule); gate != nullptr && gate->factor) {
                analysis.has_factors = true;
                analysis.lowest *= std::min(double{*gate->factor}, 1.0);
                analysis.highest *= std::max(double{*gate->factor}, 1.0);
            }
        }
    }

    /// What its priority requires, and then its own.
    [[nodiscard]] std::vector<const CompiledConsideration*> considerations_of(std::size_t position) const {
        std::vector<const CompiledConsideration*> all;
        const auto add = [&](const ScorePlan& plan) {
            for (const CompiledConsideration& consideration : plan.considerations) {
                all.push_back(&consideration);
            }
        };
        const std::size_t priority = lint_.priorities.position(lint_.resolved.behaviors[position].priority);
        if (const std::optional<ScorePlan>& required = lint_.program.priorities[priority].required) {
            add(*required);
        }
        add(lint_.program.behaviors[position].plan);
        return all;
    }

    /// True if one of its conditions never holds.
    bool warn_of_conditions(std::size_t position, const PrioritySpec& priority) {
        const std::vector<const CompiledConsideration*> all = considerations_of(position);
        const std::size_t required = priority.required.size();
        bool warned = false;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const auto* gate = std::get_if<Gate>(&all[i]->spec->rule);
            if (gate == nullptr || gate->condition.empty() || may_hold(all[i]->subject->root.node)) {
                continue;
            }
            const char* effect = gate->when == When::running ? "cannot keep running" : "can never win";
            lint_.warn_once(
                WarningKind::never_holds,
                i < required ? SpecPath{"considerations", priority.required[i]} : path_of(position, i - required),
                fmt::format("{} never holds while its inputs are within their ranges, so {}. Correct the condition, "
                            "or a range",
                            quoted_subject(*all[i]->spec),
                            gate->factor ? "its factor never applies"
                                         : fmt::format("behavior {} {}", quote(lint_.resolved.behaviors[position].name),
                                                       effect)));
            warned = true;
        }
        return warned;
    }

    bool may_hold(NodeId condition) {
        const auto [entry, is_new] = may_hold_.try_emplace(condition);
        if (is_new) {
            entry->second = formulas_.may_hold(condition);
        }
        return entry->second;
    }

    /// True if they do. It blames the smallest part that has the mistake: a gate, the priority or the behavior.
    bool warn_if_gates_contradict(std::size_t position, const PrioritySpec& priority) {
        const std::vector<const CompiledConsideration*> gates = considerations_of(position);
        const std::size_t required = priority.required.size();
        const auto found = find_contradiction(gates);
        if (!found) {
            return false;
        }

        const bool one_gate = found->first == found->second;
        const std::string cause = contradiction_text(gates, *found);
        if (found->second < required) {
            lint_.warn_once(WarningKind::never_wins,
                            one_gate ? SpecPath{"considerations", priority.required[found->first]}
                                     : SpecPath{"priorities", priority.name, "requires"},
                            fmt::format("the behaviors of priority {} can never win: {}", quote(priority.name), cause));
        } else {
            const std::size_t own = found->second - required;
            const std::string note = found->first < required
                                         ? fmt::format(" (priority {} requires {})", quote(priority.name),
                                                       quote(priority.required[found->first]))
                                         : "";
            lint_.warn_once(WarningKind::never_wins,
                            one_gate ? path_of(position, own) : SpecPath{"behavior", position, "considerations", own},
                            never_wins(position, cause + note));
        }
        return true;
    }

    /// True if it is.
    bool warn_if_score_too_low(std::size_t position, const BehaviorAnalysis& analysis) {
        const BehaviorSpec& behavior = lint_.resolved.behaviors[position];
        const std::string under = "under its min_score of " + number_text(*behavior.min_score);
        if (!analysis.has_factors && analysis.greatest_weight == behavior.weight &&
            behavior.weight < *behavior.min_score) {
            lint_.warn(
                WarningKind::never_wins, {"behavior", position, "weight"},
                never_wins(position,
                           fmt::format("its weight is {}, {}. Raise the weight, or put it in a set to turn it off",
                                       number_text(behavior.weight), under)));
            return true;
        }
        if (is_clearly_under(analysis.highest, *behavior.min_score)) {
            lint_.warn(
                WarningKind::never_wins, {"behavior", position},
                never_wins(
                    position,
                    fmt::format("its best possible score is {}, {}. Raise its weight or its curves, or lower min_score",
                                rounded_text(analysis.highest), under)));
            return true;
        }
        return false;
    }

    Lint& lint_;
    Ancestry<BehaviorSpec> templates_;
    FormulaBounds formulas_;
    /// For each consideration of the behavior in hand: the key that it was copied from, or nothing if it is inline.
    std::vector<std::string_view> keys_;
    std::map<std::string_view, ResponseBounds> shared_bounds_;
    std::map<NodeId, bool> may_hold_;
};

} // namespace

std::vector<BehaviorAnalysis> check_viability(Lint& lint) {
    ViabilityCheck viability{lint};
    std::vector<BehaviorAnalysis> analysis(lint.resolved.behaviors.size());
    for (std::size_t i = 0; i < analysis.size(); ++i) {
        analysis[i] = viability.check(i);
    }
    return analysis;
}

} // namespace reckon::detail
