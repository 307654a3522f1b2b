#pragma once

#include <reckon/internal/terms.hpp>

#include "think/think_context.hpp"

#include <algorithm>
#include <optional>

namespace reckon::detail {

/// What a gate makes of one candidate, before its `when` and its `grace`.
enum class GateResult : std::uint8_t { passes, fails, is_nan, unknown };

/// A candidate's score before momentum.
struct PlainScore {
    float score = 0;
    float factor = 1; ///< The product of its gates' factors.
    bool is_upper_bound = false;
};

/// Step 3 of a think: the scores, and the lazy inputs that they need. `ScorePlan` says what the two stages are.
class Scorer {
public:
    /// `answered` is the context's senses, if `answers` may be asked.
    Scorer(const ThinkContext& context, Senses* answered, const Answers& answers)
        : context_(context), answered_(answers ? answered : nullptr), answers_(answers) {}

    // The first stage

    /// For each of a behavior's candidates, as one that would start. They are valid until the next call.
    [[nodiscard]] const float* products(const CompiledBehavior& behavior) const;

    /// For a running decision, in a lane that holds its target. It is 0 if its priority is not open.
    [[nodiscard]] float running_product(const CompiledBehavior& behavior, std::size_t priority, std::size_t lane) const;

    // Whole scores. An input that was not asked counts as a response of 1, which makes the score an upper bound.

    [[nodiscard]] Contender contender(const CompiledBehavior& behavior, TargetId target, std::size_t lane,
                                      float product, bool running) const {
        Contender scored{target, 0, product, static_cast<std::uint16_t>(lane), behavior.index, running};
        rescore(behavior, scored);
        return scored;
    }

    [[nodiscard]] Contender contender(const Running& running, std::size_t lane) const {
        return contender(*running.behavior, running.run->target, lane,
                         lane == running.first_lane ? running.product
                                                    : running_product(*running.behavior, running.priority, lane),
                         true);
    }

    /// Calls `visit(contender)` for each of a behavior's candidates whose product times `ceiling` is `floor` or more,
    /// and for those that run. If `visit` returns false, this stops and returns false.
    template <class Visit>
    bool visit_candidates(const CompiledBehavior& behavior, float ceiling, float floor, const Visit& visit) const;

    /// Scores a contender again, after a change to what it reads.
    void rescore(Contender& contender) const { rescore(context_.behaviors[contender.behavior], contender); }

    /// The second stage, the weight and the factors.
    [[nodiscard]] PlainScore plain_score(const Contender& contender) const;

    /// While this is on, the history inputs that act as a behavior's own cooldown count as a response of 1.
    void waive_cooldowns(bool on) { waives_cooldowns_ = on; }

    // One consideration

    [[nodiscard]] bool is_waived(const CompiledConsideration& consideration, bool running) const {
        return (consideration.when != When::always && (consideration.when == When::starting) == running) ||
               (waives_cooldowns_ && consideration.is_cooldown);
    }

    [[nodiscard]] GateResult test(const CompiledConsideration& gate, const Contender& contender) const;

    /// Whether a candidate that fails this gate passes because of its `grace`.
    [[nodiscard]] bool is_forgiven(const CompiledConsideration& gate, const Contender& contender) const;

    /// What a gate with a factor multiplies a score by; or the most that it can, if the result is not known.
    [[nodiscard]] float factor_of(const CompiledConsideration& gate, const Contender& contender,
                                  GateResult result) const;

    /// The input of a consideration that the evaluator has no part in.
    [[nodiscard]] float input_of(const CompiledConsideration& consideration, const Contender& contender) const;

    /// What the kernel is given for a curve. None if it depends on an input that was not asked.
    [[nodiscard]] std::optional<float> value_of(const CompiledConsideration& curve, const Contender& contender) const;

    /// The evaluator, seeing those choices that this behavior may.
    [[nodiscard]] Evaluator& evaluator_for(std::size_t behavior) const;

    /// The `requires` that apply to a behavior of this bot, or null.
    [[nodiscard]] const ScorePlan* required(std::size_t behavior) const {
        const auto& plan = context_.program.priorities[context_.policy.priority_of[behavior]].required;
        return plan ? &*plan : nullptr;
    }

    // Lazy inputs: scorer_questions.cpp

    /// Brings a contender's score up to date with the answers so far. If it already was, asks one more input for it.
    /// False if there is nobody to ask.
    bool try_refine(Contender& contender);

    /// Refines until the score is exact or under `min_score`.
    bool try_settle(Contender& contender);

    /// Once the think is unanswered: lists what `try_settle` would ask, if no other answer could spare it that.
    void list_sure_question(const Contender& contender);

