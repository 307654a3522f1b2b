#include <reckon/senses.hpp>

#include <reckon/internal/inlining.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/terms.hpp>

#include "think/find_slot.hpp"

#include <algorithm>

namespace reckon {
namespace {

using detail::copy_blocks;
using detail::find_slot;
using detail::lane_count;
using detail::SensesAccess;

constexpr detail::HandleCache empty_cache;

RECKON_NOINLINE void make_room(detail::TargetTable& table, std::size_t targets) {
    if (const std::size_t lanes = detail::padded(targets); table.ids.size() < lanes) {
        // A group with no inputs gets a block too, so that each lane has an address.
        table.values.resize(std::max(lanes / lane_count * table.stride, lane_count));
        table.id_values.resize(table.rules->ids.empty() ? 0 : table.values.size());
        table.ids.resize(lanes);
    }
}

/// Puts defaults in the blocks that `count` more targets need.
void make_ready(detail::TargetTable& table, std::size_t count) {
    const std::size_t needed = table.count + count;
    if (needed > table.ids.size()) [[unlikely]] {
        make_room(table, needed);
    }
    for (; table.ready < needed; table.ready += lane_count) {
        copy_blocks(table.defaults, table.stride, table.values.data() + table.ready / lane_count * table.stride);
    }
}

} // namespace

Senses::Senses(DefinitionPtr definition) : definition_(std::move(definition)) {
    const detail::Program& program = definition_->program();
    input_cache_ = &program.input_cache;
    group_cache_ = &program.group_cache;
    discarded_.handle_cache = &empty_cache;
    values_.resize(program.defaults.size());
    id_values_.resize(program.rules.ids.empty() ? 0 : values_.size());
    for (const detail::CompiledGroup& group : program.groups) {
        detail::TargetTable& table = groups_.emplace_back();
        table.handle_cache = &group.handle_cache;
        table.slots = group.slots;
        table.rules = &group.rules;
        table.defaults = group.defaults.data();
        table.stride = group.defaults.size();
    }
    detail::TargetTable& nobody = groups_.emplace_back();
    nobody.count = 1;
    nobody.ids.resize(lane_count);
    asked_.reserve(program.rules.lazy.size());
    reset();
}

void Senses::clear() {
    if (definition_->program().is_replaced) [[unlikely]] {
        follow_reload();
    }
    reset();
}

RECKON_NOINLINE void Senses::follow_reload() {
    if (DefinitionPtr latest = detail::current(definition_); latest != definition_) {
        Senses next{std::move(latest)};
        for (std::size_t group = 0; group < definition_->groups().size(); ++group) {
            next.reserve(definition_->groups()[group], groups_[group].ids.size());
        }
        *this = std::move(next);
    }
}

void Senses::reset() noexcept {
    copy_blocks(definition_->program().defaults.data(), values_.size(), values_.data());
    for (auto table = groups_.begin(); table + 1 < groups_.end(); ++table) {
        table->count = 0;
        table->ready = 0;
        table->fault.refusal = Refusal::none;
    }
    claims_.clear();
    asked_.clear();
    asked_for_.reset();
    fault_.refusal = Refusal::none;
    targets_left_out_ = 0;
    fallback_depth_ = 0;
}

void Senses::reserve(GroupId group, std::size_t targets) {
    if (const auto index = definition_->index(group)) {
        make_room(groups_[*index], (std::min)(targets, limits::targets));
    }
    std::size_t lazy_values = definition_->program().rules.lazy.size();
    for (const detail::TargetTable& table : SensesAccess::groups(*this)) {
        lazy_values += table.rules->lazy.size() * table.ids.size();
    }
    asked_.reserve(lazy_values);
}

detail::TargetTable& Senses::extend(GroupId group, std::size_t count) {
    // The usual case is a group's first targets, in one block. It makes no call, so it saves no registers.
    if (group_cache_->has(group) && count <= lane_count) {
        if (detail::TargetTable& table = groups_[group_cache_->offset(group)]; table.ready == 0 && !table.ids.empty()) {
            table.ready = count == 0 ? 0 : lane_count;
            copy_blocks(table.defaults, table.stride, table.values.data());
            return table;
        }
    }
    return extend_slowly(group, count);
}

RECKON_NOINLINE detail::TargetTable& Senses::extend_slowly(GroupId group, std::size_t count) {
    const detail::Slot* slot = find_slot(definition_->program().names<GroupKind>().slots(), group, fault_);
    if (slot == nullptr) {
        return discarded_;
    }
    detail::TargetTable& table = groups_[slot->index];
    if (count > limits::targets - table.count) [[unlikely]] {
        const std::size_t extra = count - (limits::targets - table.count);
        targets_left_out_ += static_cast<std::uint32_t>(std::min<std::size_t>(extra, UINT32_MAX - targets_left_out_));
        count -= extra;
        if (count == 0) {
            return discarded_;
        }
    }
    make_ready(table, count);
    return table;
}

Senses::Target Senses::add_slowly(GroupId group, TargetId id) {
    detail::TargetTable& table = extend(group, 1);
    return &table == &discarded_ ? Target{discarded_, 0} : append(table, id);
}

std::optional<Senses::Target> Senses::find_target(GroupId group, TargetId id) noexcept {
    const auto index = definition_->index(group);
    const auto ids = targets(group);
    const auto found = std::find(ids.begin(), ids.end(), id);
    if (!index || found == ids.end()) {
        return std::nullopt;
    }
    return Target{groups_[*index], groups_[*index].first_value(static_cast<std::size_t>(found - ids.begin()))};
}

void Senses::set_claim(const Claim& claim) {
    if (find_slot(definition_->program().names<BehaviorKind>().slots(), claim.behavior, fault_) == nullptr) {
        return;
    }
    // Sorted, so that a think finds one quickly and the order of setting leaves no trace.
    const auto before = [](const Claim& a, const Claim& b) {
        return std::tie(a.behavior, a.target) < std::tie(b.behavior, b.target);
    };
    const auto found = std::lower_bound(claims_.begin(), claims_.end(), claim, before);
    if (found != claims_.end() && !before(claim, *found)) {
        *found = claim;
    } else {
        claims_.insert(found, claim);
    }
}

std::optional<ClaimStatus> Senses::claim(BehaviorId behavior, std::optional<TargetId> target) const noexcept {
    const auto found = std::partition_point(claims_.begin(), claims_.end(), [&](const Claim& claim) {
        return std::tie(claim.behavior, claim.target) < std::tie(behavior, target);
    });
    if (found == claims_.end() || found->behavior != behavior || found->target != target) {
        return std::nullopt;
    }
    return found->status;
}

void Senses::ask_all(Answers answers) {
    if (!answers) {
        return;
    }
    const detail::Program& program = definition_->program();
    SensesAccess::forget_answers(*this);
    for (const std::uint32_t input : program.rules.lazy) {
        if (!detail::is_asked(values_[input])) {
            SensesAccess::ask(*this, {std::nullopt, input}, answers);
        }
    }
    for (std::size_t group = 0; group < program.groups.size(); ++group) {
        const detail::TargetTable& table = groups_[group];
        for (std::size_t lane = 0; lane < table.count; ++lane) {
            for (const std::uint32_t input : table.rules->lazy) {
                if (!detail::is_asked(table.values[SensesAccess::offset(table, input, lane)])) {
                    SensesAccess::ask(*this, {group, input, lane}, answers);
                }
            }
        }
    }
}

std::span<const TargetId> Senses::targets(GroupId group) const noexcept {
    const auto index = definition_->program().names<GroupKind>().index(group);
    return index ? std::span{groups_[*index].ids.data(), groups_[*index].count} : std::span<const TargetId>{};
}

} // namespace reckon
