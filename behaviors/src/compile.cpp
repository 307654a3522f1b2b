#include <reckon/definition.hpp>
#include <reckon/internal/defaults.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/resolve.hpp>
#include <reckon/internal/terms.hpp>

#include "formula.hpp"
#include "scoring_tables.hpp"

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

void note_inputs(Program& program, const std::string& prefix, const std::vector<InputSpec>& inputs) {
    for (const InputSpec& input : inputs) {
        if (!input.lazy) {
            program.ever_eager.insert(prefix + input.name);
        }
        if (!input.lazy && !input.default_value) {
            program.ever_required.insert(prefix + input.name);
        }
    }
}

void note_inputs(Program& program, const Program* previous) {
    if (previous != nullptr) {
        program.ever_eager = previous->ever_eager;
        program.ever_required = previous->ever_required;
    }
    note_inputs(program, "", program.resolved.inputs);
    for (const GroupSpec& group : program.resolved.groups) {
        note_inputs(program, group.name + '.', group.inputs);
    }
}

float initial_value(const InputSpec& input) {
    return input.default_value && !input.lazy ? *input.default_value : std::bit_cast<float>(not_asked_bits);
}

/// Compiling the formulas fills in which are exact.
InputRules rules_of(const std::vector<InputSpec>& inputs) {
    InputRules rules;
    rules.is_exact.resize(inputs.size());
    for (std::uint32_t i = 0; i < inputs.size(); ++i) {
        if (inputs[i].lazy) {
            rules.lazy.push_back(i);
        } else if (!inputs[i].default_value) {
            rules.required.push_back(i);
        }
    }
    return rules;
}

/// Each offset is `step` times the name's position.
HandleCache cache_of(std::span<const Slot> slots, std::uint32_t step) {
    HandleCache handle_cache;
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        std::uint32_t& tag = handle_cache.tags[slot % handle_cache.tags.size()];
        if (slot < handle_cache.tags.size()) {
            tag = slots[slot].tag;
            handle_cache.offsets[slot] = slots[slot].index * step;
        } else if (slots[slot].tag == tag) {
            tag = Slot{}.tag; // Two names with one hash.
        }
    }
    return handle_cache;
}

void compile_inputs(Program& program) {
    const DefinitionSpec& spec = program.resolved;
    program.defaults.resize(padded(spec.inputs.size()));
    std::transform(spec.inputs.begin(), spec.inputs.end(), program.defaults.begin(), initial_value);
    program.rules = rules_of(spec.inputs);
    program.input_cache = cache_of(program.names<InputKind>().slots(), 1);
    program.group_cache = cache_of(program.names<GroupKind>().slots(), 1);

    auto& names = program.names<TargetInputKind>();
    for (std::size_t index = 0; index < spec.groups.size(); ++index) {
        CompiledGroup& group = program.groups.emplace_back();
        for (const InputSpec& input : spec.groups[index].inputs) {
            const auto handle = names.add(input.name, group.inputs.size(), program.names<GroupKind>().handles()[index]);
            group.inputs.push_back(handle);
            group.defaults.insert(group.defaults.end(), lane_count, initial_value(input));
        }
        group.rules = rules_of(spec.groups[index].inputs);
        set_bit(program.groups_with_required, index, !group.rules.required.empty());
        group.slots = names.slots_in(program.names<GroupKind>().handles()[index]);
        group.handle_cache = cache_of(group.slots, lane_count);
    }
}

void compile_timings(CompiledBehavior& behavior, const BehaviorSpec& spec, Duration history_expiry) {
    const bool backs_off = spec.backoff == true;
    behavior.cooldown = spec.cooldown;
    behavior.target_cooldown = spec.target_cooldown;
    behavior.first_retry = backs_off && spec.retry_after == Duration{} ? first_backoff : spec.retry_after;
    behavior.last_retry = backs_off ? std::max(spec.retry_after, last_backoff) : spec.retry_after;
    behavior.longest_cooldown = std::max(spec.cooldown, spec.target_cooldown);
    behavior.commit = spec.commit;
    behavior.refunds_cooldown = spec.refund_cooldown == true && spec.commit > Duration{};
    behavior.max_run = spec.max_run;
    behavior.delay = spec.delay;
    behavior.keep_behavior = std::max(history_expiry, spec.cooldown);
    behavior.keep_context = std::max(history_expiry, spec.target_cooldown);
    const bool doubles = behavior.last_retry > behavior.first_retry;
    behavior.keep_failure = behavior.last_retry + (doubles ? spec.max_run + failure_memory : Duration{});
    behavior.keep_pause = std::max(spec.max_run, shortest_pause_memory);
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
    behavior.momentum = spec.momentum.value_or(default_momentum);
    behavior.caps_momentum = !spec.momentum;
    behavior.min_score = spec.min_score.value_or(default_min_score);
    behavior.tier = spec.tier;
    compile_timings(behavior, spec, program.resolved.history_expiry);
    behavior.salt = hash_name(spec.name);

    std::vector<const Consideration*> considerations;
    considerations.reserve(spec.considerations.size());
    for (const Consideration& consideration : spec.considerations) {
        considerations.push_back(&consideration);
    }
    behavior.formula = compile_formula(considerations, FormulaOf::behavior, behavior.group, program);
    behavior.is_plain =
        !behavior.has_claim && !behavior.has_delay && !behavior.formula.lazy && spec.target_cooldown == Duration{};
    for (CompiledConsideration& reader : behavior.formula.considerations) {
        behavior.reads_stops = behavior.reads_stops || reader.source > Source::runtime;
        const std::uint32_t own = reads_type(reader.source) ? behavior.type : behavior.index;
        reader.is_cooldown = reader.source > Source::runtime && reader.of.value_or(own) == own &&
                             (!reader.is_gate || reader.durations.to == forever);
    }
    return behavior;
}