    /// The same, whatever other answers could do. The contender's score is an upper bound.
    void list_question(const Contender& contender);

    [[nodiscard]] bool can_ask() const { return answered_ != nullptr; }
    [[nodiscard]] bool has_asked() const { return answer_count_ != 0; }
    [[nodiscard]] bool has_nan_answer() const { return has_nan_answer_; }

    /// Whether an input was needed when there was nobody to ask. The scratch's `questions` begin with the first.
    [[nodiscard]] bool is_unanswered() const { return is_unanswered_; }

private:
    struct Score {
        float value = 0;
        bool is_upper_bound = false;
    };

    [[nodiscard]] bool is_staged(const CompiledBehavior& behavior) const {
        return behavior.plan.is_staged ||
               (context_.program.staged_priorities != 0 &&
                has(context_.program.staged_priorities, context_.policy.priority_of[behavior.index]));
    }

    void rescore(const CompiledBehavior& behavior, Contender& contender) const {
        contender.answers = static_cast<std::uint16_t>(answer_count_);
        if (is_staged(behavior)) {
            const Score scored = score_in_stages(contender.copy());
            contender.score = scored.value;
            contender.is_upper_bound = scored.is_upper_bound;
            return;
        }
        const float weight = context_.weights[behavior.column];
        float score = weighed(contender.product, weight);
        if (behavior.plan.lazy) {
            contender.is_upper_bound = false;
            score = passes_lazy_gates(behavior, contender, contender.is_upper_bound) ? score : 0;
        }
        contender.score = contender.running ? behavior.with_momentum(score, weight) : score;
    }

    [[nodiscard]] bool passes_lazy_gates(const CompiledBehavior& behavior, const Contender& contender,
                                         bool& is_unknown) const {
        const When waived = contender.running ? When::starting : When::running;
        for (const LazyGate& gate : behavior.plan.lazy_gates) {
            const float value = gate.reads_target
                                    ? context_.inputs.of_target(behavior.table, gate.interval.input, contender.lane)
                                    : context_.inputs.own(gate.interval.input);
            if (gate.when == waived || is_inside(gate.interval, value)) {
                continue;
            }
            if (is_asked(value)) {
                return false;
            }
            is_unknown = true;
        }
        return true;
    }

    [[nodiscard]] Score score_in_stages(const Contender& contender) const;
    [[nodiscard]] const float* multiply_in_batch(const CompiledBehavior& behavior, const TermList& list,
                                                 std::size_t place, std::size_t first, std::size_t count,
                                                 float* products) const;
    void multiply(const TermList& list, const TargetValues& targets, float* products) const;
    [[nodiscard]] bool passes_gates(const ScorePlan& plan, const Contender& contender, bool& is_unknown) const;
    [[nodiscard]] float times_curves(const ScorePlan& plan, const Contender& contender, bool& is_unknown) const;
    [[nodiscard]] float factors_of(const ScorePlan& plan, const Contender& contender, bool& is_unknown) const;
    [[nodiscard]] std::optional<std::size_t> unknown_bound(const CompiledConsideration& gate) const;
    bool ask_next(const Contender& contender);
    bool ask(const InputAt& at);

    const ThinkContext& context_;
    Senses* answered_;
    Answers answers_;
    std::uint32_t answer_count_ = 0;
    bool waives_cooldowns_ = false;
    bool has_nan_answer_ = false;
    bool is_unanswered_ = false;
    bool lists_more_ = false;
};

template <class Visit>
bool Scorer::visit_candidates(const CompiledBehavior& behavior, float ceiling, float floor, const Visit& visit) const {
    const std::span<const TargetId> ids = context_.targets(behavior);
    const float* const starting = products(behavior);
    const Running* const running = context_.running_of(behavior.index);
    const bool is_open = has(context_.open_priorities, context_.policy.priority_of[behavior.index]);
    for (std::size_t first = 0; first < ids.size(); first += 64) {
        Mask lanes = context_.scratch.kernel.at_least(starting + first, std::min<std::size_t>(ids.size() - first, 64),
                                                      ceiling, floor);
        if (running != nullptr) {
            for_each_lane(*running, [&](std::size_t lane) { lanes |= lane - first < 64 ? bit(lane - first) : 0; });
        }
        for (; lanes != 0; lanes &= lanes - 1) {
            const std::size_t lane = first + lowest_bit(lanes);
            if (!visit(running != nullptr && ids[lane] == running->run->target
                           ? contender(*running, lane)
                           : contender(behavior, ids[lane], lane, is_open ? starting[lane] : 0, false))) {
                return false;
            }
        }
    }
    return true;
}

} // namespace reckon::detail
