#pragma once

#include <reckon/senses.hpp>

#include "behaviors/src/program.hpp"

#include <algorithm>
#include <limits>

namespace reckon::detail {

/// The senses as the scorer reads them: by position, not by handle.
struct SensesAccess {
    static const float* own(const Senses& senses) { return senses.values_.data(); }
    static const TargetTable& group(const Senses& senses, std::size_t index) { return senses.groups_[index]; }

    static Refusal refusal(const Senses& senses) {
        Refusal refusal = senses.refusal_;
        for (const TargetTable& table : senses.groups_) {
            refusal = std::max(refusal, table.refusal);
        }
        return refusal;
    }

    static std::size_t offset(const TargetTable& table, std::size_t input, std::size_t lane) {
        return lane / lane_count * table.stride + input * lane_count + lane % lane_count;
    }

    /// An input of the target in `lane` of `group`, or without a group one of the bot's own.
    static Question question(const Senses& senses, std::optional<std::size_t> group, std::size_t input,
                             std::size_t lane) {
        if (!group) {
            return {.input = senses.definition_->inputs()[input]};
        }
        return {.target_input = senses.definition_->program().groups[*group].inputs[input],
                .target = senses.groups_[*group].ids[lane]};
    }

    /// Asks that question, keeps the answer, and returns it.
    static float ask(Senses& senses, std::optional<std::size_t> group, std::size_t input, std::size_t lane,
                     Answers answers) {
        const float answer = answers(question(senses, group, input, lane));
        float& place =
            group ? senses.groups_[*group].values[offset(senses.groups_[*group], input, lane)] : senses.values_[input];
        // An answer with the very bits of "not asked" would be asked for ever.
        place = is_asked(answer) ? answer : std::numeric_limits<float>::quiet_NaN();
        return place;
    }
};

} // namespace reckon::detail
