#include <reckon/internal/conditions.hpp>

#include <utility>

namespace reckon::detail {

Conditions::Conditions(DefinitionPtr definition)
    : definition_(std::move(definition)),
      compiler_(definition_->resolved(), names_of(definition_->resolved().priorities), code_) {
    const DefinitionSpec& spec = definition_->resolved();
    for (std::size_t input = 0; input < spec.inputs.size(); ++input) {
        compiler_.input(std::nullopt, input);
    }
    for (std::size_t group = 0; group < spec.groups.size(); ++group) {
        for (std::size_t input = 0; input < spec.groups[group].inputs.size(); ++input) {
            compiler_.input(group, input);
        }
    }
}

Evaluator& Conditions::begin(const Brain& before, const Senses& senses, const Thought& thought) {
    // A think that was carried over from another definition may lack any input.
    for (; marked_nodes_ < code_.nodes.size(); ++marked_nodes_) {
        code_.nodes[marked_nodes_].lazy = true;
    }
    const Definition& definition = *senses.definition();
    evaluator_.begin(senses, definition.program().policy_for(definition.index(before.kind())), before.bot(), code_);
    evaluator_.see_active(before, thought);
    return evaluator_;
}

std::string Conditions::lacking(const ConditionAt& at) {
    std::string key;
    if (at.formula != nullptr) {
        evaluator_.settle(at.formula->root.node, at.lane, [&](const InputAt& input) {
            const DefinitionSpec& spec = definition_->resolved();
            const GroupSpec* group = input.group ? &spec.groups[*input.group] : nullptr;
            key =
                group != nullptr ? group->name + '.' + group->inputs[input.input].name : spec.inputs[input.input].name;
            return false;
        });
    }
    return key;
}

std::string Conditions::written(const ConditionAt& at) {
    return evaluator_.with_values({at.formula->root, at.formula->text, {}}, at.lane);
}

} // namespace reckon::detail
