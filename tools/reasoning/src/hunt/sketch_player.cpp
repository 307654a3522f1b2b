#include "hunt/sketch_player.hpp"

#include <algorithm>

namespace reckon::detail::hunting {
namespace {

// What makes a think count once more.
constexpr std::uint64_t parts_per_think = 1500;
constexpr std::uint64_t targets_per_think = 24;

constexpr std::uint64_t thinks_per_explanation = 16;

/// How many inputs, considerations and nodes of formulas a think and its rules may have to work out for one target.
std::uint64_t parts_of(const Criteria& criteria) {
    std::vector<std::uint64_t> sizes;
    for (const FormulaNode& node : criteria.code().nodes) {
        std::uint64_t size = 1;
        for (const NodeId operand : node.operands()) {
            // A derived input is worked out once for a run of reads, and a subtree may be an operand twice.
            size += node.operation == Operation::derived ? 0 : std::min<std::uint64_t>(sizes[operand], 1024);
        }
        sizes.push_back(size);
    }
    std::uint64_t parts = sizes.size();
    for (const BehaviorCriteria& behavior : criteria.behaviors) {
        parts += 4;
        for (const GateCriterion& gate : behavior.gates) {
            parts += gate.parts.empty() ? 1 : 1 + sizes[gate.parts.front().operand_ids[0]];
        }
        for (const CurveCriterion& curve : behavior.curves) {
            parts += 1 + sizes[curve.subject];
        }
    }
    for (const std::vector<RuleCase>& rule : criteria.rules) {
        for (const RuleCase& each : rule) {
            parts += each.condition ? 1 + sizes[*each.condition] : 1;
        }
    }
    return parts;
}

} // namespace

SketchPlayer::SketchPlayer(const DefinitionPtr& definition, const Criteria& criteria, const Space& space)
    : definition_(definition), space_(space), size_factor_(1 + parts_of(criteria) / parts_per_think),
      is_pairwise_(std::ranges::any_of(criteria.code().nodes, &FormulaNode::is_pairwise)), before_(definition, 1),
      senses_(definition) {}

void SketchPlayer::play(const Sketch& sketch, const std::function<bool(std::size_t)>& on_think) {
    Brain brain = brain_of(definition_, sketch);
    Time now{};
    for (std::size_t position = 0; position < sketch.lines.size(); ++position) {
        const SketchLine& line = sketch.lines[position];
        now += position == 0 ? Duration{} : line.gap;
        for (const ScenarioFinish& report : line.finish) {
            for (const Decision& decision : brain.running()) {
                if (decision.behavior == report.behavior) {
                    brain.finish(decision, report.outcome, now);
                }
            }
        }
        sense(line, brain);
        before_ = brain;
        thought_ = brain.think(now, senses_, workspace_);
        if (!thought_) {
            throw_bad_result({Error{describe_refusal(thought_, *definition_)}});
        }
        ++thinks_;
        effort_ += latest_effort_;
        if (!on_think(position)) {
            return;
        }
    }
}

void SketchPlayer::sense(const SketchLine& line, const Brain& brain) {
    senses_.clear();
    const std::span<const InputId> own = definition_->inputs();
    for (std::size_t input = 0; input < own.size(); ++input) {
        const Domain& domain = space_.own[input];
        if (is_given_to(brain, own[input], domain) || (domain.spec->lazy && !domain.is_given)) {
            senses_.set(own[input], line.own[input]);
        }
    }
    std::uint64_t targets = 0;
    for (std::size_t group = 0; group < line.groups.size(); ++group) {
        const GroupId id = definition_->groups()[group];
        const std::span<const TargetInputId> inputs = definition_->inputs(id);
        for (const SketchTarget& target : line.groups[group]) {
            const Senses::Target added = senses_.add_target(id, target.id);
            for (std::size_t input = 0; input < inputs.size(); ++input) {
                if (space_.groups[group].inputs[input].spec->value.empty()) {
                    added.set(inputs[input], target.values[input]);
                }
            }
            ++targets;
        }
    }
    for (const Claim& claim : line.claims) {
        for (const std::size_t claimant : space_.claimants) {
            if (const BehaviorId id = definition_->behaviors()[claimant];
                share_claim(*definition_, claim.behavior, id)) {
                senses_.set_claim({id, claim.target, claim.status});
            }
        }
    }
    const std::uint64_t crowd = 1 + targets / targets_per_think;
    latest_effort_ = size_factor_ * crowd * (is_pairwise_ ? crowd : 1);
}

Explanation SketchPlayer::explain() {
    effort_ += thinks_per_explanation * latest_effort_;
    return before_.explain(thought_.time, senses_, workspace_);
}

Brain brain_of(const DefinitionPtr& definition, const Sketch& sketch) {
    Brain brain{definition, sketch.bot};
    if (sketch.kind) {
        brain.set_kind(definition->kinds()[*sketch.kind]).value();
    }
    for_each_bit(sketch.sets, 0, [&](std::size_t set) { brain.set_enabled(definition->sets()[set], true).value(); });
    return brain;
}

bool is_given_to(const Brain& brain, InputId input, const Domain& domain) {
    return domain.is_given && !(domain.is_trait && brain.trait(input));
}

} // namespace reckon::detail::hunting
