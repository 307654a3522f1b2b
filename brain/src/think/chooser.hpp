#pragma once

#include "think/moment.hpp"
#include "think/restraints.hpp"
#include "think/scorer.hpp"

namespace reckon::detail {

/// Step 4 of a think: each priority's choice, worked out when it is first wanted. Only candidates whose best possible
/// score can still matter are scored in full, or have their lazy inputs asked.
class Chooser {
public:
    Chooser(const Moment& moment, Sifter& sifter, Scorer& scorer) : moment_(moment), sifter_(sifter), scorer_(scorer) {}

    /// Null if the priority has nothing viable, or if that depends on an input that there was nobody to ask.
    const Choice* choice(std::size_t priority) {
        if (has(sifter_.open_priorities() & ~tried_, priority)) {
            tried_ |= bit(priority);
            if (has(moment_.running_priorities, priority) ||
                sifter_.has_hope(moment_.policy.priorities[priority].behaviors)) {
                choose(priority);
            }
        }
        return has(chosen_, priority) ? &moment_.scratch.choices[priority] : nullptr;
    }

    /// Forgets every choice.
    void forget() { tried_ = chosen_ = 0; }

    /// The same, and from now on a candidate with a claim competes only if it holds a lease.
    void need_leases();

private:
    // Those that return a bool return false if an input was needed and there was nobody to ask.
    void choose(std::size_t priority);
    [[nodiscard]] bool is_plain(const CompiledBehavior& behavior) const;
    [[nodiscard]] bool is_free(const Contender& contender) const;
    bool enter_running(const Running& running);
    bool enter_running_with_care(const Running& running);
    [[nodiscard]] bool is_committed(const Running& running) const;
    void add_running(const Running& running, const Contender& contender);
    void enter_the_rest(const Tier& tier);
    void enter_by_bound(std::size_t first, Mask places);
    void enter(const CompiledBehavior& behavior);
    void enter_with_care(std::size_t behavior, std::size_t lane);
    void add_certain(const Contender& contender);
    bool resolve_doubts();
    [[nodiscard]] Contender draw() const;

    const Moment& moment_;
    Sifter& sifter_;
    Scorer& scorer_;
    Claims claims_ = Claims::open_will_do;
    Mask tried_ = 0;
    Mask chosen_ = 0;

    // The priority being decided.
    const CompiledPriority* priority_ = nullptr;
    Choice* choice_ = nullptr; ///< It has `chosen` the best whose score is certain; a score of 0 while there is none.
    float floor_ = 0;          ///< No score under it matters.
};

} // namespace reckon::detail
