#include "think/culler.hpp"

#include <reckon/internal/terms.hpp>

#include <algorithm>

namespace reckon::detail {

Mask find_open_priorities(const Program& program, const Policy& policy, const BotInputs& inputs) {
    Mask closed = 0;
    for (const SharedGate& gate : program.priority_gates) {
        const float bound = gate.term.shape == Shape::comparison ? inputs.own(gate.term.second) : 0;
        closed |= passes(gate.term, inputs.own(gate.term.input), bound) ? 0 : gate.users;
    }
    return policy.nonempty_priorities & ~closed;
}

void Culler::begin() {
    const Program& program = context_.program;
    Scratch& scratch = context_.scratch;
    TileBits* const may_be_viable = scratch.may_be_viable.data();
    const std::size_t tiles = program.tiles;
    for (std::size_t tile = 0; tile < tiles; ++tile) {
        may_be_viable[tile] = enabled_in(program, tile, context_.brain.sets);
    }
    const BoundWeights weights{context_.ceilings, program.min_scores.data()};
    if (context_.batch != nullptr) {
        scratch.kernel.weigh_bounds(context_.batch->highest, weights, tiles, scratch.bounds.data(), may_be_viable);
    } else {
        drop_empty_groups();
        own_may_have_nan_ =
            scratch.kernel.bound_own(program.bound_table.tables(), context_.inputs.own_values(), weights,
                                     scratch.row_offsets.data(), scratch.bounds.data(), may_be_viable);
    }
    bool may_wait = false;
    for (const Running& running : context_.running) {
        may_be_viable[running.behavior->tile] &= ~running.behavior->if_alone;
        may_wait |= running.behavior->has_delay;
    }
    Mask live = context_.running_priorities;
    for (std::size_t tile = 0; tile < tiles; ++tile) {
        may_wait |= (may_be_viable[tile] & program.delayed_bits[tile]) != 0;
        for (TileBits rest = may_be_viable[tile]; rest != 0;) {
            const TierPart& part = context_.policy.parts[context_.policy.part_at[tile * own_tile + lowest_bit(rest)]];
            live |= part.priority;
            rest &= ~part.bits;
        }
    }
    may_wait_ = may_wait;
    live_ = live & context_.open_priorities;
}

void Culler::drop_empty_groups() const {
    const TileBits* members = context_.program.group_members.data();
    const std::size_t groups = context_.program.groups.size();
    for (std::size_t tile = 0; tile < context_.program.tiles; ++tile, members += groups) {
        TileBits empty = 0;
        for_each_bit(context_.program.targeted_groups & ~filled_, 0,
                     [&](std::size_t group) { empty |= members[group]; });
        context_.scratch.may_be_viable[tile] &= ~empty;
    }
}

TileBits Culler::cull(const TierPart& part, TileBits behaviors, float floor) {
    for_each_bit(part.groups & unbounded_groups_, 0, [&](std::size_t group) {
        const Program& program = context_.program;
        if ((behaviors & program.group_members[part.tile * program.groups.size() + group]) != 0) {
            bound_group(group);
        }
    });
    const float* const bounds = &context_.scratch.bounds[part.tile * own_tile];
    if ((behaviors & (behaviors - 1)) == 0) {
        return bounds[lowest_bit(behaviors)] >= floor ? behaviors : 0;
    }
    return behaviors & context_.scratch.kernel.reaching(bounds, floor);
}

void Culler::bound_group(std::size_t group) {
    const TargetTable& table = SensesAccess::group(*context_.inputs.senses(), group);
    Scratch& scratch = context_.scratch;
    // A running candidate is scored anyway, and its own bound would only lead back to it.
    Cell left_out;
    for (const Running& running : context_.running) {
        const bool is_here = running.behavior->table == group;
        left_out = {is_here ? running.behavior->column_in_group : left_out.product,
                    is_here ? running.first_lane : left_out.target};
    }
    const bool has_nan = scratch.kernel.bound_targets(
        context_.program.groups[group].bound_table.tables(), {table.values.data(), table.stride, table.count}, left_out,
        scratch.row_offsets.data(), scratch.tops.data(), &scratch.bounds[context_.program.first_columns[group]]);
    unbounded_groups_ &= ~bit(group);
    groups_may_have_nan_ |= has_nan ? bit(group) : 0;
}

bool Culler::has_nan() const {
    const Kernel& kernel = context_.scratch.kernel;
    const std::vector<float>& may_lack = context_.program.rules.may_lack;
    bool found = own_may_have_nan_ &&
                 kernel.has_nan({context_.inputs.own_values(), may_lack.size(), lane_count}, may_lack.data());
    for_each_bit(groups_may_have_nan_ | unbounded_groups_, 0, [&](std::size_t group) {
        const TargetTable& table = SensesAccess::group(*context_.inputs.senses(), group);
        found |= kernel.has_nan({table.values.data(), table.stride, table.count}, table.rules->may_lack.data());
    });
    return found;
}

} // namespace reckon::detail
