#include <reckon/input_values.hpp>

#include <reckon/internal/evaluator.hpp>
#include <reckon/internal/typed_input.hpp>

namespace reckon {

InputValues::InputValues(const Brain& brain, const Senses& senses, const Thought& thought)
    : senses_(&senses), evaluator_(std::make_unique<detail::Evaluator>()) {
    const Definition& definition = *senses.definition();
    own_ = evaluator_->begin(senses, definition.program().policy_for(definition.index(brain.kind())), brain.bot());
    evaluator_->see_active(brain, thought);
}

InputValues::InputValues(InputValues&& other) noexcept = default;
InputValues& InputValues::operator=(InputValues&& other) noexcept = default;
InputValues::~InputValues() = default;

std::optional<Value> InputValues::get(InputId input) {
    const detail::Program& program = senses_->definition()->program();
    const auto index = senses_->definition()->index(input);
    if (!index || (!detail::is_derived(program.rules.specs[*index]) && !detail::is_asked(own_[*index]))) {
        return std::nullopt;
    }
    return evaluator_->typed(program.formulas.input(std::nullopt, *index).root, 0);
}

std::optional<Value> InputValues::get(TargetInputId input, std::size_t position) {
    const Definition& definition = *senses_->definition();
    const detail::Program& program = definition.program();
    const GroupId scope = program.names<TargetInputKind>().scope(input);
    const auto index = definition.index(input);
    const auto group = definition.index(scope);
    if (!index || !group || position >= senses_->targets(scope).size() ||
        !detail::is_derived(program.groups[*group].rules.specs[*index])) {
        return senses_->value(input, position);
    }
    return evaluator_->typed(program.formulas.input(group, *index).root, position);
}

} // namespace reckon
