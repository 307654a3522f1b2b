#include <reckon/definition.hpp>

#include "behaviors/src/formula.hpp"
#include "behaviors/src/program.hpp"
#include "behaviors/src/resolve.hpp"
#include "behaviors/src/scoring_tables.hpp"
#include "considerations/src/terms.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace reckon {
namespace detail {
namespace {

template <class Kind, class Specs> void add_names(Program& program, const Specs& specs) {
    for (std::size_t i = 0; i < specs.size(); ++i) {
        program.names<Kind>().add(specs[i].name, i);
    }
}

void name_everything(Program& program, const Program* previous) {
    if (previous != nullptr) {
        const auto inherit = [&]<class Kind>(Names<Kind>& names) { names.inherit(previous->names<Kind>()); };
        std::apply([&](auto&... names) { (inherit(names), ...); }, program.all_names);
    }
    const DefinitionSpec& spec = program.resolved;
    add_names<InputKind>(program, spec.inputs);
    add_names<GroupKind>(program, spec.groups);
    add_names<BehaviorKind>(program, spec.behaviors);
    add_names<PriorityKind>(program, spec.priorities);
    for (std::size_t i = 0; i < spec.sets.size(); ++i) {
        program.names<SetKind>().add(spec.sets[i], i);
    }
    auto& types = program.names<TypeKind>();
    for (const BehaviorSpec& behavior : spec.behaviors) {
        if (!types.find(behavior.type)) {
            types.add(behavior.type, types.handles().size());
        }
    }
}

float initial_value(const InputSpec& input) {
    return input.lazy ? std::bit_cast<float>(not_asked_bits) : input.default_value.value_or(0);
}

/// Each place is `step` times the name's position.
Shortcuts shortcuts_to(std::span<const Slot> slots, std::uint32_t step) {
    Shortcuts shortcuts;
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        std::uint32_t& tag = shortcuts.tags[slot % shortcuts.tags.size()];
        if (slot < shortcuts.tags.size()) {
            tag = slots[slot].tag;
            shortcuts.places[slot] = slots[slot].index * step;
        } else if (slots[slot].tag == tag) {
            tag = Slot{}.tag; // Two names with one hash.
        }
    }
    return shortcuts;
}

void compile_inputs(Program& program) {
    const DefinitionSpec& spec = program.resolved;
    program.defaults.resize(padded(spec.inputs.size()));
    std::transform(spec.inputs.begin(), spec.inputs.end(), program.defaults.begin(), initial_value);
    program.input_shortcuts = shortcuts_to(program.names<InputKind>().slots(), 1);
    program.group_shortcuts = shortcuts_to(program.names<GroupKind>().slots(), 1);

    auto& names = program.names<TargetInputKind>();
    for (std::size_t index = 0; index < spec.groups.size(); ++index) {
        CompiledGroup& group = program.groups.emplace_back();
        for (const InputSpec& input : spec.groups[index].inputs) {
            const auto handle = names.add(input.name, group.inputs.size(), program.names<GroupKind>().handles()[index]);
            group.inputs.push_back(handle);
            group.defaults.insert(group.defaults.end(), lane_count, initial_value(input));
        }
        group.slots = names.slots_in(program.names<GroupKind>().handles()[index]);
        group.shortcuts = shortcuts_to(group.slots, lane_count);
    }
}

CompiledBehavior compile_behavior(const BehaviorSpec& spec, Program& program) {
    CompiledBehavior behavior;
    behavior.id = program.names<BehaviorKind>().find(spec.name);
    behavior.type_id = program.names<TypeKind>().find(spec.type);
    behavior.index = static_cast<std::uint16_t>(program.behaviors.size());
    behavior.set = spec.set.empty() ? 0 : bit(program.names<SetKind>().at(spec.set));
    if (!spec.targets.empty()) {
        behavior.group = static_cast<std::uint8_t>(program.names<GroupKind>().at(spec.targets));
    }
    behavior.table = behavior.group.value_or(static_cast<std::uint8_t>(program.groups.size()));
    behavior.has_claim = spec.claim.has_value();
    behavior.has_delay = spec.delay.to > Duration{};
    for (const StopReason reason : spec.history_on.value_or(std::vector<StopReason>{})) {
        behavior.history_on |= static_cast<std::uint8_t>(bit(static_cast<std::size_t>(reason)));
    }
    behavior.cools_between_targets =
        spec.cooldown > Duration{} && behavior.group && behavior.enters_history(StopReason::interrupted);
    behavior.retry_scope = spec.retry_scope;
    behavior.type = static_cast<std::uint16_t>(program.names<TypeKind>().at(spec.type));
    behavior.momentum = spec.momentum.value_or(program.resolved.momentum);
    behavior.min_score = spec.min_score.value_or(program.resolved.min_score);
    behavior.tier = spec.tier;
    behavior.cooldown = spec.cooldown;
    behavior.target_cooldown = spec.target_cooldown;
    behavior.retry_after = spec.retry_after;
    behavior.longest_hold = std::max({spec.cooldown, spec.target_cooldown, spec.retry_after});
    behavior.commit = spec.commit;
    behavior.max_run = spec.max_run;
    behavior.delay = spec.delay;
    behavior.keep_behavior = std::max(program.resolved.history_expiry, spec.cooldown);
    behavior.keep_context = std::max(program.resolved.history_expiry, spec.target_cooldown);
    behavior.salt = hash_name(spec.name);

    std::vector<const Consideration*> considerations;
    considerations.reserve(spec.considerations.size());
    for (const Consideration& consideration : spec.considerations) {
        considerations.push_back(&consideration);
    }
    behavior.formula = compile_formula(considerations, FormulaOf::behavior, behavior.group, program);
    behavior.is_plain = !behavior.has_claim && !behavior.has_delay && !behavior.formula.lazy &&
                        spec.target_cooldown == Duration{} && spec.retry_after == Duration{};
    return behavior;
}

void compile_formulas(Program& program) {
    const DefinitionSpec& spec = program.resolved;
    for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
        const auto& behavior = program.behaviors.emplace_back(compile_behavior(spec.behaviors[i], program));
        program.least_min_score = std::min(program.least_min_score, behavior.min_score);
        program.shortest_keep = std::min({program.shortest_keep, spec.history_expiry,
                                          behavior.retry_after > Duration{} ? behavior.retry_after : forever});
        program.has_claims = program.has_claims || behavior.has_claim;
        if (behavior.has_delay) {
            program.delayed.push_back(static_cast<std::uint16_t>(i));
        }
    }

