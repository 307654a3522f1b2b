#include "compile_inputs.hpp"

#include <reckon/internal/terms.hpp>
#include <reckon/internal/typed_input.hpp>

#include <algorithm>

namespace reckon::detail {
namespace {

void note_inputs(Program& program, const std::string& prefix, const std::vector<InputSpec>& inputs) {
    for (const InputSpec& input : inputs) {
        if (is_derived(input)) {
            continue;
        }
        if (!input.lazy) {
            program.ever_eager.insert(prefix + input.name);
        }
        if (must_be_given(input)) {
            program.ever_required.insert(prefix + input.name);
        }
    }
}

std::shared_ptr<const FirstDefinition> as_first(const DefinitionSpec& spec) {
    FirstDefinition first{.inputs = {}, .spec = {.kinds = spec.kinds}};
    const auto note_types = [&](const std::string& prefix, const std::vector<InputSpec>& inputs) {
        for (const InputSpec& input : inputs) {
            if (!is_derived(input)) {
                first.inputs[prefix + input.name] = {.type = input.type, .values = input.values};
            }
        }
    };
    note_types("", spec.inputs);
    for (const GroupSpec& group : spec.groups) {
        note_types(group.name + '.', group.inputs);
        first.spec.groups.push_back({.name = group.name, .positions = group.positions});
    }
    BehaviorSpec& all = first.spec.behaviors.emplace_back();
    for (const BehaviorSpec& behavior : spec.behaviors) {
        all.params.insert(behavior.params.begin(), behavior.params.end());
    }
    return std::make_shared<const FirstDefinition>(std::move(first));
}

void note_inputs(Program& program, const Program* previous) {
    if (previous != nullptr) {
        program.ever_eager = previous->ever_eager;
        program.ever_required = previous->ever_required;
    }
    program.first = previous != nullptr ? previous->first : as_first(program.resolved);
    note_inputs(program, "", program.resolved.inputs);
    for (const GroupSpec& group : program.resolved.groups) {
        note_inputs(program, group.name + '.', group.inputs);
    }
}

float initial_value(const InputSpec& input) {
    if (input.lazy || is_derived(input) || must_be_given(input)) {
        return std::bit_cast<float>(not_asked_bits);
    }
    return input.default_value.value_or(0);
}

/// Compiling the plans fills in which are exact.
/// `copies` is how many places an input has in a block.
InputRules rules_of(const std::vector<InputSpec>& inputs, const std::string& prefix, std::size_t copies,
                    const Program& program) {
    InputRules rules;
    rules.specs = inputs;
    rules.is_exact.resize(inputs.size());
    for (std::uint32_t i = 0; i < inputs.size(); ++i) {
        const InputSpec& input = inputs[i];
        const std::string name = prefix + input.name;
        rules.is_ignored.push_back(is_derived(input) &&
                                   (program.ever_eager.contains(name) || program.first->inputs.contains(name)));
        rules.may_lack.insert(rules.may_lack.end(), copies, input.lazy || is_derived(input) ? initial_value(input) : 0);
        if (input.lazy) {
            rules.lazy.push_back(i);
        } else if (must_be_given(input)) {
            rules.required.push_back(i);
        }
        if (input.type == InputType::id && !is_derived(input)) {
            rules.ids.push_back(i);
        }
    }
    rules.may_lack.resize(padded(rules.may_lack.size()));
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

/// The slots of the inputs that take any number. The others are checked as they are set.
std::vector<Slot> plain_slots(std::span<const Slot> slots, const std::vector<InputSpec>& inputs) {
    std::vector<Slot> plain{slots.begin(), slots.end()};
    for (Slot& slot : plain) {
        slot = slot.tag != Slot{}.tag && !is_plain(inputs[slot.index]) ? Slot{} : slot;
    }
    return plain;
}

/// With kinds, every default is filled in by the think. A recording then tells it from a value that the host set, which
/// a diff needs when an edit gives a kind another trait.
void find_traits(Program& program) {
    const DefinitionSpec& spec = program.resolved;
    for (std::uint32_t i = 0; i < spec.inputs.size() && !spec.kinds.empty(); ++i) {
        const InputSpec& input = spec.inputs[i];
        const auto sets_it = [&](const KindSpec& kind) { return kind.inputs.contains(input.name); };
        if (!input.lazy && (input.default_value || std::any_of(spec.kinds.begin(), spec.kinds.end(), sets_it))) {
            program.traits.push_back(i);
            program.needs_evaluator = true;
            program.defaults[i] = std::bit_cast<float>(not_asked_bits);
        }
    }
}

void compile_own_inputs(Program& program) {
    const DefinitionSpec& spec = program.resolved;
    program.defaults.resize(padded(spec.inputs.size()));
    std::transform(spec.inputs.begin(), spec.inputs.end(), program.defaults.begin(), initial_value);
    program.rules = rules_of(spec.inputs, "", 1, program);
    program.input_cache = cache_of(plain_slots(program.names<InputKind>().slots(), spec.inputs), 1);
    find_traits(program);
}

void compile_groups(Program& program) {
    const DefinitionSpec& spec = program.resolved;
    program.group_cache = cache_of(program.names<GroupKind>().slots(), 1);
    auto& names = program.names<TargetInputKind>();
    for (std::size_t index = 0; index < spec.groups.size(); ++index) {
        const GroupSpec& declared = spec.groups[index];
        const GroupId id = program.names<GroupKind>().handles()[index];
        CompiledGroup& group = program.groups.emplace_back();
        for (const InputSpec& input : declared.inputs) {
            group.inputs.push_back(names.add(input.name, group.inputs.size(), id));
            group.defaults.insert(group.defaults.end(), lane_count, initial_value(input));
        }
        group.rules = rules_of(declared.inputs, declared.name + '.', lane_count, program);
        group.slots = names.slots_in(id);
        group.handle_cache = cache_of(plain_slots(group.slots, declared.inputs), lane_count);
    }
}

} // namespace

void compile_inputs(Program& program, const Program* previous, FormulaCompiler& formulas) {
    note_inputs(program, previous);
    compile_own_inputs(program);
    compile_groups(program);
    for (std::size_t input = 0; input < program.resolved.inputs.size(); ++input) {
        formulas.input(std::nullopt, input);
    }
    for (std::size_t group = 0; group < program.groups.size(); ++group) {
        for (std::size_t input = 0; input < program.groups[group].inputs.size(); ++input) {
            formulas.input(group, input);
        }
    }
}

} // namespace reckon::detail
