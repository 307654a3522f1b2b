#include "batch/lazy_columns.hpp"

#include <reckon/internal/typed_input.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace reckon::detail {
namespace {

void begin_table(BatchTable& table, std::size_t rows) {
    table.rows = rows;
    for (const std::uint32_t input : table.rules->lazy) {
        const LentColumn& lent = table.lent[input];
        KeptColumn& kept = table.kept[input];
        kept.values.assign(rows, unset);
        kept.was_asked.assign(rows, 0);
        kept.ids.resize(table.rules->specs[input].type == InputType::id ? rows : 0);
        std::copy_n(lent.values.begin(), std::min(lent.values.size(), rows), kept.values.begin());
        for (std::size_t row = 0; !lent.ids.empty() && row < rows; ++row) {
            kept.values[row] = lent.has_id_at(row) ? 1 : 0;
            kept.ids[row] = lent.has_id_at(row) ? lent.ids[row] : 0;
        }
    }
}

bool is_taken(const InputRules& rules, std::size_t input, Value answer) {
    const bool loses_digits = answer.is_rounded() && rules.is_exact[input] && rules.specs[input].type != InputType::id;
    return accepts(rules.specs[input], answer) && !loses_digits;
}

} // namespace

void BatchQuestions::begin(BatchTables& tables, std::size_t bots) {
    drop();
    marks_.clear();
    wrong_.clear();
    begin_table(tables.own, bots);
    for (BatchTable& group : tables.groups) {
        begin_table(group, group.first_row(bots));
    }
}

void BatchQuestions::ask(BatchTables& tables, const Program& program, std::uint32_t bot, const InputAt& at) {
    BatchTable& table = tables.table(at.group);
    const auto row = static_cast<std::uint32_t>(at.group ? table.first_row(bot) + at.lane : bot);
    KeptColumn& kept = table.kept[at.input];
    if (is_asked(kept.values[row]) || std::exchange(kept.was_asked[row], 1) != 0) {
        return;
    }
    Pending& pending = pending_.emplace_back();
    pending.row = row;
    pending.input = static_cast<std::uint16_t>(at.input);
    BatchQuestion& question = questions_.emplace_back();
    question.row = bot;
    if (at.group) {
        pending.group = static_cast<std::uint8_t>(*at.group);
        question.target_input = program.groups[*at.group].inputs[at.input];
        question.target = table.ids[row];
        question.target_row = row;
    } else {
        question.input = program.names<InputKind>().handles()[at.input];
    }
}

bool BatchQuestions::ask_all(BatchTables& tables, const Program& program, std::uint32_t bot) {
    const std::size_t before = questions_.size();
    const auto ask_row = [&](std::optional<std::size_t> group, std::size_t lane) {
        for (const std::uint32_t input : tables.table(group).rules->lazy) {
            ask(tables, program, bot, {group, input, lane});
        }
    };
    ask_row(std::nullopt, 0);
    for (std::size_t group = 0; group < tables.groups.size(); ++group) {
        const std::size_t first = tables.groups[group].first_row(bot);
        const std::size_t count = std::min(tables.groups[group].first_row(bot + 1) - first, limits::targets);
        for (std::size_t lane = 0; lane < count; ++lane) {
            ask_row(group, lane);
        }
    }
    return questions_.size() != before;
}

bool BatchQuestions::answer(std::size_t question, Value value) noexcept {
    if (question >= pending_.size()) {
        return false;
    }
    pending_[question].value = value;
    pending_[question].is_answered = true;
    return true;
}

void BatchQuestions::take_answers(BatchTables& tables) {
    marks_.resize(tables.own.rows);
    wrong_.clear();
    for (std::size_t position = 0; position < questions_.size(); ++position) {
        const Pending& pending = pending_[position];
        const std::uint32_t bot = questions_[position].row;
        BatchTable& table = tables.table(pending.group);
        KeptColumn& kept = table.kept[pending.input];
        Mark mark = Mark::none;
        if (!pending.is_answered) {
            mark = Mark::unanswered;
        } else if (!is_taken(*table.rules, pending.input, pending.value)) {
            const std::size_t lane = pending.group ? pending.row - table.first_row(bot) : 0;
            wrong_.push_back({bot, {pending.group, pending.input, lane}, pending.value});
            mark = Mark::unanswered;
        } else if (!kept.ids.empty()) {
            kept.values[pending.row] = pending.value.id() ? 1 : 0;
            kept.ids[pending.row] = pending.value.id().value_or(0);
        } else if (std::isnan(pending.value.number())) {
            // An answer with the very bits of "not asked" would be asked for ever.
            kept.values[pending.row] = std::numeric_limits<float>::quiet_NaN();
            mark = Mark::odd_answer;
        } else {
            kept.values[pending.row] = pending.value.number();
        }
        marks_[bot] = std::max(marks_[bot], mark);
    }
    std::sort(wrong_.begin(), wrong_.end(), [](const WrongAnswer& a, const WrongAnswer& b) {
        return std::tie(a.bot, a.at.group, a.at.lane, a.at.input) < std::tie(b.bot, b.at.group, b.at.lane, b.at.input);
    });
    drop();
}

void BatchQuestions::drop() noexcept {
    questions_.clear();
    pending_.clear();
}

std::span<const BatchQuestions::WrongAnswer> BatchQuestions::wrong_answers(std::size_t bot) const {
    const auto first_from = [&](std::size_t row) {
        return std::partition_point(wrong_.begin(), wrong_.end(),
                                    [&](const WrongAnswer& one) { return one.bot < row; });
    };
    return {first_from(bot), first_from(bot + 1)};
}

} // namespace reckon::detail
