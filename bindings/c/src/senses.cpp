// One bot's think. Its senses are the columns of a batch with one row.

#include <reckon/internal/text.hpp>

#include "names.hpp"
#include "thinker.hpp"

#include <algorithm>

namespace reckon::c {
namespace {

struct SensedColumn {
    reckon_name input = 0; ///< 0 unless it was set since the last clear.
    GroupId group{};
    bool is_id = false;
    bool is_lazy = false;
    std::vector<float> numbers{}; ///< For an id, 1 where it was set.
    std::vector<std::uint64_t> ids{};
    std::vector<std::uint8_t> has_id{};

    void resize(std::size_t rows) {
        numbers.resize(rows, unset);
        ids.resize(is_id ? rows : 0);
        has_id.resize(is_id ? rows : 0);
    }
};

struct SensedGroup {
    reckon_name group = 0;
    std::vector<TargetId> ids{};
    std::array<std::uint32_t, 2> offsets{};
};

/// The lists are indexed by the slots of names, which a reload keeps.
template <class T> T& in_slot(std::vector<T>& list, std::uint32_t slot) {
    if (slot >= list.size()) {
        list.resize(std::size_t{slot} + 1);
    }
    return list[slot];
}

class SensesObject final : public Thinker {
public:
    static constexpr ObjectType type = ObjectType::senses;

    using Thinker::Thinker;

    void clear() override {
        Thinker::clear();
        for (std::vector<SensedColumn>* columns : {&own_, &of_targets_}) {
            for (SensedColumn& column : *columns) {
                column.input = 0;
                column.resize(0);
            }
        }
        for (SensedGroup& group : groups_) {
            group.ids.clear();
        }
        told_claims_.clear();
    }

    /// The definition, for a call that changes the senses.
    const Definition& begin_change() {
        if (has_questions()) {
            fail(RECKON_BAD_ARGUMENT, "the senses cannot change while questions are open; write each answer into its "
                                      "question and think again, or clear them");
        }
        return definition();
    }

    void add_target(reckon_name group, TargetId target) {
        SensedGroup& sensed = in_slot(groups_, id_in<GroupId>(begin_change(), group).slot);
        sensed.group = group;
        sensed.ids.push_back(target);
    }

    /// `value_for` is `number_for` or `id_for`.
    template <class Given, class ValueFor> void set(reckon_name name, Given given, const ValueFor& value_for) {
        const Definition& current = begin_change();
        const AnyInput input = input_in(current, name);
        if (!input.is_given) {
            return;
        }
        const Value value = value_for(current, input, given);
        const std::size_t rows = rows_of(input.group);
        if (rows == 0) {
            fail(RECKON_BAD_ARGUMENT, input_text(current, input) + " was set before any target was added to the group");
        }
        SensedColumn& column = input.own ? in_slot(own_, input.own.slot) : in_slot(of_targets_, input.of_target.slot);
        column.input = name;
        column.group = input.group;
        column.is_id = input.spec->type == InputType::id;
        column.is_lazy = input.spec->lazy;
        column.resize(rows);
        column.numbers.back() = column.is_id ? 1 : value.number();
        if (column.is_id) {
            column.ids.back() = value.id().value_or(0);
            column.has_id.back() = value.id() ? 1 : 0;
        }
    }

    void add_claim(const reckon_claim& claim) {
        claim_in(begin_change(), claim);
        told_claims_.push_back(claim);
    }

    void think_one(reckon_brain brain, Time now, reckon_events& events) {
        if (brain == 0) {
            fail_handle(brain, {}, "the handle of the brain");
        }
        if (!has_questions()) {
            describe_arrays();
        }
        const auto claims = static_cast<std::uint32_t>(told_claims_.size());
        const std::array<std::uint32_t, 2> claim_offsets{0, claims};
        think({.size = sizeof(reckon_rows),
               .brain_count = 1,
               .column_count = static_cast<std::uint32_t>(columns_.size()),
               .group_count = static_cast<std::uint32_t>(targets_.size()),
               .claim_offset_count = claims != 0 ? 2U : 0U,
               .claim_count = claims,
               .brains = &brain,
               .columns = columns_.data(),
               .groups = targets_.data(),
               .claim_offsets = claim_offsets.data(),
               .claims = told_claims_.data()},
              now, events);
        if (events.refusal_count != 0) {
            fail(RECKON_REFUSED, refusal_text(0));
        }
    }

private:
    std::size_t rows_of(GroupId group) { return group ? in_slot(groups_, group.slot).ids.size() : 1; }

    void describe_arrays() {
        columns_.clear();
        for (std::vector<SensedColumn>* columns : {&own_, &of_targets_}) {
            for (SensedColumn& column : *columns) {
                if (column.input != 0) {
                    describe_column(column);
                }
            }
        }
        targets_.clear();
        for (SensedGroup& group : groups_) {
            if (!group.ids.empty()) {
                group.offsets[1] = static_cast<std::uint32_t>(group.ids.size());
                targets_.push_back({group.group, 2, group.offsets[1], group.offsets.data(), group.ids.data()});
            }
        }
    }

    void describe_column(SensedColumn& column) {
        column.resize(rows_of(column.group));
        const auto count = static_cast<std::uint32_t>(column.numbers.size());
        if (!column.is_id) {
            columns_.push_back({column.input, count, 0, column.numbers.data(), nullptr});
            return;
        }
        // A column of ids has no cell that means "ask".
        if (column.is_lazy &&
            std::count(column.numbers.begin(), column.numbers.end(), 1.0F) != std::ssize(column.numbers)) {
            const Definition& current = definition();
            fail(RECKON_BAD_ARGUMENT, input_text(current, input_in(current, column.input)) +
                                          " is a lazy id; set it for all the targets or for none");
        }
        columns_.push_back({column.input, count, 1, column.ids.data(), column.has_id.data()});
    }

    std::vector<SensedColumn> own_;
    std::vector<SensedColumn> of_targets_;
    std::vector<SensedGroup> groups_;
    std::vector<reckon_claim> told_claims_;
    std::vector<reckon_column> columns_;
    std::vector<reckon_targets> targets_;
};

} // namespace
} // namespace reckon::c

using namespace reckon;
using namespace reckon::c;

reckon_status reckon_senses_create(reckon_definition definition, reckon_senses* senses) {
    return create_in<SensesObject>(definition, senses, "senses");
}

reckon_status reckon_senses_add_target(reckon_senses senses, reckon_name group, uint64_t target) {
    return call<SensesObject>(senses, [&](SensesObject& object) { object.add_target(group, target); });
}

reckon_status reckon_senses_set(reckon_senses senses, reckon_name input, double value) {
    return call<SensesObject>(senses, [&](SensesObject& object) { object.set(input, value, number_for); });
}

reckon_status reckon_senses_set_id(reckon_senses senses, reckon_name input, uint64_t id, int32_t has_id) {
    return call<SensesObject>(senses,
                              [&](SensesObject& object) { object.set(input, optional_id(id, has_id), id_for); });
}

reckon_status reckon_senses_add_claim(reckon_senses senses, const reckon_claim* claim) {
    return call<SensesObject>(senses, [&](SensesObject& object) { object.add_claim(required(claim, "claim")); });
}

reckon_status reckon_think(reckon_senses senses, reckon_brain brain, int64_t now, reckon_events* events) {
    forget_events(events);
    return call<SensesObject>(
        senses, [&](SensesObject& object) { object.think_one(brain, Time{now}, sized(events, "events")); });
}
