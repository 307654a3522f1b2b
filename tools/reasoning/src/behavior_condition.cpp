#include <reckon/internal/behavior_condition.hpp>

#include <reckon/internal/text.hpp>

#include <algorithm>
#include <utility>

namespace reckon::detail {

Error error_of(const CompiledFormula& compiled) {
    return compiled.error.value_or(Error{"the formulas have too many names, numbers and operators"});
}

Result<BehaviorCondition> BehaviorCondition::compile(Conditions& conditions, std::vector<NamedBehavior> behaviors,
                                                     const std::string& text) {
    const Program& program = conditions.definition().program();
    BehaviorCondition made;
    made.behaviors_ = std::move(behaviors);
    made.formulas_.resize(program.groups.size() + 1);
    for (const NamedBehavior& named : made.behaviors_) {
        const std::optional<std::size_t> group = program.behaviors[named.position].group;
        if (text.empty() || made.formula(group) != nullptr) {
            continue;
        }
        const CompiledFormula& compiled = conditions.compile(text, group);
        if (compiled.formula == nullptr) {
            Error error = error_of(compiled);
            if (compiled.needs_target) {
                error.message +=
                    ", since " + quote(program.resolved.behaviors[named.position].name) + R"( has no "targets")";
            }
            return error;
        }
        made.formulas_[group ? *group + 1 : 0] = compiled.formula;
        made.reads_target_ = conditions.code().nodes[compiled.formula->root.node].reads_target;
    }
    return made;
}

bool BehaviorCondition::has(const Decision& decision, const Definition& definition) const {
    const std::size_t position = definition.index(decision.behavior).value_or(limits::behaviors);
    const auto found = std::ranges::lower_bound(behaviors_, position, std::less{}, &NamedBehavior::position);
    return found != behaviors_.end() && found->position == position && found->counts_at(decision.step);
}

std::optional<ConditionAt> BehaviorCondition::of(const Decision& decision, const Senses& senses) const {
    const Definition& definition = *senses.definition();
    if (!has(decision, definition)) {
        return std::nullopt;
    }
    const std::optional<std::size_t> group =
        definition.program().behaviors[definition.index(decision.behavior).value_or(0)].group;
    if (!reads_target_ || !group) {
        return ConditionAt{formula(group)};
    }
    const TargetTable& table = SensesAccess::group(senses, *group);
    for (std::size_t lane = 0; lane < table.count; ++lane) {
        if (table.ids[lane] == decision.target) {
            return ConditionAt{formula(group), lane};
        }
    }
    return std::nullopt;
}

} // namespace reckon::detail
