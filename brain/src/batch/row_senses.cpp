#include "batch/row_senses.hpp"

#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/typed_input.hpp>

#include <algorithm>

namespace reckon::detail {
namespace {

/// `at` is the first lane. Named values are checked as they are set.
void copy_numbers(Senses& senses, InputAt at, std::span<const float> values, bool is_named) {
    float* block = SensesAccess::numbers(senses, at);
    const std::size_t stride = at.group ? SensesAccess::group(senses, *at.group).stride : 0;
    const auto copy = [&](std::size_t first, std::size_t count) {
        for (std::size_t lane = 0; lane < count; ++lane) {
            block[lane] = is_asked(values[first + lane]) ? values[first + lane] : block[lane];
        }
    };
    for (std::size_t first = 0; first < values.size(); first += lane_count) {
        block += first != 0 ? stride : 0;
        if (first + lane_count <= values.size()) {
            copy(first, lane_count);
        } else {
            copy(first, values.size() - first);
        }
    }
    for (; is_named && at.lane < values.size(); ++at.lane) {
        if (is_asked(values[at.lane])) {
            SensesAccess::set(senses, at, values[at.lane]);
        }
    }
}

/// Copies `count` rows from `first` on.
void copy_rows(Senses& senses, const BatchTable& table, std::optional<std::size_t> group, std::size_t first,
               std::size_t count) {
    for (std::size_t input = 0; input < table.lent.size(); ++input) {
        const InputSpec& spec = table.rules->specs[input];
        const LentColumn& lent = table.lent[input];
        const KeptColumn& kept = table.kept[input];
        const std::span<const float> values = spec.lazy ? std::span{kept.values} : lent.values;
        if (!values.empty()) {
            copy_numbers(senses, {group, input}, values.subspan(first, count), !spec.values.empty());
        }
        for (std::size_t lane = 0; spec.type == InputType::id && !is_derived(spec) && lane < count; ++lane) {
            const bool has_id = lent.has_id_at(first + lane);
            if (!spec.lazy) {
                SensesAccess::set_number(senses, {group, input, lane}, has_id ? 1 : 0);
            }
            const std::uint64_t given = has_id ? lent.ids[first + lane] : 0;
            SensesAccess::set_id(senses, {group, input, lane}, spec.lazy ? kept.ids[first + lane] : given);
        }
    }
}

} // namespace

void fill_senses(Senses& senses, const BatchTables& tables, const BatchQuestions& questions, std::size_t bot) {
    SensesAccess::reset(senses);
    copy_rows(senses, tables.own, std::nullopt, bot, 1);
    for (std::size_t group = 0; group < tables.groups.size(); ++group) {
        const BatchTable& table = tables.groups[group];
        const std::size_t first = table.first_row(bot);
        if (const std::size_t count = table.first_row(bot + 1) - first; count != 0) {
            senses.add_targets(senses.definition()->groups()[group], count,
                               [&](std::size_t lane) { return table.ids[first + lane]; });
            copy_rows(senses, table, group, first, std::min(count, limits::targets));
        }
    }
    for (const BatchQuestions::WrongAnswer& wrong : questions.wrong_answers(bot)) {
        if (!wrong.at.group || wrong.at.lane < SensesAccess::group(senses, *wrong.at.group).count) {
            SensesAccess::set(senses, wrong.at, wrong.value);
        }
    }
    for (const Claim& claim : tables.claims_of(bot)) {
        senses.set_claim(claim);
    }
}

} // namespace reckon::detail
