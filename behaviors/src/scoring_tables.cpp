#include "scoring_tables.hpp"

#include <reckon/internal/abreast.hpp>
#include <reckon/internal/terms.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

namespace reckon::detail {
namespace {

void compile_sieves(Program& program) {
    auto& order = program.behavior_at;
    order.resize(program.behaviors.size());
    std::iota(order.begin(), order.end(), std::uint16_t{0});
    std::stable_sort(order.begin(), order.end(),
                     [&](auto a, auto b) { return program.behaviors[a].table < program.behaviors[b].table; });

    program.set_count = program.resolved.sets.size();
    const std::size_t sheets = padded(order.size(), own_sheet) / own_sheet;
    program.set_members.resize(sheets * (1 + program.set_count));
    for (CompiledGroup& group : program.groups) {
        group.members.resize(sheets);
    }
    std::vector<std::span<const Term>> own;
    std::vector<std::span<const Term>> theirs;
    for (const std::uint16_t index : order) {
        CompiledBehavior& behavior = program.behaviors[index];
        const std::span terms{behavior.formula.starting.terms};
        behavior.place = static_cast<std::uint16_t>(own.size());
        own.emplace_back(terms.first(behavior.formula.starting.own_terms));
        theirs.emplace_back(terms.subspan(behavior.formula.starting.own_terms));
        BehaviorBits& bits = behavior.bits;
        bits = {static_cast<std::uint32_t>(behavior.place / own_sheet), SheetBits{1} << behavior.place % own_sheet};
        behavior.if_alone = !behavior.group || behavior.cools_between_targets ? bits.bits : 0;
        program.set_members[bits.sheet * (1 + program.set_count) + std::bit_width(behavior.set)] |= bits.bits;
        if (behavior.group) {
            CompiledGroup& group = program.groups[*behavior.group];
            bits.groups = bit(*behavior.group);
            behavior.place_in_group = static_cast<std::uint16_t>(group.behavior_count++);
            group.members[bits.sheet] |= bits.bits;
        }
    }
    program.sieve = Sieve{own, own_sheet, program.resolved.inputs.size(), program.segments};
    std::size_t place = 0;
    for (CompiledGroup& group : program.groups) {
        group.first_place = std::exchange(place, place + group.behavior_count);
        group.sieve = Sieve{std::span{theirs}.subspan(group.first_place, group.behavior_count), target_sheet,
                            group.inputs.size(), program.segments};
    }
}

void compile_abreast(CompiledBehavior& behavior) {
    // A gate on a history input is given its verdict.
    constexpr Term is_one{Shape::interval, 0, 0, 0, {1, 1, 0}};

    const Formula& formula = behavior.formula;
    const TermList& first_stages = formula.running ? *formula.running : formula.starting;
    std::vector<Term> terms = first_stages.terms;
    for (const std::uint8_t step : formula.steps) {
        const CompiledConsideration& consideration = formula.considerations[step];
        if (consideration.when == When::starting) {
            continue;
        }
        if (!is_history(consideration.source)) {
            return;
        }
        terms.push_back(consideration.is_gate ? is_one : consideration.terms.front());
        terms.back().input = static_cast<std::uint32_t>(behavior.abreast_histories.size());
        behavior.abreast_histories.push_back(step);
    }
    behavior.abreast = put_abreast(terms, first_stages.own_terms, first_stages.terms.size() - first_stages.own_terms);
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
    compile_sieves(program);
    std::for_each(program.behaviors.begin(), program.behaviors.end(), compile_abreast);
    compile_priority_gates(program);
}

} // namespace reckon::detail
