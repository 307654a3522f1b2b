#include "thinker.hpp"

#include <reckon/internal/hosts.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "decisions.hpp"
#include "names.hpp"
#include "think_observer.hpp"

#include <algorithm>
#include <bit>
#include <variant>

static_assert(std::bit_cast<std::uint32_t>(reckon::unset) == RECKON_UNSET_BITS);

namespace reckon::c {
namespace {

reckon_name asked_input(const Question& question) noexcept {
    return question.input ? to_name(question.input) : to_name(question.target_input);
}

reckon_refusal to_refusal(const BatchRefusal& refusal) {
    const auto name_of = []<class Held>(Held handle) -> reckon_name {
        if constexpr (std::is_same_v<Held, InputId> || std::is_same_v<Held, TargetInputId>) {
            return to_name(handle);
        } else {
            return 0;
        }
    };
    switch (refusal.refusal) {
    case Refusal::unset_input:
        return {asked_input(refusal.unanswered), refusal.row, RECKON_UNSET_INPUT};
    case Refusal::unanswered:
        return {asked_input(refusal.unanswered), refusal.row, RECKON_UNANSWERED};
    case Refusal::wrong_type:
    case Refusal::rounded_input:
        return {std::visit(name_of, refusal.bad_handle), refusal.row, RECKON_WRONG_VALUE};
    default:
        return {0, refusal.row, RECKON_OTHER_REFUSAL};
    }
}

template <class From, class To, class Convert>
To* convert_all(std::span<const From> from, std::vector<To>& to, std::uint32_t& count, const Convert& convert) {
    if (to.size() < from.size()) {
        to.resize(std::max(from.size(), 2 * to.size()));
    }
    std::transform(from.begin(), from.end(), to.begin(), convert);
    count = static_cast<std::uint32_t>(from.size());
    return to.data();
}

/// The callers of the C API keep arrays with room to spare, and say how many brains there are.
template <class T> std::span<const T> at_most(std::span<const T> array, std::size_t most) {
    return array.first(std::min(array.size(), most));
}

template <class T> std::span<const T> cells_of(const reckon_column& column, std::size_t most) {
    return at_most(array_of(static_cast<const T*>(column.cells), column.count, "cells"), most);
}

} // namespace

Thinker::Thinker(Ref<DefinitionObject> its_owner)
    : owner(std::move(its_owner)), definition_(owner->loaded()), batch_(definition_) {
    note_behaviors_on_points();
}

const Definition& Thinker::definition() {
    if (definition_->program().is_replaced) {
        definition_ = detail::current(definition_);
    }
    return *definition_;
}

Senses& Thinker::scratch_senses() {
    if (!scratch_) {
        scratch_.emplace(definition_);
    }
    scratch_->clear();
    return *scratch_;
}

void Thinker::clear() {
    if (has_questions()) {
        batch_ = Batch{definition_};
    }
}

void Thinker::think(const reckon_rows& rows, Time now, reckon_events& events) {
    const std::span<const reckon_brain> brains = array_of(rows.brains, rows.brain_count, "brains");
    if (has_questions()) {
        check_same_think(rows, now);
        rows_.resume(*owner, brains);
        take_answers();
    } else {
        batch_.clear();
        rows_.assign(*owner, brains);
        now_ = now;
        lent_columns_.clear();
        lent_groups_.clear();
        for (const reckon_column& column : array_of(rows.columns, rows.column_count, "columns")) {
            lent_columns_.push_back(column.input);
        }
        for (const reckon_targets& targets : array_of(rows.groups, rows.group_count, "groups")) {
            lent_groups_.push_back(targets.group);
        }
    }
    lend(rows);
    ThinkObserver observer{*owner, rows_.watched(), now};
    workspace_.set_observer(observer.is_needed() ? &observer : nullptr);
    // All else that `think_many` can object to has been checked by now.
    value_or_fail(think_many(now, rows_.brains(), batch_, workspace_), RECKON_SHORT_ARRAY);
    list_events(events);
}

void Thinker::check_same_think(const reckon_rows& rows, Time now) const {
    if (now != now_) {
        fail(RECKON_BAD_ARGUMENT, "the think at " + std::to_string(now_.count()) +
                                      " ms has open questions; answer them and call again with that time, not " +
                                      std::to_string(now.count()));
    }
    if (!std::ranges::equal(array_of(rows.columns, rows.column_count, "columns"), lent_columns_, {},
                            &reckon_column::input) ||
        !std::ranges::equal(array_of(rows.groups, rows.group_count, "groups"), lent_groups_, {},
                            &reckon_targets::group)) {
        fail(RECKON_BAD_ARGUMENT, "the open questions were asked with other columns or groups; call again with those");
    }
}

void Thinker::lend(const reckon_rows& rows) {
    for (const reckon_targets& targets : std::span{rows.groups, rows.group_count}) {
        const auto group = id_in<GroupId>(*batch_.definition(), targets.group);
        batch_.set_targets(
            group, at_most(array_of(targets.offsets, targets.offset_count, "offsets"), rows_.brains().size() + 1),
            array_of(targets.ids, targets.id_count, "ids"));
    }
    for (const reckon_column& column : std::span{rows.columns, rows.column_count}) {
        lend(column);
    }
    batch_.set_squads(rows_.squads());
    lend_claims(rows);
}

void Thinker::lend(const reckon_column& column) {
    const AnyInput input = input_in(*batch_.definition(), column.input);
    if (!input.is_given) {
        return;
    }
    check_not_derived(*batch_.definition(), input);
    // An id is twice as wide as a float, and a reload may change the type of an input that an earlier one added.
    const bool takes_ids = input.spec->type == InputType::id;
    if (takes_ids != (column.holds_ids != 0)) {
        fail(RECKON_BAD_ARGUMENT, input_text(*batch_.definition(), input) +
                                      (takes_ids ? " takes a column that `holds_ids`, not one of floats"
                                                 : " takes a column of floats, not one that `holds_ids`"));
    }
    input.visit([&]<class Id>(Id id) {
        const std::size_t most = std::same_as<Id, InputId> ? rows_.brains().size() : column.count;
        if (takes_ids) {
            const std::span<const std::uint8_t> has_id{column.has_id, column.has_id != nullptr ? column.count : 0};
            batch_.set(id, cells_of<std::uint64_t>(column, most), at_most(has_id, most));
        } else {
            batch_.set(id, cells_of<float>(column, most));
        }
    });
}

void Thinker::lend_claims(const reckon_rows& rows) {
    const Definition& current = *batch_.definition();
    claims_.clear();
    for (const reckon_claim& claim : array_of(rows.claims, rows.claim_count, "claims")) {
        claims_.push_back(claim_in(current, claim));
    }
    const auto offsets = array_of(rows.claim_offsets, rows.claim_offset_count, "claim_offsets");
    batch_.set_claims(at_most(offsets, rows_.brains().size() + 1), claims_);
}

void Thinker::take_answers() {
    const std::span<const BatchQuestion> asked = batch_.questions();
    reckon_name last_input = 0;
    InputType type = InputType::number;
    for (std::size_t position = 0; position < std::min(asked.size(), questions_.size()); ++position) {
        const reckon_question& question = questions_[position];
        if (std::bit_cast<std::uint32_t>(question.answer) == RECKON_UNSET_BITS) {
            continue;
        }
        // The host could have overwritten its copy of the name.
        if (const reckon_name input = asked_input(asked[position]); input != last_input) {
            last_input = input;
            type = input_in(*batch_.definition(), input).spec->type;
        }
        if (type == InputType::number) {
            batch_.answer(position, question.answer);
        } else if (type == InputType::id) {
            batch_.answer(position, optional_id(question.answer_id, question.answer != 0 ? 1 : 0));
        } else {
            batch_.answer(position, detail::typed_value(type, question.answer));
        }
    }
}

void Thinker::note_behaviors_on_points() {
    const Definition& current = *batch_.definition();
    if (noted_generation_ == current.program().generation) {
        return;
    }
    for (std::size_t index = 0; index < current.behaviors().size(); ++index) {
        const std::size_t slot = current.behaviors()[index].slot;
        is_on_points_.resize(std::max(is_on_points_.size(), slot + 1));
        is_on_points_[slot] = detail::targets_positions(current, index) ? 1 : 0;
    }
    noted_generation_ = current.program().generation;
}

void Thinker::list_events(reckon_events& events) {
    note_behaviors_on_points();
    const auto is_on_points = [&](BehaviorId behavior) {
        return behavior.slot < is_on_points_.size() && is_on_points_[behavior.slot] != 0;
    };
    const auto decision = [&](const BatchDecision& one) {
        return to_decision(one, one.row, is_on_points(one.behavior));
    };
    events.questions = convert_all(batch_.questions(), questions_, events.question_count, [](const BatchQuestion& one) {
        return reckon_question{asked_input(one), one.target, 0, one.row, one.target_row, unset, 0};
    });
    events.stopped = convert_all(batch_.stopped(), stopped_, events.stopped_count, [&](const BatchStop& one) {
        return to_stop(one, one.row, is_on_points(one.decision.behavior));
    });
    events.started = convert_all(batch_.started(), started_, events.started_count, decision);
    events.active = convert_all(batch_.active(), active_, events.active_count, decision);
    events.claims = convert_all(batch_.claims(), requests_, events.claim_count, [](const BatchClaimRequest& one) {
        const auto has_target = static_cast<std::uint8_t>(one.target.has_value());
        return reckon_claim{to_name(one.behavior), one.target.value_or(0), one.row, one.score, has_target, 0, {}};
    });
    events.refusals = convert_all(batch_.refusals(), refusals_, events.refusal_count, to_refusal);
}

std::string Thinker::refusal_text(std::size_t position) const {
    const std::span<const BatchRefusal> refusals = batch_.refusals();
    if (position >= refusals.size()) {
        fail(RECKON_BAD_ARGUMENT, "the latest events have " + detail::counted(refusals.size(), "refusal") +
                                      ", so none at position " + std::to_string(position));
    }
    const Definition& current = *batch_.definition();
    const reckon_refusal refusal = to_refusal(refusals[position]);
    if (refusal.cause == RECKON_UNANSWERED) {
        return "the question about " + input_text(current, input_in(current, refusal.input)) + " was not answered";
    }
    return describe_refusal(refusals[position], current);
}

void forget_events(reckon_events* events) noexcept {
    if (events != nullptr && events->size >= sizeof(reckon_events)) {
        const std::uint32_t size = events->size;
        *events = {};
        events->size = size;
    }
}

Claim claim_in(const Definition& definition, const reckon_claim& claim) {
    if (claim.status > RECKON_TAKEN) {
        fail(RECKON_BAD_ARGUMENT,
             "a claim's `status` is " + std::to_string(claim.status) + ", not RECKON_GRANTED or RECKON_TAKEN");
    }
    return {id_in<BehaviorId>(definition, claim.behavior), optional_id(claim.target, claim.has_target),
            claim.status == RECKON_GRANTED ? ClaimStatus::granted : ClaimStatus::taken};
}

} // namespace reckon::c
