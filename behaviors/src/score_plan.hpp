#pragma once

#include <reckon/internal/formula_compiler.hpp>
#include <reckon/internal/program.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace reckon::detail {

/// A priority's first two stages are scored once for all its candidates, so a gate with a `when` is left to the third.
enum class PlanOf : std::uint8_t { behavior, priority };

/// For each consideration, the name under which a brain keeps since when it fails. Empty without a `grace`.
std::vector<std::string> grace_keys(std::span<const Consideration* const> considerations, PlanOf owner);

/// Compiles resolved considerations that read targets of `group`, if any. The program's names and inputs are in
/// place.
ScorePlan compile_plan(std::span<const Consideration* const> considerations, PlanOf owner,
                       std::optional<std::size_t> group, Program& program, FormulaCompiler& formulas);

} // namespace reckon::detail
