#pragma once

#include <reckon/fit.hpp>

#include "fit/fit_tests.hpp"
#include "fit/numbers.hpp"

#include <cstddef>
#include <set>
#include <vector>

namespace reckon::detail {

/// Gives each of `unfit` its reason. `failing` has their positions among the tests, in the same order, and `fitted` is
/// the definition under which they fail.
void explain_unfit(std::vector<UnfitTest>& unfit, const std::set<std::size_t>& failing, FitTests& tests,
                   const MovableNumbers& numbers, const DefinitionPtr& fitted, FitEffort& effort);

} // namespace reckon::detail