    std::unordered_map<std::string_view, const Consideration*> shared;
    for (const SharedConsideration& entry : spec.considerations) {
        shared.emplace(entry.key, &entry.consideration);
    }
    for (const PrioritySpec& priority : spec.priorities) {
        CompiledLevel& level = program.levels.emplace_back();
        level.pick = priority.pick;
        level.cutoff = priority.pick == Pick::weighted ? snap_to_zero(priority.cutoff.value_or(1)) : 1;
        level.salt = hash_name(priority.name);
        std::vector<const Consideration*> gates;
        gates.reserve(priority.required.size());
        for (const std::string& key : priority.required) {
            gates.push_back(shared.at(key));
        }
        if (!gates.empty()) {
            level.required = compile_formula(gates, FormulaOf::level, std::nullopt, program);
        }
        level.has_steps = level.required && !level.required->steps.empty();
    }
}

/// Keeps each history entry for as long as any consideration can tell it from no entry.
void extend_retention(Program& program) {
    const auto extend = [](Duration& keep, Duration needed) { keep = std::max(keep, needed); };
    program.keep_type.assign(program.names<TypeKind>().handles().size(), program.resolved.history_expiry);
    // What since_target needs of each type's contexts; the last is for every type.
    std::vector<Duration> by_target(program.keep_type.size() + 1);

    for (CompiledBehavior& reader : program.behaviors) {
        for (const CompiledConsideration& read : reader.formula.considerations) {
            const auto behavior = [&]() -> CompiledBehavior& { return read.of ? program.behaviors[*read.of] : reader; };
            if (read.source == Source::since_behavior) {
                extend(behavior().keep_behavior, read.horizon);
            } else if (read.source == Source::since_context) {
                extend(behavior().keep_context, read.horizon);
            } else if (read.source == Source::since_type) {
                extend(program.keep_type[read.of.value_or(reader.type)], read.horizon);
            } else if (read.source == Source::since_target) {
                extend(read.of ? by_target[*read.of] : by_target.back(), read.horizon);
            }
        }
    }
    for (CompiledBehavior& behavior : program.behaviors) {
        if (behavior.group) {
            extend(behavior.keep_context, std::max(by_target[behavior.type], by_target.back()));
        }
    }
}

void compile_policy(Program& program) {
    const DefinitionSpec& spec = program.resolved;
    const auto& names = program.names<PriorityKind>();
    Policy& policy = program.policy;
    policy.max_active = static_cast<std::size_t>(spec.max_active);
    policy.levels.resize(spec.priorities.size());
    for (std::size_t i = 0; i < spec.priorities.size(); ++i) {
        policy.levels[i].exclusive = spec.priorities[i].exclusive.value_or(false);
        for (const std::string& other : spec.priorities[i].excludes) {
            policy.levels[i].excludes |= bit(names.at(other));
        }
        for (const std::string& other : spec.priorities[i].overrides.value_or(std::vector<std::string>{})) {
            policy.levels[names.at(other)].overridden_by |= bit(i);
        }
    }
    for (const BehaviorSpec& behavior : spec.behaviors) {
        policy.level_of.push_back(static_cast<std::uint8_t>(names.at(behavior.priority)));
    }
    policy.scales.assign(spec.behaviors.size(), 1);
    arrange(policy, program);
}

} // namespace
} // namespace detail

Result<DefinitionPtr> compile(DefinitionSpec spec, const DefinitionPtr& previous) {
    if (std::vector<Error> errors = validate(spec); !errors.empty()) {
        return errors;
    }
    auto program = std::make_unique<detail::Program>();
    program->resolved = detail::resolve(spec);
    program->spec = std::move(spec);
    detail::name_everything(*program, previous ? &previous->program() : nullptr);
    detail::compile_inputs(*program);
    detail::compile_formulas(*program);
    detail::compile_scoring_tables(*program);
    detail::extend_retention(*program);
    detail::compile_policy(*program);
    return std::make_shared<const Definition>(std::move(program));
}

} // namespace reckon
