#pragma once

#include <reckon/why_not.hpp>

#include <cstdint>
#include <optional>

namespace reckon::detail {

/// Thinks again, to see whether the behavior in question wins. It notes in the answer what it could not judge.
class Trial {
public:
    /// The answer has its explanation and its candidates. It and `senses` outlive the trial.
    Trial(WhyNot& answer, const Senses& senses);

    [[nodiscard]] const Senses& senses() const noexcept { return senses_; }
    [[nodiscard]] const WhyNot& answer() const noexcept { return answer_; }
    [[nodiscard]] const BehaviorSpec& behavior() const noexcept { return behavior_; }

    /// None if it loses, if the answer depends on a lazy input, or if the work allowed is used up.
    std::optional<Win> judge(const Brain& before, Time now, const Senses& senses);

    /// Each search has its own allowance, so that one cannot starve the next.
    void begin_search() noexcept;

    /// Counts the work of this many thinks. False once there is none left.
    bool try_spend(std::int64_t thinks) noexcept;

private:
    /// `thought` is what the other arguments decide. A claim that it requests is taken as granted.
    std::optional<Win> win_in(const Thought& thought, const Brain& before, Time now, const Senses& senses);
    std::optional<Win> running_in(const Thought& thought);
    [[nodiscard]] bool is_asked_about(BehaviorId behavior, std::optional<TargetId> target) const;
    std::optional<Win> win_after_delay(Brain brain, Time now, const Senses& senses);

    WhyNot& answer_;
    const Senses& senses_;
    const BehaviorSpec& behavior_;
    Workspace workspace_;
    std::int64_t think_cost_ = 0;
    std::int64_t work_left_ = 0;
};

// The searches. `before` and `now` are those of the think in question.
std::vector<InputRemedy> find_input_remedies(Trial& trial, const Brain& before, Time now);
std::optional<WeightRemedy> find_weight_remedy(Trial& trial, const Brain& before, Time now);
std::optional<WaitRemedy> find_wait_remedy(Trial& trial, const Brain& before, Time now, const Senses& senses);
std::vector<SetRemedy> find_set_remedies(Trial& trial, const Brain& before, Time now);
std::vector<KindRemedy> find_kind_remedies(Trial& trial, const Brain& before, Time now);

/// Fills in the `mismatches` and `choices` of a behavior that lost.
void find_causes(WhyNot& answer, const Senses& senses);

/// Whether something stops it other than its score and its rivals.
bool is_held(const Candidate& candidate);

/// The position in its readings of the first that vetoes it.
std::optional<std::size_t> first_veto(const Candidate& candidate);

} // namespace reckon::detail
