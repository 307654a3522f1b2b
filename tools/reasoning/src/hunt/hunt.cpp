#include <reckon/hunt.hpp>

#include <reckon/internal/text.hpp>
#include <reckon/rules.hpp>

#include "hunt/aim.hpp"
#include "hunt/mutator.hpp"
#include "hunt/shrink.hpp"
#include "hunt/sketch_text.hpp"
#include "report/blocker_sampler.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <memory>
#include <sstream>

namespace reckon {
namespace detail::hunting {
namespace {

/// With fewer finished attempts than this, a failure says too little to be listed.
constexpr std::size_t least_attempts = 3;
constexpr std::uint64_t least_shrink_effort = 20'000;

using SharedSketch = std::shared_ptr<const Sketch>;

struct BehaviorState {
    SharedSketch win{}; ///< Its last line is a think that the behavior wins.
    std::size_t attempts = 0;
    std::map<std::pair<std::optional<Verdict>, std::string>, std::size_t> blockers{};
    std::optional<Reads> reads{};
};

struct RuleState {
    SharedSketch broken{}; ///< Its last line breaks the rule.
    std::size_t attempts = 0;
    bool has_applied = false;
};

/// A sketch that was played.
struct Position {
    Sketch sketch{};
    Nearness nearness{};
    std::vector<BehaviorId> ran{};
};

/// Takes turns at each open rule and behavior. An attempt climbs from one sketch, and keeps each random change that
/// does not lead away from its aim. Whatever the aim, every think is held to every rule.
class Hunter {
public:
    Hunter(const DefinitionPtr& definition, const HuntOptions& options)
        : definition_(definition), options_(options), criteria_(definition), space_(criteria_),
          player_(definition, criteria_, space_), checker_(definition), dice_(options.seed),
          mutator_(*definition, space_, dice_), behaviors_(criteria_.behaviors.size()), rules_(criteria_.rules.size()) {
    }

    Hunt run() {
        for (bool is_open = true; is_open;) {
            is_open = false;
            for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
                if (!rules_[rule].broken && may_search()) {
                    attempt_rule(rule);
                    is_open = true;
                }
            }
            for (std::size_t behavior = 0; behavior < behaviors_.size() && !options_.rules_only; ++behavior) {
                if (!behaviors_[behavior].win && may_search()) {
                    attempt_behavior(behavior);
                    is_open = true;
                }
            }
        }
        found_.thinks = player_.thinks();
        list_rules();
        list_behaviors();
        return std::move(found_);
    }

private:
    bool may_search() {
        const std::uint64_t spent = player_.effort();
        if (options_.progress && !found_.stopped && spent >= next_progress_) {
            next_progress_ = spent + 256;
            found_.stopped = !options_.progress(std::min(spent, options_.thinks), options_.thinks);
        }
        return !found_.stopped && spent < options_.thinks;
    }

    /// The rules that the player's latest think breaks, which is that of this line.
    std::vector<BrokenRule> broken_at(const Sketch& sketch, std::size_t line) {
        std::vector<BrokenRule> broken = checker_.broken(player_.before(), player_.senses(), player_.thought());
        std::erase_if(broken, [&](const BrokenRule& each) { return is_excused(each.rule, sketch, line); });
        return broken;
    }

    /// A behavior must wait after the host has reported a failure, so no definition could keep an `always` then.
    [[nodiscard]] bool is_excused(std::size_t rule, const Sketch& sketch, std::size_t line) const {
        return definition_->spec().rules[rule].never.empty() &&
               reports_failure(sketch, line, [&](std::size_t behavior) {
                   return std::ranges::count(criteria_.rules[rule], behavior, &RuleCase::behavior) > 0;
               });
    }

    /// Any behavior wins once its rivals have failed. That counts only where the definition tells failures apart.
    [[nodiscard]] bool follows_failure(const Sketch& sketch, std::size_t line) const {
        return reports_failure(sketch, line, [&](std::size_t behavior) {
            const CompiledBehavior& failed = criteria_.program.behaviors[behavior];
            return failed.enters_history(StopReason::done) || !failed.enters_history(StopReason::failed);
        });
    }

