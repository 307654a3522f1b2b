#include <reckon/batch.hpp>

#include <reckon/internal/typed_input.hpp>
#include <reckon/squad.hpp>

#include "batch/batch_check.hpp"
#include "batch/batch_data.hpp"

#include <algorithm>
#include <utility>

namespace reckon {
namespace detail {

void BatchEvents::add(std::uint32_t row, const Thought& thought) {
    if (!thought) {
        refusals.push_back({row, thought.refusal, thought.unanswered, thought.bad_handle});
    }
    for (const Stop& stop : thought.stopped) {
        stopped.push_back({stop, row});
    }
    for (const Decision& decision : thought.started) {
        started.push_back({decision, row});
    }
    for (const Decision& decision : thought.active) {
        active.push_back({decision, row});
    }
    for (const ClaimRequest& request : thought.claims) {
        claims.push_back({request, row});
    }
}

namespace {

void keep_columns(BatchTable& table, std::size_t rows) {
    table.rows = rows;
    for (const std::uint32_t input : table.rules->lazy) {
        table.kept[input].values.assign(rows, unset);
        table.kept[input].ids.resize(table.rules->specs[input].type == InputType::id ? rows : 0);
        std::copy_n(table.lent[input].values.begin(), table.lent[input].values.empty() ? 0 : rows,
                    table.kept[input].values.begin());
    }
}

std::optional<Value> cell(const BatchTable& table, std::size_t input, std::size_t row) {
    const LentColumn& lent = table.lent[input];
    const InputSpec& spec = table.rules->specs[input];
    if (!lent.ids.empty()) {
        return lent.has_id.empty() || lent.has_id[row] != 0 ? Value{lent.ids[row]} : Value{std::nullopt};
    }
    const float number = spec.lazy ? table.kept[input].values[row] : lent.is_set ? lent.values[row] : unset;
    if (!is_asked(number)) {
        return std::nullopt;
    }
    return typed_value(spec.type, number, spec.type == InputType::id ? table.kept[input].ids[row] : 0);
}

void think_alone(BatchData& batch, Brain& brain, std::uint32_t row, Workspace& workspace, bool may_ask) {
    Senses& senses = batch.senses;
    const Definition& definition = *batch.definition;
    SensesAccess::reset(senses);
    for (std::size_t input = 0; input < batch.own.lent.size(); ++input) {
        if (const auto value = cell(batch.own, input, row)) {
            senses.set(definition.inputs()[input], *value);
        }
    }
    for (std::size_t group = 0; group < batch.groups.size(); ++group) {
        const BatchTable& table = batch.groups[group];
        for (std::size_t at = target_rows(table, row); at < target_rows(table, row + 1); ++at) {
            const Senses::Target target = senses.add_target(definition.groups()[group], table.ids[at]);
            for (std::size_t input = 0; input < table.lent.size(); ++input) {
                if (const auto value = cell(table, input, at)) {
                    target.set(definition.program().groups[group].inputs[input], *value);
                }
            }
        }
    }
    for (std::size_t at = batch.claim_offsets.empty() ? 0 : batch.claim_offsets[row];
         !batch.claim_offsets.empty() && at < batch.claim_offsets[row + 1]; ++at) {
        senses.set_claim(batch.claims[at]);
    }
    Squad* const squad = batch.squads.empty() ? nullptr : batch.squads[row];
    if (squad != nullptr) {
        squad->brief(brain.bot(), batch.now, senses);
    }
    if (const Thought tried = brain.decide(batch.now, senses, workspace);
        may_ask && tried.refusal == Refusal::unanswered) {
        const Question& question = tried.unanswered;
        InputAt at{std::nullopt, definition.index(question.input).value_or(0), row};
        if (!question.input) {
            const GroupId group = definition.program().names<TargetInputKind>().scope(question.target_input);
            const auto ids = senses.targets(group);
            at = {definition.index(group), *definition.index(question.target_input),
                  target_rows(batch.groups[*definition.index(group)], row) +
                      static_cast<std::size_t>(std::find(ids.begin(), ids.end(), question.target) - ids.begin())};
        }
        batch.questions.push_back({question, row, at.group ? static_cast<std::uint32_t>(at.lane) : 0});
        batch.open.push_back({at});
        return;
    }
    const Thought thought = brain.think(batch.now, senses, workspace);
    if (squad != nullptr) {
        squad->submit(brain.bot(), thought);
    }
    batch.events.add(row, thought);
}

Result<> think_rows(Time now, BrainRows brains, BatchData& batch, Workspace& workspace) {
    batch.follow_reload();
    if (Result<> checked = check_arrays(batch, brains.size()); !checked) {
        return checked;
    }
    batch.now = now;
    if (batch.questions.empty()) {
        batch.events.clear();
        keep_columns(batch.own, brains.size());
        for (BatchTable& group : batch.groups) {
            keep_columns(group, target_rows(group, brains.size()));
        }
        for (std::uint32_t row = 0; row < brains.size(); ++row) {
            if (brains[row] != nullptr) {
                think_alone(batch, *brains[row], row, workspace, true);
            }
        }
        return {};
    }
    const auto asked = std::exchange(batch.questions, {});
    const auto open = std::exchange(batch.open, {});
    for (std::size_t i = 0; i < asked.size(); ++i) {
        if (const auto& answer = open[i].answer) {
            KeptColumn& kept = batch.table(open[i].at.group).kept[open[i].at.input];
            kept.values[open[i].at.lane] = kept.ids.empty() ? answer->number() : answer->id() ? 1 : 0;
            if (!kept.ids.empty()) {
                kept.ids[open[i].at.lane] = answer->id().value_or(0);
            }
        }
        think_alone(batch, *brains[asked[i].row], asked[i].row, workspace, open[i].answer.has_value());
    }
    return {};
}

} // namespace
} // namespace detail

Result<> think_many(Time now, std::span<Brain> brains, Batch& batch, Workspace& workspace) {
    return detail::think_rows(now, detail::BrainRows{brains}, detail::BatchData::of(batch), workspace);
}

Result<> think_many(Time now, std::span<Brain* const> brains, Batch& batch, Workspace& workspace) {
    return detail::think_rows(now, detail::BrainRows{brains}, detail::BatchData::of(batch), workspace);
}

} // namespace reckon
