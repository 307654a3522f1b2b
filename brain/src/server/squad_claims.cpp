#include "server/squad_claims.hpp"

#include <reckon/internal/senses_access.hpp>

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

} // namespace

bool ClaimBook::holds(BotId bot, const Key& key) const noexcept {
    return leases_.contains({ListKey{bot}, key.in_list()});
}

/// The bids are ranked.
std::span<const ClaimBook::Bid> ClaimBook::bids_on(const Key& key) const noexcept {
    const auto [first, last] = std::equal_range(bids_.begin(), bids_.end(), Bid{key},
                                                [](const Bid& a, const Bid& b) { return a.key < b.key; });
    return {first, last};
}

ClaimBook::Member::Member(Time first_think) noexcept : last_think(first_think) {
    gaps.fill(assumed_think_gap);
}

Time ClaimBook::overdue_at(const Member& member, Duration lease) noexcept {
    const Duration gap = *std::max_element(member.gaps.begin(), member.gaps.end());
    return after(after(member.last_think, lease), after(gap, gap));
}

// Only a tick that has been settled counts, so after a stall or a jump of the clock each holder has a tick to think in.
bool ClaimBook::is_overdue(const Lease& lease, Time now) const noexcept {
    return lease.until <= std::min(now, clock_);
}

ClaimBook::Member& ClaimBook::note_think(BotId bot, Time now) {
    Member& member = members_.try_emplace(bot, now).first->second;
    if (now > member.last_think) {
        std::shift_right(member.gaps.begin(), member.gaps.end(), 1);
        member.gaps.front() = elapsed(std::exchange(member.last_think, now), now);
    }
    return member;
}

/// Bounds the memory of a squad whose host never calls `release`. It looks each time that the bots have doubled.
void ClaimBook::forget_silent_bots() {
    if (members_.size() > std::max(bots_never_forgotten, 2 * members_kept_)) {
        std::erase_if(members_,
                      [&](const auto& entry) { return overdue_at(entry.second, silence_before_forgetting) <= clock_; });
        leases_.erase_if([&](const Lease& lease) { return lease.until <= clock_ && !members_.contains(lease.bot); });
        members_kept_ = members_.size();
    }
}

std::optional<ClaimStatus> ClaimBook::status(BotId bot, Time now, const ClaimRule& rule,
                                             std::optional<TargetId> target) const noexcept {
    std::int64_t others = 0;
    const auto is_own = [&](const Lease& lease) {
        others += is_overdue(lease, now) ? 0 : 1;
        return lease.bot == bot;
    };
    if (leases_.find(by_claim, Key{rule.number, target}.in_list(), is_own) != HashChains::none) {
        return ClaimStatus::granted;
    }
    return others >= rule.claim.limit ? std::optional{ClaimStatus::taken} : std::nullopt;
}

std::optional<ClaimStatus> ClaimBook::status(BotId bot, Time now, BehaviorId behavior,
                                             std::optional<TargetId> target) const noexcept {
    const ClaimRule* rule = leases_.empty() ? nullptr : rules_->find(behavior, target.has_value());
    return rule != nullptr ? status(bot, now, *rule, target) : std::nullopt;
}

std::uint32_t ClaimBook::fallback_depth(BotId bot) const noexcept {
    const auto member = leases_.empty() ? members_.end() : members_.find(bot);
    return member != members_.end() ? member->second.fallback_depth : 0;
}

