#include "fit/fit_judge.hpp"

#include <reckon/hunt.hpp>
#include <reckon/internal/text_input.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace reckon::detail {
namespace {

constexpr std::size_t most_real_trials = 400;

std::uint64_t faults_in(const TestResult& result) {
    constexpr std::uint64_t unplayable = UINT32_MAX;
    return result.status == TestStatus::error ? unplayable
                                              : result.diff.flipped + result.diff.undecidable + result.diff.breaking;
}

/// Moves of the numbers that have moved, and then of those of the behaviors that a failure names: nearest first.
std::vector<std::tuple<double, std::size_t, float>> real_trials(const MovableNumbers& numbers,
                                                                const NumberValues& values, const TestResult& failure) {
    std::map<std::size_t, double> handicaps;
    for (const FlipGroup& group : failure.diff.flips) {
        for (const FlipExample& example : group.examples) {
            if (const Result<BehaviorId> named = numbers.definition->behavior(example.flip.cause.behavior)) {
                for (const std::size_t number : numbers.used_by(numbers.definition->index(named.value()).value())) {
                    handicaps[number] = numbers.all[number].is_written ? 0.5 : 1;
                }
            }
        }
    }
    for (const std::size_t number : numbers.moved_in(values)) {
        handicaps[number] = 0;
    }
    std::vector<std::tuple<double, std::size_t, float>> moves;
    for (const auto& [number, handicap] : handicaps) {
        const NumberScale& scale = numbers.all[number].scale;
        for (const float value : numbers.all[number].is_locked ? std::vector<float>{} : scale.grid(values[number])) {
            moves.emplace_back(handicap + std::abs(scale.position(value) - scale.position(values[number])), number,
                               value);
        }
    }
    std::ranges::sort(moves);
    moves.resize(std::min(moves.size(), most_real_trials));
    return moves;
}

} // namespace

std::uint64_t JudgedValues::faults(std::size_t test) const {
    const auto found = failing.find(test);
    return found != failing.end() ? faults_in(found->second) : 0;
}

std::uint64_t JudgedValues::faults() const {
    std::uint64_t sum = 0;
    for (const auto& [test, result] : failing) {
        sum += faults_in(result);
    }
    return sum;
}

FitJudge::FitJudge(const MovableNumbers& numbers, FitTests& tests, FitEffort& effort, std::uint64_t seed)
    : numbers_(numbers), tests_(tests), effort_(effort), seed_(seed), original_(judge(numbers.originals())) {
    std::vector<Error> errors;
    for (const auto& [test, result] : original_.failing) {
        for (Error error : result.errors) {
            error.file = error.file.empty() ? path_text(result.file) : error.file;
            errors.push_back(std::move(error));
        }
    }
    Result<>{errors}.value();
}

DefinitionPtr FitJudge::definition_with(const NumberValues& values) const {
    if (numbers_.moved_in(values).empty()) {
        return numbers_.definition;
    }
    const Result<DefinitionPtr> compiled = compile(numbers_.spec_with(values));
    return compiled ? compiled.value() : nullptr;
}

JudgedValues FitJudge::judge(const NumberValues& values) {
    JudgedValues judged{values, definition_with(values)};
    for (std::size_t test = 0; test < tests_.size(); ++test) {
        if (TestResult result = tests_.run(judged.definition, test); result.status != TestStatus::passed) {
            judged.failing.emplace(test, std::move(result));
        }
    }
    return judged;
}

KeptThinks FitJudge::kept(const NumberValues& values) {
    const auto known = kept_.find(values);
    return known != kept_.end() ? known->second : kept_[values] = tests_.kept(definition_with(values), effort_);
}

bool FitJudge::is_no_worse(const DefinitionPtr& definition, std::size_t test, const JudgedValues& than) {
    return definition && faults_in(tests_.run(definition, test)) <= than.faults(test);
}

std::optional<std::size_t> FitJudge::first_broken(const JudgedValues& judged) const {
    const auto found = std::ranges::find_if(judged.failing, [&](const auto& failure) {
        return faults_in(failure.second) > original_.faults(failure.first);
    });
    return found != judged.failing.end() ? std::optional{found->first} : std::nullopt;
}

bool FitJudge::keeps_rules(const NumberValues& values) {
    if (numbers_.definition->spec().rules.empty() || values == original_.values) {
        return true;
    }
    const auto [known, is_new] = keeps_rules_.try_emplace(values, true);
    if (!is_new) {
        return known->second;
    }
    const HuntOptions options{.seed = seed_, .rules_only = true};
    Hunt now = hunt(definition_with(values), options);
    if (!now.breaks.empty() && !broken_rules_) {
        const Hunt before = hunt(original_.definition, options);
        broken_rules_.emplace();
        for (const RuleBreak& found : before.breaks) {
            broken_rules_->insert(found.rule);
        }
    }
    for (RuleBreak& found : now.breaks) {
        if (!broken_rules_->contains(found.rule)) {
            tests_.add_rule_break(found.rule, std::move(found.snapshot));
            known->second = false;
        }
    }
    return known->second;
}

void FitJudge::try_moves(NumberValues& values, std::size_t test, const TestResult& failure,
                         const std::function<bool(const NumberValues&)>& is_harmless) {
    const JudgedValues faultless;
    if (is_no_worse(definition_with(values), test, faultless)) {
        return;
    }
    for (const auto& [distance, number, value] : real_trials(numbers_, values, failure)) {
        NumberValues trial = values;
        trial[number] = value;
        if (effort_.goes_on() && is_harmless(trial) && is_no_worse(definition_with(trial), test, faultless) &&
            numbers_.harm_of(number, value).empty()) {
            values = std::move(trial);
            return;
        }
    }
}

} // namespace reckon::detail
