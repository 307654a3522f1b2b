#include "think/sifter.hpp"

#include <algorithm>

namespace reckon::detail {

void Sifter::begin() {
    const Program& program = moment_.program;
    Scratch& scratch = moment_.scratch;
    const float* const own = SensesAccess::own(moment_.senses);
    suspects_own_ =
        scratch.kernel.sift_own(program.sieve.tables(), own, moment_.policy.weights.data(), scratch.places.data(),
                                scratch.bounds.data(), program.least_min_score, scratch.hopeful.data());
    open_ = moment_.policy.peopled;
    if (!program.priority_gates.empty()) {
        open_ &= ~scratch.kernel.shut_out(program.priority_gates.data(), program.priority_gates.size(), own);
    }
    if (program.set_count != 0) {
        drop_disabled();
    }
    for (const Running& running : moment_.running) {
        const CompiledBehavior& behavior = *running.behavior;
        scratch.hopeful[behavior.bits.sheet] &= ~behavior.if_alone;
        scratch.left_out[behavior.table] = {behavior.place_in_group, running.first_lane};
        running_groups_ |= behavior.bits.groups;
    }
}

void Sifter::drop_disabled() const {
    const Program& program = moment_.program;
    SheetBits* hopeful = moment_.scratch.hopeful.data();
    for (std::size_t first = 0; first != program.set_members.size(); first += 1 + program.set_count) {
        SheetBits enabled = program.set_members[first];
        for_each_bit(moment_.brain.sets, first + 1, [&](std::size_t set) { enabled |= program.set_members[set]; });
        *hopeful++ &= enabled;
    }
}

bool Sifter::has_hope(const std::vector<BehaviorBits>& behaviors) const {
    SheetBits any = 0;
    for (const BehaviorBits& some : behaviors) {
        any |= moment_.scratch.hopeful[some.sheet] & some.bits;
    }
    return any != 0;
}

SheetBits Sifter::reaching(const BehaviorBits& behaviors, float floor) {
    Scratch& scratch = moment_.scratch;
    SheetBits& hopeful = scratch.hopeful[behaviors.sheet];
    if ((behaviors.bits & hopeful) == 0) {
        return 0;
    }
    for_each_bit(behaviors.groups & (unsifted_ | ~filled_), 0, [&](std::size_t group) {
        const SheetBits members = moment_.program.groups[group].members[behaviors.sheet];
        if (!has(filled_, group)) {
            hopeful &= ~members;
        } else if ((behaviors.bits & hopeful & members) != 0) {
            sift_group(group);
        }
    });
    return behaviors.bits & hopeful & scratch.kernel.reaching(&scratch.bounds[behaviors.sheet * own_sheet], floor);
}

void Sifter::sift_group(std::size_t group) {
    const CompiledGroup& compiled = moment_.program.groups[group];
    const TargetTable& table = SensesAccess::group(moment_.senses, group);
    Scratch& scratch = moment_.scratch;
    const Cell left_out = scratch.left_out[has(running_groups_, group) ? group : scratch.left_out.size() - 1];
    const bool has_nan =
        scratch.kernel.sift_targets(compiled.sieve.tables(), {table.values.data(), table.stride, table.count}, left_out,
                                    scratch.places.data(), scratch.tops.data(), &scratch.bounds[compiled.first_place]);
    unsifted_ &= ~bit(group);
    suspect_groups_ |= has_nan ? bit(group) : 0;
}

void Sifter::suspect_all() {
    suspects_own_ = true;
    suspect_groups_ = filled_;
}

std::uint32_t Sifter::nan_inputs() const {
    const Kernel& kernel = moment_.scratch.kernel;
    std::uint32_t count =
        suspects_own_ ? kernel.count_nan(SensesAccess::own(moment_.senses), moment_.program.defaults.size()) : 0;
    for_each_bit(suspect_groups_ | unsifted_, 0, [&](std::size_t group) {
        const TargetTable& table = SensesAccess::group(moment_.senses, group);
        count += kernel.count_nan(table.values.data(), table.ready / lane_count * table.stride);
    });
    return count;
}

} // namespace reckon::detail
