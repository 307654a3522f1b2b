#include "regression/input_mapping.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "regression/node_reads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace reckon::detail {
namespace {

using HeldSort = HeldValue::Sort;

void renumber_values(MappedInput& input, const InputSpec& old) {
    for (const std::string& name : old.values) {
        const std::optional<std::size_t> position = find_value(input.spec->values, name);
        input.renumbered.push_back(position ? std::optional{static_cast<float>(*position)} : std::nullopt);
        if (!position && input.cause.empty()) {
            input.cause =
                fmt::format(R"(the file may hold a value that is no longer among its "values", as {})", quote(name));
        }
    }
}

void find_recorded(MappedInput& input, const std::vector<InputSpec>& recorded, std::optional<std::size_t> group) {
    const InputSpec& now = *input.spec;
    const std::optional<std::size_t> position = position_named(recorded, now.name);
    if (!position) {
        return;
    }
    const InputSpec& old = recorded[*position];
    if (is_derived(old)) {
        input.cause = "it was derived, so the file has no value from the host";
        return;
    }
    input.from = {group, *position};
    input.recorded = &old;
    if (old.type != now.type) {
        input.cause = fmt::format("the file has it as {}, and it is now {}", type_text(old.type, old.values),
                                  type_text(now.type, now.values));
    } else if (old.values.empty() && !now.values.empty()) {
        input.cause = R"(the file has it as a number, which counts only if it is a position in its "values")";
    } else if (!now.values.empty() && old.values != now.values) {
        renumber_values(input, old);
    }
}

/// Builds the parts of a mapping.
class InputMapper {
public:
    InputMapper(const Definition& recorded, const Definition& edited, const Assumptions& assumptions)
        : old_(recorded.program()), now_(edited.program()), assumptions_(assumptions),
          in_durations_(nodes_read_by(now_, duration_nodes(now_))) {}

    [[nodiscard]] std::vector<MappedInput> own() const {
        std::vector<MappedInput> inputs = given(std::nullopt);
        for (MappedInput& input : inputs) {
            find_recorded(input, old_.resolved.inputs, std::nullopt);
            input.is_trait = is_set_by_a_kind(now_.resolved, input.key);
            if (input.recorded == nullptr) {
                continue;
            }
            input.was_trait = std::ranges::binary_search(old_.traits, input.from.input);
            const std::optional<float> was = input.recorded->default_value;
            if (was && !input.was_trait && !input.recorded->lazy && !input.is_trait &&
                std::ranges::binary_search(now_.traits, input.at.input) &&
                input.converted(*was) == input.spec->default_value) {
                input.as_if_unset = was;
            }
        }
        return inputs;
    }

    [[nodiscard]] MappedGroup group(std::size_t index) const {
        const GroupSpec& spec = now_.resolved.groups[index];
        MappedGroup group{spec.name, position_named(old_.resolved.groups, spec.name)};
        const std::optional<Value> assumed = assumed_for(spec.name);
        if (const GroupSpec* old = group.from ? &old_.resolved.groups[*group.from] : nullptr;
            old != nullptr && old->positions != spec.positions) {
            const bool has_points = old->positions && spec.positions;
            group.cause = has_points ? R"(its "positions" were edited, and the file has only the old points)"
                                     : R"(it has gained or lost its "positions", so its targets are others)";
            group.has_old_points = has_points;
            group.from = has_points && assumed == Value{1} ? group.from : std::nullopt;
        }
        group.is_unknown = !group.from && assumed != Value{0};
        for (std::size_t id = 0; group.is_unknown && id < in_durations_.size(); ++id) {
            const FormulaNode& node = now_.formulas.nodes[id];
            group.gives_duration |= in_durations_[id] && node.is_over_group() && node.group == index;
        }
        group.inputs = given(index);
        for (MappedInput& input : group.inputs) {
            if (group.from) {
                find_recorded(input, old_.resolved.groups[*group.from].inputs, group.from);
            }
        }
        return group;
    }

private:
    [[nodiscard]] std::optional<Value> assumed_for(const std::string& key) const {
        const auto found = assumptions_.find(key);
        return found != assumptions_.end() ? std::optional{found->second} : std::optional<Value>{};
    }

