#include "scoring_tables.hpp"

#include <reckon/internal/packed_terms.hpp>
#include <reckon/internal/terms.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

namespace reckon::detail {
namespace {

/// The same for two terms that give the same response to the same values.
auto response_key(Term term) {
    term.parameters[parameter::compensation] = 0;
    return std::tuple{term.shape, term.power, term.input, term.second,
                      std::bit_cast<std::array<std::uint32_t, parameter::count>>(term.parameters)};
}

using ResponseKey = decltype(response_key({}));

/// The behaviors with one group's targets get columns that lie together.
void assign_columns(Program& program) {
    auto& order = program.behavior_at;
    order.resize(program.behaviors.size());
    std::iota(order.begin(), order.end(), std::uint16_t{0});
    std::stable_sort(order.begin(), order.end(),
                     [&](auto a, auto b) { return program.behaviors[a].table < program.behaviors[b].table; });

    program.tiles = padded(order.size(), own_tile) / own_tile;
    program.first_columns.resize(program.groups.size() + 2);
    for (const CompiledBehavior& behavior : program.behaviors) {
        ++program.first_columns[behavior.table + 1U];
    }
    std::partial_sum(program.first_columns.begin(), program.first_columns.end(), program.first_columns.begin());
    for (std::size_t column = 0; column < order.size(); ++column) {
        CompiledBehavior& behavior = program.behaviors[order[column]];
        behavior.column = static_cast<std::uint16_t>(column);
        behavior.column_in_group = static_cast<std::uint16_t>(column - program.first_columns[behavior.table]);
        behavior.tile = static_cast<std::uint16_t>(column / own_tile);
        behavior.tile_bit = TileBits{1} << column % own_tile;
        const bool always_cools = behavior.cools_between_targets && !behavior.reads_input_for(Timing::cooldown);
        behavior.if_alone = !behavior.group || always_cools ? behavior.tile_bit : 0;
    }
}

void compile_masks(Program& program) {
    program.set_count = program.resolved.sets.size();
    program.set_members.resize(program.tiles * (1 + program.set_count));
    program.group_members.resize(program.tiles * program.groups.size());
    program.delayed_bits.resize(program.tiles);
    program.min_scores.assign(program.tiles * own_tile, std::numeric_limits<float>::infinity());
    for (const CompiledBehavior& behavior : program.behaviors) {
        TileBits* const members = &program.set_members[behavior.tile * (1 + program.set_count)];
        members[0] |= behavior.sets == 0 ? behavior.tile_bit : 0;
        for_each_bit(behavior.sets, 1, [&](std::size_t set) { members[set] |= behavior.tile_bit; });
        if (behavior.group) {
            program.group_members[behavior.tile * program.groups.size() + *behavior.group] |= behavior.tile_bit;
            program.targeted_groups |= bit(*behavior.group);
        }
        program.delayed_bits[behavior.tile] |= behavior.has_delay ? behavior.tile_bit : 0;
        program.min_scores[behavior.column] = behavior.min_score;
    }
}

void compile_bound_tables(Program& program) {
    std::vector<std::span<const Term>> own;
    std::vector<std::span<const Term>> theirs;
    for (const std::uint16_t index : program.behavior_at) {
        const TermList& list = program.behaviors[index].plan.starting;
        own.emplace_back(std::span{list.terms}.first(list.own_terms));
        theirs.emplace_back(std::span{list.terms}.subspan(list.own_terms));
    }
    program.bound_table = BoundTable{own, own_tile, program.resolved.inputs.size(), program.segments};
    for (std::size_t group = 0; group < program.groups.size(); ++group) {
        const std::size_t first = program.first_columns[group];
        program.groups[group].bound_table =
            BoundTable{std::span{theirs}.subspan(first, program.first_columns[group + 1] - first), target_tile,
                       program.groups[group].inputs.size(), program.segments};
    }
}

/// Behaviors often share a consideration, and a batch works its responses out once.
void number_responses(Program& program) {
    std::map<std::pair<std::size_t, ResponseKey>, std::uint32_t> numbers;
    const auto number = [&](TermList& list, std::size_t table) {
        for (std::size_t i = 0; i < list.terms.size(); ++i) {
            const std::pair key{i < list.own_terms ? program.groups.size() : table, response_key(list.terms[i])};
            list.responses.push_back(numbers.emplace(key, static_cast<std::uint32_t>(numbers.size())).first->second);
        }
    };
    for (CompiledBehavior& behavior : program.behaviors) {
        number(behavior.plan.starting, behavior.table);
        if (behavior.plan.running) {
            number(*behavior.plan.running, behavior.table);
        }
    }
    program.response_count = numbers.size();
}

/// Priorities often require the same, and a think tests that once.
void compile_priority_gates(Program& program) {
    std::map<ResponseKey, std::size_t> positions;
    for (std::size_t priority = 0; priority < program.priorities.size(); ++priority) {
        const auto& required = program.priorities[priority].required;
        for (const Term& term : required ? std::span{required->starting.terms} : std::span<const Term>{}) {
            const auto [found, is_new] = positions.emplace(response_key(term), program.priority_gates.size());
            if (is_new) {
                program.priority_gates.push_back({term, 0});
            }
            program.priority_gates[found->second].users |= bit(priority);
        }
    }
}

} // namespace

void compile_scoring_tables(Program& program) {
    assign_columns(program);
    compile_masks(program);
    compile_bound_tables(program);
    number_responses(program);
    compile_priority_gates(program);
    for (CompiledBehavior& behavior : program.behaviors) {
        const TermList& running = behavior.plan.first_stage(true);
        behavior.packed = pack_terms(running.terms, running.own_terms);
    }
}

} // namespace reckon::detail
