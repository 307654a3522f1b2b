#include "think/scorer.hpp"

#include <reckon/internal/source.hpp>

#include "think/grace.hpp"
#include "think/history_input.hpp"

#include <algorithm>
#include <array>

namespace reckon::detail {
namespace {

bool is_within(Duration time, const std::vector<TimeBound>& bounds, Evaluator& evaluator) {
    return std::all_of(bounds.begin(), bounds.end(), [&](const TimeBound& bound) {
        const Duration limit = evaluator.duration(bound.source);
        return (bound.below && time < limit) || (bound.equal && time == limit) || (bound.above && time > limit);
    });
}

Duration history_of(const ThinkContext& context, const CompiledConsideration& reader, const Contender& contender) {
    return read_history(context, reader, context.behaviors[contender.behavior], contender.target, contender.running,
                        reader.horizon);
}

float curve_factor(const ThinkContext& context, const CompiledConsideration& curve, float value) {
    return context.scratch.kernel.factor(curve.terms.front(), context.program.segments.data(), value);
}

float history_factor(const ThinkContext& context, const CompiledConsideration& curve, Duration time) {
    const auto [from, to] = curve.durations;
    if (time > std::min(from, to) && time < std::max(from, to)) {
        return curve_factor(context, curve, history_value(curve, time));
    }
    return curve.end_factors[time >= std::max(from, to) ? 1 : 0];
}

GateResult passes_if(bool holds) {
    return holds ? GateResult::passes : GateResult::fails;
}

} // namespace

void Scorer::multiply(const TermList& list, const TargetValues& targets, float* products) const {
    const Term* const terms = list.terms.data();
    context_.scratch.kernel.multiply({terms, terms + list.own_terms, terms + list.terms.size(),
                                      context_.program.segments.data(), context_.inputs.own_values()},
                                     targets, products);
}

/// For `count` candidates from lane `first` on. `place` is where the batch has the product of the list's own terms.
RECKON_NOINLINE const float* Scorer::multiply_in_batch(const CompiledBehavior& behavior, const TermList& list,
                                                       std::size_t place, std::size_t first, std::size_t count,
                                                       float* products) const {
    const BotInputs& inputs = context_.inputs;
    context_.scratch.kernel.multiply_columns({context_.batch->products[place + inputs.bot()],
                                              list.terms.data() + list.own_terms, list.terms.data() + list.terms.size(),
                                              context_.program.segments.data(), inputs.columns(behavior.table),
                                              inputs.own_columns(), inputs.bot()},
                                             inputs.first_row(behavior.table) + first, count, products);
    return products;
}

const float* Scorer::products(const CompiledBehavior& behavior) const {
    if (const BatchRow* batch = context_.batch) {
        const ProductRows& place = batch->places[behavior.index];
        return place.are_whole ? batch->products + place.starting + context_.inputs.first_row(behavior.table)
                               : multiply_in_batch(behavior, behavior.plan.starting, place.starting, 0,
                                                   context_.targets(behavior).size(), context_.scratch.products.data());
    }
    if (behavior.packed && !behavior.group && !behavior.plan.running) {
        context_.scratch.products[0] =
            context_.scratch.kernel.multiply_one(*behavior.packed, context_.inputs.own_values(), nullptr);
        return context_.scratch.products.data();
    }
    const TargetTable& table = SensesAccess::group(*context_.inputs.senses(), behavior.table);
    multiply(behavior.plan.starting, {table.values.data(), table.stride, table.count},
             context_.scratch.products.data());
    return context_.scratch.products.data();
}

float Scorer::running_product(const CompiledBehavior& behavior, std::size_t priority, std::size_t lane) const {
    if (!has(context_.open_priorities, priority)) {
        return 0;
    }
    std::array<float, lane_count> block; // NOLINT(cppcoreguidelines-pro-type-member-init): the kernel fills it.
    if (const BatchRow* batch = context_.batch) {
        const ProductRows& place = batch->places[behavior.index];
        return place.are_whole ? batch->products[place.running + context_.inputs.first_row(behavior.table) + lane]
                               : *multiply_in_batch(behavior, behavior.plan.first_stage(true), place.running, lane, 1,
                                                    block.data());
    }
    const TargetTable& table = SensesAccess::group(*context_.inputs.senses(), behavior.table);
    if (behavior.packed) {
        return context_.scratch.kernel.multiply_one(*behavior.packed, context_.inputs.own_values(),
                                                    table.values.data() + table.first_value(lane));
    }
    multiply(behavior.plan.first_stage(true),
             {table.values.data() + lane / lane_count * table.stride, table.stride, lane_count}, block.data());
    return block[lane % lane_count];
}

RECKON_FLATTEN Scorer::Score Scorer::score_in_stages(const Contender& contender) const {
    const CompiledBehavior& behavior = context_.behaviors[contender.behavior];
    const PlainScore plain = plain_score(contender);
    return {contender.running
                ? behavior.with_momentum(plain.score, snap_to_zero(context_.weights[behavior.column] * plain.factor))
                : plain.score,
            plain.is_upper_bound};
}

PlainScore Scorer::plain_score(const Contender& contender) const {
    const CompiledBehavior& behavior = context_.behaviors[contender.behavior];
    const ScorePlan& plan = behavior.plan;
    const ScorePlan* const gates = context_.program.staged_priorities != 0 ? required(contender.behavior) : nullptr;
    PlainScore plain;
    if (contender.product >= least_product && passes_lazy_gates(behavior, contender, plain.is_upper_bound) &&
        passes_gates(plan, contender, plain.is_upper_bound) &&
        (gates == nullptr || passes_gates(*gates, contender, plain.is_upper_bound))) {
        plain.score = weighed(times_curves(plan, contender, plain.is_upper_bound), context_.weights[behavior.column]);
    }
    if (!plan.factors.empty()) [[unlikely]] {
        plain.factor = factors_of(plan, contender, plain.is_upper_bound);
        plain.score = plain.score > 0 ? snap_to_zero(plain.score * plain.factor) : 0;
    }
    return plain;
}

bool Scorer::passes_gates(const ScorePlan& plan, const Contender& contender, bool& is_unknown) const {
    for (const std::uint8_t position : plan.gates) {
        const CompiledConsideration& gate = plan.considerations[position];
        const GateResult result = is_waived(gate, contender.running) ? GateResult::passes : test(gate, contender);
        if (result == GateResult::unknown) {
            is_unknown = true;
        } else if (result != GateResult::passes && !is_forgiven(gate, contender)) {
            return false;
        }
    }
    return true;
}

float Scorer::times_curves(const ScorePlan& plan, const Contender& contender, bool& is_unknown) const {
    float product = contender.product;
    const std::vector<std::uint8_t>* curves = &plan.curves;
    // A known curve that belongs among those of the first stage makes it begin again, as the order decides the bits.
    const auto is_known_early = [&](std::uint8_t position) {
        const CompiledConsideration& curve = plan.considerations[position];
        return !is_history(curve.source) && (!curve.lazy || value_of(curve, contender));
    };
    if (!plan.all_curves.empty() && std::any_of(plan.curves.begin(), plan.curves.end(), is_known_early)) {
        product = 1;
        curves = &plan.all_curves;
    }
    for (const std::uint8_t position : *curves) {
        const CompiledConsideration& curve = plan.considerations[position];
        if (is_waived(curve, contender.running)) {
            continue;
        }
        if (is_history(curve.source)) {
            product *= history_factor(context_, curve, history_of(context_, curve, contender));
        } else if (const std::optional<float> value = value_of(curve, contender)) {
            product *= curve_factor(context_, curve, *value);
        } else {
            is_unknown = true;
        }
    }
    return product;
}

RECKON_NOINLINE float Scorer::factors_of(const ScorePlan& plan, const Contender& contender, bool& is_unknown) const {
    float product = 1;
    for (const std::uint8_t position : plan.factors) {
        const CompiledConsideration& gate = plan.considerations[position];
        if (!is_waived(gate, contender.running)) {
            const GateResult result = test(gate, contender);
            product = snap_to_zero(product * factor_of(gate, contender, result));
            is_unknown = is_unknown || result == GateResult::unknown;
        }
    }
    return product;
}

GateResult Scorer::test(const CompiledConsideration& gate, const Contender& contender) const {
    if (is_history(gate.source)) {
        const Duration time = history_of(context_, gate, contender);
        return passes_if(
            history_value(gate, time) != 0 &&
            (gate.time_bounds.empty() || is_within(time, gate.time_bounds, evaluator_for(contender.behavior))));
    }
    if (gate.is_computed) {
        const Computed result = evaluator_for(contender.behavior).value(gate.computed, contender.lane);
        if (!result.is_known) {
            return GateResult::unknown;
        }
        return result.is_nan() ? GateResult::is_nan : passes_if(result.is_true());
    }
    const float value = input_of(gate, contender);
    if (gate.lazy && !is_asked(value)) {
        return GateResult::unknown;
    }
    bool holds = true;
    for (const Term& term : gate.terms) {
        const float bound = term.shape == Shape::comparison ? context_.inputs.own(term.second) : 0;
        if (gate.lazy && !is_asked(bound)) {
            return GateResult::unknown;
        }
        holds &= passes(term, value, bound);
    }
    return passes_if(holds);
}

bool Scorer::is_forgiven(const CompiledConsideration& gate, const Contender& contender) const {
    return gate.grace && contender.running &&
           grace_left(context_, gate, context_.behaviors[contender.behavior]) > Duration{};
}

float Scorer::factor_of(const CompiledConsideration& gate, const Contender& contender, GateResult result) const {
    const float factor = gate.factor.value_or(1);
    if (result == GateResult::unknown) {
        return std::max(factor, 1.0F);
    }
    if (result == GateResult::passes || is_forgiven(gate, contender)) {
        return factor;
    }
    return result == GateResult::is_nan ? 0 : 1;
}

float Scorer::input_of(const CompiledConsideration& consideration, const Contender& contender) const {
    return consideration.source == Source::own ? context_.inputs.own(consideration.input)
                                               : context_.inputs.of_target(context_.behaviors[contender.behavior].table,
                                                                           consideration.input, contender.lane);
}

std::optional<float> Scorer::value_of(const CompiledConsideration& curve, const Contender& contender) const {
    if (is_history(curve.source)) {
        return history_value(curve, history_of(context_, curve, contender));
    }
    if (curve.is_computed) {
        const Computed result = evaluator_for(contender.behavior).value(curve.computed, contender.lane);
        return result.is_known ? std::optional{result.number} : std::nullopt;
    }
    const float value = input_of(curve, contender);
    return !curve.lazy || is_asked(value) ? std::optional{value} : std::nullopt;
}

RECKON_NOINLINE Evaluator& Scorer::evaluator_for(std::size_t behavior) const {
    context_.evaluator().see(context_.program.priorities[context_.policy.priority_of[behavior]].sees);
    return context_.evaluator();
}

} // namespace reckon::detail
