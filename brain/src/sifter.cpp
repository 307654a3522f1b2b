#include "brain/src/sifter.hpp"

namespace reckon::detail {

Sifter::Sifter(const Moment& moment, Mask filled)
    : moment_(moment), filled_(filled), open_(moment.policy.level_members.all_kinds()), suspect_groups_(filled),
      suspects_own_(moment.scratch.kernel.sift_own(moment.program.sieve.tables(), SensesAccess::own(moment.senses),
                                                   moment.policy.weights.data(), moment.scratch.places.data(),
                                                   moment.scratch.bounds.data())) {
    if (const auto& gates = moment.program.level_gates; !gates.empty()) {
        open_ &= ~moment.scratch.kernel.shut_out(gates.data(), gates.size(), SensesAccess::own(moment.senses));
    }
}

Mask Sifter::finish() {
    const Program& program = moment_.program;
    const Members& levels = moment_.policy.level_members;
    Scratch& scratch = moment_.scratch;

    Mask live = 0;
    Mask wanted = 0;
    for (std::size_t sheet = 0; sheet < program.sieve.tables().sheet_count; ++sheet) {
        SheetBits hopeful = scratch.kernel.reaching(&scratch.bounds[sheet * own_sheet], program.least_min_score);
        hopeful &= levels.of(sheet, open_);
        hopeful &= ~program.set_members.of(sheet, program.set_members.all_kinds() & ~moment_.brain.sets);
        hopeful &= ~program.group_members.of(sheet, program.group_members.all_kinds() & ~filled_);
        for (const Running& running : moment_.running) {
            const std::size_t place = running.behavior->place;
            const bool is_out = running.behavior->runs_alone && place / own_sheet == sheet;
            hopeful &= ~(SheetBits{is_out} << place % own_sheet);
            live |= bit(running.level);
        }
        scratch.hopeful[sheet] = hopeful;
        live |= levels.kinds_of(sheet, hopeful, open_);
        wanted |= program.group_members.kinds_of(sheet, hopeful, filled_);
    }
    for_each_bit(wanted, 0, [&](std::size_t group) { sift_group(group); });
    return live & open_;
}

void Sifter::sift_group(std::size_t group) {
    const CompiledGroup& compiled = moment_.program.groups[group];
    const TargetTable& table = SensesAccess::group(moment_.senses, group);
    Scratch& scratch = moment_.scratch;
    // The place of a behavior of another group is past this sieve's, as the difference wraps around.
    Cell left_out;
    for (const Running& running : moment_.running) {
        if (&running == moment_.running.begin() || running.behavior->table == group) {
            left_out = {static_cast<std::uint32_t>(running.behavior->place - compiled.first_place), running.first_lane};
        }
    }
    left_out.product = left_out.product < compiled.behavior_count ? left_out.product : Cell::no_product;
    if (!scratch.kernel.sift_targets(compiled.sieve.tables(), {table.values.data(), table.stride, table.count}, left_out,
                                     scratch.places.data(), scratch.tops.data(), &scratch.bounds[compiled.first_place])) {
        suspect_groups_ &= ~bit(group);
    }
}

void Sifter::suspect_all() {
    suspects_own_ = true;
    suspect_groups_ = filled_;
}

std::uint32_t Sifter::nan_inputs() const {
    const Kernel& kernel = moment_.scratch.kernel;
    std::uint32_t count =
        suspects_own_ ? kernel.count_nan(SensesAccess::own(moment_.senses), moment_.program.defaults.size()) : 0;
    for_each_bit(suspect_groups_, 0, [&](std::size_t group) {
        const TargetTable& table = SensesAccess::group(moment_.senses, group);
        count += kernel.count_nan(table.values.data(), table.ready / lane_count * table.stride);
    });
    return count;
}

} // namespace reckon::detail
