#pragma once

#include "think/culler.hpp"
#include "think/think_context.hpp"

#include <array>
#include <optional>

namespace reckon::detail {

/// What one consideration reads, in some lanes of a block of a behavior's candidates.
struct BlockInputs { // NOLINT(cppcoreguidelines-pro-type-member-init): `durations` is set where it is read.
    std::array<float, lane_count> values{};     ///< As the kernel takes them.
    std::array<Duration, lane_count> durations; ///< For a history input.
    Mask waived = 0;                            ///< These three are as in `BlockReading`.
    Mask input_unknown = 0;
    Mask unknown = 0;
    Mask nan = 0;     ///< Of a gate that the evaluator has a part in: lanes that fail because of a NaN.
    Mask failing = 0; ///< Of the same: lanes that fail, even if `grace` then lets them pass.
};

/// What the gates with a `factor` multiply a block of scores by.
struct BlockFactors {
    std::array<float, lane_count> products{};
    Mask unknown = 0; ///< Lanes in which that is only the most that it can be.
};

/// One consideration, for a block of a behavior's candidates.
struct BlockReading {
    std::array<double, lane_count> raw{};    ///< Only where the input is known.
    Responses responses{};                   ///< A waived or unknown lane has a response and factor of 1.
    Mask waived = 0;                         ///< Lanes that pass because of `when`.
    Mask input_unknown = 0;                  ///< Lanes whose input is lazy and not asked.
    Mask unknown = 0;                        ///< Lanes, not waived, whose input or bound is.
    Mask forgiven = 0;                       ///< Lanes that pass because of `grace`.
    std::array<float, lane_count> factors{}; ///< For a gate with a `factor`: what it multiplies the score by.
};

/// A behavior, and all else that is needed to score it.
struct ScoringJob {
    const CompiledBehavior& compiled;
    const TargetTable& table;
    const Running* running; ///< Null to score every candidate as one that would start.
    const ScorePlan* gates; ///< Its priority's `requires`, or null.
    float weight;           ///< 0 if those have failed.
};

/// Step 3 of a think: the scores, and the lazy inputs that they need.
class Scorer {
public:
    /// `answered` is the context's senses, if `answers` may be asked.
    Scorer(const ThinkContext& context, Culler& culler, Senses* answered, const Answers& answers)
        : context_(context), culler_(culler), answered_(answered), answers_(answers) {}

    /// Scores a behavior's candidates into the scratch's `scores` and `upper_bound_lanes`, and returns the highest
    /// before momentum. An input that was not asked counts as a response of 1, which makes the score an upper bound.
    float score(std::size_t behavior);

    /// The same for `count` candidates from lane `first`, which begins a block. A score that is under `floor` before
    /// momentum may be left an upper bound that is under it too.
    float score(const ScoringJob& job, std::size_t first, std::size_t count, float floor = 0);

    /// The three stages of scoring the running decisions that have packed terms: see `Kernel::begin_one`. The last
    /// gives one's score before momentum, and without its priority's `requires`.
    void begin_running() const;
    void shape_running() const;
    [[nodiscard]] float end_running(const Running& running) const;

    /// While this is on, the history inputs that act as a behavior's own cooldown count as a response of 1.
    void waive_cooldowns(bool on) { waives_cooldowns_ = on; }

    /// Scores one contender again, after a change to what it reads.
    void rescore(Contender& contender);

    /// What a running decision that was just scored would have scored without momentum.
    [[nodiscard]] float before_momentum() const { return before_momentum_; }

    /// Brings a contender's score up to date with the answers so far. If it already was, asks one more input for it.
    /// False if there is nobody to ask.
    bool try_refine(Contender& contender);

    /// Refines until the score is exact or under `min_score`.
    bool try_settle(Contender& contender);

    /// The block of candidates that begins at lane `first`.
    [[nodiscard]] BlockReading read(const CompiledConsideration& consideration, std::size_t behavior,
                                    std::size_t first);

    /// What the factors multiply one candidate's score by.
    [[nodiscard]] float factor(std::size_t behavior, std::size_t lane);

