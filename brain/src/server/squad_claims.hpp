#pragma once

#include <reckon/squad.hpp>

#include "server/claim_rules.hpp"
#include "server/keyed_list.hpp"

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

namespace reckon::detail {

/// The claims half of a `Squad`, whose functions of the same names say what these do.
class ClaimBook {
public:
    explicit ClaimBook(const Definition& definition) : rules_(ClaimRules::of(definition)) {}

    void brief(BotId bot, Time now, Senses& senses) const;
    /// `brief`, for senses of another definition than the squad's, as between a reload and the next `settle`.
    void brief_across_reload(BotId bot, Time now, Senses& senses) const;
    /// What `brief` tells of one claim, and of fallbacks.
    [[nodiscard]] std::optional<ClaimStatus> status(BotId bot, Time now, BehaviorId behavior,
                                                    std::optional<TargetId> target) const noexcept;
    [[nodiscard]] std::uint32_t fallback_depth(BotId bot) const noexcept;
    void submit(BotId bot, const Thought& thought);
    /// `now` is not before that of the last `settle` or `restart`.
    std::span<const Lease> settle(Time now);
    /// After a step back of the clock: no gap that was measured can be trusted, and every lease begins afresh.
    void restart(Time now);
    void release(BotId bot) noexcept;
    void rebind(const Definition& definition);

    [[nodiscard]] std::span<const Lease> leases() const noexcept { return leases_.all(); }

private:
    /// One claim on one target: what has `limit` slots.
    struct Key {
        std::uint32_t claim = 0;
        std::optional<TargetId> target{};

        auto operator<=>(const Key&) const = default;

        [[nodiscard]] ListKey in_list() const noexcept {
            return {2 * std::uint64_t{claim} + (target ? 1U : 0U), target.value_or(0)};
        }
    };

    // The keys of the leases. A submission has only the first.
    static constexpr std::size_t by_bot = 0;
    static constexpr std::size_t by_claim = 1;

    /// Its requests and then its fallbacks lie together in `requests_`.
    struct Submission {
        BotId bot = 0;
        Time time{};
        std::size_t number = 0;
        std::size_t first_request = 0;
        std::size_t first_fallback = 0;
        std::size_t end = 0;
        bool has_lost = false; ///< Its first new request was turned down, and none of its fallbacks granted.
    };

    struct Member {
        explicit Member(Time first_think) noexcept;

        Time last_think;
        std::array<Duration, 8> gaps{}; ///< Between its thinks, the latest first.
        /// How many more claims the better bots that lost with it would fill, if they all wanted what it wants.
        std::uint32_t fallback_depth = 0;
    };

    /// In the order in which they get slots.
    enum class BidKind : std::uint8_t { held, asked, overdue };

    struct Bid {
        Key key{};
        Lease lease{};
        std::int64_t limit = 1;
        BidKind kind = BidKind::asked;
        Submission* first_of = nullptr; ///< Set for a bot's first new request, which its fallbacks are for.
        std::int64_t slot = 0;          ///< Its position among the bids on its key.
    };

    struct Fallback {
        Bid bid{};
        std::size_t request = 0; ///< In `requests_`.
        std::size_t counter = 0; ///< In `free_slots_`.
    };

    [[nodiscard]] static Bid bid_for(const ClaimRule& rule, Lease lease, BidKind kind) noexcept;
    [[nodiscard]] std::optional<Bid> bid_for(const ClaimRequest& request, BotId bot) const;
    [[nodiscard]] bool holds(BotId bot, const Key& key) const noexcept;
    [[nodiscard]] std::span<const Bid> bids_on(const Key& key) const noexcept;
    [[nodiscard]] bool has_requested(const Submission& submission, const Key& key) const noexcept;
    [[nodiscard]] std::optional<ClaimStatus> status(BotId bot, Time now, const ClaimRule& rule,
                                                    std::optional<TargetId> target) const noexcept;
    void tell(BotId bot, Time now, const ClaimRule& rule, BehaviorId behavior, GroupId group, Senses& senses) const;
    void ask_for_fallbacks(BotId bot, Senses& senses) const;
    [[nodiscard]] bool is_overdue(const Lease& lease, Time now) const noexcept;
    [[nodiscard]] static Time overdue_at(const Member& member, Duration lease) noexcept;
    Member& note_think(BotId bot, Time now);
    void forget_silent_bots();
    void keep_latest_submissions();
    void add_bids(Submission& submission);
    void add_lease_as_bid(const ClaimRule& rule, const Lease& lease, Time now);
    void rank_bids();
    void gather_fallbacks();
    void add_fallback_bids();
    void set_fallback_depths();
    void grant_bids();

    std::shared_ptr<const ClaimRules> rules_;
    KeyedList<Lease, 2> leases_;
    std::vector<Submission> submissions_; ///< Those that are being settled.
    std::vector<Lease> granted_;
    std::vector<Bid> bids_;
    std::vector<Fallback> fallbacks_;
    std::vector<std::int64_t> free_slots_;
    std::unordered_map<BotId, Member> members_; ///< Each bot that has submitted and was not released or forgotten.
    std::size_t members_kept_ = 0;              ///< By the last `forget_silent_bots`.
    Time clock_{};                              ///< Of the last `settle`.

    std::mutex inbox_mutex_; ///< Guards the three below during `submit`.
    KeyedList<Submission, 1> inbox_;
    std::vector<ClaimRequest> requests_;
    std::size_t submitted_ = 0;
};

} // namespace reckon::detail