    [[nodiscard]] std::vector<MappedInput> given(std::optional<std::size_t> group) const {
        const std::vector<InputSpec>& specs = group ? now_.resolved.groups[*group].inputs : now_.resolved.inputs;
        std::vector<MappedInput> inputs;
        for (std::size_t index = 0; index < specs.size(); ++index) {
            if (const InputSpec& spec = specs[index]; !is_derived(spec)) {
                const std::string key =
                    group ? assumption_key(now_.resolved.groups[*group].name, spec.name) : spec.name;
                inputs.push_back({.key = key,
                                  .at = {group, index},
                                  .spec = &spec,
                                  .assumed = assumed_for(key),
                                  .gives_duration = in_durations_[node_of_input(now_, group, index)]});
            }
        }
        return inputs;
    }

    const Program& old_;
    const Program& now_;
    const Assumptions& assumptions_;
    std::vector<bool> in_durations_;
};

/// None assumed for anything but an id says that the host did not set it.
HeldValue held_assumption(const InputSpec& input, Value assumed) {
    if (input.type == InputType::id) {
        return {HeldSort::value, assumed.id() ? 1.0F : 0.0F, assumed.id().value_or(0)};
    }
    return {assumed.form() == Value::Form::none ? HeldSort::left_unset : HeldSort::value, assumed.number()};
}

MissingData missing_input(const MappedInput& input) {
    const bool is_new_duration = input.cause.empty() && input.gives_duration;
    return {Unknown::input, input.key,
            is_new_duration ? "a duration depends on it, so every think needs its value" : input.cause};
}

} // namespace

std::string assumption_key(std::string_view group, std::string_view input) {
    return std::string{group}.append(".").append(input);
}

bool is_set_by_a_kind(const DefinitionSpec& resolved, const std::string& input) {
    return std::ranges::any_of(resolved.kinds, [&](const KindSpec& kind) { return kind.inputs.contains(input); });
}

std::optional<float> MappedInput::converted(float number) const {
    if (recorded == nullptr || recorded->type != spec->type) {
        return std::nullopt;
    }
    if (!renumbered.empty()) {
        return accepts(*recorded, number) ? renumbered[static_cast<std::size_t>(number)] : std::nullopt;
    }
    return spec->values.empty() || accepts(*spec, number) ? std::optional{number} : std::nullopt;
}

InputMapping::InputMapping(const Definition& recorded, const Definition& edited, const Assumptions& assumptions)
    : edited_(edited) {
    const InputMapper mapper{recorded, edited, assumptions};
    own_ = mapper.own();
    for (std::size_t group = 0; group < edited.groups().size(); ++group) {
        groups_.push_back(mapper.group(group));
    }
    const DefinitionSpec& old = recorded.resolved();
    const DefinitionSpec& now = edited.resolved();
    has_same_inputs_ = assumptions.empty() && old.inputs == now.inputs && old.groups == now.groups &&
                       old.kinds.empty() == now.kinds.empty();
}

/// Whether a bot has a value for the input under the new definition if the host sets none.
bool InputMapping::has_trait(const MappedInput& input, const Brain& recorded) const {
    if (input.spec->lazy || input.spec->default_value) {
        return !input.spec->lazy;
    }
    const KindSpec* kind = spec_named(edited_.resolved().kinds, recorded.definition()->name(recorded.kind()));
    return kind != nullptr && kind->inputs.contains(input.key);
}

HeldValue InputMapping::held(const MappedInput& input, const RecordedThink& think, std::size_t lane) const {
    const InputAt from{input.from.group, input.from.input, lane};
    const float number =
        input.recorded != nullptr ? SensesAccess::number(think.senses, from) : std::bit_cast<float>(not_asked_bits);
    if (!is_asked(number)) {
        // A host is taken to leave a new trait to the kinds.
        const bool is_left = (input.is_trait && !input.assumed) || (input.was_trait && has_trait(input, think.before));
        return {is_left ? HeldSort::left_unset : HeldSort::lacking};
    }
    if (number == input.as_if_unset) {
        return {HeldSort::left_unset};
    }
    const std::optional<float> converted = input.converted(number);
    const bool is_id = converted && input.spec->type == InputType::id;
    return {converted ? HeldSort::value : HeldSort::lacking, converted.value_or(0),
            is_id ? SensesAccess::id(think.senses, from) : 0};
}

