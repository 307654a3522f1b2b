#include "think/reading.hpp"

#include "think/grace.hpp"
#include "think/history_input.hpp"

#include <array>
#include <cmath>
#include <limits>

namespace reckon::detail {
namespace {

struct Reader {
    [[nodiscard]] Reading read(const CompiledConsideration& consideration, bool required) const {
        Reading reading{.consideration = consideration.spec,
                        .required = required,
                        .waived = scorer.is_waived(consideration, contender.running),
                        .raw = raw_of(consideration)};
        if (consideration.is_gate) {
            read_gate(consideration, reading);
        } else if (const std::optional<float> value = scorer.value_of(consideration, contender)) {
            const std::array<float, lane_count> values{*value};
            Responses block{};
            context.scratch.kernel.respond(consideration.terms.front(), context.program.segments.data(), values.data(),
                                           block);
            reading.x = std::isnan(*value) ? std::nullopt : std::optional{block.x[0]};
            reading.response = block.response[0];
        }
        if (consideration.subject != nullptr) {
            add_text(consideration, reading);
        }
        return reading;
    }

    [[nodiscard]] std::optional<double> raw_of(const CompiledConsideration& consideration) const {
        if (is_history(consideration.source)) {
            const Duration time =
                read_history(context, consideration, behavior, contender.target, contender.running, limits::duration);
            return time == forever ? std::numeric_limits<double>::infinity() : static_cast<double>(time.count());
        }
        if (consideration.is_computed) {
            const Computed raw =
                scorer.evaluator_for(behavior.index).value(consideration.subject->root.node, contender.lane);
            return raw.is_known ? std::optional<double>{raw.number} : std::nullopt;
        }
        const float value = scorer.input_of(consideration, contender);
        return !consideration.lazy || is_asked(value) ? std::optional<double>{value} : std::nullopt;
    }

    void read_gate(const CompiledConsideration& gate, Reading& reading) const {
        const GateResult result = reading.waived ? GateResult::passes : scorer.test(gate, contender);
        if (result == GateResult::unknown) {
            return;
        }
        if (result != GateResult::passes && scorer.is_forgiven(gate, contender)) {
            reading.grace_left = grace_left(context, gate, behavior);
        }
        if (gate.factor) {
            reading.factor = reading.waived ? 1 : scorer.factor_of(gate, contender, result);
        }
        const bool passes = reading.factor ? *reading.factor != 0 : result == GateResult::passes || reading.grace_left;
        reading.response = passes ? 1.0F : 0.0F;
    }

    void add_text(const CompiledConsideration& consideration, Reading& reading) const {
        const Formula& subject = *consideration.subject;
        const bool is_given = context.program.formulas.nodes[subject.root.node].operation != Operation::derived &&
                              !consideration.spec->input.empty();
        const bool is_number = subject.root.type == FormulaType::number;
        if (!is_given || !is_number) {
            reading.with_values = scorer.evaluator_for(behavior.index).with_values(subject, contender.lane);
        }
        if (!is_number) {
            reading.raw_text = scorer.evaluator_for(behavior.index).mention_text(subject.root, contender.lane);
        }
    }

    const ThinkContext& context;
    const Scorer& scorer;
    const Contender& contender;
    const CompiledBehavior& behavior = context.behaviors[contender.behavior];
};

} // namespace

std::vector<Reading> readings_of(const ThinkContext& context, const Scorer& scorer, const Contender& contender) {
    const Reader reader{context, scorer, contender};
    const std::span<const CompiledConsideration> own = reader.behavior.plan.considerations;
    const ScorePlan* const required = scorer.required(contender.behavior);
    const auto gates = required != nullptr ? std::span{required->considerations} : own.first(0);
    std::vector<Reading> readings;
    readings.reserve(own.size() + gates.size());
    for (const CompiledConsideration& consideration : own) {
        readings.push_back(reader.read(consideration, false));
    }
    for (const CompiledConsideration& gate : gates) {
        readings.push_back(reader.read(gate, true));
    }
    return readings;
}

} // namespace reckon::detail
