#pragma once

#include <reckon/internal/formula.hpp>
#include <reckon/result.hpp>
#include <reckon/types/spec.hpp>

#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace reckon::detail {

/// What compiling a formula gave. With neither a formula nor an error, it reads a derived input that has the error.
struct CompiledFormula {
    const Formula* formula = nullptr;
    std::optional<Error> error{}; ///< With its `offset`.
    bool needs_target = false;    ///< The error is that it reads a target where there is none.
};

/// The `name` of each item.
template <class Items> std::vector<std::string_view> names_of(const Items& items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items) {
        names.emplace_back(item.name);
    }
    return names;
}

/// Checks formulas against a spec's names and types, and adds them to a `FormulaCode`. The spec extends no templates
/// and is within the limits on counts, but need not be valid.
class FormulaCompiler {
public:
    using Group = std::optional<std::size_t>;

    /// `chosen.NAME` reads the priority at that position in `priorities`. The spec and the code outlive the compiler.
    FormulaCompiler(const DefinitionSpec& spec, std::vector<std::string_view> priorities, FormulaCode& code);

    /// A formula in which `target` is one of `group`, if there is one.
    const CompiledFormula& compile(const std::string& text, Group group);

    /// One of the bot's own inputs, or of a group's.
    const CompiledFormula& input(Group group, std::size_t input);

    /// What a consideration judges: its input, its `value` or its `if`. Null for a history input, or after an error.
    const Formula* subject(const Consideration& consideration, Group group);

    /// The verdict of a valid gate on its subject.
    NodeId test(const TypedNode& subject, const Gate& gate);

    [[nodiscard]] std::optional<std::size_t> find_input(Group group, std::string_view name) const;
    [[nodiscard]] const FormulaCode& code() const { return code_; }

private:
    class Checker;
    struct TooDeep {};

    struct Input {
        std::optional<CompiledFormula> compiled;
        std::size_t depth = 0; ///< The longest chain of derived inputs from it.
    };

    [[nodiscard]] const std::vector<InputSpec>& inputs_of(Group group) const {
        return group ? spec_.groups[*group].inputs : spec_.inputs;
    }
    Input& entry(Group group, std::size_t input) { return inputs_[group ? *group + 1 : 0][input]; }

    CompiledFormula derive(Group group, std::size_t input);
    NodeId add(FormulaNode node, std::initializer_list<NodeId> operands = {});
    NodeId apply(Operation operation, std::initializer_list<NodeId> operands) { return add({operation}, operands); }
    NodeId constant(float number);
    NodeId compare(NodeId value, NodeId bound, bool below, bool equal, bool above);

    const DefinitionSpec& spec_;
    std::vector<std::string_view> priorities_;
    FormulaCode& code_;
    std::vector<std::unordered_map<std::string_view, std::size_t>> positions_; ///< Of the inputs, laid out as they are.
    std::unordered_map<std::string_view, std::size_t> behaviors_;
    std::unordered_map<std::string_view, std::size_t> types_;
    std::vector<std::vector<Input>> inputs_;
    std::vector<std::pair<Group, std::size_t>> deriving_; ///< The derived inputs in progress, the outermost first.
    std::map<std::pair<Group, std::string>, CompiledFormula> known_;
    std::size_t parts_ = 0;
    std::size_t suggestions_ = 0;
};

} // namespace reckon::detail