/// Tells the bot how the rule's claim stands for a behavior that has it. Looking only at the bot's own targets keeps
/// the cost from growing with the squad.
void ClaimBook::tell(BotId bot, Time now, const ClaimRule& rule, BehaviorId behavior, GroupId group,
                     Senses& senses) const {
    if (const auto known = group ? std::nullopt : status(bot, now, rule, std::nullopt)) {
        senses.set_claim({behavior, std::nullopt, *known});
    }
    struct Known {
        std::uint16_t lane;
        ClaimStatus status;
    };
    std::array<Known, limits::targets> room; // Not cleared, as most briefs use little of it.
    std::size_t count = 0;
    const std::span<const TargetId> targets = senses.targets(group);
    for (std::size_t lane = 0; lane < targets.size(); ++lane) {
        if (const auto found = status(bot, now, rule, targets[lane])) {
            room[count++] = {static_cast<std::uint16_t>(lane), *found};
        }
    }
    // The senses keep their claims sorted, so in any other order each would move the rest.
    const std::span<Known> known{room.data(), count};
    std::sort(known.begin(), known.end(), [&](Known a, Known b) { return targets[a.lane] < targets[b.lane]; });
    for (const Known one : known) {
        senses.set_claim({behavior, targets[one.lane], one.status});
    }
}

void ClaimBook::ask_for_fallbacks(BotId bot, Senses& senses) const {
    const auto member = members_.find(bot);
    SensesAccess::set_fallback_depth(senses, member != members_.end() ? member->second.fallback_depth : 0);
}

void ClaimBook::brief(BotId bot, Time now, Senses& senses) const {
    if (leases_.empty()) {
        return;
    }
    for (const ClaimRule& rule : rules_->all()) {
        tell(bot, now, rule, rule.behavior, rule.group, senses);
    }
    ask_for_fallbacks(bot, senses);
}

void ClaimBook::brief_across_reload(BotId bot, Time now, Senses& senses) const {
    ask_for_fallbacks(bot, senses);
    if (leases_.empty()) {
        return;
    }
    const auto sensed_rules = ClaimRules::of(*senses.definition());
    for (const ClaimRule& sensed : sensed_rules->all()) {
        const auto has_targets = static_cast<bool>(sensed.group);
        // Its own rule goes last, so that a holder keeps its lease whatever the claim is now called.
        for (const ClaimRule* rule :
             {rules_->find(sensed.claim.name, has_targets), rules_->find(sensed.behavior, has_targets)}) {
            if (rule != nullptr) {
                tell(bot, now, *rule, sensed.behavior, sensed.group, senses);
            }
        }
    }
}

void ClaimBook::submit(BotId bot, const Thought& thought) {
    if (!thought || (rules_->all().empty() && thought.claims.empty())) {
        return;
    }
    const std::lock_guard lock{inbox_mutex_};
    const std::size_t first = requests_.size();
    requests_.insert(requests_.end(), thought.claims.begin(), thought.claims.end());
    requests_.insert(requests_.end(), thought.fallbacks.begin(), thought.fallbacks.end());
    inbox_.push_back({bot, thought.time, submitted_++, first, first + thought.claims.size(), requests_.size()},
                     {ListKey{bot}});
}

/// Takes one submission of each bot from the inbox, sorted by bot.
void ClaimBook::keep_latest_submissions() {
    submissions_.reserve(inbox_.capacity());
    submissions_.assign(inbox_.all().begin(), inbox_.all().end());
    std::sort(submissions_.begin(), submissions_.end(), [](const Submission& a, const Submission& b) {
        return std::tie(a.bot, b.time, b.number) < std::tie(b.bot, a.time, a.number);
    });
    const auto same_bot = [](const Submission& a, const Submission& b) { return a.bot == b.bot; };
    submissions_.erase(std::unique(submissions_.begin(), submissions_.end(), same_bot), submissions_.end());
}

ClaimBook::Bid ClaimBook::bid_for(const ClaimRule& rule, Lease lease, BidKind kind) noexcept {
    lease.behavior = rule.behavior;
    return {{rule.number, lease.target}, lease, rule.claim.limit, kind};
}

/// None if there is no such claim. The bot's think has been noted.
std::optional<ClaimBook::Bid> ClaimBook::bid_for(const ClaimRequest& request, BotId bot) const {
    const ClaimRule* rule = rules_->find(request.behavior, request.target.has_value());
    if (rule == nullptr) {
        return std::nullopt;
    }
    const bool held = holds(bot, {rule->number, request.target});
    const Lease lease{request.behavior, request.target, bot, std::isnan(request.score) ? 0 : request.score,
                      overdue_at(members_.at(bot), rule->claim.lease)};
    return bid_for(*rule, lease, held ? BidKind::held : BidKind::asked);
}

