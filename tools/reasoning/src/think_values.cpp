#include <reckon/internal/think_values.hpp>

#include <reckon/describe.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>

#include "formula_reads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace reckon::detail {
namespace {

constexpr std::size_t most_members_named = 8;

const KindSpec* spec_of_kind(const Definition& definition, KindId kind) {
    const std::optional<std::size_t> index = definition.index(kind);
    return index ? &definition.resolved().kinds[*index] : nullptr;
}

bool is_condition(const FormulaNode& node) {
    return node.operation == Operation::opposite ||
           (node.operation >= Operation::less && node.operation <= Operation::either);
}

/// Collects the hidden values of one think.
class HiddenValueList {
public:
    HiddenValueList(const Explanation& explanation, const Senses& senses, const TargetNames& names)
        : explanation_(explanation), senses_(senses), names_(names), definition_(*explanation.definition),
          code_(definition_.program().formulas) {
        for (std::size_t table = 0; table < code_.inputs.size(); ++table) {
            for (std::size_t input = 0; input < code_.inputs[table].size(); ++input) {
                const auto group = table == 0 ? std::nullopt : std::optional{table - 1};
                inputs_.emplace(code_.inputs[table][input]->root.node, InputAt{group, input});
            }
        }
    }

    void add(const Candidate& candidate, Evaluator& evaluator, std::size_t lane) {
        NodeWalk walk{code_};
        group_ = compiled_of(definition_, candidate).group;
        const auto visit = [&](NodeId id, bool is_over_group) {
            if (const auto input = inputs_.find(id); input != inputs_.end() && !is_over_group) {
                add_input(input->second, evaluator, lane);
            }
        };
        for (std::size_t i = 0; i < candidate.readings.size(); ++i) {
            const CompiledConsideration& consideration = compiled_of(definition_, candidate, i);
            if (consideration.subject != nullptr && consideration.spec->input.empty()) {
                add_group_results(*consideration.subject, evaluator, lane);
            }
            for (const NodeId root : roots_of(definition_.program(), consideration)) {
                walk.from(root, visit);
            }
        }
        for (const NodeId root : timing_roots_of(compiled_of(definition_, candidate))) {
            walk.from(root, visit);
        }
    }

    std::vector<HiddenValue> take() && { return std::move(found_); }

private:
    /// Null if it is listed already.
    HiddenValue* add_value(std::string label, const TypedNode& node, Evaluator& evaluator, std::size_t lane) {
        const Computed result = evaluator.value(node.node, lane);
        std::string text = result.is_known ? evaluator.mention_text(node, lane, id_text_of(names_)) : "not asked";
        if (code_.nodes[node.node].operation == Operation::any_of && (result.is_true() || result.is_false())) {
            text = result.is_true() ? "true" : "false";
        }
        if (!listed_.emplace(label, text).second) {
            return nullptr;
        }
        found_.push_back({.number = result.is_known ? std::optional{result.number} : std::nullopt,
                          .label = std::move(label),
                          .text = std::move(text)});
        return &found_.back();
    }

    void add_input(InputAt at, Evaluator& evaluator, std::size_t lane) {
        const Formula& formula = code_.input(at.group, at.input);
        const FormulaNode& root = code_.nodes[formula.root.node];
        // A group's derived input that reads no target may be reached over that group.
        at.lane = at.group ? lane : 0;
        if (at.group && at.group != group_) {
            return;
        }
        const Question input = SensesAccess::question(senses_, at);
        if (root.operation != Operation::derived && (at.group || root.lazy || senses_.get(input.input))) {
            return;
        }
        HiddenValue* value = add_value(label(definition_, input, names_), formula.root, evaluator, lane);
        if (value == nullptr) {
            return;
        }
        value->input = input;
        if (root.operation != Operation::derived) {
            const KindSpec* kind = kind_giving(senses_, explanation_.kind, input.input);
            value->origin = kind != nullptr ? ValueOrigin::kind : ValueOrigin::default_value;
            value->source = kind != nullptr ? "kind " + printable(kind->name) : "its default";
        } else if (const FormulaNode& whole = code_.nodes[root.operand_ids[0]]; whole.is_over_group()) {
            value->source = formula_line(formula.text) + ": " + members_text(root.operand_ids[0], evaluator, lane);
        } else {
            const std::string filled = formula_line(evaluator.with_values(formula, lane, id_text_of(names_)));
            const char* joiner = is_condition(whole) ? ", here " : " = ";
            value->source = formula_line(formula.text) + (filled == value->text ? "" : joiner + filled);
            add_group_results(formula, evaluator, lane);
        }
    }

    void add_group_results(const Formula& formula, Evaluator& evaluator, std::size_t lane) {
        for (const Mention& mention : formula.mentions) {
            if (!code_.nodes[mention.value.node].is_over_group()) {
                continue;
            }
            std::string call = formula_line(formula.text.substr(mention.begin, mention.end - mention.begin));
            if (code_.nodes[mention.value.node].reads_target) {
                const GroupId group = definition_.groups()[group_.value()];
                call += " for " + target_text(definition_, group, senses_.targets(group)[lane], names_);
            }
            if (HiddenValue* value = add_value(std::move(call), mention.value, evaluator, lane)) {
                value->source = members_text(mention.value.node, evaluator, lane);
            }
        }
    }

