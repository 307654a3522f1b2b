#pragma once

#include <reckon/internal/preset.hpp>
#include <reckon/types/spec.hpp>

#include "validate_report.hpp"

#include <span>
#include <vector>

namespace reckon::detail {

/// One run of `validate` on a spec that is within the limits on counts.
struct Validation {
    const DefinitionSpec& spec;
    const DeclaredNames& names;
    std::span<const MergedPriority> priorities;
    const NameIndex& priority_names;
    ErrorReport& report;
};

/// Reports counts past their limits. Nothing else may be checked if it reports anything.
void check_counts(const DefinitionSpec& spec, ErrorReport& report);

/// Reports a spec that `resolve` would blow up by copying. Nothing else may be checked if it does.
void check_expansion(const Validation& validation);

/// All that does not depend on the behavior that uses it.
void check_shared_consideration(const Validation& validation, const PathRef& location, const Consideration& shared);

/// `location` is the behavior's `considerations`.
void check_considerations(const Validation& validation, const PathRef& location, const BehaviorSpec& behavior);

/// The parameters of a curve. `history` is none if the consideration's input is unknown.
void check_curve(ErrorReport& report, const PathRef& location, const Curve& curve, std::optional<bool> history);

void check_priorities(const Validation& validation);

/// Reports each behavior that would shut out others by rank while it scores next to nothing. All else is valid.
void check_tails(const DefinitionSpec& spec, ErrorReport& report);

} // namespace reckon::detail
