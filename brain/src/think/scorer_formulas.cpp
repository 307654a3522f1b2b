// The scorer's part in what the kernel cannot do alone: formulas, factors and graces.

#include <reckon/internal/source.hpp>

#include "think/grace.hpp"
#include "think/history_input.hpp"
#include "think/scorer.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

bool is_within(Duration time, const std::vector<TimeBound>& bounds, Evaluator& evaluator) {
    return std::all_of(bounds.begin(), bounds.end(), [&](const TimeBound& bound) {
        const Duration limit = evaluator.duration(bound.source);
        return (bound.below && time < limit) || (bound.equal && time == limit) || (bound.above && time > limit);
    });
}

/// What a gate with a factor multiplies a score by; or the most that it can, if that is not known.
float factor_in(const CompiledConsideration& gate, const BlockInputs& inputs, std::size_t lane) {
    const float factor = gate.factor.value_or(1);
    if (has(inputs.waived, lane)) {
        return 1;
    }
    if (has(inputs.unknown, lane)) {
        return std::max(factor, 1.0F);
    }
    if (inputs.values[lane] != 0) {
        return factor;
    }
    return has(inputs.nan, lane) ? 0 : 1;
}

} // namespace

Evaluator& Scorer::evaluator_for(const CompiledBehavior& behavior) const {
    context_.scratch.evaluator.see(context_.program.priorities[context_.policy.priority_of[behavior.index]].sees);
    return context_.scratch.evaluator;
}

RECKON_NOINLINE BlockInputs Scorer::compute(const CompiledConsideration& consideration, const ScoringJob& job,
                                            std::size_t first, Mask lanes, Duration reach) const {
    Evaluator& evaluator = evaluator_for(job.compiled);
    Computed result = consideration.source == Source::own ? evaluator.value(consideration.computed, 0) : Computed{};
    BlockInputs inputs;
    for (; lanes != 0; lanes &= lanes - 1) {
        const std::size_t lane = lowest_bit(lanes);
        const TargetId target = job.table.ids[first + lane];
        const bool is_running = job.running != nullptr && job.running->run->target == target;
        if (is_history(consideration.source)) {
            const Duration time = inputs.durations[lane] =
                read_history(context_, consideration, job.compiled, target, is_running, reach);
            result = {is_within(time, consideration.time_bounds, evaluator) ? history_value(consideration, time) : 0};
        } else if (consideration.source == Source::target) {
            result = evaluator.value(consideration.computed, first + lane);
        }
        set_bit(inputs.waived, lane, is_waived(consideration, is_running));
        set_bit(inputs.input_unknown, lane, !result.is_known);
        inputs.values[lane] = result.number;
        if (consideration.is_gate) {
            const bool is_forgiven =
                is_running && consideration.grace && grace_left(context_, consideration, job.compiled) > Duration{};
            set_bit(inputs.nan, lane, result.is_nan());
            set_bit(inputs.failing, lane, result.is_known && !result.is_true());
            inputs.values[lane] = result.is_true() || is_forgiven ? 1 : 0;
        }
    }
    inputs.unknown = inputs.input_unknown & ~inputs.waived;
    inputs.failing &= ~inputs.waived;
    return inputs;
}

BlockFactors Scorer::factors(const ScoringJob& job, std::size_t first, Mask lanes) const {
    BlockFactors found;
    found.products.fill(1);
    for (const std::uint8_t position : job.compiled.plan.factors) {
        const CompiledConsideration& gate = job.compiled.plan.considerations[position];
        const BlockInputs inputs = compute(gate, job, first, lanes, gate.horizon);
        for_each_bit(lanes, 0, [&](std::size_t lane) {
            found.products[lane] = snap_to_zero(found.products[lane] * factor_in(gate, inputs, lane));
        });
        found.unknown |= inputs.unknown;
    }
    return found;
}

/// Leaves the scores that are under `floor` as they are, and returns the highest.
RECKON_NOINLINE float Scorer::apply_factors(const ScoringJob& job, std::size_t first, std::size_t count, float floor) {
    Scratch& scratch = context_.scratch;
    float top = 0;
    for (std::size_t block = first; block < first + count; block += lane_count) {
        float* const scores = &scratch.scores[block];
        const std::size_t size = std::min(first + count - block, lane_count);
        if (const Mask live = scratch.kernel.at_least(scores, size, std::max(least_product, 0.9995F * floor))) {
            const BlockFactors found = factors(job, block, live);
            for_each_bit(live, 0,
                         [&](std::size_t lane) { scores[lane] = snap_to_zero(scores[lane] * found.products[lane]); });
            scratch.upper_bound_lanes[block / lane_count] |= static_cast<std::uint8_t>(found.unknown);
        }
        top = std::max(top, *std::max_element(scores, scores + size));
    }
    return top;
}

RECKON_NOINLINE float Scorer::perfect_score(const ScoringJob& job, std::size_t lane) const {
    return snap_to_zero(job.weight *
                        factors(job, lane - lane % lane_count, bit(lane % lane_count)).products[lane % lane_count]);
}

float Scorer::factor(std::size_t behavior, std::size_t lane) {
    return factors(job_for(behavior), lane - lane % lane_count, bit(lane % lane_count)).products[lane % lane_count];
}

bool Scorer::is_failing(const CompiledConsideration& gate, const Contender& contender) {
    const std::size_t lane = contender.lane % lane_count;
    return compute(gate, job_for(contender.behavior), contender.lane - lane, bit(lane), gate.horizon).failing != 0;
}

void Scorer::read_computed(const CompiledConsideration& consideration, const ScoringJob& job, std::size_t first,
                           const BlockInputs& inputs, BlockReading& reading) const {
    for (std::size_t lane = 0; lane < std::min(job.table.count - first, lane_count); ++lane) {
        if (consideration.subject != nullptr) {
            const Computed raw = evaluator_for(job.compiled).value(consideration.subject->root.node, first + lane);
            reading.raw[lane] = raw.number;
            set_bit(reading.input_unknown, lane, !raw.is_known);
        }
        set_bit(reading.forgiven, lane, has(inputs.failing, lane) && inputs.values[lane] != 0);
        if (consideration.factor) {
            reading.factors[lane] = factor_in(consideration, inputs, lane);
            reading.responses.response[lane] = reading.responses.factor[lane] = reading.factors[lane] != 0 ? 1 : 0;
        }
    }
}

RECKON_NOINLINE bool Scorer::ask_for(const CompiledConsideration& consideration, const Contender& contender) {
    return evaluator_for(context_.program.behaviors[contender.behavior])
        .settle(consideration.computed, contender.lane, [this](const InputAt& at) { return ask(at); });
}

} // namespace reckon::detail
