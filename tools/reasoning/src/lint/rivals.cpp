#include <reckon/internal/defaults.hpp>
#include <reckon/internal/text.hpp>

#include "lint/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace reckon::detail {
namespace {

/// A priority and a tier in it.
using PriorityTier = std::pair<std::size_t, std::int64_t>;

/// `"a" can never win`, up to `"a", "b", "c" and 4 more can never win`.
std::string losers_text(const DefinitionSpec& spec, const std::vector<std::size_t>& losers) {
    const std::size_t named = std::min<std::size_t>(losers.size(), 3);
    std::string text = quote(spec.behaviors[losers.front()].name);
    for (std::size_t i = 1; i < named; ++i) {
        text += i + 1 == losers.size() ? " and " : ", ";
        text += quote(spec.behaviors[losers[i]].name);
    }
    if (named < losers.size()) {
        text += fmt::format(" and {} more", losers.size() - named);
    }
    return text + " can never win";
}

/// The range of the one curve that a score depends on. Null if it has several, or reads a history.
const Range* only_range(const BehaviorSpec& behavior, const BehaviorAnalysis& analysis) {
    return behavior.considerations.size() == 1 && analysis.weakest != nullptr
               ? std::get_if<Range>(&std::get<Curve>(analysis.weakest->rule).range)
               : nullptr;
}

double raw_at(const Range& range, double x) {
    return range.from + x * (static_cast<double>(range.to) - range.from);
}

std::string floor_text(const BehaviorSpec& behavior, const BehaviorAnalysis& analysis) {
    const bool has_one_weight = analysis.least_weight == analysis.greatest_weight;
    if (behavior.considerations.empty() && has_one_weight) {
        return "with no considerations, it always scores " + rounded_text(analysis.lowest);
    }
    if (const Range* range = only_range(behavior, analysis); range != nullptr && has_one_weight) {
        return fmt::format("it still scores {} when {} is {}", rounded_text(analysis.lowest),
                           quoted_subject(*analysis.weakest),
                           rounded_text(raw_at(*range, analysis.weakest_bounds.lowest_x)));
    }
    return "it always scores at least " + rounded_text(analysis.lowest);
}

/// The least that it scores while it runs.
double running_floor_of(const BehaviorSpec& behavior, const BehaviorAnalysis& analysis) {
    return with_momentum(static_cast<float>(analysis.lowest), analysis.least_weight,
                         behavior.momentum.value_or(default_momentum), !behavior.momentum);
}

std::string advice_text(const BehaviorSpec& behavior, const BehaviorAnalysis& analysis) {
    std::string text = "Add a gate";
    if (const Range* range = only_range(behavior, analysis)) {
        const double middle = raw_at(*range, 0.5);
        const double worst = raw_at(*range, analysis.weakest_bounds.lowest_x);
        text +=
            fmt::format(" such as {{ {} = {}, {} = {} }}", analysis.weakest->input.empty() ? "value" : "input",
                        quoted_subject(*analysis.weakest), worst > middle ? "below" : "above", rounded_text(middle));
    }
    // A running decision has to fall under min_score with its momentum, or it would never stop.
    const double running_floor = running_floor_of(behavior, analysis);
    if (running_floor < analysis.highest) {
        return fmt::format("{}, or raise its min_score well above {}", text, rounded_text(running_floor));
    }
    return text + " or a cooldown, or move it to the lowest priority and tier";
}

class RivalCheck {
public:
    RivalCheck(Lint& lint, const std::vector<BehaviorAnalysis>& analysis) : lint_(lint), analyses_(analysis) {
        for (const BehaviorSpec& behavior : lint.resolved.behaviors) {
            tiers_.emplace_back(lint.priorities.position(behavior.priority), behavior.tier);
        }
        for (std::size_t i = 0; i < analysis.size(); ++i) {
            if (analysis[i].always_viable) {
                std::size_t& strongest = strongest_.try_emplace(tiers_[i], i).first->second;
                strongest = analysis[i].lowest > analysis[strongest].lowest ? i : strongest;
            }
        }
    }

