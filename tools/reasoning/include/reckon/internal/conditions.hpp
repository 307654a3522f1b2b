#pragma once

#include <reckon/brain.hpp>
#include <reckon/internal/evaluator.hpp>
#include <reckon/internal/formula_compiler.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace reckon::detail {

/// A formula, and the position of the target that it reads. Without a formula, it holds.
struct ConditionAt {
    const Formula* formula = nullptr;
    std::size_t lane = 0;

    bool operator==(const ConditionAt&) const = default;
};

/// Works out formulas that a definition does not hold, such as a rule's or a search's, for thinks of that definition.
class Conditions {
public:
    explicit Conditions(DefinitionPtr definition);
    Conditions(const Conditions&) = delete;
    Conditions& operator=(const Conditions&) = delete;

    /// A formula in which `target` is one of the group at that position. Call `begin` again after it.
    const CompiledFormula& compile(const std::string& text, std::optional<std::size_t> group) {
        return compiler_.compile(text, group);
    }

    /// The evaluator for one think, in which `chosen` has all that runs after it. The senses outlive its use. Their
    /// definition has the same declarations as this one, in the same order.
    Evaluator& begin(const Brain& before, const Senses& senses, const Thought& thought);

    // For the think that was begun.

    Computed value(const ConditionAt& at) {
        return at.formula != nullptr ? evaluator_.value(at.formula->root.node, at.lane) : Computed{1};
    }
    /// Empty if its value is known. Otherwise the first input that it needs, as a key of `Assumptions`.
    std::string lacking(const ConditionAt& at);
    /// On one line, as it is written or with the values put in. It has a formula.
    std::string written(const ConditionAt& at);
    std::string with_values(const ConditionAt& at, const Evaluator::IdText& id_text = {}) {
        return evaluator_.with_values(*at.formula, at.lane, id_text);
    }

    [[nodiscard]] const Definition& definition() const noexcept { return *definition_; }
    [[nodiscard]] FormulaCompiler& compiler() noexcept { return compiler_; }
    [[nodiscard]] const FormulaCode& code() const noexcept { return code_; }

private:
    DefinitionPtr definition_;
    FormulaCode code_;
    FormulaCompiler compiler_;
    Evaluator evaluator_;
    std::size_t marked_nodes_ = 0; ///< Those that have been marked as lazy.
};

} // namespace reckon::detail
