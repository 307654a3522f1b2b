#pragma once

#include <reckon/internal/conditions.hpp>
#include <reckon/internal/rule_names.hpp>

#include "hunt/sketch.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace reckon::detail::hunting {

struct GateCriterion {
    /// It holds if all of these do. They are not in the code, but their operands are.
    std::vector<FormulaNode> parts{};
    When when = When::always;
    bool has_factor = false;
};

struct CurveCriterion {
    NodeId subject = 0;
    const Curve* curve = nullptr;
};

/// A behavior's considerations and those that its priority requires, but for those on the history.
struct BehaviorCriteria {
    std::vector<GateCriterion> gates{};
    std::vector<CurveCriterion> curves{};
};

/// One of the behaviors that a rule names.
struct RuleCase {
    std::size_t behavior = 0;
    std::optional<NodeId> condition{}; ///< The rule's `if`, for that behavior's group.
};

/// What a behavior or a condition depends on.
struct Reads {
    std::vector<InputIndex> inputs{}; ///< Those that the host gives.
    std::vector<std::size_t> groups{};
};

/// The gates, curves and rules of a definition as nodes of one code, so that one evaluator works them all out.
class Criteria {
public:
    explicit Criteria(const DefinitionPtr& definition);

    [[nodiscard]] const FormulaCode& code() const noexcept { return conditions.code(); }

    /// Of the behavior, and of the condition if there is one.
    [[nodiscard]] Reads reads(std::size_t behavior, std::optional<NodeId> condition) const;

    const Program& program;
    Conditions conditions;
    std::vector<BehaviorCriteria> behaviors;
    std::vector<std::vector<RuleCase>> rules;

private:
    void add(const ScorePlan& plan, std::optional<std::size_t> group, BehaviorCriteria& criteria);
    GateCriterion criterion_of(const Gate& gate, const TypedNode& subject);
    std::vector<RuleCase> cases_of(const RuleSpec& rule, const BehaviorsByName& named);
};

/// The raw value at which a resolved curve is at this x.
double raw_at(const Curve& curve, float x);

} // namespace reckon::detail::hunting