    /// If the rival blocks several behaviors, the mistake is the rival's, so they share one warning.
    void check(std::size_t rival) {
        std::vector<std::size_t> losers;
        bool starves = false;
        const bool is_strongest = strongest_.at(tiers_[rival]) == rival;
        for (std::size_t other = 0; other < tiers_.size(); ++other) {
            const bool starved = is_above(tiers_[rival], tiers_[other]);
            if (starved || (is_strongest && outscores(rival, other))) {
                losers.push_back(other);
            }
            starves = starves || starved;
        }
        if (starves) {
            warn_of_starving(rival, losers);
        } else if (!losers.empty()) {
            warn_of_outscoring(rival, losers);
        }
        if (is_strongest) {
            check_waiting(rival);
        }
    }

    /// A fight is meant to stop a patrol, so this looks only for losers whose score measures a need.
    void check_with_targets(std::size_t rival) {
        std::vector<std::size_t> losers;
        for (std::size_t other = 0; other < tiers_.size(); ++other) {
            if (weighs_a_need(other) && (is_above(tiers_[rival], tiers_[other]) || outscores(rival, other))) {
                losers.push_back(other);
            }
        }
        if (!losers.empty()) {
            const BehaviorSpec& behavior = lint_.resolved.behaviors[rival];
            lint_.warn(
                WarningKind::starves_with_targets, {"behavior", rival},
                fmt::format("behavior {} is viable whenever {} has a target, and then {}, however great the need. Let "
                            "them compete in one tier with a weight that can win; or, if this is meant, say so with a "
                            "flag such as {{ input = \"in_combat\", is = false }} on what waits",
                            quote(behavior.name), quote(behavior.targets), losers_text(lint_.resolved, losers)));
        }
    }

private:
    /// Whether it reads an amount, and no flag or condition says when it applies.
    [[nodiscard]] bool weighs_a_need(std::size_t position) const {
        const auto& considerations = lint_.resolved.behaviors[position].considerations;
        const auto is_own_flag = [](const Consideration& consideration) {
            const auto* gate = std::get_if<Gate>(&consideration.rule);
            return gate != nullptr && !gate->factor &&
                   (!gate->condition.empty() || (gate->is && !consideration.input.starts_with("target.")));
        };
        const auto reads_amount = [](const Consideration& consideration) {
            const auto* gate = std::get_if<Gate>(&consideration.rule);
            const bool is_name = gate != nullptr && gate->equals && std::holds_alternative<std::string>(*gate->equals);
            return (gate == nullptr || (!gate->is && !gate->factor && !is_name)) &&
                   !consideration.input.starts_with("history.");
        };
        return !analyses_[position].warned && lint_.resolved.priorities[tiers_[position].first].required.empty() &&
               std::any_of(considerations.begin(), considerations.end(), reads_amount) &&
               std::none_of(considerations.begin(), considerations.end(), is_own_flag);
    }

    [[nodiscard]] bool is_above(const PriorityTier& tier, const PriorityTier& other) const {
        return tier.first == other.first ? tier.second > other.second
                                         : lint_.priorities.shuts_out(tier.first, other.first);
    }

    [[nodiscard]] bool outscores(std::size_t rival, std::size_t other) const {
        if (other == rival || tiers_[other] != tiers_[rival] || analyses_[other].warned) {
            return false;
        }
        const double floor = analyses_[rival].lowest;
        const PrioritySpec& priority = lint_.resolved.priorities[tiers_[rival].first];
        if (priority.pick == Pick::weighted) {
            return is_clearly_under(analyses_[other].highest, floor * priority.cutoff.value_or(0.5F));
        }
        // Without curves and factors the rival's score is exact, and a tie goes to the behavior that is earlier in the
        // file.
        const bool wins_tie = lint_.resolved.behaviors[rival].considerations.empty() && rival < other &&
                              !analyses_[other].has_factors && double{analyses_[other].greatest_weight} <= floor;
        return wins_tie || is_clearly_under(analyses_[other].highest, floor);
    }

