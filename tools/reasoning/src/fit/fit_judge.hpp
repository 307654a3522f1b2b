#pragma once

#include <reckon/fit.hpp>

#include "fit/fit_tests.hpp"
#include "fit/numbers.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>

namespace reckon::detail {

/// What the real scorer makes of some values.
struct JudgedValues {
    NumberValues values{};
    DefinitionPtr definition{};
    std::map<std::size_t, TestResult> failing{}; ///< By test.

    /// How many thinks are wrong, in one test or in all.
    [[nodiscard]] std::uint64_t faults(std::size_t test) const;
    [[nodiscard]] std::uint64_t faults() const;
};

/// Holds values to the tests, the rules and the kept recordings, with the real scorer. Its arguments outlive it.
class FitJudge {
public:
    /// Throws `BadResult` for a test that is damaged.
    FitJudge(const MovableNumbers& numbers, FitTests& tests, FitEffort& effort, std::uint64_t seed);

    [[nodiscard]] const JudgedValues& original() const noexcept { return original_; }

    /// Null if they are not valid.
    [[nodiscard]] DefinitionPtr definition_with(const NumberValues& values) const;

    /// The values are valid.
    JudgedValues judge(const NumberValues& values);
    /// The values are valid. Nothing is counted once the fit has been stopped.
    KeptThinks kept(const NumberValues& values);

    /// Whether a test has no more faults under the definition, which may be null, than in `than`.
    bool is_no_worse(const DefinitionPtr& definition, std::size_t test, const JudgedValues& than);

    /// The first test that has more faults than before the fit.
    [[nodiscard]] std::optional<std::size_t> first_broken(const JudgedValues& judged) const;

    /// False if a hunt breaks a rule that it could not break before. That moment becomes a goal.
    bool keeps_rules(const NumberValues& values);

    /// Makes one more move by trial, if that passes a failing test. It tries only those that are `is_harmless`.
    void try_moves(NumberValues& values, std::size_t test, const TestResult& failure,
                   const std::function<bool(const NumberValues&)>& is_harmless);

private:
    const MovableNumbers& numbers_;
    FitTests& tests_;
    FitEffort& effort_;
    std::uint64_t seed_;
    JudgedValues original_;
    std::map<NumberValues, KeptThinks> kept_;
    std::map<NumberValues, bool> keeps_rules_;
    std::optional<std::set<std::size_t>> broken_rules_; ///< Before the fit.
};

} // namespace reckon::detail
