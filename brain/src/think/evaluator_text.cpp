// The evaluator's results as a person reads them.

#include <reckon/internal/evaluator.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include <algorithm>

namespace reckon::detail {
namespace {

InputType input_type_of(FormulaType type) {
    if (type == FormulaType::id) {
        return InputType::id;
    }
    return type == FormulaType::duration ? InputType::duration : InputType::number;
}

/// A formula may be written over several lines.
std::string on_one_line(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
    text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }), text.end());
    return printable(text);
}

} // namespace

std::optional<Value> Evaluator::typed(const TypedNode& node, std::size_t lane) {
    const Computed result = value(node.node, lane);
    return result.is_known ? std::optional{typed_value(input_type_of(node.type), result.number, result.id)}
                           : std::nullopt;
}

std::string Evaluator::mention_text(const TypedNode& node, std::size_t lane, const IdText& id_text) {
    const std::optional<Value> found = typed(node, lane);
    if (!found) {
        return "?";
    }
    const Definition& definition = *inputs_.senses()->definition();
    const auto text_of = [&](auto owner, TargetId target) {
        return id_text && !has_positions(definition, owner) ? id_text(target) : target_text(definition, owner, target);
    };
    if (const FormulaNode& read = code_->nodes[node.node]; read.operation == Operation::target_id) {
        return text_of(definition.groups()[read.group], found->id().value_or(0));
    }
    if (id_text && node.type == FormulaType::id && found->id()) {
        return id_text(*found->id());
    }
    if (node.type != FormulaType::choice) {
        const std::vector<std::string> unnamed;
        return value_text(*found, input_type_of(node.type), node.values != nullptr ? *node.values : unnamed);
    }
    if (found->number() == 0) {
        return "none";
    }
    const Admitted& admitted = choices_[code_->nodes[node.node].index];
    const std::string name = printable(program_->resolved.behaviors[admitted.behavior].name);
    const CompiledBehavior& behavior = program_->behaviors[admitted.behavior];
    std::string text = behavior.group ? name + " on " + text_of(behavior.id, admitted.target) : name;
    if (const auto& steps = program_->resolved.behaviors[admitted.behavior].steps; admitted.step < steps.size()) {
        text += " [" + std::to_string(admitted.step + 1) + '/' + std::to_string(steps.size()) + ' ' +
                printable(steps[admitted.step]) + ']';
    }
    return text;
}

std::string Evaluator::with_values(const Formula& formula, std::size_t lane, const IdText& id_text) {
    const std::string& written = formula.text;
    std::string text;
    std::size_t next = 0;
    for (const Mention& mention : formula.mentions) {
        text += on_one_line(written.substr(next, mention.begin - next)) + mention_text(mention.value, lane, id_text);
        next = mention.end;
    }
    return text + on_one_line(written.substr(next));
}

} // namespace reckon::detail
