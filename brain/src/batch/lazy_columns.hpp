#pragma once

#include <reckon/internal/senses_access.hpp>
#include <reckon/types/batch_events.hpp>

#include "batch/batch_tables.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace reckon::detail {

/// The questions of a batch, and their answers on the way to the lazy inputs' columns.
class BatchQuestions {
public:
    /// An answer that `Senses` would refuse. The input's `lane` counts among that bot's targets.
    struct WrongAnswer {
        std::uint32_t bot = 0;
        InputAt at{};
        Value value{};
    };

    /// Forgets all answers, and makes each lazy input's column what the host has lent.
    void begin(BatchTables& tables, std::size_t bots);

    /// Lists the question, unless it has a value or was asked before. `at` is as the bot's think has it.
    void ask(BatchTables& tables, const Program& program, std::uint32_t bot, const InputAt& at);

    /// Lists every lazy input of a bot that has no value. True if there was one.
    bool ask_all(BatchTables& tables, const Program& program, std::uint32_t bot);

    bool answer(std::size_t question, Value value) noexcept;

    /// Puts the answers in the columns, and leaves no question open.
    void take_answers(BatchTables& tables);

    /// Leaves no question open.
    void drop() noexcept;

    [[nodiscard]] std::span<const BatchQuestion> open() const noexcept { return questions_; }

    /// Whether a bot has been given an answer that needs the checks of `Senses`, or has gone without one.
    [[nodiscard]] bool is_odd(std::size_t bot) const { return !marks_.empty() && marks_[bot] != Mark::none; }
    [[nodiscard]] bool may_ask(std::size_t bot) const { return marks_.empty() || marks_[bot] != Mark::unanswered; }

    [[nodiscard]] std::span<const WrongAnswer> wrong_answers(std::size_t bot) const;

private:
    enum class Mark : std::uint8_t { none, odd_answer, unanswered };

    /// Where an answer goes.
    struct Pending {
        Value value{};
        std::uint32_t row = 0;
        std::uint16_t input = 0;
        std::optional<std::uint8_t> group{};
        bool is_answered = false;
    };

    std::vector<BatchQuestion> questions_;
    std::vector<Pending> pending_;   ///< Beside `questions_`.
    std::vector<Mark> marks_;        ///< For each bot, once there are answers.
    std::vector<WrongAnswer> wrong_; ///< Of the last answers, by bot.
};

} // namespace reckon::detail
