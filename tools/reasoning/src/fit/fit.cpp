#include <reckon/fit.hpp>

#include <reckon/internal/text.hpp>

#include "fit/fit_judge.hpp"
#include "fit/formula_limits.hpp"
#include "fit/search.hpp"
#include "fit/unfit_reason.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

namespace reckon {
namespace detail {
namespace {

constexpr std::uint64_t search_thinks = 30'000'000;
constexpr std::size_t search_patience = 30;
constexpr std::size_t most_fit_rounds = 10;
constexpr std::size_t most_tried_tests = 8; ///< By `FitJudge::try_moves`.

MovableNumbers restricted_numbers(const DefinitionPtr& definition, const FitOptions& options) {
    MovableNumbers numbers{definition};
    numbers.restrict(options.lock, options.move).value();
    return numbers;
}

/// The models propose and the real scorer judges, in rounds. Each round makes its models from the last one's result.
class Fitter {
public:
    Fitter(const DefinitionPtr& definition, std::span<const std::filesystem::path> files, const FitOptions& options)
        : options_(options), numbers_(restricted_numbers(definition, options)), tests_(files, options),
          effort_([this](std::uint64_t spent) {
              const double share = std::min(1.0, static_cast<double>(spent) / search_thinks);
              return !options_.progress || options_.progress({share, expected_failures_});
          }),
          judge_(numbers_, tests_, effort_, options.seed), best_(judge_.original()),
          expected_failures_(best_.failing.size()) {}

    Fit run() {
        if (!best_.failing.empty()) {
            improve();
        }
        Fit fit{.definition = best_.definition,
                .kept_before = judge_.kept(judge_.original().values),
                .kept_after = judge_.kept(best_.values)};
        for (const std::size_t number : numbers_.moved_in(best_.values)) {
            fit.edits.push_back(weigh_edit(number));
        }
        for (const auto& [test, result] : judge_.original().failing) {
            if (!best_.failing.contains(test)) {
                fit.fixed.push_back(result.file);
            }
        }
        fit.unfit = explain_unfit(best_, tests_, numbers_, effort_);
        fit.stopped = effort_.is_stopped();
        return fit;
    }

private:
    void improve() {
        JudgedValues current = best_;
        std::set<NumberValues> proposed;
        for (std::size_t round = 0; round < most_fit_rounds && effort_.goes_on(); ++round) {
            MovedParts parts{numbers_};
            std::deque<FitGoal> goals = goals_under(current.definition, parts);
            parts.set(current.values);
            const FitProposal proposal = propose(goals, parts, round);
            const bool is_new = proposed.insert(proposal.values).second;
            current = judge_.judge(proposal.values);
            const bool is_surprise = try_real_scorer(current, proposal, goals, parts);
            if (const std::size_t barred = barred_.size(); try_accept(current, is_surprise)) {
                if (current.failing.empty() || !is_surprise || (!is_new && barred_.size() == barred)) {
                    return;
                }
            } else if (!is_new && !try_bar_culprit(current)) {
                return;
            }
        }
        // Out of rounds or stopped: the edits that break nothing are still worth having.
        while (!try_accept(current, false) && try_bar_culprit(current)) {
        }
    }

    /// False if the values break a test or a rule. Otherwise they become the best, if they are better.
    bool try_accept(JudgedValues& current, bool is_surprise) {
        if (judge_.first_broken(current) || !judge_.keeps_rules(current.values)) {
            return false;
        }
        drop_idle_edits(current, is_surprise && !current.failing.empty());
        best_ = current.faults() < best_.faults() ? current : best_;
        return true;
    }

    std::deque<FitGoal> goals_under(const DefinitionPtr& definition, MovedParts& parts) {
        std::deque<FitGoal> goals;
        for (std::size_t test = 0; test < tests_.size() + definition->spec().rules.size(); ++test) {
            // A scenario that an edit has made unplayable has no thinks to learn from.
            try {
                tests_.add_goals(test, definition, parts, goals);
            } catch (const BadResult&) {
                tests_.add_goals(test, numbers_.definition, parts, goals);
            }
        }
        for (FitGoal& goal : goals) {
            goal.is_protected = !judge_.original().failing.contains(goal.test.value()) || goal.think.loss(parts) == 0;
        }
        tests_.add_kept_goals(definition, parts, goals);
        return goals;
    }

    /// First for the tests alone. The flips that this takes then set the price of a flip: halving them is worth an
    /// edit.
    FitProposal propose(std::deque<FitGoal>& goals, MovedParts& parts, std::size_t round) {
        const auto search = [&](const std::vector<FitGoal*>& among, std::size_t part) {
            return search_values(among, parts, effort_,
                                 {options_.seed + round, search_thinks / part, search_patience / part, barred_,
                                  [this](const FitProposal& found) { expected_failures_ = found.unmet.size(); }});
        };
        std::vector<FitGoal*> all(goals.size());
        std::ranges::transform(goals, all.begin(), [](FitGoal& goal) { return &goal; });
        const auto kept = std::ranges::find_if(all, [](const FitGoal* goal) { return !goal->test; });
        FitProposal proposal = search({all.begin(), kept}, round == 0 ? 1 : 5); // Later rounds only correct the first.
        const auto flips = std::count_if(kept, all.end(), [&](FitGoal* goal) { return goal->think.loss(parts) > 0; });
        std::for_each(kept, all.end(), [&](FitGoal* goal) { goal->price = 3 / static_cast<double>(flips + 1); });
        return flips > 0 ? search(all, 4) : proposal;
    }

