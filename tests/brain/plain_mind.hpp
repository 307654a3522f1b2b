#pragma once

#include "tests/brain/plain_inputs.hpp"
#include "tests/support/random_world.hpp"

#include <map>
#include <vector>

namespace reckon::test {

/// The rules of a think, written plainly: it scores everything, skips nothing, and never forgets a stop. It follows
/// one brain and fails the running test where that departs from the rules.
///
/// It takes from the brain what the rules leave open (draws, and the last bits of a score, once it has checked them)
/// and what the host set (sets and per-bot changes).
class PlainMind {
public:
    PlainMind(const RandomWorld& world, const Brain& brain) : world_(world), brain_(brain) {}

    void report(const Stop& stop);

    /// Checks a think that the brain has just made, with every lazy input given.
    void check(const Explanation& explanation);

private:
    using Waits = std::map<std::pair<BehaviorId, std::optional<TargetId>>, Time>;

    struct Episode {
        const BehaviorSpec* behavior = nullptr;
        std::optional<TargetId> target;
        Time time{}; ///< Of its start while it runs, then of its stop.
        StopReason reason = StopReason::done;
        Duration spent{}; ///< Towards `max_run`: before it started while it runs, and then in all.
        bool refunded = false;
        std::size_t step = 0;
        bool step_done = false;
        std::map<std::string, Time> failing{};
    };

    struct Entry {
        const Candidate* real = nullptr;
        const BehaviorSpec* behavior = nullptr;
        std::size_t priority = 0;
        const Episode* run = nullptr;
        Verdict verdict = Verdict::chosen;
    };

    void stop(const Episode& run, StopReason reason, bool refunded = false);
    [[nodiscard]] Episode start(const Entry& entry) const;
    [[nodiscard]] bool is_cut_off(const Episode& run, const std::vector<const Entry*>& admitted) const;
    [[nodiscard]] bool backs_off(const Entry& entry) const;
    void follow_wait(const Entry& entry, Waits& ready) const;
    [[nodiscard]] bool may_see_a_start(const Reading& reading, const Entry& entry) const;
    void check_starts(const std::vector<const Entry*>& admitted) const;
    void stop_ended();
    [[nodiscard]] const RandomWorld::Target* find_target(const BehaviorSpec& behavior, TargetId id) const;
    [[nodiscard]] std::size_t priority_of(const BehaviorSpec& behavior) const;
    template <class Matches> [[nodiscard]] double since(const Matches& matches) const;
    [[nodiscard]] double own(const std::string& name) const;
    [[nodiscard]] Duration duration(const BehaviorSpec& behavior, Timing timing) const;
    [[nodiscard]] PlainInputs inputs_of(const Entry& entry) const;
    [[nodiscard]] bool holds_gate(const Reading& reading, const Entry& entry) const;
    [[nodiscard]] double check_gate(const Reading& reading, const Entry& entry) const;
    [[nodiscard]] std::map<std::string, Time> failing(const Entry& entry) const;
    void go_on(const Entry& entry, const Decision& active, const Thought& thought);
    void check_stops(const Thought& thought);
    [[nodiscard]] double history(const Consideration& consideration, const Entry& entry) const;
    [[nodiscard]] double raw(const Consideration& consideration, const Entry& entry) const;
    void check_score(const Entry& entry) const;
    [[nodiscard]] Verdict hold(const Entry& entry) const;
    Verdict viability(const Entry& entry, const Waits& ready) const;
    const Entry* choose(std::size_t priority, std::vector<Entry>& entries) const;
    std::vector<const Entry*> select(std::vector<Entry>& entries) const;
    void check_events(const std::vector<const Entry*>& admitted, const Thought& thought);

    const RandomWorld& world_;
    const Brain& brain_;
    const DefinitionSpec& spec_ = world_.definition->resolved();
    Time now_{INT64_MIN};
    std::vector<Episode> running_;
    std::vector<Episode> past_;
    std::size_t listed_ = 0;        ///< How many of `past_` earlier thinks have listed.
    std::vector<Episode> unlisted_; ///< The stops that the next think lists, those of steps too.
    Waits ready_;
    const Explanation* explanation_ = nullptr; ///< Of the think that is being checked.
};

} // namespace reckon::test
