#include <reckon/internal/senses_access.hpp>

#include <reckon/internal/typed_input.hpp>

#include <bit>
#include <cmath>
#include <limits>

namespace reckon::detail {

SensesFault SensesAccess::fault(const Senses& senses) {
    SensesFault found = senses.fault_;
    for (const TargetTable& table : groups(senses)) {
        found = table.fault.refusal > found.refusal ? table.fault : found;
    }
    return found;
}

std::optional<Question> SensesAccess::find_unset(const Senses& senses, const float* own) {
    const Program& program = senses.definition_->program();
    for (const std::uint32_t input : program.rules.required) {
        if (!is_asked(own[input])) {
            return question(senses, {std::nullopt, input});
        }
    }
    for (std::size_t group = 0; group < program.groups.size(); ++group) {
        for (std::size_t lane = 0; lane < senses.groups_[group].count; ++lane) {
            for (const std::uint32_t input : program.groups[group].rules.required) {
                if (!is_asked(number(senses, {group, input, lane}))) {
                    return question(senses, {group, input, lane});
                }
            }
        }
    }
    return std::nullopt;
}

std::uint32_t SensesAccess::count_nan(const Senses& senses, const float* own) {
    const auto count_in = [](const float* values, std::size_t size) {
        return std::count_if(values, values + size, [](float value) { return std::isnan(value) && is_asked(value); });
    };
    std::ptrdiff_t count = count_in(own, senses.values_.size());
    for (const TargetTable& table : groups(senses)) {
        count += count_in(table.values.data(), table.ready / lane_count * table.stride);
    }
    return static_cast<std::uint32_t>(count);
}

void SensesAccess::forget_answers(Senses& senses) noexcept {
    for (const Senses::AskedInput& asked : senses.asked_) {
        // Another value there is one that the host has set since.
        const InputAt at{asked.group, asked.input, asked.lane};
        float& kept = number_in(senses, at);
        if (std::bit_cast<std::uint32_t>(kept) == std::bit_cast<std::uint32_t>(asked.answer) &&
            (spec(senses, at).type != InputType::id || id(senses, at) == asked.id)) {
            kept = std::bit_cast<float>(not_asked_bits);
        }
    }
    senses.asked_.clear();
    senses.asked_for_.reset();
}

void SensesAccess::set(Senses& senses, const InputAt& at, Value value) noexcept {
    const Question input = question(senses, at);
    if (at.group) {
        TargetTable& table = senses.groups_[*at.group];
        Senses::set_slowly(table, table.first_value(at.lane), input.target_input, value);
    } else {
        senses.set(input.input, value);
    }
}

float SensesAccess::ask(Senses& senses, const InputAt& at, Answers answers) {
    const Value answer = answers(question(senses, at));
    const InputSpec& input = spec(senses, at);
    float& kept = number_in(senses, at);
    if (is_plain(input) && answer.form() <= Value::Form::integer && !answer.is_rounded()) [[likely]] {
        kept = answer.number();
    } else {
        set(senses, at, answer);
    }
    // An answer with the very bits of "not asked" would be asked for ever.
    kept = is_asked(kept) ? kept : std::numeric_limits<float>::quiet_NaN();
    senses.asked_.push_back({at.group ? std::optional{static_cast<std::uint8_t>(*at.group)} : std::nullopt,
                             static_cast<std::uint16_t>(at.input), static_cast<std::uint16_t>(at.lane), kept,
                             input.type == InputType::id ? id(senses, at) : 0});
    return kept;
}

std::optional<Value> SensesAccess::typed(const Senses& senses, const InputAt& at) {
    const InputSpec& input = spec(senses, at);
    if (const float kept = number(senses, at); is_asked(kept) && !is_derived(input)) {
        return typed_value(input.type, kept, input.type == InputType::id ? id(senses, at) : 0);
    }
    return std::nullopt;
}

} // namespace reckon::detail