void ClaimBook::add_bids(Submission& submission) {
    const auto first_bid = static_cast<std::ptrdiff_t>(bids_.size());
    Submission* unmarked = &submission;
    for (std::size_t i = submission.first_request; i < submission.first_fallback; ++i) {
        std::optional<Bid> bid = bid_for(requests_[i], submission.bot);
        if (!bid) {
            continue;
        }
        // A bot takes one slot, even for a target that it senses twice or two behaviors that share the claim.
        const auto twin = std::find_if(bids_.begin() + first_bid, bids_.end(),
                                       [&](const Bid& other) { return other.key == bid->key; });
        if (twin == bids_.end()) {
            bid->first_of = bid->kind == BidKind::asked ? std::exchange(unmarked, nullptr) : nullptr;
            bids_.push_back(*bid);
        } else if (bid->lease.score > twin->lease.score) {
            twin->lease = bid->lease;
        }
    }
}

void ClaimBook::add_lease_as_bid(const ClaimRule& rule, const Lease& lease, Time now) {
    bids_.push_back(bid_for(rule, lease, is_overdue(lease, now) ? BidKind::overdue : BidKind::held));
}

/// Sorts the bids by key, and each key's from the best.
void ClaimBook::rank_bids() {
    std::sort(bids_.begin(), bids_.end(), [](const Bid& a, const Bid& b) {
        return std::tie(a.key, a.kind, b.lease.score, a.lease.bot) <
               std::tie(b.key, b.kind, a.lease.score, b.lease.bot);
    });
    for (std::size_t i = 0; i < bids_.size(); ++i) {
        bids_[i].slot = i > 0 && bids_[i - 1].key == bids_[i].key ? bids_[i - 1].slot + 1 : 0;
    }
}

bool ClaimBook::has_requested(const Submission& submission, const Key& key) const noexcept {
    for (std::size_t i = submission.first_request; i < submission.first_fallback; ++i) {
        const ClaimRequest& request = requests_[i];
        const ClaimRule* rule = rules_->find(request.behavior, request.target.has_value());
        if (rule != nullptr && Key{rule->number, request.target} == key) {
            return true;
        }
    }
    return false;
}

/// Finds the bots that have lost, lists their fallbacks, and counts the slots that no request has filled on those.
void ClaimBook::gather_fallbacks() {
    fallbacks_.clear();
    free_slots_.clear();
    for (const Bid& lost : bids_) {
        if (lost.first_of == nullptr || lost.slot < lost.limit) {
            continue;
        }
        lost.first_of->has_lost = true;
        for (std::size_t i = lost.first_of->first_fallback; i < lost.first_of->end; ++i) {
            std::optional<Bid> bid = bid_for(requests_[i], lost.lease.bot);
            if (bid && !has_requested(*lost.first_of, bid->key)) {
                bid->first_of = lost.first_of;
                fallbacks_.push_back({*bid, i});
            }
        }
    }
    std::sort(fallbacks_.begin(), fallbacks_.end(),
              [](const Fallback& a, const Fallback& b) { return a.bid.key < b.bid.key; });
    for (std::size_t i = 0; i < fallbacks_.size(); ++i) {
        if (const Bid& bid = fallbacks_[i].bid; i == 0 || fallbacks_[i - 1].bid.key != bid.key) {
            const auto bids = bids_on(bid.key);
            free_slots_.push_back(bid.limit - std::count_if(bids.begin(), bids.end(), [](const Bid& other) {
                                      return other.kind != BidKind::overdue;
                                  }));
        }
        fallbacks_[i].counter = free_slots_.size() - 1;
    }
}

