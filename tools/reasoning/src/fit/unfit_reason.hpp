#pragma once

#include <reckon/fit.hpp>

#include "fit/fit_judge.hpp"

#include <vector>

namespace reckon::detail {

/// The tests that fail under the fitted values, each with its reason.
std::vector<UnfitTest> explain_unfit(const JudgedValues& fitted, FitTests& tests, const MovableNumbers& numbers,
                                     FitEffort& effort);

} // namespace reckon::detail
