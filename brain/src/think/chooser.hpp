#pragma once

#include "think/culler.hpp"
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
        if (has(culler_.live_priorities() & ~tried_, priority)) {
            tried_ |= bit(priority);
            choose(priority);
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
    // Those that return a bool return false if a lazy input that they needed could not be asked.

    void choose(std::size_t priority);
    [[nodiscard]] bool is_free(const CompiledBehavior& behavior, const Contender& contender) const;
    [[nodiscard]] bool has_no_restraint(const Contender& contender) const;
    bool score_running(const Running& running);
    bool score_twins(const Running& running);
    bool offer_running(const Running& running, Contender contender);
    bool score_others(std::span<const TierPart> tier);
    void score_part(const TierPart& part, TileBits behaviors);
    bool resolve(std::span<const TierPart> tier);
    void score_by_bound(std::size_t tile, TileBits columns);
    void score_behavior(const CompiledBehavior& behavior);
    void add_certain(const Contender& contender);
    void add_unresolved(const Contender& contender);
    [[nodiscard]] bool is_worth_refining() const;
    bool refine_best();
    void list_likely_questions();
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
    /// No behavior whose bound is under it is scored for now: the floor, or the best unresolved score if that is more.
    float bar_ = 0;
    bool has_unresolved_ = false; ///< The scratch's `unresolved` are this tier's.
};

} // namespace reckon::detail
