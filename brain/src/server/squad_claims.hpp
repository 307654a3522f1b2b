#pragma once

#include <reckon/squad.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

namespace reckon::detail {

/// The claims half of a `Squad`, whose functions of the same names say what these do.
class ClaimBook {
public:
    void brief(BotId bot, Time now, Senses& senses) const;
    void submit(BotId bot, const Thought& thought);
    /// `now` is not before that of the last `settle` or `restart`.
    std::span<const Lease> settle(Time now);
    /// After a step back of the clock: no gap that was measured can be trusted, and every lease begins afresh.
    void restart(Time now);
    void release(BotId bot) noexcept;
    void rebind(const Definition& definition);

    [[nodiscard]] std::span<const Lease> leases() const noexcept { return leases_; }

private:
    /// A behavior that has a `claim`.
    struct Rule {
        BehaviorId behavior{};
        GroupId group{}; ///< A default handle if it has no targets.
        ClaimSpec claim{};
    };

    struct Submission {
        BotId bot = 0;
        Time time{};
        std::size_t number = 0;
        std::size_t first_request = 0;
        std::size_t end_request = 0;
    };

    /// How often a bot thinks.
    struct Pace {
        explicit Pace(Time first_think) noexcept;

        Time last_think;
        std::array<Duration, 8> gaps{}; ///< The latest first.
    };

    /// In the order in which they get slots.
    enum class BidKind : std::uint8_t { held, asked, overdue };

    struct Bid {
        Lease lease{};
        BidKind kind = BidKind::asked;
    };

    [[nodiscard]] const Rule* rule_for(const Lease& lease) const noexcept;
    [[nodiscard]] std::span<const Lease> leases_on(BehaviorId behavior, std::optional<TargetId> target) const noexcept;
    void tell(BotId bot, Time now, const Rule& rule, std::optional<TargetId> target, Senses& senses) const;
    [[nodiscard]] bool is_overdue(const Lease& lease, Time now) const noexcept;
    [[nodiscard]] static Time overdue_at(const Pace& pace, Duration lease) noexcept;
    const Pace& note_think(BotId bot, Time now);
    void forget_silent_bots();
    void keep_latest_submissions();
    void add_bids(const Submission& submission, const Pace& pace);
    void grant_bids();

    std::vector<Rule> rules_;   ///< Sorted by behavior.
    std::vector<Lease> leases_; ///< Sorted by behavior and target.
    std::vector<Lease> granted_;
    std::vector<Bid> bids_;
    std::unordered_map<BotId, Pace> paces_; ///< Of each bot that has submitted and was not released or forgotten.
    std::size_t paces_kept_ = 0;            ///< By the last `forget_silent_bots`.
    Time clock_{};                          ///< Of the last `settle`.

    std::mutex inbox_; ///< Guards the three below during `submit`.
    std::vector<Submission> submissions_;
    std::vector<ClaimRequest> requests_;
    std::size_t submitted_ = 0;
};

} // namespace reckon::detail
