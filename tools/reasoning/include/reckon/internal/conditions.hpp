#pragma once

#include <reckon/brain.hpp>
#include <reckon/internal/evaluator.hpp>
#include <reckon/internal/formula_compiler.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace reckon::detail {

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

    [[nodiscard]] const FormulaCode& code() const noexcept { return code_; }

private:
    DefinitionPtr definition_;
    FormulaCode code_;
    FormulaCompiler compiler_;
    Evaluator evaluator_;
};

} // namespace reckon::detail
