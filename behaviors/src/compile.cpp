#include <reckon/definition.hpp>
#include <reckon/internal/defaults.hpp>
#include <reckon/internal/hosts.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/resolve.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "compile_inputs.hpp"
#include "score_plan.hpp"
#include "scoring_tables.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace reckon {
namespace detail {
namespace {

using Considerations = std::vector<const Consideration*>;

Considerations considerations_of(const BehaviorSpec& behavior) {
    Considerations all;
    all.reserve(behavior.considerations.size());
    for (const Consideration& consideration : behavior.considerations) {
        all.push_back(&consideration);
    }
    return all;
}

template <class Kind, class Specs> void add_names(Program& program, const Specs& specs) {
    for (std::size_t i = 0; i < specs.size(); ++i) {
        program.names<Kind>().add(specs[i].name, i);
    }
}

template <class Kind> void add_if_new(Names<Kind>& names, std::string_view name) {
    if (!names.find(name)) {
        names.add(name, names.handles().size());
    }
}

Mask mask_of_sets(const std::vector<std::string>& sets, const Program& program) {
    Mask mask = 0;
    for (const std::string& set : sets) {
        mask |= bit(program.names<SetKind>().at(set));
    }
    return mask;
}

Param param_of(const ParamValue& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        const Result<Duration> duration = parse_duration(*text);
        return {.text = *text, .duration = duration ? std::optional{duration.value()} : std::nullopt};
    }
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        return {.integer = *integer,
                .number = static_cast<double>(*integer),
                .duration = *integer == 0 ? std::optional{Duration{}} : std::nullopt};
    }
    const auto* number = std::get_if<double>(&value);
    return number != nullptr ? Param{.number = *number} : Param{.flag = std::get<bool>(value)};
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
    add_names<BotKind>(program, spec.kinds);
    // The types that have a history come first, as formulas number them.
    for (const BehaviorSpec& behavior : spec.behaviors) {
        add_if_new(program.names<TypeKind>(), behavior.type);
    }
    for (const BehaviorSpec& behavior : spec.behaviors) {
        for (const std::string& step : behavior.steps) {
            add_if_new(program.names<TypeKind>(), step);
        }
        for (const auto& param : behavior.params) {
            add_if_new(program.names<ParamKind>(), param.first);
        }
    }
}

void compile_duration_inputs(CompiledBehavior& behavior, const BehaviorSpec& spec, const Program& program) {
    behavior.has_duration_inputs = true;
    for (std::size_t timing = 0; timing <= static_cast<std::size_t>(Timing::longest_delay); ++timing) {
        behavior.timings.push_back({spec.duration(static_cast<Timing>(timing))});
    }
    for (const auto& [timing, input] : spec.duration_inputs) {
        behavior.timings[static_cast<std::size_t>(timing)].input =
            program.formulas.input(std::nullopt, program.names<InputKind>().at(input)).root.node;
    }
    // Only a fixed `max_run` of 0 means never.
    behavior.timings[static_cast<std::size_t>(Timing::max_run)].shortest = std::min(Duration{1}, spec.max_run);
}

void compile_timings(CompiledBehavior& behavior, const BehaviorSpec& spec, const Program& program) {
    const Duration history_expiry = program.resolved.history_expiry;
    if (!spec.duration_inputs.empty()) {
        compile_duration_inputs(behavior, spec, program);
    }
    behavior.backs_off = spec.backoff == true;
    behavior.cooldown = spec.cooldown;
    behavior.target_cooldown = spec.target_cooldown;
    const TimeRange waits = retry_waits(spec.retry_after, behavior.backs_off);
    const bool is_given = spec.duration_inputs.contains(Timing::retry_after);
    behavior.first_retry = is_given ? waits.to : waits.from;
    behavior.last_retry = waits.to;
    behavior.counts_repeats = waits.to > waits.from || (is_given && behavior.backs_off);
    behavior.longest_cooldown = std::max(spec.cooldown, spec.target_cooldown);
    behavior.commit = spec.commit;
    behavior.refunds_cooldown = spec.refund_cooldown == true && spec.commit > Duration{};
    behavior.max_run = spec.max_run;
    behavior.delay = spec.delay;
    behavior.keep_behavior = std::max(history_expiry, spec.cooldown);
    behavior.keep_context = std::max(history_expiry, spec.target_cooldown);
    behavior.keep_failure =
        behavior.last_retry + (behavior.counts_repeats ? spec.max_run + failure_memory : Duration{});
    behavior.keep_pause = std::max(spec.max_run, shortest_pause_memory);
}