    /// While a behavior waits for its delay or its claim, an always viable rival starts, and then has its momentum.
    void check_waiting(std::size_t rival) {
        const BehaviorSpec& behavior = lint_.resolved.behaviors[rival];
        const PrioritySpec& priority = lint_.resolved.priorities[tiers_[rival].first];
        for (std::size_t other = 0; other < tiers_.size(); ++other) {
            const BehaviorSpec& waiter = lint_.resolved.behaviors[other];
            // A delay that an input gives may be 0.
            const bool has_delay =
                waiter.delay.to > Duration{} && !waiter.duration_inputs.contains(Timing::longest_delay);
            if (tiers_[other] != tiers_[rival] || (!waiter.claim && !has_delay) || analyses_[other].warned ||
                outscores(rival, other)) {
                continue;
            }
            const double held = running_floor_of(behavior, analyses_[rival]);
            const double share = priority.pick == Pick::weighted ? priority.cutoff.value_or(0.5F) : 1;
            if (is_clearly_under(analyses_[other].highest * share, held)) {
                lint_.warn(WarningKind::never_wins, {"behavior", other},
                           fmt::format("behavior {} can never take over from {}, which starts while it waits for its "
                                       "{} and then scores at least {} with momentum. Give {} a higher tier or weight",
                                       quote(waiter.name), quote(behavior.name), waiter.claim ? "claim" : "delay",
                                       rounded_text(held), quote(waiter.name)));
            }
        }
    }

    void warn_of_starving(std::size_t rival, const std::vector<std::size_t>& losers) {
        const BehaviorSpec& behavior = lint_.resolved.behaviors[rival];
        lint_.warn(
            WarningKind::starves, {"behavior", rival},
            fmt::format("behavior {} starves those under it, so {}: {}, and never falls below its min_score of {}. {}",
                        quote(behavior.name), losers_text(lint_.resolved, losers),
                        floor_text(behavior, analyses_[rival]), number_text(*behavior.min_score),
                        advice_text(behavior, analyses_[rival])));
    }

    void warn_of_outscoring(std::size_t rival, const std::vector<std::size_t>& losers) {
        const BehaviorSpec& behavior = lint_.resolved.behaviors[rival];
        const bool weighted = lint_.resolved.priorities[tiers_[rival].first].pick == Pick::weighted;
        const bool one = losers.size() == 1;
        double highest = 0;
        for (const std::size_t loser : losers) {
            highest = std::max(highest, analyses_[loser].highest);
        }
        lint_.warn(
            WarningKind::never_wins, {"behavior", one ? losers.front() : rival},
            fmt::format("{} {}: {} at most {}, and {} is always viable with at least {}. Lower the weight of {}{}, "
                        "or give it a gate or a lower tier",
                        one ? "behavior" : "behaviors", losers_text(lint_.resolved, losers),
                        one ? "it scores" : "they score", rounded_text(highest), quote(behavior.name),
                        rounded_text(analyses_[rival].lowest), quote(behavior.name),
                        weighted ? " or the priority's cutoff" : ""));
    }

    Lint& lint_;
    const std::vector<BehaviorAnalysis>& analyses_;
    std::vector<PriorityTier> tiers_;               ///< Of each behavior.
    std::map<PriorityTier, std::size_t> strongest_; ///< The always viable behavior with the highest floor.
};

} // namespace

void check_rivals(Lint& lint, const std::vector<BehaviorAnalysis>& analysis) {
    RivalCheck rivals{lint, analysis};
    for (std::size_t i = 0; i < analysis.size(); ++i) {
        if (analysis[i].always_viable) {
            rivals.check(i);
        } else if (analysis[i].viable_with_targets) {
            rivals.check_with_targets(i);
        }
    }
}

} // namespace reckon::detail