    /// The targets that make a result over a group what it is.
    [[nodiscard]] std::string members_text(NodeId id, Evaluator& evaluator, std::size_t outer) const {
        const FormulaNode& node = code_.nodes[id];
        const Computed result = evaluator.value(id, outer);
        const bool is_extreme = node.operation == Operation::least_of || node.operation == Operation::greatest_of;
        const GroupId group = definition_.groups()[node.group];
        std::set<TargetId> members;
        for (std::size_t lane = 0; lane < senses_.targets(group).size(); ++lane) {
            const Computed test = evaluator.value_inside(node.operand_ids[1], lane, outer);
            const Computed term = test.is_true() ? evaluator.value_inside(node.operand_ids[0], lane, outer) : test;
            const bool gives_it = test.is_true() && (!is_extreme || term.number == result.number);
            if (result.is_nan() ? term.is_nan() : (result.is_known ? gives_it : !term.is_known)) {
                members.insert(senses_.targets(group)[lane]);
            }
        }
        std::vector<std::string> names;
        for (auto member = members.begin(); member != members.end() && names.size() < most_members_named; ++member) {
            names.push_back(target_text(definition_, group, *member, names_));
        }
        if (names.empty()) {
            return "no target";
        }
        return fmt::format("{}target{} {}{}", result.is_known ? "" : "not asked of ", members.size() == 1 ? "" : "s",
                           fmt::join(names, ", "),
                           names.size() < members.size() ? fmt::format(" and {} more", members.size() - names.size())
                                                         : "");
    }

    const Explanation& explanation_;
    const Senses& senses_;
    const TargetNames& names_;
    const Definition& definition_;
    const FormulaCode& code_;
    std::map<NodeId, InputAt> inputs_;
    std::optional<std::size_t> group_; ///< Of the candidate in hand.
    std::set<std::pair<std::string, std::string>> listed_;
    std::vector<HiddenValue> found_;
};

} // namespace

ThinkValues::ThinkValues(const Explanation& explanation, const Senses& senses)
    : explanation_(explanation), senses_(senses) {
    const Definition& definition = *senses.definition();
    evaluator_.begin(senses, definition.program().policy_for(definition.index(explanation.kind)), explanation.bot);
    for (const Decision& decision : explanation.thought.active) {
        const std::optional<std::size_t> behavior = definition.index(decision.behavior);
        const auto first = std::ranges::partition_point(explanation.candidates, [&](const Candidate& candidate) {
            return definition.index(candidate.behavior) < behavior;
        });
        if (behavior && first != explanation.candidates.end()) {
            evaluator_.admit(definition.index(first->priority).value(), *behavior, decision.target.value_or(0),
                             decision.step);
        }
    }
}

Evaluator& ThinkValues::evaluator_for(const Candidate& candidate) {
    const Definition& definition = *explanation_.definition;
    evaluator_.see(definition.program().priorities[definition.index(candidate.priority).value()].sees);
    return evaluator_;
}

std::size_t ThinkValues::lane_of(const Candidate& candidate) const {
    const Definition& definition = *explanation_.definition;
    const std::optional<std::uint8_t> group = compiled_of(definition, candidate).group;
    if (!group) {
        return 0;
    }
    const std::span<const TargetId> targets = senses_.targets(definition.groups()[*group]);
    return static_cast<std::size_t>(std::ranges::find(targets, candidate.target.value_or(0)) - targets.begin());
}

std::vector<HiddenValue> ThinkValues::behind(std::span<const std::size_t> candidates, const TargetNames& names) {
    if (!explanation_.definition->program().needs_evaluator) {
        return {};
    }
    HiddenValueList list{explanation_, senses_, names};
    for (const std::size_t position : candidates) {
        const Candidate& candidate = explanation_.candidates[position];
        list.add(candidate, evaluator_for(candidate), lane_of(candidate));
    }
    return std::move(list).take();
}

Reading ThinkValues::named_reading(const Candidate& candidate, std::size_t position, const TargetNames& names) {
    Reading reading = candidate.readings.at(position);
    const Formula* subject = compiled_of(*explanation_.definition, candidate, position).subject;
    if (subject != nullptr && reading.consideration->input.empty()) {
        reading.with_values = evaluator_for(candidate).with_values(*subject, lane_of(candidate), id_text_of(names));
    }
    if (subject != nullptr && subject->root.type == FormulaType::id && reading.raw) {
        reading.raw_text = evaluator_for(candidate).mention_text(subject->root, lane_of(candidate), id_text_of(names));
    }
    return reading;
}

const KindSpec* kind_giving(const Senses& senses, KindId kind, InputId input) {
    const KindSpec* spec = spec_of_kind(*senses.definition(), kind);
    const bool is_left = spec != nullptr && input && !senses.get(input);
    return is_left && spec->inputs.contains(std::string{senses.definition()->name(input)}) ? spec : nullptr;
}

const KindSpec* kind_weighing(const Definition& definition, KindId kind, BehaviorId behavior) {
    const KindSpec* spec = spec_of_kind(definition, kind);
    return spec != nullptr && spec->weights.contains(std::string{definition.name(behavior)}) ? spec : nullptr;
}

} // namespace reckon::detail