    /// Whether this line or an earlier one reports the failure of a behavior that counts.
    template <class Counts>
    [[nodiscard]] bool reports_failure(const Sketch& sketch, std::size_t line, const Counts& counts) const {
        return std::ranges::any_of(std::span{sketch.lines}.first(line + 1), [&](const SketchLine& each) {
            return std::ranges::any_of(each.finish, [&](const ScenarioFinish& report) {
                return report.outcome == Outcome::failed && counts(definition_->index(report.behavior).value());
            });
        });
    }

    /// Plays the sketch, and keeps it for each rule that it is the first to break and each behavior that first wins.
    void play(Position& position, const Aim& aim, double worth) {
        ++found_.scenarios;
        position.ran.clear();
        player_.play(position.sketch, [&](std::size_t line) {
            SharedSketch so_far;
            const auto keep = [&](SharedSketch& kept) {
                if (!kept && !so_far) {
                    Sketch copy = position.sketch;
                    copy.lines.resize(line + 1);
                    so_far = std::make_shared<const Sketch>(std::move(copy));
                }
                kept = kept ? kept : so_far;
            };
            for (const Decision& decision : player_.thought().active) {
                if (!follows_failure(position.sketch, line)) {
                    keep(behaviors_[definition_->index(decision.behavior).value()].win);
                }
                position.ran.push_back(decision.behavior);
            }
            for (const BrokenRule& broken : broken_at(position.sketch, line)) {
                keep(rules_[broken.rule].broken);
            }
            return true;
        });
        position.nearness = measure(aim, criteria_, player_, worth);
        const std::size_t last = position.sketch.lines.size() - 1;
        if (aim.rule ? is_excused(*aim.rule, position.sketch, last) : follows_failure(position.sketch, last)) {
            position.nearness.distance = std::numeric_limits<double>::infinity();
        }
    }

    /// A fresh sketch, or one in which this behavior or another has already won, as a history to build on.
    Sketch start_for(const Aim& aim) {
        const std::size_t roll = dice_.below(4);
        std::size_t winner = roll == 0 ? dice_.below(behaviors_.size()) : aim.rival.value_or(aim.behavior);
        // A behavior may win only while a rival cools down.
        const bool follows_rival = roll < 3 && !aim.rule;
        winner = follows_rival && roll > 0 ? draw_rival(aim.behavior).value_or(winner) : winner;
        if ((roll > 1 && !follows_rival) || !behaviors_[winner].win) {
            return mutator_.fresh(aim.behavior);
        }
        Sketch sketch = *behaviors_[winner].win;
        if (sketch.lines.size() < space_.most_lines && (follows_rival || dice_.one_in(2))) {
            mutator_.extend(sketch, aim.behavior);
            if (follows_rival && criteria_.program.behaviors[winner].longest_cooldown > Duration{}) {
                sketch.lines.back().gap = Duration{10};
                sketch.lines.back().finish = {{definition_->behaviors()[winner], Outcome::done}};
            }
        }
        return sketch;
    }

    const Reads& reads_of(std::size_t behavior) {
        std::optional<Reads>& reads = behaviors_[behavior].reads;
        return reads ? *reads : reads.emplace(criteria_.reads(behavior, std::nullopt));
    }

