#pragma once

#include "think/restraints.hpp"
#include "think/scorer.hpp"
#include "think/think_context.hpp"

namespace reckon::detail {

/// Step 4 of a think: each priority's choice, worked out when it is first wanted. Only candidates whose best possible
/// score can still matter are scored in full, or have their lazy inputs asked.
class Chooser {
public:
    Chooser(const ThinkContext& context, Culler& culler, Scorer& scorer)
        : context_(context), culler_(culler), scorer_(scorer) {}

    /// Null if the priority has nothing viable, or if that depends on an input that there was nobody to ask.
    const Choice* choice(std::size_t priority) {
        if (has(culler_.open_priorities() & ~tried_, priority)) {
            tried_ |= bit(priority);
            if (has(context_.running_priorities, priority) ||
                culler_.any_may_be_viable(context_.policy.priorities[priority].behaviors)) {
                choose(priority);
            }
        }
        return has(chosen_, priority) ? &context_.scratch.choices[priority] : nullptr;
    }

    /// Forgets every choice.
    void forget() { tried_ = chosen_ = 0; }

    /// The same, and from now on a candidate with a claim competes only if it holds a lease.
    void need_leases();

    /// Undoes `need_leases`.
    void allow_open_claims() {
        claims_ = Claims::open_will_do;
        forget();
    }

private:
    /// Whether every lazy input that a step needed could be asked.
    enum class Inputs : std::uint8_t { answered, unanswered };

    void choose(std::size_t priority);
    [[nodiscard]] bool is_plain(const CompiledBehavior& behavior) const;
    [[nodiscard]] bool is_free(const Contender& contender) const;
    Inputs score_running(const Running& running);
    Inputs score_running_with_checks(const Running& running);
    [[nodiscard]] bool is_committed(const Running& running) const;
    void add_running(const Running& running, const Contender& contender);
    void score_others(const Tier& tier);
    void score_by_bound(std::size_t first, Mask columns);
    void score_behavior(const CompiledBehavior& behavior);
    void add_with_checks(std::size_t behavior, std::size_t lane);
    void add_certain(const Contender& contender);
    Inputs resolve_upper_bounds();
    [[nodiscard]] Contender draw() const;

    const ThinkContext& context_;
    Culler& culler_;
    Scorer& scorer_;
    Claims claims_ = Claims::open_will_do;
    Mask tried_ = 0;
    Mask chosen_ = 0;

    // The priority being decided.
    const CompiledPriority* priority_ = nullptr;
    Choice* choice_ = nullptr; ///< Its `chosen` is the best fully scored contender so far, or has a score of 0.
    float floor_ = 0;          ///< No score under it matters.
};

} // namespace reckon::detail
