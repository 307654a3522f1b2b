#include <reckon/internal/senses_access.hpp>

#include <bit>
#include <limits>

namespace reckon::detail {

SensesFault SensesAccess::fault(const Senses& senses) {
    SensesFault found = senses.fault_;
    for (const TargetTable& table : groups(senses)) {
        found = table.fault.refusal > found.refusal ? table.fault : found;
    }
    return found;
}

std::optional<Question> SensesAccess::find_unset(const Senses& senses, bool own, Mask groups) {
    const Program& program = senses.definition_->program();
    for (const std::uint32_t input : own ? std::span{program.rules.required} : std::span<const std::uint32_t>{}) {
        if (!is_asked(senses.values_[input])) [[unlikely]] {
            return question(senses, std::nullopt, input, 0);
        }
    }
    for (; groups != 0; groups &= groups - 1) {
        const TargetTable& table = senses.groups_[lowest_bit(groups)];
        for (std::size_t lane = 0; lane < table.count; ++lane) {
            const float* const values = table.values.data() + table.first_value(lane);
            for (const std::uint32_t input : table.rules->required) {
                if (!is_asked(values[input * lane_count])) [[unlikely]] {
                    return question(senses, lowest_bit(groups), input, lane);
                }
            }
        }
    }
    return std::nullopt;
}

void SensesAccess::forget_answers(Senses& senses) noexcept {
    for (const Senses::AskedInput& asked : senses.asked_) {
        // Another value there is one that the host has set since.
        float& kept = value(senses, asked.group, asked.input, asked.lane);
        if (std::bit_cast<std::uint32_t>(kept) == std::bit_cast<std::uint32_t>(asked.answer)) {
            kept = std::bit_cast<float>(not_asked_bits);
        }
    }
    senses.asked_.clear();
    senses.asked_for_.reset();
}

float SensesAccess::ask(Senses& senses, std::optional<std::size_t> group, std::size_t input, std::size_t lane,
                        Answers answers) {
    const Question asked = question(senses, group, input, lane);
    const Answer answer = answers.call_(answers.callable_, asked);
    if (answer.is_rounded && group) [[unlikely]] {
        Senses::note_rounded(senses.groups_[*group], asked.target_input);
    } else if (answer.is_rounded) [[unlikely]] {
        senses.note_rounded(asked.input);
    }
    // An answer with the very bits of "not asked" would be asked for ever.
    const float kept = is_asked(answer.value) ? answer.value : std::numeric_limits<float>::quiet_NaN();
    senses.asked_.push_back({group ? std::optional{static_cast<std::uint8_t>(*group)} : std::nullopt,
                             static_cast<std::uint16_t>(input), static_cast<std::uint16_t>(lane), kept});
    return value(senses, group, input, lane) = kept;
}

} // namespace reckon::detail