    /// Whether a candidate fails a gate that has a `grace`.
    [[nodiscard]] bool is_failing(const CompiledConsideration& gate, const Contender& contender);

    /// The evaluator, seeing those choices that this behavior may.
    [[nodiscard]] Evaluator& evaluator_for(const CompiledBehavior& behavior) const;

    /// The `requires` that apply to a behavior of this bot, or null.
    [[nodiscard]] const ScorePlan* required(std::size_t behavior) const {
        const auto& plan = context_.program.priorities[context_.policy.priority_of[behavior]].required;
        return plan ? &*plan : nullptr;
    }

    [[nodiscard]] bool reads_lazy_input(std::size_t behavior) const {
        const ScorePlan* gates = required(behavior);
        return context_.program.behaviors[behavior].plan.lazy || (gates != nullptr && gates->lazy);
    }

    /// Whether the score that was just computed for this candidate is only an upper bound.
    [[nodiscard]] bool is_upper_bound(std::size_t behavior, std::size_t lane) const {
        return reads_lazy_input(behavior) &&
               has(context_.scratch.upper_bound_lanes[lane / lane_count], lane % lane_count);
    }

    /// The candidate in `lane` of the behavior that was just scored.
    [[nodiscard]] Contender contender(std::size_t behavior, std::size_t lane) const {
        const TargetId target = context_.targets(context_.program.behaviors[behavior])[lane];
        const Running* running = context_.running_of(behavior);
        return {target,
                context_.scratch.scores[lane],
                static_cast<std::uint32_t>(lane),
                static_cast<std::uint16_t>(behavior),
                running != nullptr && running->run->target == target,
                is_upper_bound(behavior, lane)};
    }

    [[nodiscard]] bool can_ask() const { return answered_ != nullptr && answers_; }
    [[nodiscard]] bool has_asked() const { return has_asked_; }

    /// The first input that was needed when there was nobody to ask.
    [[nodiscard]] const std::optional<Question>& unanswered() const { return unanswered_; }

private:
    [[nodiscard]] Product product_of(const TermList& list) const;
    ScoringJob job_for(std::size_t behavior);
    void multiply_running(const ScoringJob& job, std::size_t first, std::size_t count);
    void apply_steps(const ScoringJob& job, std::size_t first, std::size_t count, float floor);
    void multiply_by(const CompiledConsideration& consideration, const BlockInputs& inputs, Mask lanes,
                     float* products) const;
    [[nodiscard]] BlockInputs look_up(const CompiledConsideration& consideration, const ScoringJob& job,
                                      std::size_t first, Mask lanes, Duration reach) const;
    [[nodiscard]] bool is_waived(const CompiledConsideration& consideration, bool running) const {
        return consideration.when == (running ? When::starting : When::running) ||
               (waives_cooldowns_ && consideration.is_cooldown);
    }
    bool ask_next(const Contender& contender);
    bool ask(const InputAt& at);
    [[nodiscard]] float input_value(const CompiledConsideration& consideration, const CompiledBehavior& behavior,
                                    std::size_t lane) const;

    // scorer_formulas.cpp
    [[nodiscard]] BlockInputs compute(const CompiledConsideration& consideration, const ScoringJob& job,
                                      std::size_t first, Mask lanes, Duration reach) const;
    [[nodiscard]] BlockFactors factors(const ScoringJob& job, std::size_t first, Mask lanes) const;
    float apply_factors(const ScoringJob& job, std::size_t first, std::size_t count, float floor);
    [[nodiscard]] float perfect_score(const ScoringJob& job, std::size_t lane) const;
    void read_computed(const CompiledConsideration& consideration, const ScoringJob& job, std::size_t first,
                       const BlockInputs& inputs, BlockReading& reading) const;
    bool ask_for(const CompiledConsideration& consideration, const Contender& contender);

    const ThinkContext& context_;
    Culler& culler_;
    Senses* answered_;
    Answers answers_;
    std::optional<Question> unanswered_;
    float before_momentum_ = 0;
    bool waives_cooldowns_ = false;
    bool has_asked_ = false;
};

} // namespace reckon::detail
