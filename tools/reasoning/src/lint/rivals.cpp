#include <reckon/internal/defaults.hpp>
#include <reckon/internal/text.hpp>

#include "lint/checks.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace reckon::detail {
namespace {

/// A priority and a tier in it.
using Standing = std::pair<std::size_t, std::int64_t>;

/// `"a" can never win`, up to `"a", "b", "c" and 4 more can never win`.
std::string losers_text(const DefinitionSpec& spec, const std::vector<std::size_t>& losers) {
    const std::size_t named = std::min<std::size_t>(losers.size(), 3);
    std::string text = quote(spec.behaviors[losers.front()].name);
    for (std::size_t i = 1; i < named; ++i) {
        text += i + 1 == losers.size() ? " and " : ", ";
        text += quote(spec.behaviors[losers[i]].name);
    }
    if (named < losers.size()) {
        text += " and " + std::to_string(losers.size() - named) + " more";
    }
    return text + " can never win";
}

/// The range of the one curve that a score depends on. Null if it has several, or reads a history.
const Range* only_range(const BehaviorSpec& behavior, const Prospects& prospects) {
    return behavior.considerations.size() == 1 ? std::get_if<Range>(&std::get<Curve>(prospects.weakest->rule).range)
                                               : nullptr;
}

double raw_at(const Range& range, double x) {
    return range.from + x * (static_cast<double>(range.to) - range.from);
}

std::string floor_text(const BehaviorSpec& behavior, const Prospects& prospects) {
    if (prospects.weakest == nullptr) {
        return "with no considerations, it always scores " + rounded_text(prospects.lowest);
    }
    if (const Range* range = only_range(behavior, prospects)) {
        return "it still scores " + rounded_text(prospects.lowest) + " when " + quote(prospects.weakest->input) +
               " is " + rounded_text(raw_at(*range, prospects.weakest_bounds.lowest_x));
    }
    return "it always scores at least " + rounded_text(prospects.lowest);
}

/// The least that it scores while it runs.
double running_floor_of(const BehaviorSpec& behavior, const Prospects& prospects) {
    return with_momentum(static_cast<float>(prospects.lowest), behavior.weight,
                         behavior.momentum.value_or(default_momentum), !behavior.momentum);
}

std::string cure_text(const BehaviorSpec& behavior, const Prospects& prospects) {
    std::string text = "Add a gate";
    if (const Range* range = only_range(behavior, prospects)) {
        const double middle = raw_at(*range, 0.5);
        const double worst = raw_at(*range, prospects.weakest_bounds.lowest_x);
        text += " such as { input = " + quote(prospects.weakest->input) + (worst > middle ? ", below" : ", above") +
                " = " + rounded_text(middle) + " }";
    }
    // A running decision has to fall under min_score with its momentum, or it would never stop.
    const double running_floor = running_floor_of(behavior, prospects);
    if (running_floor < prospects.highest) {
        return text + ", or raise its min_score well above " + rounded_text(running_floor);
    }
    return text + " or a cooldown, or move it to the lowest priority and tier";
}

class RivalCheck {
public:
    RivalCheck(Lint& lint, const std::vector<Prospects>& prospects) : lint_(lint), prospects_(prospects) {
        for (const BehaviorSpec& behavior : lint.resolved.behaviors) {
            tiers_.emplace_back(lint.priorities.position(behavior.priority), behavior.tier);
        }
        for (std::size_t i = 0; i < prospects.size(); ++i) {
            if (prospects[i].always_viable) {
                std::size_t& strongest = strongest_.try_emplace(tiers_[i], i).first->second;
                strongest = prospects[i].lowest > prospects[strongest].lowest ? i : strongest;
            }
        }
    }

    /// The mistake is the rival's when it stops several others, so they share one warning.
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

    /// It is usual for a fight to stop a patrol, so this looks only for losers that weigh a need of their own.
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
                "behavior " + quote(behavior.name) + " is viable whenever " + quote(behavior.targets) +
                    " has a target, and then " + losers_text(lint_.resolved, losers) +
                    ", however great the need. Let them compete in one tier with a weight that can win; or, if "
                    "this is meant, say so with a flag such as { input = \"in_combat\", is = false } on what waits");
        }
    }

