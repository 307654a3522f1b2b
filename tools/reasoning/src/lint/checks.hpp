#pragma once

#include <reckon/lint.hpp>

#include "lint/bounds.hpp"
#include "lint/priorities.hpp"

#include <string>
#include <vector>

namespace reckon::detail {

/// What every check reads, and where it reports.
struct Lint {
    const DefinitionSpec& written;
    const DefinitionSpec& resolved;
    Priorities priorities;
    std::vector<Warning> warnings{};

    void warn(WarningKind kind, SpecPath path, std::string message) {
        warnings.push_back({kind, std::move(message), std::move(path)});
    }
};

/// What one behavior can score, taken by itself.
struct BehaviorAnalysis {
    bool warned = false;              ///< It has a mistake of its own, so its numbers are not what its author meant.
    bool always_viable = false;       ///< At every think, short of a NaN input or a reported failure.
    bool viable_with_targets = false; ///< The same, at every think in which its group has a target.
    double lowest = 0;                ///< When its gates pass.
    double highest = 0;               ///< While it is not running.
    const Consideration* weakest = nullptr; ///< The curve that falls furthest, if it has curves.
    ResponseBounds weakest_bounds{};
};

/// Warns of flat curves, and of behaviors that are never viable. Returns an analysis of each behavior.
std::vector<BehaviorAnalysis> check_viability(Lint& lint);

/// Warns of behaviors that an always viable one keeps from winning.
void check_rivals(Lint& lint, const std::vector<BehaviorAnalysis>& analysis);

void check_allows(Lint& lint);
void check_unused(Lint& lint);
void check_similar_names(Lint& lint);

/// Whether a score bound is under another by more than the kernel's rounding could make up.
inline bool is_clearly_under(double score, double other) {
    return score * 1.001 < other;
}

/// The number to three significant digits.
std::string rounded_text(double number);

} // namespace reckon::detail