    /// Returns the nearest that it came. It ends when `goal` is set, or after many changes with no gain.
    Position climb(const Aim& aim, const SharedSketch& goal, std::size_t attempts, bool& condition_held) {
        const Reads reads = criteria_.reads(aim.behavior, aim.condition);
        const std::size_t patience = std::min<std::size_t>(60 + 20 * attempts, 200) + 4 * reads.inputs.size();
        Position best{start_for(aim)};
        const std::size_t most_lines = std::max(best.sketch.lines.size(), dice_.one_in(3) ? space_.most_lines : 3);
        play(best, aim, std::numeric_limits<double>::infinity());
        condition_held = condition_held || best.nearness.condition_holds;
        Position next;
        for (std::size_t idle = 0; idle < patience && !goal && may_search(); ++idle) {
            Focus focus{aim.behavior, &reads, best.nearness.target, &best.ran, most_lines};
            if (best.nearness.blocker && dice_.one_in(2)) {
                focus.behavior = *best.nearness.blocker;
                focus.reads = &reads_of(focus.behavior);
            }
            next.sketch = best.sketch;
            mutator_.mutate(next.sketch, focus);
            if (next.sketch == best.sketch) {
                continue;
            }
            play(next, aim, best.nearness.distance);
            condition_held = condition_held || next.nearness.condition_holds;
            if (next.nearness.distance <= best.nearness.distance) {
                // A small gain wins back less, or the approach to an edge that cannot be passed would never end.
                const double gain = best.nearness.distance - next.nearness.distance;
                idle = gain > 0.01 ? 0 : idle - (gain > 1e-4 ? idle / 2 : 0);
                std::swap(best, next);
            }
        }
        return best;
    }

    void attempt_rule(std::size_t rule) {
        RuleState& state = rules_[rule];
        const std::vector<RuleCase>& cases = criteria_.rules[rule];
        const RuleCase& chosen = cases[state.attempts % cases.size()];
        Aim aim{chosen.behavior, definition_->spec().rules[rule].always.empty(), chosen.condition,
                dice_.pick(std::array{0.25, 1.0, 4.0})};
        aim.rule = rule;
        if (!aim.runs) {
            aim.condition_weight = 4;
            const std::vector<GateCriterion>& gates = criteria_.behaviors[aim.behavior].gates;
            const std::size_t roll = dice_.below(4);
            if (roll == 0 && !gates.empty()) {
                aim.failing_gate = &dice_.pick(gates);
            } else if (roll > 1) {
                aim.rival = draw_rival(aim.behavior);
            }
        }
        climb(aim, state.broken, state.attempts, state.has_applied);
        state.attempts += may_search() ? 1U : 0U;
    }

    /// A behavior of the same priority and at least its tier, or of a priority that may shut it out.
    std::optional<std::size_t> draw_rival(std::size_t behavior) {
        const Program& program = criteria_.program;
        const std::size_t priority = program.policy.priority_of[behavior];
        const Priority& rules = program.policy.priorities[priority];
        std::vector<std::size_t> rivals;
        for (const CompiledBehavior& other : program.behaviors) {
            const std::size_t theirs = program.policy.priority_of[other.index];
            const bool crowds_out = has(rules.excludes, theirs) || program.policy.priorities[theirs].exclusive ||
                                    priority >= program.policy.max_active;
            if (theirs == priority ? other.index != behavior && other.tier >= program.behaviors[behavior].tier
                                   : has(rules.overridden_by, theirs) || (theirs < priority && crowds_out)) {
                rivals.push_back(other.index);
            }
        }
        return rivals.empty() ? std::nullopt : std::optional{dice_.pick(rivals)};
    }

    void attempt_behavior(std::size_t behavior) {
        BehaviorState& state = behaviors_[behavior];
        bool ignored = false;
        const Position best = climb({.behavior = behavior}, state.win, state.attempts, ignored);
        if (state.win || !may_search()) {
            return;
        }
        ++state.attempts;
        player_.play(best.sketch, [](std::size_t /*line*/) { return true; });
        const Explanation explanation = player_.explain();
        const BehaviorSpec& spec = definition_->resolved().behaviors[behavior];
        const auto candidate = std::ranges::find_if(explanation.candidates, [&](const Candidate& each) {
            return each.behavior == definition_->behaviors()[behavior] && each.target == best.nearness.target;
        });
        if (candidate == explanation.candidates.end()) {
            ++state.blockers[{std::nullopt, spec.targets}];
        } else {
            ++state.blockers[{candidate->verdict, blocker_cause(explanation, *candidate, spec)}];
        }
    }