void compile_formulas(Program& program) {
    const DefinitionSpec& spec = program.resolved;
    for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
        const auto& behavior = program.behaviors.emplace_back(compile_behavior(spec.behaviors[i], program));
        program.least_min_score = std::min(program.least_min_score, behavior.min_score);
        program.shortest_keep = std::min({program.shortest_keep, spec.history_expiry,
                                          behavior.keep_failure > Duration{} ? behavior.keep_failure : forever});
        program.has_claims = program.has_claims || behavior.has_claim;
        program.has_refunds = program.has_refunds || behavior.refunds_cooldown;
        program.has_max_run = program.has_max_run || behavior.max_run > Duration{};
        if (behavior.has_delay) {
            program.delayed.push_back(static_cast<std::uint16_t>(i));
        }
    }

    std::unordered_map<std::string_view, const Consideration*> shared;
    for (const SharedConsideration& entry : spec.considerations) {
        shared.emplace(entry.key, &entry.consideration);
    }
    for (const PrioritySpec& declared : spec.priorities) {
        CompiledPriority& priority = program.priorities.emplace_back();
        priority.pick = declared.pick;
        priority.cutoff = declared.pick == Pick::weighted ? snap_to_zero(declared.cutoff.value_or(1)) : 1;
        priority.salt = hash_name(declared.name);
        std::vector<const Consideration*> gates;
        gates.reserve(declared.required.size());
        for (const std::string& key : declared.required) {
            gates.push_back(shared.at(key));
        }
        if (!gates.empty()) {
            priority.required = compile_formula(gates, FormulaOf::priority, std::nullopt, program);
        }
        priority.has_steps = priority.required && !priority.required->steps.empty();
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
    policy.priorities.resize(spec.priorities.size());
    for (std::size_t i = 0; i < spec.priorities.size(); ++i) {
        policy.priorities[i].exclusive = spec.priorities[i].exclusive.value_or(false);
        for (const std::string& other : spec.priorities[i].excludes) {
            policy.priorities[i].excludes |= bit(names.at(other));
        }
        for (const std::string& other : spec.priorities[i].overrides.value_or(std::vector<std::string>{})) {
            policy.priorities[names.at(other)].overridden_by |= bit(i);
        }
    }
    for (const BehaviorSpec& behavior : spec.behaviors) {
        policy.priority_of.push_back(static_cast<std::uint8_t>(names.at(behavior.priority)));
    }
    policy.scales.assign(spec.behaviors.size(), 1);
    arrange(policy, program);
}

DefinitionPtr compile_valid(DefinitionSpec spec, const DefinitionPtr& previous) {
    auto program = std::make_unique<Program>();
    program->resolved = resolve(spec);
    program->spec = std::move(spec);
    name_everything(*program, previous ? &previous->program() : nullptr);
    note_inputs(*program, previous ? &previous->program() : nullptr);
    compile_inputs(*program);
    compile_formulas(*program);
    compile_scoring_tables(*program);
    extend_retention(*program);
    compile_policy(*program);
    return std::make_shared<const Definition>(std::move(program));
}

} // namespace

Result<DefinitionPtr> compile_related(DefinitionSpec spec, const DefinitionPtr& previous) {
    if (std::vector<Error> errors = validate(spec); !errors.empty()) {
        return errors;
    }
    return compile_valid(std::move(spec), previous);
}

Result<DefinitionPtr> compile_stored(DefinitionSpec spec, const DefinitionPtr& previous) {
    if (std::vector<Error> errors = validate_contents(spec); !errors.empty()) {
        return errors;
    }
    return compile_valid(std::move(spec), previous);
}

} // namespace detail

Result<DefinitionPtr> compile(DefinitionSpec spec, const DefinitionPtr& previous) {
    Result<DefinitionPtr> compiled = detail::compile_related(std::move(spec), previous);
    if (compiled && previous) {
        if (std::vector<Error> errors = detail::validate_reload(*compiled.value(), *previous); !errors.empty()) {
            return errors;
        }
    }
    return compiled;
}

} // namespace reckon
