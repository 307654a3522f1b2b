#pragma once

#include <reckon/squad.hpp>

#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

namespace reckon::detail {

/// The claims half of a `Squad`, whose functions of the same names say what these do.
class ClaimBook {
public:
    void brief(BotId bot, Time now, Senses& senses) const;
    void submit(BotId bot, const Thought& thought);
    std::span<const Lease> settle(Time now);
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

    /// A lease that is asked for, or that is held and may go on.
    struct Bid {
        Lease lease{};
        bool held = false;
    };

    [[nodiscard]] const Rule* rule_for(const Lease& lease) const noexcept;
    [[nodiscard]] std::span<const Lease> leases_on(BehaviorId behavior, std::optional<TargetId> target) const noexcept;
    void tell(BotId bot, Time now, const Rule& rule, std::optional<TargetId> target, Senses& senses) const;
    void keep_latest_submissions();
    void add_bids(const Submission& submission);
    void grant_bids();

    std::vector<Rule> rules_;   ///< Sorted by behavior.
    std::vector<Lease> leases_; ///< Sorted by behavior and target.
    std::vector<Lease> granted_;
    std::vector<Bid> bids_;

    std::mutex inbox_; ///< Guards the two below during `submit`.
    std::vector<Submission> submissions_;
    std::vector<ClaimRequest> requests_;
};

} // namespace reckon::detail
