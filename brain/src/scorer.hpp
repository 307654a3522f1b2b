#pragma once

#include "brain/src/moment.hpp"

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
};

/// One consideration, for a block of a behavior's candidates.
struct BlockReading {
    std::array<double, lane_count> raw{}; ///< Only where the input is known.
    Responses responses{};                ///< A waived or unknown lane has a response and factor of 1.
    Mask waived = 0;                      ///< Lanes that pass because of `when`.
    Mask input_unknown = 0;               ///< Lanes whose input is lazy and not asked.
    Mask unknown = 0;                     ///< Lanes, not waived, whose input or bound is.
};

/// A behavior, with what scoring it needs looked up.
struct Subject {
    std::size_t index;
    const CompiledBehavior& compiled;
    const TargetTable& table;
    const Running* running;
    const Formula* gates; ///< Its level's `requires`, or null.
    float weight;         ///< 0 if those leave no hope.
};

/// Step 3 of a think: the scores, and the lazy inputs that they need.
class Scorer {
public:
    /// `answered` is the moment's senses, if `answers` may be asked. Begins the scratch's `bounds`.
    Scorer(const Moment& moment, Senses* answered, Answers answers);

    /// Completes the `bounds`, once the moment knows what still runs.
    void sift_targets();

    /// Whether the level's `requires` leaves any hope.
    bool is_open(std::size_t level) {
        return !moment_.program.levels[level].required || (has(tested_, level) ? has(open_, level) : test(level));
    }

    /// Scores a behavior's candidates into the scratch's `scores` and `doubts`, and returns the highest before
    /// momentum. An input that was not asked counts as a response of 1, which makes the score an upper bound.
    float score(std::size_t behavior);

    /// The same for `count` candidates from lane `first`, which begins a block.
    float score(const Subject& subject, std::size_t first, std::size_t count);

    /// One candidate's score before momentum. The behavior has `abreast`. Its level's `requires` are not applied.
    [[nodiscard]] float score_one(const CompiledBehavior& behavior, std::size_t lane) const;

    /// Brings a contender's score up to date with the answers so far. If it already was, asks one more input for it.
    /// False if there is nobody to ask.
    bool refine(Contender& contender);

    /// Refines until the score is exact or under `min_score`.
    bool settle(Contender& contender);

    /// The block of candidates that begins at lane `first`.
    [[nodiscard]] BlockReading read(const CompiledConsideration& consideration, std::size_t behavior,
                                    std::size_t first);

    /// The `requires` that apply to a behavior of this bot, or null.
    [[nodiscard]] const Formula* required(std::size_t behavior) const {
        const auto& formula = moment_.program.levels[moment_.policy.level_of[behavior]].required;
        return formula ? &*formula : nullptr;
    }

    [[nodiscard]] bool may_doubt(std::size_t behavior) const {
        const Formula* gates = required(behavior);
        return moment_.program.behaviors[behavior].formula.lazy || (gates != nullptr && gates->lazy);
    }

    /// Whether the score that was just computed for this candidate is only an upper bound.
    [[nodiscard]] bool in_doubt(std::size_t behavior, std::size_t lane) const {
        return may_doubt(behavior) && has(moment_.scratch.doubts[lane / lane_count], lane % lane_count);
    }

    /// The candidate in `lane` of the behavior that was just scored.
    [[nodiscard]] Contender contender(std::size_t behavior, std::size_t lane) const {
        const TargetId target = moment_.targets(moment_.program.behaviors[behavior])[lane];
        const Running* running = moment_.running_of(behavior);
        return {target,
                moment_.scratch.scores[lane],
                static_cast<std::uint32_t>(lane),
                static_cast<std::uint16_t>(behavior),
                running != nullptr && running->run.target == target,
                in_doubt(behavior, lane)};
    }

    /// The first input that was needed when there was nobody to ask.
    [[nodiscard]] const std::optional<Question>& unanswered() const { return unanswered_; }

    /// The values given or answered so far that are NaN.
    [[nodiscard]] std::uint32_t nan_inputs() const { return nan_inputs_; }

private:
    bool test(std::size_t level);
    [[nodiscard]] Product product_of(const TermList& list) const;
    Subject subject(std::size_t behavior);
    void multiply_running(const Subject& subject, std::size_t first, std::size_t count);
    void apply_steps(const Subject& subject, std::size_t first, std::size_t count);
    void multiply_by(const CompiledConsideration& consideration, const BlockInputs& inputs, Mask lanes,
                     float* products) const;
    [[nodiscard]] BlockInputs look_up(const CompiledConsideration& consideration, const Subject& subject,
                                      std::size_t first, Mask lanes) const;
    void rescore(Contender& contender);
    bool ask_next(const Contender& contender);
    bool ask(std::optional<std::size_t> group, std::size_t input, std::size_t lane);
    [[nodiscard]] float input_value(const CompiledConsideration& consideration, const CompiledBehavior& behavior,
                                    std::size_t lane) const;

    const Moment& moment_;
    Senses* answered_;
    Answers answers_;
    std::optional<Question> unanswered_;
    std::uint32_t nan_inputs_ = 0;
    Mask tested_ = 0; ///< The levels whose `requires` have been scored.
    Mask open_ = 0;
};

} // namespace reckon::detail
