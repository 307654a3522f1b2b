#include "think/grace.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

const Lapse* find_lapse(std::span<const Lapse> lapses, std::size_t behavior, const CompiledConsideration& gate) {
    const auto found = std::find_if(lapses.begin(), lapses.end(), [&](const Lapse& lapse) {
        return lapse.behavior == behavior && lapse.subject == gate.grace_subject;
    });
    return found != lapses.end() ? &*found : nullptr;
}

Time failing_since(const ThinkContext& context, std::size_t behavior, const CompiledConsideration& gate) {
    const Lapse* lapse = find_lapse(context.brain.extras.lapses(), behavior, gate);
    return lapse != nullptr ? lapse->since : context.now;
}

void add_lapses(const ThinkContext& context, Scorer& scorer, const Contender& chosen, const ScorePlan* plan) {
    if (plan == nullptr || !plan->has_grace) {
        return;
    }
    std::vector<Lapse>& lapses = context.scratch.lapses;
    for (const CompiledConsideration& gate : plan->considerations) {
        const GateResult result =
            gate.grace && !scorer.is_waived(gate, chosen.running) ? scorer.test(gate, chosen) : GateResult::passes;
        if ((result == GateResult::fails || result == GateResult::is_nan) &&
            find_lapse(lapses, chosen.behavior, gate) == nullptr) {
            lapses.push_back({chosen.behavior, gate.grace_subject, failing_since(context, chosen.behavior, gate)});
        }
    }
}

} // namespace

Duration grace_left(const ThinkContext& context, const CompiledConsideration& gate, const CompiledBehavior& behavior) {
    return context.evaluator().duration(gate.grace.value_or(DurationSource{})) -
           elapsed(failing_since(context, behavior.index, gate), context.now);
}

RECKON_NOINLINE void find_lapses(const ThinkContext& context, Scorer& scorer, Mask admitted) {
    context.scratch.lapses.clear();
    for_each_bit(admitted, 0, [&](std::size_t priority) {
        if (const Contender& chosen = context.scratch.choices[priority].chosen; chosen.running) {
            add_lapses(context, scorer, chosen, &context.behaviors[chosen.behavior].plan);
            add_lapses(context, scorer, chosen, scorer.required(chosen.behavior));
        }
    });
}

std::size_t most_lapses(const Program& program, std::size_t decisions) {
    return decisions * std::min(program.grace_subjects.size(), 2 * limits::considerations);
}

} // namespace reckon::detail
