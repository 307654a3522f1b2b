#include "brain/src/sifter.hpp"

#include <algorithm>

namespace reckon::detail {

void Sifter::begin() {
    const Program& program = moment_.program;
    Scratch& scratch = moment_.scratch;
    const float* const own = SensesAccess::own(moment_.senses);
    suspects_own_ = scratch.kernel.sift_own(program.sieve.tables(), own, moment_.policy.weights.data(), scratch.places.data(),
                                            scratch.bounds.data(), program.least_min_score, scratch.hopeful.data());
    open_ = moment_.policy.peopled;
    if (!program.level_gates.empty()) {
        open_ &= ~scratch.kernel.shut_out(program.level_gates.data(), program.level_gates.size(), own);
    }
    if (program.set_count != 0) {
        drop_disabled();
    }
    for (const Running& running : moment_.running) {
        scratch.hopeful[running.behavior->place / own_sheet] &= ~running.behavior->if_alone;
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
    for (const auto [sheet, bits] : behaviors) {
        any |= moment_.scratch.hopeful[sheet] & bits;
    }
    return any != 0;
}

SheetBits Sifter::reaching(BehaviorBits behaviors, float floor) {
    const Program& program = moment_.program;
    const std::size_t first = behaviors.sheet * own_sheet;
    Mask hopeful = behaviors.bits & moment_.scratch.hopeful[behaviors.sheet];
    for (Mask rest = hopeful; rest != 0 && first + lowest_bit(rest) < program.targeted;) {
        const std::size_t group = program.behaviors[program.behavior_at[first + lowest_bit(rest)]].table;
        const CompiledGroup& compiled = program.groups[group];
        const Mask members = rest & (bit(std::min(compiled.first_place + compiled.behavior_count - first, own_sheet)) - 1);
        rest &= ~members;
        hopeful &= has(filled_, group) ? ~Mask{0} : ~members;
        if (has(unsifted_, group)) {
            sift_group(group);
        }
    }
    return hopeful == 0 ? 0 : static_cast<SheetBits>(hopeful) & moment_.scratch.kernel.reaching(&moment_.scratch.bounds[first], floor);
}

void Sifter::sift_group(std::size_t group) {
    const CompiledGroup& compiled = moment_.program.groups[group];
    const TargetTable& table = SensesAccess::group(moment_.senses, group);
    Scratch& scratch = moment_.scratch;
    Cell left_out;
    for (const Running& running : moment_.running) {
        // By arithmetic, as no branch can predict it.
        const std::uint32_t is_here = running.behavior->table == group ? ~0U : 0;
        left_out.product ^= (left_out.product ^ static_cast<std::uint32_t>(running.behavior->place - compiled.first_place)) & is_here;
        left_out.target ^= (left_out.target ^ running.first_lane) & is_here;
    }
    const bool has_nan = scratch.kernel.sift_targets(compiled.sieve.tables(), {table.values.data(), table.stride, table.count}, left_out,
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
