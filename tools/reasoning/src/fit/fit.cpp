#include <reckon/fit.hpp>

#include <reckon/hunt.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "fit/fit_tests.hpp"
#include "fit/formula_limits.hpp"
#include "fit/search.hpp"
#include "fit/unfit_reason.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <tuple>

namespace reckon {
namespace detail {
namespace {

constexpr std::uint64_t search_thinks = 40'000'000;
constexpr std::size_t search_patience = 30;
constexpr std::size_t most_fit_rounds = 10;
constexpr std::size_t most_real_trials = 400; ///< For one test that the models are wrong about...
constexpr std::size_t most_tried_tests = 8;   ///< ...and for so many tests.

/// What the real scorer makes of some values.
struct JudgedValues {
    NumberValues values{};
    DefinitionPtr definition{};
    std::map<std::size_t, TestResult> failing{}; ///< By test.
};

/// The models propose and the real scorer judges, in rounds. Each round makes its models from the last one's result.
class Fitter {
public:
    Fitter(const DefinitionPtr& definition, std::span<const std::filesystem::path> files, const FitOptions& options)
        : options_(options), numbers_(definition), tests_(files, options), effort_([this](std::uint64_t spent) {
              const double share = std::min(1.0, static_cast<double>(spent) / search_thinks);
              return !options_.progress || options_.progress({share, expected_failures_});
          }) {
        numbers_.restrict(options.lock, options.move).value();
    }

    Fit run() {
        best_ = original_ = judge(numbers_.originals());
        throw_errors_of(original_);
        Fit fit{.kept_before = kept(original_.values)};
        expected_failures_ = original_.failing.size();
        if (!original_.failing.empty()) {
            improve();
        }
        fit.definition = best_.definition;
        fit.stopped = effort_.is_stopped();
        for (const std::size_t number : numbers_.moved_in(best_.values)) {
            fit.edits.push_back(weigh_edit(number));
        }
        fit.kept_after = kept(best_.values);
        std::set<std::size_t> failing;
        for (const auto& [test, result] : original_.failing) {
            if (const auto still = best_.failing.find(test); still != best_.failing.end()) {
                failing.insert(test);
                fit.unfit.push_back({still->second});
            } else {
                fit.fixed.push_back(result.file);
            }
        }
        explain_unfit(fit.unfit, failing, tests_, numbers_, best_.definition, effort_);
        return fit;
    }

private:
    static void throw_errors_of(const JudgedValues& judged) {
        std::vector<Error> errors;
        for (const auto& [test, result] : judged.failing) {
            for (Error error : result.errors) {
                error.file = error.file.empty() ? path_text(result.file) : error.file;
                errors.push_back(std::move(error));
            }
        }
        Result<>{errors}.value();
    }

    /// Null if they are not valid.
    [[nodiscard]] DefinitionPtr definition_with(const NumberValues& values) const {
        if (numbers_.moved_in(values).empty()) {
            return numbers_.definition;
        }
        const Result<DefinitionPtr> compiled = compile(numbers_.spec_with(values));
        return compiled ? compiled.value() : nullptr;
    }

    bool passes(const DefinitionPtr& definition, std::size_t test) {
        return definition && tests_.run(definition, test).status == TestStatus::passed;
    }

    /// The values are valid.
    KeptThinks kept(const NumberValues& values) {
        const auto known = kept_.find(values);
        return known != kept_.end() ? known->second : kept_[values] = tests_.kept(definition_with(values));
    }

    /// The values are valid.
    JudgedValues judge(const NumberValues& values) {
        JudgedValues judged{values, definition_with(values)};
        for (std::size_t test = 0; test < tests_.size(); ++test) {
            if (TestResult result = tests_.run(judged.definition, test); result.status != TestStatus::passed) {
                judged.failing.emplace(test, std::move(result));
            }
        }
        return judged;
    }

    /// The first test that passed before the fit and fails now.
    [[nodiscard]] std::optional<std::size_t> first_broken(const JudgedValues& judged) const {
        const auto found = std::ranges::find_if(
            judged.failing, [&](const auto& failure) { return !original_.failing.contains(failure.first); });
        return found != judged.failing.end() ? std::optional{found->first} : std::nullopt;
    }

    void improve() {
        JudgedValues current = original_;
        std::set<NumberValues> proposed;
        for (std::size_t round = 0; round < most_fit_rounds && effort_.goes_on(); ++round) {
            MovedParts parts{numbers_};
            std::deque<FitGoal> goals = goals_under(current.definition, parts);
            parts.set(current.values);
            const FitProposal proposal = propose(goals, parts, round);
            const bool is_new = proposed.insert(proposal.values).second;
            current = judge(proposal.values);
            const bool is_surprise = try_real_scorer(current, proposal, goals, parts);
            if (!first_broken(current) && keeps_rules(current.definition)) {
                const std::size_t barred = barred_.size();
                drop_idle_edits(current, is_surprise && !current.failing.empty());
                best_ = current.failing.size() < best_.failing.size() ? current : best_;
                if (current.failing.empty() || !is_surprise || (!is_new && barred_.size() == barred)) {
                    return;
                }
            } else if (!is_new && !try_bar_culprit(current)) {
                return;
            }
        }
    }

    std::deque<FitGoal> goals_under(const DefinitionPtr& definition, MovedParts& parts) {
        std::deque<FitGoal> goals;
        for (std::size_t test = 0; test < tests_.size() + definition->spec().rules.size(); ++test) {
            // A scenario that an edit has made unplayable has no thinks to learn from.
            try {
                tests_.add_goals(test, definition, parts, goals);
            } catch (const BadResult&) {
                tests_.add_goals(test, original_.definition, parts, goals);
            }
        }
        for (FitGoal& goal : goals) {
            goal.is_protected = !original_.failing.contains(goal.test.value());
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
                    return !goal.test || current.failing.contains(*goal.test) || goal.think.loss(parts) == 0;
                };
                try_moves(values, test, result, [&](const NumberValues& trial) {
                    parts.set(trial);
                    return std::ranges::all_of(goals, keeps_others);
                });
            }
        }
        if (values != current.values) {
            current = judge(values);
        }
        return is_surprise;
    }

