#pragma once

#include <reckon/internal/formula_compiler.hpp>
#include <reckon/internal/preset.hpp>
#include <reckon/types/spec.hpp>

#include "validate/report.hpp"

#include <span>
#include <vector>

namespace reckon::detail {

/// One run of `validate` on a spec that is within the limits on counts, with its templates written out.
struct Validation {
    const DefinitionSpec& spec;
    const DeclaredNames& names;
    std::span<const MergedPriority> priorities;
    const NameIndex& priority_names;
    ErrorReport& report;
    FormulaCompiler& formulas; ///< Its priorities are numbered as in `priorities`.
};

/// What writing out templates, and then shared considerations, may each copy.
inline constexpr std::uint64_t most_copied_bytes = std::uint64_t{64} << 20U;

/// About how much memory a copy takes.
std::uint64_t copied_bytes(const BehaviorSpec& behavior);

/// Reports counts past their limits. Nothing else may be checked if it reports anything.
void check_counts(const DefinitionSpec& spec, ErrorReport& report);

/// Reports templates that cannot be written out. Nothing else may be checked if it does.
void check_templates(const DefinitionSpec& spec, ErrorReport& report);

/// Reports a spec that `resolve` would blow up by copying. Nothing else may be checked if it does.
void check_expansion(const Validation& validation);

/// The bot's own inputs, and the groups with theirs.
void check_inputs(const Validation& validation);

void check_kinds(const Validation& validation);
void check_behaviors(const Validation& validation);
void check_rules(const Validation& validation);

/// A rule such as `max_run` may name a duration input, so it is easy to expect the same of a param.
void check_duration_params(const Validation& validation);

/// All that does not depend on the behavior that uses it.
void check_shared_consideration(const Validation& validation, const PathRef& location, const Consideration& shared);

/// `location` is the behavior's `considerations`.
void check_considerations(const Validation& validation, const PathRef& location, const BehaviorSpec& behavior);

/// The parameters of a curve.
void check_curve(ErrorReport& report, const PathRef& location, const Curve& curve);

/// Whether a consideration reads the candidate's target, by an input or in a formula.
bool reads_target(const Validation& validation, const Consideration& consideration);

/// A consideration's formula, and whether its rule suits what it reads. Its target is one of `group`, if any.
void check_types(const Validation& validation, const PathRef& location, const Consideration& consideration,
                 std::optional<std::size_t> group);

/// Reports a consideration that reads the choice of a priority that is not settled before `priority` chooses.
void check_chosen(const Validation& validation, const PathRef& location, const Consideration& consideration,
                  std::optional<std::size_t> group, std::size_t priority);

/// `name` is that of a duration input that a think can read at any time. If `needs_range`, it has one.
void check_duration_input(const Validation& validation, const PathRef& location, const std::string& name,
                          bool needs_range);

/// Whether a bound or a trait is a value of this type. The error calls what it is for `subject`.
bool check_constant(ErrorReport& report, const PathRef& location, const Bound& value, const InputSpec& type,
                    const std::string& subject);

void check_priorities(const Validation& validation);

/// Reports each behavior that would shut out others by rank while it scores next to nothing. All else is valid.
void check_tails(const DefinitionSpec& spec, ErrorReport& report);

} // namespace reckon::detail
