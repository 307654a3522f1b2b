#include "fit/unfit_reason.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "fit/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <string>

namespace reckon::detail {
namespace {

constexpr std::uint64_t explaining_thinks = 8'000'000; ///< For all the reasons together.

FitProposal search_alone(std::span<FitGoal* const> goals, MovedParts& parts, FitEffort& effort) {
    parts.set(parts.numbers().originals());
    return search_values(goals, parts, effort, {.thinks = 300'000, .patience = 10});
}

std::string edits_text(const MovableNumbers& numbers, const NumberValues& values) {
    std::vector<std::string> labels;
    for (const std::size_t number : numbers.moved_in(values)) {
        labels.push_back(label(numbers.edit_of(number, values[number])));
    }
    return fmt::format("{}", fmt::join(labels, " and "));
}

/// Explains a test by its first wrong think: it searches for that alone, and then together with others.
class UnfitExplainer {
public:
    UnfitExplainer(const JudgedValues& fitted, FitTests& tests, const MovableNumbers& numbers, FitEffort& effort)
        : fitted_(fitted), tests_(tests), numbers_(numbers), effort_(effort), parts_(numbers),
          last_think_(effort.spent() + explaining_thinks) {
        for (std::size_t test = 0; test < tests.size() + fitted.definition->spec().rules.size(); ++test) {
            tests.add_goals(test, fitted.definition, parts_, goals_);
        }
        parts_.set(fitted.values);
        for (FitGoal& goal : goals_) {
            (goal.think.loss(parts_) > 0 ? wrong_ : right_).push_back(&goal);
        }
    }

    std::string explain(std::size_t test, std::vector<std::filesystem::path>& contradicts) {
        const auto found = std::ranges::find_if(wrong_, [&](const FitGoal* goal) { return goal->test == test; });
        if (found == wrong_.end() || effort_.spent() > last_think_) {
            return "no numbers were found that pass it beside the other tests";
        }
        FitGoal& goal = **found;
        const std::string subject = place_in_test(goal).empty() ? "" : place_in_test(goal) + ": ";
        const FitProposal alone = search_alone(std::array{&goal}, parts_, effort_);
        if (!alone.unmet.empty()) {
            return subject + why_not_alone(goal);
        }
        std::vector<std::string> names;
        for (const FitGoal* other : find_contradiction(goal)) {
            names.push_back(name_of(*other, test));
            if (other->test < tests_.size() && std::ranges::count(contradicts, tests_.file(*other->test)) == 0) {
                contradicts.push_back(tests_.file(*other->test));
            }
        }
        if (names.empty()) {
            return subject + "no numbers were found that pass it beside the other tests";
        }
        const std::string edits = edits_text(numbers_, alone.values);
        return fmt::format("{}it contradicts {}: {}, but no numbers were found that pass {}", subject,
                           fmt::join(names, " and "),
                           edits.empty() ? "it can pass by itself" : "it would pass with " + edits,
                           names.size() == 1 ? "both" : "them all");
    }

private:
    /// Empty for a snapshot.
    [[nodiscard]] std::string place_in_test(const FitGoal& goal) const {
        if (goal.location.line > 0) {
            return fmt::format("line {}", goal.location.line);
        }
        return tests_.is_recording(goal.test.value())
                   ? fmt::format("bot {} at {}", goal.location.bot, duration_text(goal.location.time))
                   : "";
    }

    [[nodiscard]] std::string name_of(const FitGoal& goal, std::size_t explained) const {
        const std::size_t test = goal.test.value();
        if (test >= tests_.size()) {
            return "the rule " + quote(fitted_.definition->spec().rules[test - tests_.size()].name);
        }
        std::string place = place_in_test(goal);
        const std::string file = printable(path_text(tests_.file(test)));
        if (test == explained) {
            return place;
        }
        return place.empty() ? file : fmt::format("{} ({})", file, place);
    }

    /// Tries it with nothing locked, and then with edits that do harm.
    std::string why_not_alone(const FitGoal& goal) {
        MovableNumbers unlocked{numbers_.definition};
        MovedParts parts{unlocked};
        std::deque<FitGoal> goals;
        tests_.add_goals(goal.test.value(), fitted_.definition, parts, goals);
        const std::array same{&*std::ranges::find(goals, goal.location, &FitGoal::location)};
        for (const bool may_harm : {false, true}) {
            unlocked.may_harm = may_harm;
            const FitProposal free = search_alone(same, parts, effort_);
            for (const std::size_t number :
                 free.unmet.empty() ? unlocked.moved_in(free.values) : std::vector<std::size_t>{}) {
                if (const std::string& harm = unlocked.harm_of(number, free.values[number]); !harm.empty()) {
                    return fmt::format("it would pass with {}, but then {}", edits_text(unlocked, free.values), harm);
                }
                if (numbers_.all[number].is_locked && !may_harm) {
                    return "it needs a number that may not move, such as " + edits_text(unlocked, free.values);
                }
            }
        }
        const std::string& obstacle = goal.think.obstacle();
        if (obstacle.empty()) {
            return "no numbers were found that pass it, even by itself";
        }
        // What an earlier line left behind, such as a cooldown, may be down to a number after all.
        return (goal.location.line > 1 ? "no numbers were found that pass it: " : "no number can pass it: ") + obstacle;
    }

    /// Adds a think that each solution gets wrong until there is none, and then drops those that were not needed.
    std::vector<FitGoal*> find_contradiction(FitGoal& goal) {
        constexpr std::size_t most_thinks = 12;
        std::vector<FitGoal*> together{&goal};
        do {
            const auto failure =
                std::ranges::find_if(right_, [&](FitGoal* one) { return one->think.loss(parts_) > 0; });
            if (failure == right_.end() || together.size() == most_thinks) {
                return {};
            }
            together.push_back(*failure);
        } while (search_alone(together, parts_, effort_).unmet.empty());
        for (std::size_t other = together.size() - 1; --other > 0;) {
            std::vector<FitGoal*> fewer = together;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(other));
            if (!search_alone(fewer, parts_, effort_).unmet.empty()) {
                together = std::move(fewer);
            }
        }
        return {together.begin() + 1, together.end()};
    }

    const JudgedValues& fitted_;
    FitTests& tests_;
    const MovableNumbers& numbers_;
    FitEffort& effort_;
    MovedParts parts_;
    std::uint64_t last_think_;
    std::deque<FitGoal> goals_;
    std::vector<FitGoal*> wrong_; ///< With the fitted values.
    std::vector<FitGoal*> right_;
};

} // namespace

std::vector<UnfitTest> explain_unfit(const JudgedValues& fitted, FitTests& tests, const MovableNumbers& numbers,
                                     FitEffort& effort) {
    std::vector<UnfitTest> unfit;
    std::optional<UnfitExplainer> explainer;
    for (const auto& [test, result] : fitted.failing) {
        UnfitTest& one = unfit.emplace_back(UnfitTest{result});
        if (effort.goes_on()) {
            one.reason = (explainer ? *explainer : explainer.emplace(fitted, tests, numbers, effort))
                             .explain(test, one.contradicts);
        }
        if (effort.is_stopped()) {
            one = {result, {}, "the search was stopped"};
        }
    }
    return unfit;
}

} // namespace reckon::detail