/// False if the think lacks a value, and cannot be decided without it.
bool InputMapping::try_carry(const MappedInput& input, const RecordedThink& think, std::size_t lane,
                             Senses& senses) const {
    HeldValue value = held(input, think, lane);
    if (value.sort == HeldSort::lacking && input.assumed) {
        value = held_assumption(*input.spec, *input.assumed);
    }
    const InputAt at{input.at.group, input.at.input, lane};
    if (value.sort == HeldSort::value) {
        SensesAccess::set_number(senses, at, value.number);
        if (input.spec->type == InputType::id) {
            SensesAccess::set_id(senses, at, value.id);
        }
    } else if (value.sort == HeldSort::left_unset && SensesAccess::spec(senses, at).lazy && input.spec->default_value) {
        SensesAccess::set_number(senses, at, *input.spec->default_value);
    }
    return value.sort != HeldSort::lacking || !input.must_be_eager();
}

std::optional<MissingData> InputMapping::fill(Senses& senses, const RecordedThink& think) const {
    SensesAccess::reset(senses);
    if (has_same_inputs_) {
        SensesAccess::copy_values(senses, think.senses);
        return std::nullopt;
    }
    std::optional<MissingData> lacking;
    const auto carry = [&](const std::vector<MappedInput>& inputs, std::size_t lane) {
        for (const MappedInput& input : inputs) {
            if (!try_carry(input, think, lane, senses) && !lacking) {
                lacking = missing_input(input);
            }
        }
    };
    carry(own_, 0);
    for (std::size_t index = 0; index < groups_.size(); ++index) {
        const MappedGroup& group = groups_[index];
        if (group.gives_duration) {
            lacking = {Unknown::group, group.name, "a duration depends on it, so every think needs its targets",
                       group.has_old_points};
        }
        const TargetTable* table = group.from ? &SensesAccess::group(think.senses, *group.from) : nullptr;
        for (std::size_t lane = 0; table != nullptr && lane < table->count; ++lane) {
            senses.add_target(senses.definition()->groups()[index], table->ids[lane]);
            carry(group.inputs, lane);
        }
    }
    return lacking;
}

MissingData InputMapping::missing_data_of(const std::string& key) const {
    if (const auto own = std::ranges::find(own_, key, &MappedInput::key); own != own_.end()) {
        return {Unknown::input, key, own->cause};
    }
    for (const MappedGroup& group : groups_) {
        if (group.is_unknown && key.starts_with(assumption_key(group.name, ""))) {
            return {Unknown::group, group.name, group.cause, group.has_old_points};
        }
        if (const auto input = std::ranges::find(group.inputs, key, &MappedInput::key); input != group.inputs.end()) {
            return {Unknown::input, key, input->cause};
        }
    }
    return {Unknown::input, key};
}

MissingData InputMapping::missing_data_of(const Senses& senses, const Question& question) const {
    const Definition& definition = *senses.definition();
    const auto scope = definition.index(definition.program().names<TargetInputKind>().scope(question.target_input));
    if (scope && groups_[*scope].is_unknown) {
        return {Unknown::group, groups_[*scope].name, groups_[*scope].cause, groups_[*scope].has_old_points};
    }
    const std::optional<std::size_t> index =
        scope ? definition.index(question.target_input) : definition.index(question.input);
    const std::vector<MappedInput>& inputs = scope ? groups_[*scope].inputs : own_;
    const auto found = std::ranges::find_if(inputs, [&](const MappedInput& one) { return one.at.input == index; });
    if (found == inputs.end()) {
        throw_bad_result({Error{"a recorded think is refused for no input that the host gives"}});
    }
    return {Unknown::input, found->key, found->cause};
}

} // namespace reckon::detail
