#include "server/squad_claims.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <utility>

namespace reckon::detail {
namespace {

// docs/server.md states these.
constexpr Duration assumed_think_gap = std::chrono::seconds{30};
constexpr Duration silence_before_forgetting = std::chrono::hours{1};
constexpr std::size_t bots_never_forgotten = 256;

template <class Item> auto claim_of(const Item& item) {
    return std::pair{item.behavior, item.target};
}

} // namespace

const ClaimBook::Rule* ClaimBook::rule_for(const Lease& lease) const noexcept {
    const auto rule = std::partition_point(rules_.begin(), rules_.end(),
                                           [&](const Rule& other) { return other.behavior < lease.behavior; });
    const bool found = rule != rules_.end() && rule->behavior == lease.behavior;
    return found && static_cast<bool>(rule->group) == lease.target.has_value() ? &*rule : nullptr;
}

std::span<const Lease> ClaimBook::leases_on(BehaviorId behavior, std::optional<TargetId> target) const noexcept {
    const auto [first, last] =
        std::equal_range(leases_.begin(), leases_.end(), Lease{behavior, target},
                         [](const Lease& a, const Lease& b) { return claim_of(a) < claim_of(b); });
    return {first, last};
}

ClaimBook::Pace::Pace(Time first_think) noexcept : last_think(first_think) {
    gaps.fill(assumed_think_gap);
}

Time ClaimBook::overdue_at(const Pace& pace, Duration lease) noexcept {
    const Duration gap = *std::max_element(pace.gaps.begin(), pace.gaps.end());
    return after(after(pace.last_think, lease), after(gap, gap));
}

// Only a tick that has been settled counts, so after a stall or a jump of the clock each holder has a tick to think in.
bool ClaimBook::is_overdue(const Lease& lease, Time now) const noexcept {
    return lease.until <= std::min(now, clock_);
}

const ClaimBook::Pace& ClaimBook::note_think(BotId bot, Time now) {
    Pace& pace = paces_.try_emplace(bot, now).first->second;
    if (now > pace.last_think) {
        std::shift_right(pace.gaps.begin(), pace.gaps.end(), 1);
        pace.gaps.front() = elapsed(std::exchange(pace.last_think, now), now);
    }
    return pace;
}

/// Bounds the memory of a squad whose host never calls `release`. It looks each time that the bots have doubled.
void ClaimBook::forget_silent_bots() {
    if (paces_.size() <= std::max(bots_never_forgotten, 2 * paces_kept_)) {
        return;
    }
    std::erase_if(paces_,
                  [&](const auto& entry) { return overdue_at(entry.second, silence_before_forgetting) <= clock_; });
    std::erase_if(leases_, [&](const Lease& lease) { return lease.until <= clock_ && !paces_.contains(lease.bot); });
    paces_kept_ = paces_.size();
}

void ClaimBook::tell(BotId bot, Time now, const Rule& rule, std::optional<TargetId> target, Senses& senses) const {
    std::int64_t others = 0;
    for (const Lease& lease : leases_on(rule.behavior, target)) {
        if (lease.bot == bot) {
            senses.set_claim({rule.behavior, target, ClaimStatus::granted});
            return;
        }
        others += is_overdue(lease, now) ? 0 : 1;
    }
    if (others >= rule.claim.limit) {
        senses.set_claim({rule.behavior, target, ClaimStatus::taken});
    }
}

// Looking only at the bot's own targets keeps the cost from growing with the squad.
void ClaimBook::brief(BotId bot, Time now, Senses& senses) const {
    if (leases_.empty()) {
        return;
    }
    for (const Rule& rule : rules_) {
        if (!senses.definition()->index(rule.behavior)) {
            continue;
        }
        if (!rule.group) {
            tell(bot, now, rule, std::nullopt, senses);
        }
        for (const TargetId target : senses.targets(rule.group)) {
            tell(bot, now, rule, target, senses);
        }
    }
}

void ClaimBook::submit(BotId bot, const Thought& thought) {
    if (!thought || rules_.empty()) {
        return;
    }
    const std::lock_guard lock{inbox_};
    const std::size_t first = requests_.size();
    requests_.insert(requests_.end(), thought.claims.begin(), thought.claims.end());
    submissions_.push_back({bot, thought.time, submitted_++, first, requests_.size()});
}

/// Leaves one submission for each bot, sorted by bot.
void ClaimBook::keep_latest_submissions() {
    std::sort(submissions_.begin(), submissions_.end(), [](const Submission& a, const Submission& b) {
        return std::tie(a.bot, b.time, b.number) < std::tie(b.bot, a.time, a.number);
    });
    const auto same_bot = [](const Submission& a, const Submission& b) { return a.bot == b.bot; };
    submissions_.erase(std::unique(submissions_.begin(), submissions_.end(), same_bot), submissions_.end());
}

void ClaimBook::add_bids(const Submission& submission, const Pace& pace) {
    const auto first_bid = static_cast<std::ptrdiff_t>(bids_.size());
    for (std::size_t i = submission.first_request; i < submission.end_request; ++i) {
        const ClaimRequest& request = requests_[i];
        Lease lease{request.behavior, request.target, submission.bot, std::isnan(request.score) ? 0 : request.score};
        const Rule* rule = rule_for(lease);
        if (rule == nullptr) {
            continue;
        }
        // A target that was sensed twice is two candidates, but its bot takes one slot.
        const auto twin = std::find_if(bids_.begin() + first_bid, bids_.end(),
                                       [&](const Bid& bid) { return claim_of(bid.lease) == claim_of(lease); });
        if (twin != bids_.end()) {
            twin->lease.score = std::max(twin->lease.score, lease.score);
            continue;
        }
        lease.until = overdue_at(pace, rule->claim.lease);
        const auto holders = leases_on(lease.behavior, lease.target);
        const bool held = std::any_of(holders.begin(), holders.end(),
                                      [&](const Lease& holder) { return holder.bot == submission.bot; });
        bids_.push_back({lease, held ? BidKind::held : BidKind::asked});
    }
}

/// Makes the best bids on each claim its leases.
void ClaimBook::grant_bids() {
    std::sort(bids_.begin(), bids_.end(), [](const Bid& a, const Bid& b) {
        return std::tuple{claim_of(a.lease), a.kind, b.lease.score, a.lease.bot} <
               std::tuple{claim_of(b.lease), b.kind, a.lease.score, b.lease.bot};
    });
    leases_.clear();
    std::int64_t slot = 0;
    for (std::size_t i = 0; i < bids_.size(); ++i) {
        const Bid& bid = bids_[i];
        slot = i > 0 && claim_of(bids_[i - 1].lease) == claim_of(bid.lease) ? slot + 1 : 0;
        const Rule* rule = rule_for(bid.lease);
        if (rule != nullptr && slot < rule->claim.limit) {
            leases_.push_back(bid.lease);
            if (bid.kind == BidKind::asked) {
                granted_.push_back(bid.lease);
            }
        }
    }
}

std::span<const Lease> ClaimBook::settle(Time now) {
    granted_.clear();
    bids_.clear();
    forget_silent_bots();
    keep_latest_submissions();
    for (const Submission& submission : submissions_) {
        add_bids(submission, note_think(submission.bot, now));
    }
    const auto by_bot = [](const Submission& a, const Submission& b) { return a.bot < b.bot; };
    for (const Lease& lease : leases_) {
        if (!std::binary_search(submissions_.begin(), submissions_.end(), Submission{lease.bot}, by_bot)) {
            bids_.push_back({lease, is_overdue(lease, now) ? BidKind::overdue : BidKind::held});
        }
    }
    grant_bids();
    clock_ = now;
    submissions_.clear();
    requests_.clear();
    return granted_;
}

void ClaimBook::restart(Time now) {
    clock_ = now;
    paces_.clear();
    for (Lease& lease : leases_) {
        lease.until = overdue_at(note_think(lease.bot, now), rule_for(lease)->claim.lease);
    }
}

void ClaimBook::release(BotId bot) noexcept {
    std::erase_if(leases_, [&](const Lease& lease) { return lease.bot == bot; });
    std::erase_if(submissions_, [&](const Submission& submission) { return submission.bot == bot; });
    paces_.erase(bot);
}

void ClaimBook::rebind(const Definition& definition) {
    rules_.clear();
    const std::vector<BehaviorSpec>& behaviors = definition.resolved().behaviors;
    for (std::size_t i = 0; i < behaviors.size(); ++i) {
        if (const BehaviorSpec& behavior = behaviors[i]; behavior.claim) {
            const GroupId group = behavior.targets.empty() ? GroupId{} : definition.group(behavior.targets).value();
            rules_.push_back({definition.behaviors()[i], group, *behavior.claim});
        }
    }
    std::sort(rules_.begin(), rules_.end(), [](const Rule& a, const Rule& b) { return a.behavior < b.behavior; });
    bids_.clear();
    for (const Lease& lease : leases_) {
        bids_.push_back({lease, is_overdue(lease, clock_) ? BidKind::overdue : BidKind::held});
    }
    grant_bids();
}

} // namespace reckon::detail