    void list_rules() {
        auto left = static_cast<std::uint64_t>(
            std::ranges::count_if(rules_, [](const auto& rule) { return rule.broken != nullptr; }));
        const std::uint64_t searched = player_.effort();
        const std::uint64_t allowed = std::max(options_.thinks, least_shrink_effort);
        for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
            const RuleState& state = rules_[rule];
            if (state.broken) {
                const std::uint64_t rest = allowed - std::min(allowed, player_.effort() - searched);
                found_.breaks.push_back(confirm(rule, shortened(rule, *state.broken, rest / left--)));
            } else if (state.attempts < std::max(least_attempts, criteria_.rules[rule].size())) {
                ++found_.rules_left;
            } else if (!state.has_applied) {
                found_.never_applied.push_back(rule);
            }
        }
    }

    Sketch shortened(std::size_t rule, const Sketch& sketch, std::uint64_t effort) {
        const auto breaks = [&](Sketch& edited) {
            std::size_t lines = 0;
            player_.play(edited, [&](std::size_t line) {
                const std::vector<BrokenRule> broken = broken_at(edited, line);
                lines = std::ranges::count(broken, rule, &BrokenRule::rule) > 0 ? line + 1 : 0;
                return lines == 0;
            });
            edited.lines.resize(lines);
            return lines > 0;
        };
        const std::uint64_t begun = player_.effort();
        return shrink(sketch, *definition_, space_, breaks, [&] { return player_.effort() - begun < effort; });
    }

    /// Plays the sketch's text as `reckon run` would, and takes the finding from that.
    RuleBreak confirm(std::size_t rule, const Sketch& sketch) {
        const std::string& name = definition_->spec().rules[rule].name;
        std::string scenario = scenario_text(definition_, space_, sketch, "breaks the rule: " + name);
        std::istringstream text{scenario};
        ScenarioReader reader{definition_, text, "the hunt's scenario"};
        ScenarioPlayer player{definition_, {.ask_all = true}};
        while (const std::optional<ScenarioLine> line = reader.next().value()) {
            PlayedThink think = player.play(*line).value();
            for (BrokenRule& broken : checker_.broken(think.before, think.senses, think.thought)) {
                if (broken.rule == rule) {
                    return {rule, std::move(broken.text), std::move(scenario),
                            Snapshot{std::move(think.before), line->time, std::move(think.senses), think.thought}};
                }
            }
        }
        throw BadResult{{Error{"the hunt broke the rule " + quote(name) + ", but its scenario does not"}}};
    }

    void list_behaviors() {
        for (std::size_t behavior = 0; behavior < behaviors_.size() && !options_.rules_only; ++behavior) {
            const BehaviorState& state = behaviors_[behavior];
            if (state.win) {
                continue;
            }
            if (state.attempts < least_attempts) {
                ++found_.behaviors_left;
                continue;
            }
            NeverWins& loser =
                found_.never_win.emplace_back(NeverWins{definition_->resolved().behaviors[behavior].name});
            for (const auto& [cause, count] : state.blockers) {
                loser.blockers.push_back(
                    {cause.first, cause.second, static_cast<double>(count) / static_cast<double>(state.attempts)});
            }
            std::ranges::stable_sort(loser.blockers, std::greater{}, &Blocker::share);
        }
    }

    DefinitionPtr definition_;
    const HuntOptions& options_;
    Criteria criteria_;
    Space space_;
    SketchPlayer player_;
    RuleChecker checker_;
    Dice dice_;
    Mutator mutator_;
    std::vector<BehaviorState> behaviors_;
    std::vector<RuleState> rules_;
    std::uint64_t next_progress_ = 0;
    Hunt found_;
};

} // namespace
} // namespace detail::hunting

Hunt hunt(const DefinitionPtr& definition, const HuntOptions& options) {
    return detail::hunting::Hunter{definition, options}.run();
}

} // namespace reckon
