#include "brain/src/squad_claims.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <utility>

namespace reckon::detail {
namespace {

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

void ClaimBook::tell(BotId bot, Time now, const Rule& rule, std::optional<TargetId> target, Senses& senses) const {
    std::int64_t others = 0;
    for (const Lease& lease : leases_on(rule.behavior, target)) {
        if (now < lease.until && lease.bot == bot) {
            senses.set_claim({rule.behavior, target, ClaimStatus::granted});
            return;
        }
        others += now < lease.until ? 1 : 0;
    }
    if (others >= rule.claim.limit) {
        senses.set_claim({rule.behavior, target, ClaimStatus::taken});
    }
}

// Going by the bot's own targets keeps the cost from growing with the squad.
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
    submissions_.push_back({bot, thought.time, submissions_.size(), first, requests_.size()});
}

/// Leaves one submission for each bot, sorted by bot.
void ClaimBook::keep_latest_submissions() {
    std::sort(submissions_.begin(), submissions_.end(), [](const Submission& a, const Submission& b) {
        return std::tie(a.bot, b.time, b.number) < std::tie(b.bot, a.time, a.number);
    });
    const auto same_bot = [](const Submission& a, const Submission& b) { return a.bot == b.bot; };
    submissions_.erase(std::unique(submissions_.begin(), submissions_.end(), same_bot), submissions_.end());
}

void ClaimBook::add_bids(const Submission& submission) {
    const auto first_bid = static_cast<std::ptrdiff_t>(bids_.size());
    for (std::size_t i = submission.first_request; i < submission.end_request; ++i) {
        const ClaimRequest& request = requests_[i];
        Lease lease{request.behavior, request.target, submission.bot, std::isnan(request.score) ? 0 : request.score};
        const Rule* rule = rule_for(lease);
        if (rule == nullptr) {
            continue;
        }
        // A target that was sensed twice is two candidates, but its bot takes one place.
        const auto twin = std::find_if(bids_.begin() + first_bid, bids_.end(),
                                       [&](const Bid& bid) { return claim_of(bid.lease) == claim_of(lease); });
        if (twin != bids_.end()) {
            twin->lease.score = std::max(twin->lease.score, lease.score);
            continue;
        }
        lease.until = after(submission.time, rule->claim.lease);
        const auto holders = leases_on(lease.behavior, lease.target);
        const bool held = std::any_of(holders.begin(), holders.end(), [&](const Lease& holder) {
            return holder.bot == submission.bot && submission.time < holder.until;
        });
        bids_.push_back({lease, held});
    }
}

/// Makes the best bids on each claim its leases.
void ClaimBook::grant_bids() {
    std::sort(bids_.begin(), bids_.end(), [](const Bid& a, const Bid& b) {
        return std::tuple{claim_of(a.lease), b.held, b.lease.score, a.lease.bot} <
               std::tuple{claim_of(b.lease), a.held, a.lease.score, b.lease.bot};
    });
    leases_.clear();
    std::int64_t place = 0;
    for (std::size_t i = 0; i < bids_.size(); ++i) {
        const Bid& bid = bids_[i];
        place = i > 0 && claim_of(bids_[i - 1].lease) == claim_of(bid.lease) ? place + 1 : 0;
        const Rule* rule = rule_for(bid.lease);
        if (rule != nullptr && place < rule->claim.limit) {
            leases_.push_back(bid.lease);
            if (!bid.held) {
                granted_.push_back(bid.lease);
            }
        }
    }
}

std::span<const Lease> ClaimBook::settle(Time now) {
    granted_.clear();
    bids_.clear();
    keep_latest_submissions();
    for (const Submission& submission : submissions_) {
        add_bids(submission);
    }
    const auto by_bot = [](const Submission& a, const Submission& b) { return a.bot < b.bot; };
    for (const Lease& lease : leases_) {
        if (!std::binary_search(submissions_.begin(), submissions_.end(), Submission{lease.bot}, by_bot)) {
            bids_.push_back({lease, true});
        }
    }
    std::erase_if(bids_, [&](const Bid& bid) { return bid.lease.until <= now; });
    grant_bids();
    submissions_.clear();
    requests_.clear();
    return granted_;
}

void ClaimBook::release(BotId bot) noexcept {
    std::erase_if(leases_, [&](const Lease& lease) { return lease.bot == bot; });
    for (Submission& submission : submissions_) {
        if (submission.bot == bot) {
            submission.end_request = submission.first_request;
        }
    }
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
        bids_.push_back({lease, true});
    }
    grant_bids();
}

} // namespace reckon::detail