private:
    /// Whether it reads an amount, and no flag says when it applies.
    [[nodiscard]] bool weighs_a_need(std::size_t position) const {
        const auto& considerations = lint_.resolved.behaviors[position].considerations;
        const auto is_own_flag = [](const Consideration& consideration) {
            const auto* gate = std::get_if<Gate>(&consideration.rule);
            return gate != nullptr && gate->is && !consideration.input.starts_with("target.");
        };
        const auto reads_amount = [](const Consideration& consideration) {
            const auto* gate = std::get_if<Gate>(&consideration.rule);
            return (gate == nullptr || !gate->is) && !consideration.input.starts_with("history.");
        };
        return !prospects_[position].warned && lint_.resolved.priorities[tiers_[position].first].required.empty() &&
               std::any_of(considerations.begin(), considerations.end(), reads_amount) &&
               std::none_of(considerations.begin(), considerations.end(), is_own_flag);
    }

    [[nodiscard]] bool is_above(const Standing& tier, const Standing& other) const {
        return tier.first == other.first ? tier.second > other.second
                                         : lint_.priorities.shuts_out(tier.first, other.first);
    }

    [[nodiscard]] bool outscores(std::size_t rival, std::size_t other) const {
        if (other == rival || tiers_[other] != tiers_[rival] || prospects_[other].warned) {
            return false;
        }
        const double floor = prospects_[rival].lowest;
        const PrioritySpec& priority = lint_.resolved.priorities[tiers_[rival].first];
        if (priority.pick == Pick::weighted) {
            return is_clearly_under(prospects_[other].highest, floor * priority.cutoff.value_or(0.5F));
        }
        // Without curves the rival's score is exact, and a tie goes to the behavior that is earlier in the file.
        const bool wins_tie =
            prospects_[rival].weakest == nullptr && rival < other && lint_.resolved.behaviors[other].weight <= floor;
        return wins_tie || is_clearly_under(prospects_[other].highest, floor);
    }

    /// While a behavior waits for its delay or its claim, an always viable rival starts, and then has its momentum.
    void check_waiting(std::size_t rival) {
        const BehaviorSpec& behavior = lint_.resolved.behaviors[rival];
        const PrioritySpec& priority = lint_.resolved.priorities[tiers_[rival].first];
        for (std::size_t other = 0; other < tiers_.size(); ++other) {
            const BehaviorSpec& waiter = lint_.resolved.behaviors[other];
            if (tiers_[other] != tiers_[rival] || (!waiter.claim && waiter.delay.to == Duration{}) ||
                prospects_[other].warned || outscores(rival, other)) {
                continue;
            }
            const double held = running_floor_of(behavior, prospects_[rival]);
            const double share = priority.pick == Pick::weighted ? priority.cutoff.value_or(0.5F) : 1;
            if (is_clearly_under(prospects_[other].highest * share, held)) {
                lint_.warn(WarningKind::never_wins, {"behavior", other},
                           "behavior " + quote(waiter.name) + " can never take over from " + quote(behavior.name) +
                               ", which starts while it waits for its " + (waiter.claim ? "claim" : "delay") +
                               " and then scores at least " + rounded_text(held) + " with momentum. Give " +
                               quote(waiter.name) + " a higher tier or weight");
            }
        }
    }

    void warn_of_starving(std::size_t rival, const std::vector<std::size_t>& losers) {
        const BehaviorSpec& behavior = lint_.resolved.behaviors[rival];
        lint_.warn(WarningKind::starves, {"behavior", rival},
                   "behavior " + quote(behavior.name) + " starves those under it, so " +
                       losers_text(lint_.resolved, losers) + ": " + floor_text(behavior, prospects_[rival]) +
                       ", and never falls below its min_score of " + number_text(*behavior.min_score) + ". " +
                       cure_text(behavior, prospects_[rival]));
    }

    void warn_of_outscoring(std::size_t rival, const std::vector<std::size_t>& losers) {
        const BehaviorSpec& behavior = lint_.resolved.behaviors[rival];
        const bool weighted = lint_.resolved.priorities[tiers_[rival].first].pick == Pick::weighted;
        const bool one = losers.size() == 1;
        double highest = 0;
        for (const std::size_t loser : losers) {
            highest = std::max(highest, prospects_[loser].highest);
        }
        lint_.warn(WarningKind::never_wins, {"behavior", one ? losers.front() : rival},
                   (one ? "behavior " : "behaviors ") + losers_text(lint_.resolved, losers) +
                       (one ? ": it scores" : ": they score") + " at most " + rounded_text(highest) + ", and " +
                       quote(behavior.name) + " is always viable with at least " +
                       rounded_text(prospects_[rival].lowest) + ". Lower the weight of " + quote(behavior.name) +
                       (weighted ? " or the priority's cutoff" : "") + ", or give it a gate or a lower tier");
    }

    Lint& lint_;
    const std::vector<Prospects>& prospects_;
    std::vector<Standing> tiers_;               ///< Of each behavior.
    std::map<Standing, std::size_t> strongest_; ///< The always viable behavior with the highest floor.
};

} // namespace

void check_rivals(Lint& lint, const std::vector<Prospects>& prospects) {
    RivalCheck rivals{lint, prospects};
    for (std::size_t i = 0; i < prospects.size(); ++i) {
        if (prospects[i].always_viable) {
            rivals.check(i);
        } else if (prospects[i].viable_with_targets) {
            rivals.check_with_targets(i);
        }
    }
}

} // namespace reckon::detail