    /// Moves of the numbers that have moved, and then of those of the behaviors that a failure names: nearest first.
    [[nodiscard]] std::vector<std::tuple<double, std::size_t, float>> moves_for(const NumberValues& values,
                                                                                const TestResult& failure) const {
        std::map<std::size_t, double> handicaps;
        for (const FlipGroup& group : failure.diff.flips) {
            for (const FlipExample& example : group.examples) {
                if (const Result<BehaviorId> named = numbers_.definition->behavior(example.flip.cause.behavior)) {
                    for (const std::size_t number :
                         numbers_.used_by(numbers_.definition->index(named.value()).value())) {
                        handicaps[number] = numbers_.all[number].is_written ? 0.5 : 1;
                    }
                }
            }
        }
        for (const std::size_t number : numbers_.moved_in(values)) {
            handicaps[number] = 0;
        }
        std::vector<std::tuple<double, std::size_t, float>> moves;
        for (const auto& [number, handicap] : handicaps) {
            const NumberScale& scale = numbers_.all[number].scale;
            for (const float value :
                 numbers_.all[number].is_locked ? std::vector<float>{} : scale.grid(values[number])) {
                moves.emplace_back(handicap + std::abs(scale.position(value) - scale.position(values[number])), number,
                                   value);
            }
        }
        std::ranges::sort(moves);
        moves.resize(std::min(moves.size(), most_real_trials));
        return moves;
    }

    void try_moves(NumberValues& values, std::size_t test, const TestResult& failure,
                   const std::function<bool(const NumberValues&)>& is_harmless) {
        if (passes(definition_with(values), test)) {
            return;
        }
        for (const auto& [distance, number, value] : moves_for(values, failure)) {
            NumberValues trial = values;
            trial[number] = value;
            if (effort_.goes_on() && is_harmless(trial) && passes(definition_with(trial), test)) {
                values = std::move(trial);
                return;
            }
        }
    }

    /// False if a hunt breaks a rule that it could not break before. That moment becomes a goal.
    bool keeps_rules(const DefinitionPtr& definition) {
        if (definition->spec().rules.empty() || definition == original_.definition) {
            return true;
        }
        const HuntOptions options{.seed = options_.seed, .rules_only = true};
        if (!broken_rules_) {
            broken_rules_.emplace();
            for (const auto& found : hunt(original_.definition, options).breaks) {
                broken_rules_->insert(found.rule);
            }
        }
        bool keeps_all = true;
        for (auto& found : hunt(definition, options).breaks) {
            if (!broken_rules_->contains(found.rule)) {
                tests_.add_rule_break(found.rule, std::move(found.snapshot));
                keeps_all = false;
            }
        }
        return keeps_all;
    }

    /// Takes back each edit that no test, no rule and no kept think is the better for.
    void drop_idle_edits(JudgedValues& current, bool bars_them) {
        for (const std::size_t number : numbers_.moved_in(current.values)) {
            NumberValues values = current.values;
            values[number] = original_.values[number];
            const DefinitionPtr without = definition_with(values);
            bool is_idle = without != nullptr;
            for (std::size_t test = 0; test < tests_.size() && is_idle; ++test) {
                is_idle = current.failing.contains(test) || passes(without, test);
            }
            const auto changed = [&](const NumberValues& with) { return kept(with).flipped + kept(with).undecidable; };
            if (is_idle && changed(values) <= changed(current.values) && keeps_rules(without)) {
                current = judge(values);
                if (bars_them) {
                    barred_.insert(number);
                }
            }
        }
    }

    /// For values that the models keep proposing although they break something: takes back an edit that does so.
    bool try_bar_culprit(JudgedValues& current) {
        const std::optional<std::size_t> broken = first_broken(current);
        for (const std::size_t number : numbers_.moved_in(current.values)) {
            NumberValues values = current.values;
            values[number] = original_.values[number];
            const DefinitionPtr definition = definition_with(values);
            if (definition && (broken ? passes(definition, *broken) : keeps_rules(definition))) {
                barred_.insert(number);
                current = judge(values);
                return true;
            }
        }
        return false;
    }

    FitEdit weigh_edit(std::size_t number) {
        FitEdit edit = numbers_.edit_of(number, best_.values[number]);
        NumberValues values = best_.values;
        values[number] = edit.from;
        const DefinitionPtr without = definition_with(values);
        for (std::size_t test = 0; test < tests_.size() && without; ++test) {
            if (!best_.failing.contains(test) && !passes(without, test)) {
                edit.needed_by.push_back(tests_.file(test));
            }
        }
        values = original_.values;
        values[number] = edit.to;
        edit.alone = kept(definition_with(values) ? values : best_.values);
        return edit;
    }

    const FitOptions& options_;
    MovableNumbers numbers_;
    FitTests tests_;
    FitEffort effort_;
    JudgedValues original_;
    JudgedValues best_; ///< It breaks no test and no rule.
    std::map<NumberValues, KeptThinks> kept_;
    std::size_t expected_failures_ = 0;
    std::set<std::size_t> barred_;                      ///< Numbers that the real scorer has turned down.
    std::set<std::size_t> tried_tests_;                 ///< By `try_real_scorer`.
    std::optional<std::set<std::size_t>> broken_rules_; ///< Before the fit.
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
