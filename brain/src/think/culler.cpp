#include "think/culler.hpp"

#include <algorithm>

namespace reckon::detail {

void Culler::begin() {
    const Program& program = context_.program;
    Scratch& scratch = context_.scratch;
    const float* const own = context_.own;
    const std::vector<float>& weights =
        context_.policy.ceilings.empty() ? context_.policy.weights : context_.policy.ceilings;
    own_may_have_nan_ =
        scratch.kernel.bound_own(program.bound_table.tables(), own, weights.data(), scratch.row_offsets.data(),
                                 scratch.bounds.data(), program.least_min_score, scratch.may_be_viable.data());
    open_ = context_.policy.nonempty_priorities;
    if (!program.priority_gates.empty()) {
        open_ &= ~scratch.kernel.failed_gate_users(program.priority_gates.data(), program.priority_gates.size(), own);
    }
    if (program.set_count != 0) {
        drop_disabled();
    }
    for (const Running& running : context_.running) {
        const CompiledBehavior& behavior = *running.behavior;
        scratch.may_be_viable[behavior.bits.tile] &= ~behavior.if_alone;
        scratch.left_out[behavior.table] = {behavior.column_in_group, running.first_lane};
        running_groups_ |= behavior.bits.groups;
    }
}

void Culler::drop_disabled() const {
    const Program& program = context_.program;
    TileBits* may_be_viable = context_.scratch.may_be_viable.data();
    for (std::size_t first = 0; first != program.set_members.size(); first += 1 + program.set_count) {
        TileBits enabled = program.set_members[first];
        for_each_bit(context_.brain.sets, first + 1, [&](std::size_t set) { enabled |= program.set_members[set]; });
        *may_be_viable++ &= enabled;
    }
}

bool Culler::any_may_be_viable(const std::vector<BehaviorBits>& behaviors) const {
    TileBits any = 0;
    for (const BehaviorBits& some : behaviors) {
        any |= context_.scratch.may_be_viable[some.tile] & some.bits;
    }
    return any != 0;
}

TileBits Culler::cull(const BehaviorBits& behaviors, float floor) {
    Scratch& scratch = context_.scratch;
    TileBits& may_be_viable = scratch.may_be_viable[behaviors.tile];
    if ((behaviors.bits & may_be_viable) == 0) {
        return 0;
    }
    for_each_bit(behaviors.groups & (unbounded_groups_ | ~filled_), 0, [&](std::size_t group) {
        const TileBits members = context_.program.groups[group].members[behaviors.tile];
        if (!has(filled_, group)) {
            may_be_viable &= ~members;
        } else if ((behaviors.bits & may_be_viable & members) != 0) {
            bound_group(group);
        }
    });
    return behaviors.bits & may_be_viable & scratch.kernel.reaching(&scratch.bounds[behaviors.tile * own_tile], floor);
}

void Culler::bound_group(std::size_t group) {
    const CompiledGroup& compiled = context_.program.groups[group];
    const TargetTable& table = SensesAccess::group(context_.senses, group);
    Scratch& scratch = context_.scratch;
    const Cell left_out = scratch.left_out[has(running_groups_, group) ? group : scratch.left_out.size() - 1];
    const bool has_nan = scratch.kernel.bound_targets(
        compiled.bound_table.tables(), {table.values.data(), table.stride, table.count}, left_out,
        scratch.row_offsets.data(), scratch.tops.data(), &scratch.bounds[compiled.first_column]);
    unbounded_groups_ &= ~bit(group);
    groups_may_have_nan_ |= has_nan ? bit(group) : 0;
}

void Culler::note_nan_answer() {
    own_may_have_nan_ = true;
    groups_may_have_nan_ = filled_;
}

std::uint32_t Culler::nan_inputs() const {
    const Kernel& kernel = context_.scratch.kernel;
    std::uint32_t count = own_may_have_nan_ ? kernel.count_nan(context_.own, context_.program.defaults.size()) : 0;
    for_each_bit(groups_may_have_nan_ | unbounded_groups_, 0, [&](std::size_t group) {
        const TargetTable& table = SensesAccess::group(context_.senses, group);
        count += kernel.count_nan(table.values.data(), table.ready / lane_count * table.stride);
    });
    return count;
}

} // namespace reckon::detail
