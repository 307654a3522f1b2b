#pragma once

#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/lint.hpp>

#include "lint/bounds.hpp"
#include "lint/priorities.hpp"

#include <set>
#include <string>
#include <vector>

namespace reckon::detail {

/// What every check reads, and where it reports.
class Lint {
public:
    explicit Lint(const Definition& definition);

    /// A path into a resolved behavior becomes that of the template that holds the part, if one does.
    void warn(WarningKind kind, SpecPath path, std::string message);

    /// A mistake in a template or a shared consideration is met once for each behavior that has it.
    void warn_once(WarningKind kind, const SpecPath& path, std::string message);

    const Program& program;
    const DefinitionSpec& written;
    const DefinitionSpec& resolved;
    Priorities priorities;
    std::vector<Warning> warnings;

private:
    Declarations declarations_;
    std::set<SpecPath> reported_;
};

/// What one behavior can score, taken by itself, for a bot of any kind or of none.
struct BehaviorAnalysis {
    bool warned = false;              ///< It has a mistake of its own, so its numbers are not what its author meant.
    bool always_viable = false;       ///< At every think, short of a NaN input or a reported failure.
    bool viable_with_targets = false; ///< The same, at every think in which its group has a target.
    bool has_factors = false;
    float least_weight = 0;
    float greatest_weight = 0;
    double lowest = 0;                      ///< When its gates pass.
    double highest = 0;                     ///< While it is not running.
    const Consideration* weakest = nullptr; ///< The curve that falls furthest, if it has curves.
    ResponseBounds weakest_bounds{};
};

/// Warns of flat curves, and of behaviors that are never viable. Returns an analysis of each behavior.
std::vector<BehaviorAnalysis> check_viability(Lint& lint);

/// Warns of behaviors that an always viable one keeps from winning.
void check_rivals(Lint& lint, const std::vector<BehaviorAnalysis>& analysis);

void check_allows(Lint& lint);
void check_kinds(Lint& lint);
void check_unused(Lint& lint);
void check_similar_names(Lint& lint);

/// Whether a score bound is under another by more than the kernel's rounding could make up.
inline bool is_clearly_under(double score, double other) {
    return score * 1.001 < other;
}

/// The input or the formula that it judges, in quotes and on one line.
std::string quoted_subject(const Consideration& consideration);

/// The number to three significant digits.
std::string rounded_text(double number);

} // namespace reckon::detail
