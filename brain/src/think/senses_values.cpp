// Values into and out of the senses, checked against their inputs' types.

#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/senses.hpp>

#include "think/find_slot.hpp"

#include <limits>

namespace reckon {
namespace {

/// Where the values of the bot's own inputs are kept, or those of one target.
struct ValueStore {
    std::span<const detail::Slot> slots;
    const detail::InputRules* rules;
    std::vector<float>& numbers;
    std::vector<std::uint64_t>& ids;
    std::size_t first;
    std::size_t step;
    detail::SensesFault& fault;
};

ValueStore store_of(detail::TargetTable& table, std::size_t first) noexcept {
    return {table.slots, table.rules, table.values, table.id_values, first, detail::lane_count, table.fault};
}

std::optional<Value> checked(const InputSpec& input, Value value) noexcept {
    return detail::accepts(input, value) ? std::optional{value} : std::nullopt;
}

std::optional<Value> checked(const InputSpec& input, std::string_view name) noexcept {
    const auto position = detail::find_value(input.values, name);
    return position ? std::optional{Value{*position}} : std::nullopt;
}

template <class Kind, class Given> void store_value(const ValueStore& store, Handle<Kind> input, Given given) noexcept {
    const detail::Slot* slot = detail::find_slot(store.slots, input, store.fault);
    if (slot == nullptr || store.rules->is_ignored[slot->index]) {
        return;
    }
    const InputSpec& spec = store.rules->specs[slot->index];
    const std::size_t offset = store.first + slot->index * store.step;
    const std::optional<Value> value = checked(spec, given);
    if (detail::is_derived(spec)) {
        store.fault = {Refusal::wrong_type, input};
    } else if (!value) {
        store.fault = {Refusal::wrong_type, input};
        store.numbers[offset] = std::numeric_limits<float>::quiet_NaN();
    } else if (spec.type == InputType::id) {
        store.numbers[offset] = value->id() ? 1 : 0;
        store.ids[offset] = value->id().value_or(0);
    } else {
        store.numbers[offset] = value->number();
        if (value->is_rounded() && store.rules->is_exact[slot->index]) {
            store.fault = {Refusal::rounded_input, input};
        }
    }
}

/// An input of the target at a position.
struct TargetPlace {
    std::size_t group = 0;
    std::size_t input = 0;
};

std::optional<TargetPlace> find_place(const Senses& senses, TargetInputId input, std::size_t position) noexcept {
    const detail::Program& program = senses.definition()->program();
    const auto index = program.names<TargetInputKind>().index(input);
    const auto group = program.names<GroupKind>().index(program.names<TargetInputKind>().scope(input));
    if (!index || !group || position >= detail::SensesAccess::group(senses, *group).count) {
        return std::nullopt;
    }
    return TargetPlace{*group, *index};
}

std::optional<float> if_asked(float value) noexcept {
    return detail::is_asked(value) ? std::optional{value} : std::nullopt;
}

} // namespace

void Senses::set(const InputId& input, Value value) noexcept {
    const detail::Program& program = definition_->program();
    store_value({program.names<InputKind>().slots(), &program.rules, values_, id_values_, 0, 1, fault_}, input, value);
}

void Senses::set(const InputId& input, std::string_view name) noexcept {
    const detail::Program& program = definition_->program();
    store_value({program.names<InputKind>().slots(), &program.rules, values_, id_values_, 0, 1, fault_}, input, name);
}

void Senses::set_slowly(detail::TargetTable& table, std::size_t first, TargetInputId input, Value value) noexcept {
    store_value(store_of(table, first), input, value);
}

void Senses::set_slowly(detail::TargetTable& table, std::size_t first, TargetInputId input,
                        std::string_view name) noexcept {
    store_value(store_of(table, first), input, name);
}

bool Senses::is_in_use(detail::TargetTable& table, TargetInputId input) noexcept {
    return detail::find_slot(table.slots, input, table.fault) != nullptr;
}

void Senses::note_rounded(detail::TargetTable& table, TargetInputId input) noexcept {
    if (const detail::Slot* slot = detail::find_slot(table.slots, input, table.fault);
        slot != nullptr && table.rules->is_exact[slot->index]) {
        table.fault = {Refusal::rounded_input, input};
    }
}

std::optional<Value> Senses::value(InputId input) const noexcept {
    const auto index = definition_->program().names<InputKind>().index(input);
    return index ? detail::SensesAccess::typed(*this, {std::nullopt, *index}) : std::nullopt;
}

std::optional<Value> Senses::value(TargetInputId input, std::size_t position) const noexcept {
    const auto place = find_place(*this, input, position);
    return place ? detail::SensesAccess::typed(*this, {place->group, place->input, position}) : std::nullopt;
}

std::optional<float> Senses::get(InputId input) const noexcept {
    const auto index = definition_->program().names<InputKind>().index(input);
    return index ? if_asked(values_[*index]) : std::nullopt;
}

std::optional<float> Senses::get(TargetInputId input, std::size_t position) const noexcept {
    const auto place = find_place(*this, input, position);
    return place ? if_asked(detail::SensesAccess::number(*this, {place->group, place->input, position})) : std::nullopt;
}

} // namespace reckon