void compile_for_host(CompiledBehavior& behavior, const BehaviorSpec& spec, const Program& program) {
    behavior.type_id = program.names<TypeKind>().find(spec.steps.empty() ? spec.type : spec.steps.front());
    for (const std::string& step : spec.steps) {
        behavior.step_types.push_back(program.names<TypeKind>().find(step));
    }
    for (const auto& [name, value] : spec.params) {
        behavior.params.emplace_back(program.names<ParamKind>().find(name), param_of(value));
    }
}

/// Whether it holds a behavior back for a while after a run of that behavior or its type.
bool acts_as_cooldown(const CompiledConsideration& reader, const CompiledBehavior& behavior) {
    const std::uint32_t own = reads_type(reader.source) ? behavior.type : behavior.index;
    const bool passes_in_time =
        reader.durations.to == forever && std::all_of(reader.time_bounds.begin(), reader.time_bounds.end(),
                                                      [](const TimeBound& bound) { return bound.above; });
    return reader.source > Source::runtime && reader.of.value_or(own) == own && !reader.factor &&
           (!reader.is_gate || passes_in_time);
}

CompiledBehavior compile_behavior(const BehaviorSpec& spec, Program& program, FormulaCompiler& formulas) {
    CompiledBehavior behavior;
    behavior.id = program.names<BehaviorKind>().find(spec.name);
    compile_for_host(behavior, spec, program);
    behavior.index = static_cast<std::uint16_t>(program.behaviors.size());
    behavior.sets = mask_of_sets(spec.set, program);
    if (!spec.targets.empty()) {
        behavior.group = static_cast<std::uint8_t>(program.names<GroupKind>().at(spec.targets));
    }
    behavior.table = behavior.group.value_or(static_cast<std::uint8_t>(program.groups.size()));
    behavior.has_claim = spec.claim.has_value();
    behavior.has_delay = spec.delay != TimeRange{};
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
    compile_timings(behavior, spec, program);
    behavior.salt = hash_name(spec.name);

    behavior.plan = compile_plan(considerations_of(spec), PlanOf::behavior, behavior.group, program, formulas);
    behavior.is_plain = !behavior.has_claim && !behavior.has_delay && spec.target_cooldown == Duration{} &&
                        !behavior.reads_input_for(Timing::cooldown);
    for (CompiledConsideration& reader : behavior.plan.considerations) {
        behavior.reads_stops = behavior.reads_stops || reader.source > Source::runtime;
        reader.is_cooldown = acts_as_cooldown(reader, behavior);
    }
    return behavior;
}

/// For each priority, the gates that it `requires`.
std::vector<Considerations> required_gates(const DefinitionSpec& spec) {
    std::unordered_map<std::string_view, const Consideration*> shared;
    for (const SharedConsideration& entry : spec.considerations) {
        shared.emplace(entry.key, &entry.consideration);
    }
    std::vector<Considerations> lists;
    for (const PrioritySpec& priority : spec.priorities) {
        Considerations& gates = lists.emplace_back();
        for (const std::string& key : priority.required) {
            gates.push_back(shared.at(key));
        }
    }
    return lists;
}

void find_grace_subjects(Program& program, const std::vector<Considerations>& required) {
    std::set<std::string> subjects;
    const auto note = [&](const std::vector<std::string>& keys) { subjects.insert(keys.begin(), keys.end()); };
    for (const Considerations& gates : required) {
        note(grace_keys(gates, PlanOf::priority));
    }
    for (const BehaviorSpec& behavior : program.resolved.behaviors) {
        note(grace_keys(considerations_of(behavior), PlanOf::behavior));
    }
    subjects.erase("");
    program.grace_subjects = {subjects.begin(), subjects.end()};
}

/// A wait that depends on `chosen` is found once the priorities are admitted. A bot may move a behavior to any
/// priority.
void list_delayed(Program& program) {
    const bool priorities_read =
        std::any_of(program.priorities.begin(), program.priorities.end(), [](const CompiledPriority& priority) {
            return priority.required && priority.required->reads_chosen;
        });
    for (CompiledBehavior& behavior : program.behaviors) {
        if (!behavior.has_delay) {
            continue;
        }
        const ScorePlan& plan = behavior.plan;
        const bool reads_chosen = plan.reads_chosen || priorities_read;
        (reads_chosen ? program.delayed_by_choice : program.delayed).push_back(behavior.index);
        behavior.is_bounded_by_waits = !reads_chosen && !behavior.reads_stops;
        if (!reads_chosen && !plan.is_staged && plan.lazy_gates.size() == 1 && plan.lazy_gates[0].reads_target &&
            plan.lazy_gates[0].when == When::always && !plan.running) {
            program.sure_askers.push_back(behavior.index);
        }
    }
    std::ranges::stable_sort(program.sure_askers, {}, [&](std::uint16_t index) {
        return std::pair{program.behaviors[index].table, program.behaviors[index].plan.lazy_gates[0].interval.input};
    });
}

