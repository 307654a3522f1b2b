#include <reckon/batch.hpp>

#include <reckon/internal/reload.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "batch/batch_check.hpp"
#include "batch/batch_data.hpp"
#include "handle_error.hpp"

#include <algorithm>
#include <string>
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

/// False if an observer is trying to change the batch that it was called from.
bool may_change(BatchData& batch) {
    if (batch.is_thinking) {
        note_mistake(batch, {"the batch was changed during its think_many(), which was ignored"});
    }
    return !batch.is_thinking;
}

// These put a loan in the tables, if the definition has a use for it.

void put_column(BatchData& batch, const InputAt& at, const LentColumn& column) {
    BatchTable& table = batch.tables.table(at.group);
    if (!is_derived(table.rules->specs[at.input])) {
        table.lent[at.input] = column;
    } else if (!table.rules->is_ignored[at.input]) {
        note_mistake(batch, {column_name(batch, at) + R"( was given a column, but it is derived from its "value")"});
    }
}

template <class Kind> void put_loan(BatchData& batch, const Loan<Kind, LentColumn>& loan) {
    const Definition& definition = *batch.definition;
    if (const auto index = definition.index(loan.handle)) {
        put_column(batch, {definition.index(definition.program().names<Kind>().scope(loan.handle)), *index},
                   loan.arrays);
    }
}

void put_loan(BatchData& batch, const Loan<GroupKind, LentTargets>& loan) {
    if (const auto index = batch.definition->index(loan.handle)) {
        batch.tables.groups[*index].offsets = loan.arrays.offsets;
        batch.tables.groups[*index].ids = loan.arrays.ids;
    }
}

/// Keeps the arrays even for a name that an edit has removed, since another may bring it back.
template <class Kind, class Arrays>
void lend(BatchData& batch, std::vector<Loan<Kind, Arrays>>& loans, const Loan<Kind, Arrays>& loan, const char* noun) {
    if (!may_change(batch)) {
        return;
    }
    batch.follow_reload();
    // While questions are open, the batch may be behind the host.
    if (!batch.definition->index(loan.handle) && current(batch.definition)->name(loan.handle).empty()) {
        note_mistake(batch, handle_error(*batch.definition, loan.handle, noun));
        return;
    }
    loans.resize(std::max<std::size_t>(loans.size(), loan.handle.slot + 1));
    put_loan(batch, loans[loan.handle.slot] = loan);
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

BatchData::BatchData(DefinitionPtr first) : definition(std::move(first)), senses(definition) {
    make_tables();
}

void BatchData::make_tables() {
    tables.own = table_for(definition->program().rules);
    tables.groups.clear();
    for (const CompiledGroup& group : definition->program().groups) {
        tables.groups.push_back(table_for(group.rules));
    }
    const auto put_all = [&](const auto& loans) {
        std::for_each(loans.begin(), loans.end(), [&](const auto& loan) { put_loan(*this, loan); });
    };
    put_all(own_loans);
    put_all(group_loans);
    put_all(target_loans);
}

void BatchData::follow_reload() {
    if (definition->program().is_replaced && questions.open().empty()) {
        senses = Senses{current(definition)};
        definition = senses.definition();
        make_tables();
    }
}

} // namespace detail

Batch::Batch(DefinitionPtr definition) : data_(std::make_unique<detail::BatchData>(std::move(definition))) {}
Batch::Batch(Batch&& other) noexcept = default;
Batch& Batch::operator=(Batch&& other) noexcept = default;
Batch::~Batch() = default;

void Batch::clear() {
    if (!detail::may_change(*data_)) {
        return;
    }
    const auto forget = [](detail::BatchTable& table) {
        table.offsets = {};
        table.ids = {};
        std::fill(table.lent.begin(), table.lent.end(), detail::LentColumn{});
    };
    forget(data_->tables.own);
    std::for_each(data_->tables.groups.begin(), data_->tables.groups.end(), forget);
    data_->own_loans.clear();
    data_->group_loans.clear();
    data_->target_loans.clear();
    set_squads({});
    set_claims({}, {});
    data_->mistake.reset();
    if (const std::size_t open = data_->questions.open().size(); open != 0) {
        detail::note_mistake(*data_, {"the batch was cleared with " + std::to_string(open) +
                                      " questions open, so its events were never listed; while it has questions, "
                                      "answer them and call think_many() again"});
    }
    data_->questions.drop();
    data_->events.clear();
    data_->follow_reload();
}

void Batch::set(InputId input, Borrowed<float> values) {
    detail::lend(*data_, data_->own_loans, {input, {.form = detail::ColumnForm::floats, .values = values}}, "input");
}

void Batch::set(TargetInputId input, Borrowed<float> values) {
    detail::lend(*data_, data_->target_loans, {input, {.form = detail::ColumnForm::floats, .values = values}},
                 "target input");
}

void Batch::set(InputId input, Borrowed<std::uint64_t> ids, Borrowed<std::uint8_t> has_id) {
    detail::lend(*data_, data_->own_loans, {input, {detail::ColumnForm::ids, {}, ids, has_id}}, "input");
}

void Batch::set(TargetInputId input, Borrowed<std::uint64_t> ids, Borrowed<std::uint8_t> has_id) {
    detail::lend(*data_, data_->target_loans, {input, {detail::ColumnForm::ids, {}, ids, has_id}}, "target input");
}

void Batch::set_targets(GroupId group, Borrowed<std::uint32_t> offsets, Borrowed<TargetId> ids) {
    detail::lend(*data_, data_->group_loans, {group, {offsets, ids}}, "group");
}

void Batch::set_squads(Borrowed<Squad*> squads) {
    if (detail::may_change(*data_)) {
        data_->tables.squads = squads;
    }
}

void Batch::set_claims(Borrowed<std::uint32_t> offsets, Borrowed<Claim> claims) {
    if (detail::may_change(*data_)) {
        data_->tables.claim_offsets = offsets;
        data_->tables.claims = claims;
    }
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
