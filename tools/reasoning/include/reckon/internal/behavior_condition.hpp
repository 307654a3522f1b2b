#pragma once

#include <reckon/internal/conditions.hpp>
#include <reckon/internal/rule_names.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace reckon::detail {

/// Why there is no formula, where the definition is valid.
Error error_of(const CompiledFormula& compiled);

/// Some behaviors, and a condition in which `target` is one of theirs: what a rule or a search is about.
class BehaviorCondition {
public:
    /// `behaviors` are in the spec's order. An empty `text` always holds. The error has an offset in `text`.
    static Result<BehaviorCondition> compile(Conditions& conditions, std::vector<NamedBehavior> behaviors,
                                             const std::string& text);

    [[nodiscard]] std::span<const NamedBehavior> behaviors() const { return behaviors_; }
    [[nodiscard]] bool reads_target() const { return reads_target_; }

    /// The condition for those of the behaviors that have this group, or none.
    [[nodiscard]] const Formula* formula(std::optional<std::size_t> group) const {
        return formulas_[group ? *group + 1 : 0];
    }

    /// For no group, and then for each. Null where none of the behaviors has it.
    [[nodiscard]] std::span<const Formula* const> formulas() const { return formulas_; }

    [[nodiscard]] bool has(const Decision& decision, const Definition& definition) const;

    /// The condition for a decision. None if that is of another behavior, or if it reads a target that the senses lack.
    [[nodiscard]] std::optional<ConditionAt> of(const Decision& decision, const Senses& senses) const;

private:
    std::vector<NamedBehavior> behaviors_;
    std::vector<const Formula*> formulas_;
    bool reads_target_ = false;
};

} // namespace reckon::detail
