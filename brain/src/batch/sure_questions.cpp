#include "batch/sure_questions.hpp"

#include <reckon/internal/terms.hpp>

#include "think/culler.hpp"

#include <algorithm>
#include <utility>

namespace reckon::detail {
namespace {

/// The weight is multiplied in first here, and last in a think.
constexpr float rounding_of_weight = 1.001F;

InputAt input_of(const CompiledBehavior& asker) {
    return {asker.table, asker.plan.lazy_gates.front().interval.input};
}

} // namespace

void SureQuestions::find_weights(const Chunk& chunk, const CompiledBehavior& behavior,
                                 std::array<float, chunk_bots>& weights) const {
    weights.fill(0);
    const Policy* last = nullptr;
    float weight = 0;
    Mask priority = 0;
    for_each_bit(chunk.in_lanes, 0, [&](std::size_t bot) {
        if (const Policy* policy = chunk.policies[bot]; std::exchange(last, policy) != policy) {
            const WeightScale* const scale = policy->scale_of(behavior.index);
            weight = scale != nullptr ? scale->weight : policy->values->weights[behavior.column];
            priority = bit(policy->priority_of[behavior.index]);
        }
        weights[bot] = behavior.is_enabled(chunk.sets[bot]) && (open_priorities_[bot] & priority) != 0 ? weight : 0;
    });
}

void SureQuestions::ask(const Chunk& chunk, const ChunkColumns& columns, const Program& program, const Kernel& kernel,
                        BatchTables& tables, BatchQuestions& questions) {
    Mask sets = 0;
    for_each_bit(chunk.in_lanes, 0, [&](std::size_t bot) {
        sets |= chunk.sets[bot];
        open_priorities_[bot] =
            find_open_priorities(program, *chunk.policies[bot], columns.inputs(bot)) & ~program.staged_priorities;
    });
    askers_.clear();
    for (const std::uint16_t index : program.sure_askers) {
        if (const CompiledBehavior& asker = program.behaviors[index];
            asker.is_enabled(sets) && columns.rows(asker.table) != 0) {
            askers_.push_back(&asker);
        }
    }
    multiplier_.begin(columns, program, kernel, askers_);

    asked_rows_.clear();
    for (auto next = askers_.begin(); next != askers_.end();) {
        const CompiledBehavior& asker = **next++;
        const InputAt input = input_of(asker);
        const std::size_t rows = columns.rows(asker.table);
        std::array<float, chunk_bots> own; // NOLINT(cppcoreguidelines-pro-type-member-init): it is filled next.
        find_weights(chunk, asker, own);
        scores_.resize(std::max(scores_.size(), rows + RowMultiplier::overrun));
        multiplier_.multiply_own(asker.plan.starting, own.data(), own.data());
        multiplier_.multiply_targets(asker.plan.starting, asker.table, own.data(), scores_.data());
        asked_rows_.resize(padded(rows, 64) / 64);
        for (std::size_t first = 0; first < rows; first += 64) {
            asked_rows_[first / 64] |= kernel.at_least(&scores_[first], std::min<std::size_t>(rows - first, 64), 1,
                                                       asker.min_score * rounding_of_weight);
        }
        if (next != askers_.end() && (*next)->table == asker.table && input_of(**next).input == input.input) {
            continue;
        }
        const std::uint32_t* const offsets = columns.table(asker.table).offsets;
        std::size_t bot = 0;
        for (std::size_t first = 0; first < rows; first += 64) {
            for_each_bit(asked_rows_[first / 64], first, [&](std::size_t row) {
                while (offsets[bot + 1] <= row) {
                    ++bot;
                }
                questions.ask(tables, program, chunk.rows[bot], {input.group, input.input, row - offsets[bot]});
            });
        }
        asked_rows_.clear();
    }
}

} // namespace reckon::detail