    /// The models do not see how an earlier line of a scenario sets the stage for a later one, as through a `delay`.
    /// So a failing scenario, and any test that they were wrong about, gets one more move by trial. True if there was
    /// such a test.
    bool try_real_scorer(JudgedValues& current, const FitProposal& proposal, std::deque<FitGoal>& goals,
                         MovedParts& parts) {
        bool is_surprise = false;
        NumberValues values = current.values;
        for (const auto& [test, result] : current.failing) {
            if (result.kind != FileKind::scenario && proposal.unmet.contains(test)) {
                continue;
            }
            is_surprise = is_surprise || !proposal.unmet.contains(test);
            if (tried_tests_.size() < most_tried_tests && tried_tests_.insert(test).second) {
                const auto keeps_others = [&](FitGoal& goal) {
                    return !goal.test || goal.think.loss(parts) == 0 ||
                           (!goal.is_protected && current.failing.contains(*goal.test) && !goal.think.has_tie());
                };
                judge_.try_moves(values, test, result, [&](const NumberValues& trial) {
                    parts.set(trial);
                    return std::ranges::all_of(goals, keeps_others);
                });
            }
        }
        if (values != current.values) {
            current = judge_.judge(values);
        }
        return is_surprise;
    }

    /// The values with one edit taken back.
    [[nodiscard]] NumberValues without(NumberValues values, std::size_t number) const {
        values[number] = numbers_.all[number].value;
        return values;
    }

    /// Takes back each edit that no test, no rule and no kept think is the better for.
    void drop_idle_edits(JudgedValues& current, bool bars_them) {
        const auto changed = [&](const NumberValues& with) {
            return judge_.kept(with).flipped + judge_.kept(with).undecidable;
        };
        for (const std::size_t number : numbers_.moved_in(current.values)) {
            const NumberValues values = without(current.values, number);
            const DefinitionPtr definition = judge_.definition_with(values);
            bool is_idle = definition != nullptr;
            for (std::size_t test = 0; test < tests_.size() && is_idle; ++test) {
                is_idle = judge_.is_no_worse(definition, test, current);
            }
            if (is_idle && changed(values) <= changed(current.values) && judge_.keeps_rules(values)) {
                current = judge_.judge(values);
                if (bars_them) {
                    barred_.insert(number);
                }
            }
        }
    }

    /// For values that break something: takes back an edit that does so, for good.
    bool try_bar_culprit(JudgedValues& current) {
        const std::optional<std::size_t> broken = judge_.first_broken(current);
        for (const std::size_t number : numbers_.moved_in(current.values)) {
            const NumberValues values = without(current.values, number);
            const DefinitionPtr definition = judge_.definition_with(values);
            if (definition &&
                (broken ? judge_.is_no_worse(definition, *broken, judge_.original()) : judge_.keeps_rules(values))) {
                barred_.insert(number);
                current = judge_.judge(values);
                return true;
            }
        }
        return false;
    }

    FitEdit weigh_edit(std::size_t number) {
        FitEdit edit = numbers_.edit_of(number, best_.values[number]);
        const DefinitionPtr others = judge_.definition_with(without(best_.values, number));
        for (std::size_t test = 0; test < tests_.size() && others; ++test) {
            if (!judge_.is_no_worse(others, test, best_)) {
                edit.needed_by.push_back(tests_.file(test));
            }
        }
        NumberValues alone = judge_.original().values;
        alone[number] = edit.to;
        edit.alone = judge_.definition_with(alone) ? judge_.kept(alone) : KeptThinks{};
        return edit;
    }

    const FitOptions& options_;
    MovableNumbers numbers_;
    FitTests tests_;
    FitEffort effort_;
    FitJudge judge_;
    JudgedValues best_; ///< It breaks no test and no rule.
    std::size_t expected_failures_;
    std::set<std::size_t> barred_;      ///< Numbers that the real scorer has turned down.
    std::set<std::size_t> tried_tests_; ///< By `try_real_scorer`.
};

} // namespace
} // namespace detail

Result<Fit> fit(const DefinitionPtr& definition, std::span<const std::filesystem::path> tests,
                const FitOptions& options) {
    try {
        return detail::Fitter{definition, tests, options}.run();
    } catch (const BadResult& bad) {
        return bad.errors();
    }
}

std::string label(const FitEdit& edit) {
    return fmt::format("{}: {} → {}", detail::printable(edit.name), detail::amount_text(edit.from, edit.is_duration),
                       detail::amount_text(edit.to, edit.is_duration));
}

} // namespace reckon
