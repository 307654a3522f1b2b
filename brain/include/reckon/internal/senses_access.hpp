#pragma once

#include <reckon/internal/program.hpp>
#include <reckon/positions.hpp>
#include <reckon/senses.hpp>

#include <algorithm>
#include <cstring>
#include <optional>

namespace reckon::detail {

/// Copies whole blocks. For the few that senses have, this is quicker than a call to memcpy.
inline void copy_blocks(const float* from, std::size_t values, float* to) noexcept {
    for (const float* const end = from + values; from != end; from += lane_count, to += lane_count) {
        std::memcpy(to, from, lane_count * sizeof(float));
    }
}

struct SensesCheck {
    Refusal refusal = Refusal::none;
    Mask filled = 0; ///< The groups that have targets.
};

/// An input of the target in `lane` of `group`, or without a group one of the bot's own.
struct InputAt {
    std::optional<std::size_t> group;
    std::size_t input = 0;
    std::size_t lane = 0;
};

/// The senses as the scorer reads them: by position, not by handle.
struct SensesAccess {
    static const float* own(const Senses& senses) { return senses.values_.data(); }
    static std::span<const TargetTable> groups(const Senses& senses) {
        return {senses.groups_.begin(), senses.groups_.end() - 1};
    }
    static const TargetTable& group(const Senses& senses, std::size_t index) { return senses.groups_[index]; }

    static Senses::Target target(Senses& senses, std::size_t group, std::size_t lane) {
        return {senses.groups_[group], senses.groups_[group].first_value(lane)};
    }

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

    static void note_fault(Senses& senses, const SensesFault& fault) { senses.fault_ = fault; }

    /// The points that one call of `add_positions` gives the host: those from `first` on, and the `earlier` ones.
    static PositionTargets positions(Senses& senses, std::size_t group, std::size_t first, const PointLanes& earlier) {
        return {{senses.groups_[group], 0, senses.groups_[group].count}, first, earlier};
    }
    static PositionTargets no_positions(Senses::Targets none) { return {none, 0, {}}; }
    static PointLanes& stray_points(Senses& senses, std::size_t group) { return senses.groups_[group].stray_points; }

    /// Adds those of the group that the bot is acting on, unless the senses have them.
    static void add_running_points(Senses& senses, GroupId group, const Brain& brain);

    static std::uint32_t targets_left_out(const Senses& senses) { return senses.targets_left_out_; }

    static std::uint32_t fallback_depth(const Senses& senses) { return senses.fallback_depth_; }
    static void set_fallback_depth(Senses& senses, std::uint32_t depth) { senses.fallback_depth_ = depth; }

    /// The first input that has neither a default nor a value. `own` stands in for the senses' own values.
    static std::optional<Question> find_unset(const Senses& senses, const float* own);

    /// How many of the values that were given or answered are NaN.
    static std::uint32_t count_nan(const Senses& senses, const float* own);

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
        return question(senses, {first.group, first.input, first.lane});
    }

    /// `clear` for a tool, whose senses keep their definition even if the host has replaced it.
    static void reset(Senses& senses) noexcept { senses.reset(); }

    static void set_own(Senses& senses, std::span<const float> values) {
        std::copy(values.begin(), values.end(), senses.values_.begin());
    }

    /// Takes the inputs and targets of senses whose definition has the same ones, of the same types and in the same
    /// order.
    static void copy_values(Senses& senses, const Senses& from) {
        senses.values_ = from.values_;
        senses.id_values_ = from.id_values_;
        for (std::size_t group = 0; group < groups(senses).size(); ++group) {
            TargetTable& table = senses.groups_[group];
            const TargetTable& source = from.groups_[group];
            const std::size_t values = source.ready / lane_count * source.stride;
            table.ids.resize(std::max(table.ids.size(), source.ready));
            table.values.resize(std::max({table.values.size(), values, lane_count}));
            std::copy_n(source.ids.begin(), source.count, table.ids.begin());
            std::copy_n(source.values.begin(), values, table.values.begin());
            if (!table.rules->ids.empty()) {
                table.id_values.resize(table.values.size());
                std::copy_n(source.id_values.begin(), values, table.id_values.begin());
            }
            table.count = source.count;
            table.ready = source.ready;
        }
    }

    static std::size_t offset(const TargetTable& table, std::size_t input, std::size_t lane) {
        return table.first_value(lane) + input * lane_count;
    }

    static Question question(const Senses& senses, const InputAt& at) {
        if (!at.group) {
            return {.input = senses.definition_->inputs()[at.input]};
        }
        return {.target_input = senses.definition_->program().groups[*at.group].inputs[at.input],
                .target = senses.groups_[*at.group].ids[at.lane]};
    }

    /// `Senses::set`, by position.
    static void set(Senses& senses, const InputAt& at, Value value) noexcept;

    /// Asks that question, keeps the answer, and returns its number.
    static float ask(Senses& senses, const InputAt& at, Answers answers);

    /// What is kept for an input, with no check of its type. For an id that is 1, or 0 for none.
    static float number(const Senses& senses, const InputAt& at) { return number_in(senses, at); }
    static void set_number(Senses& senses, const InputAt& at, float number) { number_in(senses, at) = number; }

    /// Where that is kept. The values of the next targets in its block follow it.
    static float* numbers(Senses& senses, const InputAt& at) { return &number_in(senses, at); }

    /// For an input that `InputRules::ids` lists. It counts only while the number is 1.
    static std::uint64_t id(const Senses& senses, const InputAt& at) { return id_in(senses, at); }
    static void set_id(Senses& senses, const InputAt& at, std::uint64_t id) { id_in(senses, at) = id; }

    /// Both as one value. None if it was not set.
    static std::optional<Value> typed(const Senses& senses, const InputAt& at);

    static const InputSpec& spec(const Senses& senses, const InputAt& at) {
        return (at.group ? *senses.groups_[*at.group].rules : senses.definition_->program().rules).specs[at.input];
    }

private:
    template <class Self> static auto number_in(Self& senses, const InputAt& at) -> decltype(senses.values_[0]) {
        return at.group ? senses.groups_[*at.group].values[offset(senses.groups_[*at.group], at.input, at.lane)]
                        : senses.values_[at.input];
    }

    template <class Self> static auto id_in(Self& senses, const InputAt& at) -> decltype(senses.id_values_[0]) {
        return at.group ? senses.groups_[*at.group].id_values[offset(senses.groups_[*at.group], at.input, at.lane)]
                        : senses.id_values_[at.input];
    }
};

} // namespace reckon::detail
