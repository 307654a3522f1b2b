#include "fit/unfit_reason.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "fit/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <string>

namespace reckon::detail {
namespace {

using TestSet = std::set<std::size_t>;

/// Searches for some of the tests by themselves.
class SubsetSearch {
public:
    SubsetSearch(FitTests& tests, const MovableNumbers& numbers, const DefinitionPtr& fitted, const TestSet& all,
                 FitEffort& effort)
        : parts_(numbers), effort_(effort) {
        for (const std::size_t test : all) {
            tests.add_goals(test, fitted, parts_, goals_);
        }
    }

    FitProposal solve(const TestSet& tests) {
        std::vector<FitGoal*> goals;
        for (FitGoal& goal : goals_) {
            if (tests.contains(goal.test.value())) {
                goals.push_back(&goal);
            }
        }
        parts_.set(parts_.numbers().originals());
        return search_values(goals, parts_, effort_, {.thinks = 300'000, .patience = 10});
    }

    /// The first of `among` that fails with the values that were found last.
    std::optional<std::size_t> first_failure(const TestSet& among) {
        const auto found = std::ranges::find_if(
            goals_, [&](FitGoal& goal) { return among.contains(goal.test.value()) && goal.think.loss(parts_) > 0; });
        return found != goals_.end() ? found->test : std::nullopt;
    }

    [[nodiscard]] std::string obstacle(std::size_t test) const {
        const auto found = std::ranges::find_if(
            goals_, [&](const FitGoal& goal) { return goal.test == test && !goal.think.obstacle().empty(); });
        return found != goals_.end() ? found->think.obstacle() : "";
    }

private:
    MovedParts parts_;
    FitEffort& effort_;
    std::deque<FitGoal> goals_;
};

class UnfitExplainer {
public:
    UnfitExplainer(const TestSet& failing, FitTests& tests, const MovableNumbers& numbers, const DefinitionPtr& fitted,
                   FitEffort& effort)
        : tests_(tests), numbers_(numbers), fitted_(fitted), effort_(effort),
          search_(tests, numbers, fitted, all_but({}), effort), passing_(all_but(failing)) {}

    void explain(std::size_t test, UnfitTest& unfit) {
        const FitProposal alone = search_.solve({test});
        if (!alone.unmet.empty()) {
            unfit.reason = why_not_alone(test);
            return;
        }
        const TestSet others = find_contradiction(test);
        if (others.empty()) {
            unfit.reason = "no numbers were found that pass it beside the other tests";
            return;
        }
        std::vector<std::string> names;
        for (const std::size_t other : others) {
            if (other < tests_.size()) {
                unfit.contradicts.push_back(tests_.file(other));
            }
            names.push_back(other < tests_.size()
                                ? printable(path_text(tests_.file(other)))
                                : "the rule " + quote(fitted_->spec().rules[other - tests_.size()].name));
        }
        const std::string edits = edits_text(numbers_, alone.values);
        unfit.reason =
            fmt::format("it contradicts {}: {}, but no numbers were found that pass {}", fmt::join(names, " and "),
                        edits.empty() ? "it can pass by itself" : "it would pass with " + edits,
                        others.size() == 1 ? "both" : "them all");
    }

private:
    /// The tests and the rules.
    [[nodiscard]] TestSet all_but(const TestSet& left_out) const {
        TestSet all;
        for (std::size_t test = 0; test < tests_.size() + fitted_->spec().rules.size(); ++test) {
            if (!left_out.contains(test)) {
                all.insert(test);
            }
        }
        return all;
    }

    static std::string edits_text(const MovableNumbers& numbers, const NumberValues& values) {
        std::vector<std::string> labels;
        for (const std::size_t number : numbers.moved_in(values)) {
            labels.push_back(label(numbers.edit_of(number, values[number])));
        }
        return fmt::format("{}", fmt::join(labels, " and "));
    }

    std::string why_not_alone(std::size_t test) {
        if (std::ranges::any_of(numbers_.all, &MovableNumber::is_locked)) {
            const MovableNumbers unlocked{numbers_.definition};
            const FitProposal free = SubsetSearch{tests_, unlocked, fitted_, {test}, effort_}.solve({test});
            if (const std::string edits = edits_text(unlocked, free.values); free.unmet.empty() && !edits.empty()) {
                return "it needs a number that may not move, such as " + edits;
            }
        }
        const std::string obstacle = search_.obstacle(test);
        return obstacle.empty() ? "no numbers were found that pass it, even by itself"
                                : "no number changes what is in its way: " + obstacle;
    }

    /// Adds the tests that each solution fails until there is none, and then drops those that were not needed for that.
    TestSet find_contradiction(std::size_t test) {
        constexpr std::size_t most_tests = 12;
        TestSet together{test};
        do {
            const std::optional<std::size_t> failure = search_.first_failure(passing_);
            if (!failure || !together.insert(*failure).second || together.size() > most_tests) {
                return {};
            }
        } while (search_.solve(together).unmet.empty());
        for (const std::size_t other : TestSet{together}) {
            if (other != test && together.size() > 2) {
                together.erase(other);
                if (search_.solve(together).unmet.empty()) {
                    together.insert(other);
                }
            }
        }
        together.erase(test);
        return together;
    }

    FitTests& tests_;
    const MovableNumbers& numbers_;
    const DefinitionPtr& fitted_;
    FitEffort& effort_;
    SubsetSearch search_;
    TestSet passing_;
};

} // namespace

void explain_unfit(std::vector<UnfitTest>& unfit, const std::set<std::size_t>& failing, FitTests& tests,
                   const MovableNumbers& numbers, const DefinitionPtr& fitted, FitEffort& effort) {
    std::optional<UnfitExplainer> explainer;
    auto test = failing.begin();
    for (UnfitTest& one : unfit) {
        if (effort.goes_on()) {
            (explainer ? *explainer : explainer.emplace(failing, tests, numbers, fitted, effort)).explain(*test++, one);
        }
        if (effort.is_stopped()) {
            one.reason = "the search was stopped";
            one.contradicts.clear();
        }
    }
}

} // namespace reckon::detail
