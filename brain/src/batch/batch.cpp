#include <reckon/batch.hpp>

#include <reckon/internal/reload.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "batch/batch_check.hpp"
#include "batch/batch_data.hpp"
#include "handle_error.hpp"

#include <utility>

namespace reckon {
namespace detail {
namespace {

static_assert(std::bit_cast<std::uint32_t>(unset) == not_asked_bits);

BatchTable table_for(const InputRules& rules) {
    return {.rules = &rules,
            .lent = std::vector<LentColumn>(rules.specs.size()),
            .kept = std::vector<KeptColumn>(rules.specs.size())};
}

void note_mistake(BatchData& batch, Error error) {
    if (!batch.mistake) {
        batch.mistake = std::move(error);
    }
}

/// None for a name that an edit has removed, and for any other unknown handle, which is a mistake.
template <class Kind> std::optional<std::size_t> index_in(BatchData& batch, Handle<Kind> handle, const char* noun) {
    batch.follow_reload();
    const auto index = batch.definition->index(handle);
    if (!index && batch.definition->name(handle).empty()) {
        note_mistake(batch, handle_error(*batch.definition, handle, noun));
    }
    return index;
}

void lend_column(BatchData& batch, const InputAt& at, const LentColumn& column, bool holds_ids) {
    BatchTable& table = batch.tables.table(at.group);
    const InputSpec& spec = table.rules->specs[at.input];
    if (table.rules->is_ignored[at.input]) {
        return;
    }
    if (is_derived(spec)) {
        note_mistake(batch, {column_name(batch, at) + R"( was given a column, but it is derived from its "value")"});
    } else if (holds_ids != (spec.type == InputType::id)) {
        note_mistake(batch, {column_name(batch, at) + (holds_ids ? " takes a column of floats, not one of ids"
                                                                 : " takes a column of ids, not one of floats")});
    } else {
        table.lent[at.input] = column;
    }
}

void lend(BatchData& batch, InputId input, const LentColumn& column, bool holds_ids) {
    if (const auto index = index_in(batch, input, "input")) {
        lend_column(batch, {std::nullopt, *index}, column, holds_ids);
    }
}

void lend(BatchData& batch, TargetInputId input, const LentColumn& column, bool holds_ids) {
    if (const auto index = index_in(batch, input, "target input")) {
        const Definition& definition = *batch.definition;
        lend_column(batch, {definition.index(definition.program().names<TargetInputKind>().scope(input)), *index},
                    column, holds_ids);
    }
}

template <class Input> void lend_again(BatchData& batch, const BatchTable& before, std::span<const Input> inputs) {
    for (std::size_t input = 0; input < inputs.size(); ++input) {
        if (before.lent[input].is_set) {
            lend(batch, inputs[input], before.lent[input], before.rules->specs[input].type == InputType::id);
        }
    }
}

template <class Event> std::span<const Event> once_answered(const BatchData& batch, const std::vector<Event>& events) {
    return batch.questions.open().empty() ? std::span{events} : std::span<const Event>{};
}

} // namespace

void BatchEvents::clear() noexcept {
    stopped.clear();
    started.clear();
    active.clear();
    claims.clear();
    refusals.clear();
}

BatchData::BatchData(DefinitionPtr first)
    : definition(std::move(first)), tables{table_for(definition->program().rules)}, senses(definition) {
    for (const CompiledGroup& group : definition->program().groups) {
        tables.groups.push_back(table_for(group.rules));
    }
}

void BatchData::follow_reload() {
    if (!definition->program().is_replaced || is_thinking || !questions.open().empty()) {
        return;
    }
    BatchData next{current(definition)};
    lend_again(next, tables.own, definition->inputs());
    for (std::size_t group = 0; group < tables.groups.size(); ++group) {
        const GroupId id = definition->groups()[group];
        if (const auto index = next.definition->index(id)) {
            next.tables.groups[*index].offsets = tables.groups[group].offsets;
            next.tables.groups[*index].ids = tables.groups[group].ids;
            lend_again(next, tables.groups[group], definition->inputs(id));
        }
    }
    definition = std::move(next.definition);
    tables.own = std::move(next.tables.own);
    tables.groups = std::move(next.tables.groups);
    senses = std::move(next.senses);
    if (next.mistake) {
        note_mistake(*this, *next.mistake);
    }
}

} // namespace detail

Batch::Batch(DefinitionPtr definition) : data_(std::make_unique<detail::BatchData>(std::move(definition))) {}
Batch::Batch(Batch&& other) noexcept = default;
Batch& Batch::operator=(Batch&& other) noexcept = default;
Batch::~Batch() = default;

void Batch::clear() {
    const auto forget = [](detail::BatchTable& table) {
        table.offsets = {};
        table.ids = {};
        std::fill(table.lent.begin(), table.lent.end(), detail::LentColumn{});
    };
    forget(data_->tables.own);
    std::for_each(data_->tables.groups.begin(), data_->tables.groups.end(), forget);
    data_->tables.squads = {};
    set_claims({}, {});
    data_->mistake.reset();
    data_->dropped_questions += data_->questions.open().size();
    data_->questions.drop();
    data_->events.clear();
    data_->follow_reload();
}

void Batch::set(InputId input, std::span<const float> values) {
    detail::lend(*data_, input, {.values = values, .is_set = true}, false);
}

void Batch::set(TargetInputId input, std::span<const float> values) {
    detail::lend(*data_, input, {.values = values, .is_set = true}, false);
}

void Batch::set(InputId input, std::span<const std::uint64_t> ids, std::span<const std::uint8_t> has_id) {
    detail::lend(*data_, input, {.ids = ids, .has_id = has_id, .is_set = true}, true);
}

void Batch::set(TargetInputId input, std::span<const std::uint64_t> ids, std::span<const std::uint8_t> has_id) {
    detail::lend(*data_, input, {.ids = ids, .has_id = has_id, .is_set = true}, true);
}

void Batch::set_targets(GroupId group, std::span<const std::uint32_t> offsets, std::span<const TargetId> ids) {
    if (const auto index = detail::index_in(*data_, group, "group")) {
        data_->tables.groups[*index].offsets = offsets;
        data_->tables.groups[*index].ids = ids;
    }
}

void Batch::set_squads(std::span<Squad* const> squads) {
    data_->tables.squads = squads;
}

void Batch::set_claims(std::span<const std::uint32_t> offsets, std::span<const Claim> claims) {
    data_->tables.claim_offsets = offsets;
    data_->tables.claims = claims;
}

std::span<const BatchQuestion> Batch::questions() const noexcept {
    return data_->questions.open();
}

bool Batch::answer(std::size_t question, Value value) noexcept {
    return data_->questions.answer(question, value);
}

std::span<const BatchStop> Batch::stopped() const noexcept {
    return detail::once_answered(*data_, data_->events.stopped);
}

std::span<const BatchDecision> Batch::started() const noexcept {
    return detail::once_answered(*data_, data_->events.started);
}

std::span<const BatchDecision> Batch::active() const noexcept {
    return detail::once_answered(*data_, data_->events.active);
}

std::span<const BatchClaimRequest> Batch::claims() const noexcept {
    return detail::once_answered(*data_, data_->events.claims);
}

std::span<const BatchRefusal> Batch::refusals() const noexcept {
    return detail::once_answered(*data_, data_->events.refusals);
}

const DefinitionPtr& Batch::definition() const noexcept {
    return data_->definition;
}

} // namespace reckon
