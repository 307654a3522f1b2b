#include "batch/chunk_products.hpp"

#include <reckon/internal/terms.hpp>

#include "think/culler.hpp"

#include <algorithm>
#include <bit>

namespace reckon::detail {
namespace {

/// The candidates in the lanes that take as long as one bot's `Senses` and bounds do.
constexpr std::size_t candidates_for_each_bot = 400;

/// What a behavior costs besides its candidates, counted as more of them.
constexpr std::size_t cost_of_a_behavior = 16;

} // namespace

struct ChunkProducts::Job {
    const Chunk& chunk;
    const ChunkColumns& columns;
    const Program& program;
    const Kernel& kernel;
    std::size_t used = 0; ///< Of `numbers_`.

    // Of the group whose behaviors are being scored.
    std::size_t group = limits::groups;
    std::array<float, chunk_bots> has_targets{}; ///< 1 or 0 for each bot.
    int bots_with_targets = 0;
};

bool ChunkProducts::are_worth_it(const Chunk& chunk, const ChunkColumns& columns, const Program& program) {
    std::fill_n(bots_in_set_.begin(), program.set_count, 0);
    Mask sets = 0;
    for_each_bit(program.set_count != 0 ? chunk.in_lanes : 0, 0, [&](std::size_t bot) {
        sets |= chunk.sets[bot];
        for_each_bit(chunk.sets[bot], 0, [&](std::size_t set) { bots_in_set_[set] |= bit(bot); });
    });
    const std::size_t budget = static_cast<std::size_t>(std::popcount(chunk.in_lanes)) * candidates_for_each_bot;
    std::size_t cost = 0;
    scored_.clear();
    for (std::size_t tile = 0; tile < program.tiles && cost <= budget; ++tile) {
        // A refund goes by the score of a running decision, even if its set has just been turned off.
        for_each_bit(enabled_in(program, tile, sets | program.refunding_sets), tile * own_tile,
                     [&](std::size_t column) {
                         const CompiledBehavior& behavior = program.behaviors[program.behavior_at[column]];
                         if (const std::size_t rows = columns.rows(behavior.table); rows != 0) {
                             scored_.push_back(&behavior);
                             cost += rows + cost_of_a_behavior;
                         }
                     });
    }
    return cost <= budget;
}

void ChunkProducts::make_room(const Job& job) {
    std::size_t numbers = job.used + RowMultiplier::overrun;
    for (const CompiledBehavior* behavior : scored_) {
        numbers += 2 * (chunk_bots + padded(job.columns.rows(behavior->table)));
    }
    numbers_.resize(std::max(numbers_.size(), numbers));
    std::fill_n(numbers_.begin(), job.used, 0.0F);
    owners_.resize(std::max(owners_.size(), job.used + lane_count));
    places_.assign(job.program.behaviors.size(), {});
    // A group's last block may reach past the last column, and one more bot takes the rows past the last.
    stride_ = job.program.tiles * own_tile + lane_count;
    highest_.resize(std::max(highest_.size(), (chunk_bots + 1) * stride_));
}

// These two return where in `numbers_` the products begin.

std::uint32_t ChunkProducts::add_own(Job& job, const TermList& list, const float* first) {
    multiplier_.multiply_own(list, first, &numbers_[job.used]);
    return static_cast<std::uint32_t>(std::exchange(job.used, job.used + chunk_bots));
}

std::uint32_t ChunkProducts::add_targets(Job& job, const CompiledBehavior& behavior, const TermList& list,
                                         std::uint32_t own) {
    multiplier_.multiply_targets(list, behavior.table, list.own_terms != 0 ? &numbers_[own] : nullptr,
                                 &numbers_[job.used]);
    return static_cast<std::uint32_t>(std::exchange(job.used, job.used + padded(job.columns.rows(behavior.table))));
}

void ChunkProducts::add_products(Job& job, const CompiledBehavior& behavior) {
    const ScorePlan& plan = behavior.plan;
    const auto nonzero = [&](const float* values) {
        return job.chunk.in_lanes & job.kernel.at_least(values, job.chunk.size, 1, least_product);
    };
    if (behavior.group && std::exchange(job.group, behavior.table) != behavior.table) {
        job.columns.count_targets(behavior.table, 1, job.has_targets.data());
        job.bots_with_targets = std::popcount(nonzero(job.has_targets.data()));
    }
    const float* const first = behavior.group ? job.has_targets.data() : nullptr;
    ProductRows& place = places_[behavior.index];
    place.starting = add_own(job, plan.starting, first);
    place.running = plan.running ? add_own(job, *plan.running, first) : place.starting;
    if (!behavior.group) {
        return;
    }
    // Where most bots have no use for a behavior, the few that do multiply its targets' terms for themselves.
    Mask enabled = behavior.sets == 0 ? ~Mask{0} : 0;
    for_each_bit(behavior.sets, 0, [&](std::size_t set) { enabled |= bots_in_set_[set]; });
    place.are_whole = 4 * std::popcount(enabled & nonzero(&numbers_[place.starting])) > job.bots_with_targets;
    if (place.are_whole) {
        place.starting = add_targets(job, behavior, plan.starting, place.starting);
        place.running = plan.running ? add_targets(job, behavior, *plan.running, place.running) : place.starting;
    }
}

/// Finds the products of a block of columns up to `end`: those that are for each target, or those that are for each
/// bot. The rest are zeros. False if all are.
bool ChunkProducts::gather_block(const Job& job, std::size_t first, std::size_t end, bool by_target,
                                 std::array<const float*, lane_count>& block) const {
    const std::size_t first_without_targets = job.program.first_columns[job.program.groups.size()];
    block.fill(numbers_.data());
    bool has_any = false;
    for (std::size_t column = first; column < std::min(first + lane_count, end); ++column) {
        const ProductRows& place = places_[job.program.behavior_at[column]];
        if (place.starting != 0 && (place.are_whole && column < first_without_targets) == by_target) {
            block[column - first] += place.starting;
            has_any = true;
        }
    }
    return has_any;
}

void ChunkProducts::bound_by_bot(const Job& job) {
    Mask sets = 0;
    for (std::size_t set = 0; set < job.program.set_count; ++set) {
        sets |= bots_in_set_[set] != 0 ? bit(set) : 0;
    }
    std::array<const float*, lane_count> block{};
    for (std::size_t first = 0; first < job.program.behaviors.size(); first += lane_count) {
        // Nobody reads the bounds of behaviors that are off.
        if ((enabled_in(job.program, first / own_tile, sets) >> first % own_tile & 0xFFU) != 0) {
            gather_block(job, first, job.program.behaviors.size(), false, block);
            job.kernel.transpose_rows(block.data(), stride_, job.chunk.size, &highest_[first]);
        }
    }
}

void ChunkProducts::bound_by_target(const Job& job, std::size_t group) {
    const std::size_t rows = job.columns.rows(group);
    const std::size_t end = job.program.first_columns[group + 1];
    bool has_owners = false;
    std::array<const float*, lane_count> block{};
    for (std::size_t first = job.program.first_columns[group]; first < end; first += lane_count) {
        if (!gather_block(job, first, end, true, block)) {
            continue;
        }
        if (!std::exchange(has_owners, true)) {
            std::array<float, chunk_bots> places; // NOLINT(cppcoreguidelines-pro-type-member-init): it is filled next.
            for (std::int32_t bot = 0; bot < std::int32_t{chunk_bots}; ++bot) {
                places[static_cast<std::size_t>(bot)] = static_cast<float>(bot) * static_cast<float>(stride_);
            }
            job.kernel.spread(places.data(), job.columns.table(group).offsets, job.chunk.size, owners_.data());
            std::fill_n(&owners_[rows], lane_count, static_cast<float>(chunk_bots * stride_));
        }
        job.kernel.bound_rows(block.data(), owners_.data(), rows, &highest_[first]);
    }
}

void ChunkProducts::score(const Chunk& chunk, const ChunkColumns& columns, const Program& program,
                          const Kernel& kernel) {
    Job job{chunk, columns, program, kernel};
    for (std::size_t table = 0; table <= program.groups.size(); ++table) {
        job.used = std::max(job.used, padded(columns.rows(table)) + lane_count);
    }
    make_room(job);
    multiplier_.begin(columns, program, kernel, scored_);
    for (const CompiledBehavior* behavior : scored_) {
        add_products(job, *behavior);
    }
    bound_by_bot(job);
    for (std::size_t group = 0; group < program.groups.size(); ++group) {
        bound_by_target(job, group);
    }
}

} // namespace reckon::detail
