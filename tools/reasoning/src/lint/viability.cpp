#include <reckon/internal/text.hpp>

#include "lint/checks.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <string_view>

namespace reckon::detail {
namespace {

bool is_flat(const ResponseBounds& bounds) {
    return bounds.highest - bounds.lowest <= 1e-4F * bounds.highest;
}

std::string flat_message(const Consideration& consideration, float response) {
    const bool has_points = std::get<Curve>(consideration.rule).kind == CurveKind::points;
    return fmt::format("the curve on {} is flat: it gives {} for every value{}. Change its {}, or remove it",
                       quote(consideration.input), rounded_text(response),
                       response == 0 ? ", so a behavior with it can never win" : "",
                       has_points ? "points" : "slope or shifts");
}

/// How a message goes on after "can never win: ".
std::string contradiction_text(std::span<const Consideration* const> gates, const Contradiction& contradiction) {
    const Consideration& first = *gates[contradiction.first];
    const Consideration& second = *gates[contradiction.second];
    if (reads_own_runtime(second)) {
        return R"("history.runtime" is 0 until a behavior starts, which its gate refuses. Add when = "running")";
    }
    if (&first == &second) {
        return fmt::format("no value of {} passes the gate. Correct its bounds", quote(first.input));
    }
    const std::string names = first.name.empty() && second.name.empty()
                                  ? "gates on it"
                                  : quote(first.name.empty() ? second.name : first.name) + " and the other gate on it";
    return fmt::format("no value of {} passes both {}. Correct or remove one of them", quote(first.input), names);
}

/// Whether anything but its score can keep a behavior from being viable.
bool has_conditions(const BehaviorSpec& behavior) {
    const Duration none{};
    return !behavior.set.empty() || behavior.claim || behavior.delay != TimeRange{} || behavior.cooldown != none ||
           behavior.target_cooldown != none || behavior.retry_after != none || behavior.max_run != none;
}

class ViabilityCheck {
public:
    explicit ViabilityCheck(Lint& lint) : lint_(lint) {
        for (const SharedConsideration& shared : lint.resolved.considerations) {
            shared_.emplace(shared.key, &shared.consideration);
        }
    }

    BehaviorAnalysis check(std::size_t position) {
        const BehaviorSpec& behavior = lint_.resolved.behaviors[position];
        const PrioritySpec& priority = lint_.resolved.priorities[lint_.priorities.position(behavior.priority)];
        BehaviorAnalysis analysis = check_curves(position);
        analysis.warned = warn_if_gates_contradict(position, priority) || analysis.warned;
        analysis.warned = analysis.warned || warn_if_score_too_low(position, analysis);

        bool has_gates = !priority.required.empty();
        for (const Consideration& consideration : behavior.considerations) {
            has_gates = has_gates || std::holds_alternative<Gate>(consideration.rule);
        }
        (behavior.targets.empty() ? analysis.always_viable : analysis.viable_with_targets) =
            !analysis.warned && !has_gates && !has_conditions(behavior) &&
            is_clearly_under(*behavior.min_score, analysis.lowest);
        return analysis;
    }

private:
    /// The key that a consideration was copied from; empty if it is written inline.
    [[nodiscard]] const std::string& key_of(std::size_t behavior, std::size_t consideration) const {
        return lint_.written.behaviors[behavior].considerations[consideration].use;
    }

    [[nodiscard]] std::string never_wins(std::size_t behavior, std::string_view cause) const {
        return fmt::format("behavior {} can never win: {}", quote(lint_.resolved.behaviors[behavior].name), cause);
    }

    /// A mistake in a shared part is met once for each behavior that uses it.
    void warn_once(WarningKind kind, const SpecPath& path, std::string message) {
        if (reported_.insert(path).second) {
            lint_.warn(kind, path, std::move(message));
        }
    }

    [[nodiscard]] SpecPath path_of(std::size_t behavior, std::size_t consideration) const {
        const std::string& key = key_of(behavior, consideration);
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
            const ResponseBounds bounds = bounds_of(*curve, key_of(position, i));
            lowest.push_back(bounds.lowest);
            highest.push_back(highest_at_start(consideration, bounds));
            if (is_flat(bounds)) {
                warn_once(WarningKind::flat_curve, path_of(position, i), flat_message(consideration, bounds.highest));
                analysis.warned = true;
            } else if (highest.back() == 0) {
                warn_once(WarningKind::never_wins, path_of(position, i),
                          never_wins(position, R"("history.runtime" is 0 until a behavior starts, and its curve )"
                                               "gives 0 there. Invert the curve, or give it a y_shift"));
                analysis.warned = true;
            }
            if (analysis.weakest == nullptr || bounds.lowest < analysis.weakest_bounds.lowest) {
                analysis.weakest = &consideration;
                analysis.weakest_bounds = bounds;
            }
        }
        analysis.lowest = score_of(behavior.weight, lowest, lint_.resolved.compensation);
        analysis.highest = score_of(behavior.weight, highest, lint_.resolved.compensation);
        return analysis;
    }

    /// True if they do. It blames the smallest part that has the mistake: a gate, the priority or the behavior.
    bool warn_if_gates_contradict(std::size_t position, const PrioritySpec& priority) {
        const std::vector<Consideration>& considerations = lint_.resolved.behaviors[position].considerations;
        std::vector<const Consideration*> gates;
        gates.reserve(priority.required.size() + considerations.size());
        for (const std::string& key : priority.required) {
            gates.push_back(shared_.at(key));
        }
        const std::size_t required = gates.size();
        for (const Consideration& consideration : considerations) {
            gates.push_back(&consideration);
        }
        const auto found = find_contradiction(gates);
        if (!found) {
            return false;
        }

        const bool one_gate = found->first == found->second;
        const std::string cause = contradiction_text(gates, *found);
        if (found->second < required) {
            warn_once(WarningKind::never_wins,
                      one_gate ? SpecPath{"considerations", priority.required[found->first]}
                               : SpecPath{"priorities", priority.name, "requires"},
                      fmt::format("the behaviors of priority {} can never win: {}", quote(priority.name), cause));
        } else {
            const std::size_t own = found->second - required;
            const std::string note = found->first < required
                                         ? fmt::format(" (priority {} requires {})", quote(priority.name),
                                                       quote(priority.required[found->first]))
                                         : "";
            warn_once(WarningKind::never_wins,
                      one_gate ? path_of(position, own) : SpecPath{"behavior", position, "considerations", own},
                      never_wins(position, cause + note));
        }
        return true;
    }

    /// True if it is.
    bool warn_if_score_too_low(std::size_t position, const BehaviorAnalysis& analysis) {
        const BehaviorSpec& behavior = lint_.resolved.behaviors[position];
        const std::string under = "under its min_score of " + number_text(*behavior.min_score);
        if (behavior.weight < *behavior.min_score) {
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
    std::map<std::string_view, const Consideration*> shared_;
    std::map<std::string_view, ResponseBounds> shared_bounds_;
    std::set<SpecPath> reported_;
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