void compile_plans(Program& program, FormulaCompiler& formulas) {
    const DefinitionSpec& spec = program.resolved;
    const std::vector<Considerations> required = required_gates(spec);
    find_grace_subjects(program, required);
    for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
        const auto& behavior = program.behaviors.emplace_back(compile_behavior(spec.behaviors[i], program, formulas));
        program.shortest_keep = std::min({program.shortest_keep, spec.history_expiry,
                                          behavior.keep_failure > Duration{} ? behavior.keep_failure : forever});
        program.has_claims = program.has_claims || behavior.has_claim;
        program.has_refunds = program.has_refunds || behavior.refunds_cooldown;
        program.refunding_sets |= behavior.refunds_cooldown ? behavior.sets : 0;
        program.needs_evaluator = program.needs_evaluator || behavior.has_duration_inputs;
        program.reads_stops = program.reads_stops || behavior.reads_stops;
        program.has_max_run = program.has_max_run || behavior.max_run > Duration{};
        program.has_steps = program.has_steps || behavior.step_count() > 1;
    }

    for (const PrioritySpec& declared : spec.priorities) {
        CompiledPriority& priority = program.priorities.emplace_back();
        priority.pick = declared.pick;
        priority.cutoff = declared.pick == Pick::weighted ? snap_to_zero(declared.cutoff.value_or(1)) : 1;
        priority.salt = hash_name(declared.name);
        if (const Considerations& gates = required[program.priorities.size() - 1]; !gates.empty()) {
            priority.required = compile_plan(gates, PlanOf::priority, std::nullopt, program, formulas);
        }
        set_bit(program.staged_priorities, program.priorities.size() - 1,
                priority.required && priority.required->is_staged);
    }
    list_delayed(program);
    for (const InputRead& compared : program.formulas.compared) {
        (compared.group ? program.groups[*compared.group].rules : program.rules).is_exact[compared.input] = true;
    }
}

/// Keeps each history entry for as long as any consideration can tell it from no entry.
void extend_retention(Program& program) {
    const auto extend = [](Duration& keep, Duration needed) { keep = std::max(keep, needed); };
    program.keep_type.assign(program.names<TypeKind>().handles().size(), program.resolved.history_expiry);
    // What since_target needs of each type's contexts; the last is for every type.
    std::vector<Duration> by_target(program.keep_type.size() + 1);

    for (CompiledBehavior& reader : program.behaviors) {
        for (const CompiledConsideration& read : reader.plan.considerations) {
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
    std::vector<std::uint8_t> priority_of;
    priority_of.reserve(spec.behaviors.size());
    for (const BehaviorSpec& behavior : spec.behaviors) {
        priority_of.push_back(static_cast<std::uint8_t>(names.at(behavior.priority)));
    }
    place(policy, std::move(priority_of), program);
    for (std::size_t i = 0; i < spec.priorities.size(); ++i) {
        std::size_t first = 0;
        while (first < i && !has(policy.priorities[first].overridden_by, i)) {
            ++first;
        }
        program.priorities[i].sees = bit(first) - 1;
    }
    std::vector<float> traits;
    traits.reserve(program.traits.size());
    for (const std::uint32_t trait : program.traits) {
        traits.push_back(spec.inputs[trait].default_value.value_or(std::bit_cast<float>(not_asked_bits)));
    }
    policy.values = values_for(std::nullopt, std::move(traits), program);
}

void compile_kinds(Program& program) {
    for (const KindSpec& kind : program.resolved.kinds) {
        Policy policy = program.policy;
        policy.kind = program.kind_policies.size();
        policy.kind_sets = mask_of_sets(kind.sets, program);
        std::vector<float> traits = policy.values->traits;
        for (std::size_t i = 0; i < program.traits.size(); ++i) {
            const InputSpec& input = program.resolved.inputs[program.traits[i]];
            if (const auto trait = kind.inputs.find(input.name); trait != kind.inputs.end()) {
                traits[i] = constant_of(trait->second, input.values).value_or(0);
            }
        }
        policy.values = values_for(policy.kind, std::move(traits), program);
        program.kind_policies.push_back(std::move(policy));
    }
}

DefinitionPtr compile_valid(DefinitionSpec spec, const DefinitionPtr& previous) {
    auto program = std::make_unique<Program>();
    program->resolved = resolve(spec);
    program->spec = std::move(spec);
    program->hosts = previous ? hosts_of(*previous) : HostModels{};
    name_everything(*program, previous ? &previous->program() : nullptr);
    FormulaCompiler formulas{program->resolved, names_of(program->resolved.priorities), program->formulas};
    compile_inputs(*program, previous ? &previous->program() : nullptr, formulas);
    compile_plans(*program, formulas);
    compile_scoring_tables(*program);
    extend_retention(*program);
    compile_policy(*program);
    compile_kinds(*program);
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
