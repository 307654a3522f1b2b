#pragma once

#include "brain/src/moment.hpp"
#include "brain/src/restraints.hpp"
#include "brain/src/scorer.hpp"

namespace reckon::detail {

/// Step 4 of a think: each level's choice, worked out when it is first wanted. Only candidates whose best possible
/// score can still matter are scored in full, or have their lazy inputs asked.
class Chooser {
public:
    Chooser(const Moment& moment, Scorer& scorer) : moment_(moment), scorer_(scorer) {}

    /// Null if the level has nothing viable, or if that depends on an input that there was nobody to ask.
    const Choice* choice(std::size_t level);

    /// Forgets every choice. From now on a candidate with a claim competes only if it holds a lease.
    void need_leases();

private:
    enum class Found : std::uint8_t { nothing, choice, unknown };

    Found choose(std::size_t level, const Tier& tier, Choice& choice);
    [[nodiscard]] bool is_plain(std::size_t behavior, const CompiledBehavior& compiled) const;
    void enter_running(const Running& running, const CompiledBehavior& compiled);
    void enter(std::size_t behavior);
    void enter_with_care(std::size_t behavior, std::size_t lane);
    void add_certain(const Contender& contender);
    void challenge(const Contender& contender);
    void enter_the_rest(const Tier& tier);
    void enter_by_bound(std::size_t first, Mask places);
    Found find_committed(Choice& choice);
    bool resolve_doubts();
    [[nodiscard]] Contender draw() const;

    const Moment& moment_;
    Scorer& scorer_;
    Claims claims_ = Claims::open_will_do;
    Mask tried_ = 0;
    Mask chosen_ = 0;

    // The tier being decided.
    const CompiledLevel* level_ = nullptr;
    Contender* leader_ = nullptr; ///< The best whose score is certain; a score of 0 while there is none.
    float floor_ = 0;             ///< No score under it matters.
};

} // namespace reckon::detail
