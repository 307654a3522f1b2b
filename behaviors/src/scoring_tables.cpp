#include "scoring_tables.hpp"

#include <reckon/internal/packed_terms.hpp>
#include <reckon/internal/terms.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

namespace reckon::detail {
namespace {

void compile_bound_tables(Program& program) {
    auto& order = program.behavior_at;
    order.resize(program.behaviors.size());
    std::iota(order.begin(), order.end(), std::uint16_t{0});
    std::stable_sort(order.begin(), order.end(),
                     [&](auto a, auto b) { return program.behaviors[a].table < program.behaviors[b].table; });

    program.set_count = program.resolved.sets.size();
    const std::size_t tiles = padded(order.size(), own_tile) / own_tile;
    program.set_members.resize(tiles * (1 + program.set_count));
    for (CompiledGroup& group : program.groups) {
        group.members.resize(tiles);
    }
    std::vector<std::span<const Term>> own;
    std::vector<std::span<const Term>> theirs;
    for (const std::uint16_t index : order) {
        CompiledBehavior& behavior = program.behaviors[index];
        const std::span terms{behavior.plan.starting.terms};
        behavior.column = static_cast<std::uint16_t>(own.size());
        own.emplace_back(terms.first(behavior.plan.starting.own_terms));
        theirs.emplace_back(terms.subspan(behavior.plan.starting.own_terms));
        BehaviorBits& bits = behavior.bits;
        bits = {static_cast<std::uint32_t>(behavior.column / own_tile), TileBits{1} << behavior.column % own_tile};
        const bool always_cools = behavior.cools_between_targets && !behavior.reads_input_for(Timing::cooldown);
        behavior.if_alone = !behavior.group || always_cools ? bits.bits : 0;
        TileBits* const members = &program.set_members[bits.tile * (1 + program.set_count)];
        members[0] |= behavior.sets == 0 ? bits.bits : 0;
        for_each_bit(behavior.sets, 1, [&](std::size_t set) { members[set] |= bits.bits; });
        if (behavior.group) {
            CompiledGroup& group = program.groups[*behavior.group];
            bits.groups = bit(*behavior.group);
            behavior.column_in_group = static_cast<std::uint16_t>(group.behavior_count++);
            group.members[bits.tile] |= bits.bits;
        }
    }
    program.bound_table = BoundTable{own, own_tile, program.resolved.inputs.size(), program.segments};
    std::size_t column = 0;
    for (CompiledGroup& group : program.groups) {
        group.first_column = std::exchange(column, column + group.behavior_count);
        group.bound_table = BoundTable{std::span{theirs}.subspan(group.first_column, group.behavior_count), target_tile,
                                       group.inputs.size(), program.segments};
    }
}

void compile_packed_terms(CompiledBehavior& behavior) {
    // A gate on a history input is given its verdict.
    constexpr Term is_one{Shape::interval, 0, 0, 0, {1, 1, 0}};

    const ScorePlan& plan = behavior.plan;
    if (!plan.factors.empty()) {
        return;
    }
    const TermList& first_stages = plan.running ? *plan.running : plan.starting;
    std::vector<Term> terms = first_stages.terms;
    for (const std::uint8_t step : plan.steps) {
        const CompiledConsideration& consideration = plan.considerations[step];
        if (consideration.when == When::starting) {
            continue;
        }
        if (!is_history(consideration.source) || consideration.is_computed) {
            return;
        }
        terms.push_back(consideration.is_gate ? is_one : consideration.terms.front());
        terms.back().input = static_cast<std::uint32_t>(behavior.packed_histories.size());
        behavior.packed_histories.push_back(step);
    }
    behavior.packed = pack_terms(terms, first_stages.own_terms, first_stages.terms.size() - first_stages.own_terms);
}

/// Priorities often require the same, and a think tests that once.
void compile_priority_gates(Program& program) {
    using Bits = std::array<std::uint32_t, parameter::count>;
    std::map<std::tuple<Shape, std::uint32_t, std::uint32_t, Bits>, std::size_t> positions;
    for (std::size_t priority = 0; priority < program.priorities.size(); ++priority) {
        const auto& required = program.priorities[priority].required;
        for (const Term& term : required ? std::span{required->starting.terms} : std::span<const Term>{}) {
            const auto [found, is_new] =
                positions.emplace(std::tuple{term.shape, term.input, term.second, std::bit_cast<Bits>(term.parameters)},
                                  program.priority_gates.size());
            if (is_new) {
                program.priority_gates.push_back({term, 0});
            }
            program.priority_gates[found->second].users |= bit(priority);
        }
    }
}

} // namespace

void compile_scoring_tables(Program& program) {
    compile_bound_tables(program);
    std::for_each(program.behaviors.begin(), program.behaviors.end(), compile_packed_terms);
    compile_priority_gates(program);
}

} // namespace reckon::detail
