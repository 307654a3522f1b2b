// The vetoes that no tuning lifts: a target of the wrong kind, another id, and what a higher priority chose.

#include <reckon/describe.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>

#include "formula_reads.hpp"
#include "why/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace reckon {
namespace detail {
namespace {

/// Follows a condition down to the comparisons that give it its value.
class Blame {
public:
    Blame(const FormulaCode& code, Evaluator& evaluator, std::size_t lane)
        : code_(code), evaluator_(evaluator), lane_(lane) {}

    void add(NodeId id) {
        if (!blamed_.insert(id).second) {
            return;
        }
        const FormulaNode& node = code_.nodes[id];
        const bool holds = evaluator_.value(id, lane_).is_true();
        switch (node.operation) {
        case Operation::both:
        case Operation::either:
        case Operation::multiply:
            for (const NodeId operand : node.operands()) {
                if (evaluator_.value(operand, lane_).is_true() == holds) {
                    add(operand);
                }
            }
            return;
        case Operation::derived:
        case Operation::opposite:
            return add(node.operand_ids[0]);
        case Operation::branch: {
            const NodeId taken = node.operand_ids[evaluator_.value(node.operand_ids[0], lane_).is_true() ? 1 : 2];
            return add(code_.nodes[taken].operation == Operation::constant ? node.operand_ids[0] : taken);
        }
        case Operation::less:
        case Operation::less_equal:
        case Operation::equal:
        case Operation::same_id:
            for (const NodeId operand : node.operands()) {
                add_compared(operand);
            }
            return;
        default:
            return;
        }
    }

    [[nodiscard]] const std::set<NodeId>& blamed() const { return blamed_; }

private:
    void add_compared(NodeId id) {
        blamed_.insert(id);
        if (const FormulaNode& node = code_.nodes[id]; node.operation == Operation::derived) {
            add_compared(node.operand_ids[0]);
        }
    }

    const FormulaCode& code_;
    Evaluator& evaluator_;
    std::size_t lane_;
    std::set<NodeId> blamed_;
};

const Formula& formula_of(const Definition& definition, const Candidate& candidate, const InputRef& input) {
    const FormulaCode& code = definition.program().formulas;
    return input.input
               ? code.input(std::nullopt, definition.index(input.input).value())
               : code.input(compiled_of(definition, candidate).group, definition.index(input.target_input).value());
}

std::string choice_sentence(const Explanation& explanation, PriorityId priority, const TargetNames& names) {
    const Definition& definition = *explanation.definition;
    std::string choice = "nothing";
    for (const Candidate& candidate : explanation.candidates) {
        if (candidate.priority == priority && candidate.verdict == Verdict::chosen) {
            const Decisions& active = explanation.thought.active;
            choice = label(definition, *std::ranges::find(active, candidate.behavior, &Decision::behavior), names);
        }
    }
    return fmt::format("It depends on what {} chose, which is {}.", printable(definition.name(priority)), choice);
}

} // namespace

void find_causes(WhyNot& answer, const Senses& senses) {
    const Definition& definition = *answer.explanation.definition;
    const FormulaCode& code = definition.program().formulas;
    const Candidate& nearest = answer.explanation.candidates[answer.candidates.front()];
    ThinkValues values{answer.explanation, senses};
    Blame blame{code, values.evaluator_for(nearest), values.lane_of(nearest)};
    for (const Obstacle& obstacle : nearest.obstacles) {
        const auto* veto = obstacle.reading ? &compiled_of(definition, nearest, *obstacle.reading) : nullptr;
        if (veto != nullptr && veto->subject != nullptr) {
            blame.add(veto->computed);
        }
    }
    const auto note = [&](const InputRef& input) {
        const TypedNode& root = formula_of(definition, nearest, input).root;
        const bool is_fixed = root.type == FormulaType::id || (root.type == FormulaType::named && !input.input);
        if (is_fixed && blame.blamed().contains(root.node)) {
            answer.mismatches.push_back(input);
        }
    };
    if (const auto group = compiled_of(definition, nearest).group) {
        for (const TargetInputId input : definition.inputs(definition.groups()[*group])) {
            note({.target_input = input, .target = nearest.target.value_or(0)});
        }
    }
    for (const InputId input : definition.inputs()) {
        note({.input = input});
    }
    Mask priorities = 0;
    for (const NodeId id : blame.blamed()) {
        priorities |= code.nodes[id].operand_count == 0 ? code.nodes[id].priorities : 0;
    }
    for_each_bit(priorities, 0, [&](std::size_t index) { answer.choices.push_back(definition.priorities()[index]); });
}

} // namespace detail

std::vector<std::string> describe_causes(const WhyNot& answer, const Senses& senses, const TargetNames& names) {
    const Definition& definition = *answer.explanation.definition;
    std::vector<std::string> sentences;
    detail::ThinkValues values{answer.explanation, senses};
    for (const InputRef& input : answer.mismatches) {
        const Candidate& nearest = answer.explanation.candidates.at(answer.candidates.at(0));
        const detail::TypedNode& root = detail::formula_of(definition, nearest, input).root;
        const std::string value =
            values.evaluator_for(nearest).mention_text(root, values.lane_of(nearest), detail::id_text_of(names));
        if (root.type == detail::FormulaType::id) {
            sentences.push_back(fmt::format("An id rules it out: {} is {}.", label(definition, input, names), value));
        } else {
            sentences.push_back(fmt::format("Target {} is of the wrong kind: its {} is {}.",
                                            detail::target_text(definition, input.target_input, input.target, names),
                                            detail::printable(definition.name(input.target_input)), value));
        }
    }
    for (const PriorityId priority : answer.choices) {
        sentences.push_back(detail::choice_sentence(answer.explanation, priority, names));
    }
    return sentences;
}

} // namespace reckon