/// Gives those slots to the highest scores, and at most one to a bot.
void ClaimBook::add_fallback_bids() {
    std::sort(fallbacks_.begin(), fallbacks_.end(), [](const Fallback& a, const Fallback& b) {
        return std::tie(b.bid.lease.score, a.bid.lease.bot, a.request) <
               std::tie(a.bid.lease.score, b.bid.lease.bot, b.request);
    });
    for (const Fallback& fallback : fallbacks_) {
        if (fallback.bid.first_of->has_lost && free_slots_[fallback.counter] > 0) {
            --free_slots_[fallback.counter];
            fallback.bid.first_of->has_lost = false;
            bids_.push_back(fallback.bid);
        }
    }
}

/// Bots that lost one claim together are likely to meet again at the next. So each is asked to look past as many of
/// its choices as those ahead of it would fill.
void ClaimBook::set_fallback_depths() {
    std::int64_t ahead = 0;
    for (const Bid& bid : bids_) {
        ahead = bid.slot == 0 ? 0 : ahead;
        if (bid.first_of != nullptr && bid.first_of->has_lost) {
            members_.at(bid.lease.bot).fallback_depth = static_cast<std::uint32_t>(ahead++ / bid.limit);
        }
    }
}

/// Makes the best of the ranked bids the leases.
void ClaimBook::grant_bids() {
    leases_.clear();
    for (const Bid& bid : bids_) {
        if (bid.slot < bid.limit) {
            leases_.push_back(bid.lease, {ListKey{bid.lease.bot}, bid.key.in_list()});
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
    for (Submission& submission : submissions_) {
        note_think(submission.bot, now).fallback_depth = 0;
        add_bids(submission);
    }
    const auto has_lower_bot = [](const Submission& a, const Submission& b) { return a.bot < b.bot; };
    for (const Lease& lease : leases_.all()) {
        if (!std::binary_search(submissions_.begin(), submissions_.end(), Submission{lease.bot}, has_lower_bot)) {
            add_lease_as_bid(*rules_->find(lease.behavior, lease.target.has_value()), lease, now);
        }
    }
    rank_bids();
    gather_fallbacks();
    if (!fallbacks_.empty()) {
        add_fallback_bids();
        rank_bids();
    }
    set_fallback_depths();
    grant_bids();
    clock_ = now;
    inbox_.clear();
    requests_.clear();
    return granted_;
}

void ClaimBook::restart(Time now) {
    clock_ = now;
    members_.clear();
    for (Lease& lease : leases_.all()) {
        const ClaimRule* rule = rules_->find(lease.behavior, lease.target.has_value());
        lease.until = overdue_at(note_think(lease.bot, now), rule->claim.lease);
    }
}

void ClaimBook::release(BotId bot) noexcept {
    leases_.erase_all(by_bot, {bot});
    inbox_.erase_all(by_bot, {bot});
    members_.erase(bot);
}

void ClaimBook::rebind(const Definition& definition) {
    const auto earlier = std::exchange(rules_, ClaimRules::of(definition));
    for (ClaimRequest& request : requests_) {
        if (const ClaimRule* rule = rules_->successor(*earlier, request.behavior, request.target.has_value())) {
            request.behavior = rule->behavior;
        }
    }
    bids_.clear();
    for (const Lease& lease : leases_.all()) {
        if (const ClaimRule* rule = rules_->successor(*earlier, lease.behavior, lease.target.has_value())) {
            add_lease_as_bid(*rule, lease, clock_);
        }
    }
    // Two claims that a bot held may have become one.
    std::sort(bids_.begin(), bids_.end(), [](const Bid& a, const Bid& b) {
        return std::tie(a.key, a.lease.bot, b.lease.score, a.lease.behavior) <
               std::tie(b.key, b.lease.bot, a.lease.score, b.lease.behavior);
    });
    const auto is_twin = [](const Bid& a, const Bid& b) { return a.key == b.key && a.lease.bot == b.lease.bot; };
    bids_.erase(std::unique(bids_.begin(), bids_.end(), is_twin), bids_.end());
    rank_bids();
    grant_bids();
}

} // namespace reckon::detail
