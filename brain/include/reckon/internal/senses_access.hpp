#pragma once

#include <reckon/internal/program.hpp>
#include <reckon/senses.hpp>

#include <algorithm>
#include <optional>

namespace reckon::detail {

struct SensesCheck {
    Refusal refusal = Refusal::none;
    Mask filled = 0; ///< The groups that have targets.
};

/// The senses as the scorer reads them: by position, not by handle.
struct SensesAccess {
    static const float* own(const Senses& senses) { return senses.values_.data(); }
    static std::span<const TargetTable> groups(const Senses& senses) {
        return {senses.groups_.begin(), senses.groups_.end() - 1};
    }
    static const TargetTable& group(const Senses& senses, std::size_t index) { return senses.groups_[index]; }

    static SensesCheck check(const Senses& senses) {
        SensesCheck found{senses.fault_.refusal};
        Mask group = 1;
        for (const TargetTable& table : groups(senses)) {
            found.refusal = std::max(found.refusal, table.fault.refusal);
            found.filled |= table.count != 0 ? group : 0;
            group *= 2;
        }
        return found;
    }

    static Refusal refusal(const Senses& senses) { return check(senses).refusal; }

    /// The mistake that `check` found, if any.
    static SensesFault fault(const Senses& senses);

    static std::uint32_t targets_left_out(const Senses& senses) { return senses.targets_left_out_; }

    /// The first input that has neither a default nor a value, among the bot's own if `own`, and in these groups.
    static std::optional<Question> find_unset(const Senses& senses, bool own, Mask groups);

    /// Makes the lazy answers those of this think, by forgetting any that were for another.
    static void begin_asking(Senses& senses, BotId bot, Time now) {
        if (senses.asked_for_ && senses.asked_for_ != std::pair{bot, now}) [[unlikely]] {
            forget_answers(senses);
        }
        senses.asked_for_ = {bot, now};
    }

    static void forget_answers(Senses& senses) noexcept;

    /// One of the lazy answers, if they were for another bot.
    static std::optional<Question> foreign_answer(const Senses& senses, BotId bot) {
        if (senses.asked_.empty() || !senses.asked_for_ || senses.asked_for_->first == bot) [[likely]] {
            return std::nullopt;
        }
        const Senses::AskedInput& first = senses.asked_.front();
        return question(senses, first.group, first.input, first.lane);
    }

    /// `clear` for a tool, whose senses keep their definition even if the host has replaced it.
    static void reset(Senses& senses) noexcept { senses.reset(); }

    static void set_own(Senses& senses, std::span<const float> values) {
        std::copy(values.begin(), values.end(), senses.values_.begin());
    }

    /// Takes the inputs and targets of senses whose definition has the same ones in the same order.
    static void copy_values(Senses& senses, const Senses& from) {
        senses.values_ = from.values_;
        for (std::size_t group = 0; group < groups(senses).size(); ++group) {
            TargetTable& table = senses.groups_[group];
            const TargetTable& source = from.groups_[group];
            const std::size_t values = source.ready / lane_count * source.stride;
            table.ids.resize(std::max(table.ids.size(), source.ready));
            table.values.resize(std::max({table.values.size(), values, lane_count}));
            std::copy_n(source.ids.begin(), source.count, table.ids.begin());
            std::copy_n(source.values.begin(), values, table.values.begin());
            table.count = source.count;
            table.ready = source.ready;
        }
    }

    static std::size_t offset(const TargetTable& table, std::size_t input, std::size_t lane) {
        return table.first_value(lane) + input * lane_count;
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
                     Answers answers);

private:
    static float& value(Senses& senses, std::optional<std::size_t> group, std::size_t input, std::size_t lane) {
        return group ? senses.groups_[*group].values[offset(senses.groups_[*group], input, lane)]
                     : senses.values_[input];
    }
};

} // namespace reckon::detail
