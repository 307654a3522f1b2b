#include "tests/bench/same_rules/loop.hpp"

#include <reckon/internal/hash.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

namespace reckon::bench::same_rules {
namespace {

float with_momentum(const Row& row, float score) {
    return row.caps_momentum ? std::min(score * row.momentum, (score + row.weight) / 2) : score * row.momentum;
}

bool comes_before(const Candidate& a, const Candidate& b) {
    return std::tie(a.row->index, a.target) < std::tie(b.row->index, b.target);
}

class Think {
public:
    Think(const Rules& rules, Mind& mind, Milliseconds now, const FlatSenses& senses, std::span<const Claim> claims,
          Scratch& scratch)
        : rules_(rules), mind_(mind), scratch_(scratch), scorer_{rules, mind, senses, scratch.answers, now},
          claims_(claims), sets_(senses.sets), now_(now) {}

    Receipt run() {
        scratch_.answers.begin_think();
        end_runs();
        open_ = (1U << rules_.priorities.size()) - 1;
        for (const auto& [gate, priorities] : rules_.requirements) {
            open_ &= scorer_.passes(gate, scorer_.read(gate, {})) ? ~0U : ~priorities;
        }
        follow_waits();
        admit();
        if ((admitted_ & rules_.claiming_priorities) != 0) {
            request_claims();
        }
        stop_and_start();
        return receipt_;
    }

private:
    /// The best of one tier so far.
    struct Contest {
        const Priority& priority;
        Candidate best{};
        float floor = 0; ///< A lower score cannot matter.
    };

    /// Lists the stops that the host reported, and ends the runs that have lost their target or timed out.
    void end_runs() {
        std::uint32_t kept = 0;
        for (const Mind::Run run : mind_.all_runs()) {
            const Row& row = rules_.rows[run.row];
            const Targets targets = scorer_.targets(row.group);
            const auto position =
                static_cast<std::size_t>(std::find(targets.ids, targets.ids + targets.count, run.target) - targets.ids);
            const bool is_lost = position == targets.count;
            const bool is_late = row.max_run > 0 && run.spent + (is_lost ? 0 : now_ - run.started) >= row.max_run;
            if (!run.reported && !is_lost && !is_late) {
                running_targets_[kept] = targets[position];
                mind_.runs[kept++] = run;
                continue;
            }
            const StopReason reason = run.reported.value_or(is_late ? StopReason::timed_out : StopReason::target_lost);
            receipt_.stopped(row.slot, run.target, reason);
            if (!run.reported) {
                mind_.remember_stop(rules_, run, now_);
                mind_.note_outcome(rules_, run, reason, now_);
            }
            if (reason == StopReason::failed || reason == StopReason::timed_out) {
                mind_.sit_out(run, now_);
            }
        }
        mind_.run_count = kept;
    }

    [[nodiscard]] const Mind::Run* run_of(const Row& row) const {
        return scorer_.find_run([&](const Mind::Run& run) { return run.row == row.index; });
    }

    [[nodiscard]] Target target_of(const Mind::Run& run) const {
        return running_targets_[static_cast<std::size_t>(&run - mind_.runs.data())];
    }

    /// Without momentum and the plan's `cooldowns`.
    [[nodiscard]] float base_score(const Row& row, const Mind::Run& run) const {
        const Target target = target_of(run);
        const float floor = row.min_score / row.momentum;
        float score = scorer_.multiply(row.weight, row.running.own, row, target, floor);
        score = scorer_.multiply(score, row.running.theirs, row, target, floor);
        return scorer_.multiply(score, row.running.lazy, row, target, floor);
    }

    /// 0 if it is under `min_score`.
    [[nodiscard]] float running_score(const Row& row, const Mind::Run& run) const {
        float score = 0;
        if (row.has_delay) {
            for (const Waiting& waiting : scratch_.waiting) {
                if (waiting.row == &row && waiting.target.id == run.target) {
                    score = scorer_.multiply(waiting.score, row.running.cooldowns, row, waiting.target,
                                             row.min_score / row.momentum);
                }
            }
        } else {
            score = base_score(row, run);
        }
        score = with_momentum(row, score);
        return score >= row.min_score ? score : 0;
    }

    /// A behavior with a delay must know at every think which of its candidates are viable.
    void follow_waits() {
        scratch_.waiting.clear();
        for (const std::uint8_t index : rules_.delayed) {
            const Row& row = rules_.rows[index];
            if ((open_ >> row.priority & 1U) != 0 && row.is_on(sets_)) {
                add_waiting(row);
            }
        }
        mind_.waits.clear();
        for (const Waiting& waiting : scratch_.waiting) {
            mind_.waits.push_back({waiting.target.id, waiting.ready, waiting.row->index});
        }
    }

    void add_waiting(const Row& row) {
        const Targets targets = scorer_.targets(row.group);
        if (targets.count == 0) {
            return;
        }
        const Mind::Run* run = run_of(row);
        if (run != nullptr) {
            if (const float score = base_score(row, *run); with_momentum(row, score) >= row.min_score) {
                scratch_.waiting.push_back({&row, target_of(*run), score, ready_time(row, run->target)});
            }
        }
        const float common = scorer_.multiply(row.weight, row.starting.own, row, {}, row.min_score);
        for (std::size_t position = 0; position < targets.count && common >= row.min_score; ++position) {
            const Target target = targets[position];
            if ((run != nullptr && run->target == target.id) || scorer_.is_ruled_out(row.starting, target)) {
                continue;
            }
            float score = scorer_.multiply(common, row.starting.theirs, row, target, row.min_score);
            score = scorer_.multiply(score, row.starting.lazy, row, target, row.min_score);
            if (score >= row.min_score) {
                scratch_.waiting.push_back({&row, target, score, ready_time(row, target.id)});
            }
        }
    }

    [[nodiscard]] std::uint64_t draw(std::uint64_t salt) const {
        return detail::mix(detail::mix(mind_.draw_seed, mind_.starts), salt);
    }

    [[nodiscard]] Milliseconds ready_time(const Row& row, TargetId target) const {
        if (const Mind::Note* wait = find_note(mind_.waits, row.index, target)) {
            return wait->time;
        }
        const auto choices = static_cast<std::uint64_t>(row.longest_delay - row.shortest_delay) + 1;
        return now_ + row.shortest_delay + static_cast<Milliseconds>(draw(detail::mix(row.salt, target)) % choices);
    }

    [[nodiscard]] const Claim* claim_of(const Row& row, TargetId target) const {
        const auto found = std::ranges::find_if(claims_, [&](const Claim& claim) {
            return claim.behavior.slot == row.slot && claim.target.value_or(0) == target;
        });
        return found != claims_.end() ? &*found : nullptr;
    }

    /// Whether neither a back-off nor its claim holds a candidate.
    [[nodiscard]] bool is_free(const Row& row, TargetId target) const {
        if (now_ < mind_.retries_end) {
            const Mind::Failure* failure = find_note(mind_.failures, row.index, target);
            if (failure != nullptr && now_ < failure->retry) {
                return false;
            }
        }
        if (!row.has_claim) {
            return true;
        }
        const Claim* claim = claim_of(row, target);
        return claim != nullptr ? claim->status == ClaimStatus::granted : !needs_leases_;
    }

    /// Leaving one target for another would start the cooldown too.
    [[nodiscard]] bool is_cooling(const Row& row, const Row* running) const {
        return row.cooldown > 0 && (&row == running || now_ - mind_.timers[row.timer] < row.cooldown);
    }

    void offer(Contest& contest, const Candidate& candidate) {
        if (contest.priority.is_weighted) {
            scratch_.pool.push_back(candidate);
        }
        const Candidate& best = contest.best;
        if (candidate.score > best.score ||
            (candidate.score == best.score && !best.is_running && comes_before(candidate, best))) {
            contest.best = candidate;
            contest.floor = candidate.score * contest.priority.cutoff;
        }
    }

    /// `running` is the priority's running decision, viable or not.
    void offer_row(Contest& contest, const Row& row, const Candidate& running) {
        const Targets targets = scorer_.targets(row.group);
        if (targets.count == 0) {
            return;
        }
        const auto floor = [&] { return std::max(contest.floor, row.min_score); };
        const float common = scorer_.multiply(row.weight, row.starting.own, row, {}, floor());
        for (std::size_t position = 0; position < targets.count && common >= floor(); ++position) {
            const Target target = targets[position];
            if ((&row == running.row && target.id == running.target) || scorer_.is_ruled_out(row.starting, target)) {
                continue;
            }
            float score = scorer_.multiply(common, row.starting.theirs, row, target, floor());
            if (score >= floor() && is_free(row, target.id)) {
                score = scorer_.multiply(score, row.starting.lazy, row, target, floor());
                if (score >= floor()) {
                    offer(contest, {&row, target.id, score});
                }
            }
        }
    }

    void offer_others(Contest& contest, std::size_t priority, std::size_t tier, const Candidate& running) {
        for (const Waiting& waiting : scratch_.waiting) {
            const Row& row = *waiting.row;
            const TargetId target = waiting.target.id;
            if (row.priority != priority || row.tier != tier || now_ < waiting.ready ||
                (&row == running.row && target == running.target) || is_cooling(row, running.row)) {
                continue;
            }
            const float floor = std::max(contest.floor, row.min_score);
            const float score = scorer_.multiply(waiting.score, row.starting.cooldowns, row, waiting.target, floor);
            if (score >= floor && is_free(row, target)) {
                offer(contest, {&row, target, score});
            }
        }
        for (const std::uint8_t index : contest.priority.tiers[tier]) {
            const Row& row = rules_.rows[index];
            if (row.weight < contest.floor) {
                break;
            }
            // The one candidate of a behavior without targets may be the running one.
            if (row.is_on(sets_) && !is_cooling(row, running.row) && (&row != running.row || row.group != none)) {
                offer_row(contest, row, running);
            }
        }
    }

    [[nodiscard]] Candidate pick_by_weight(const Contest& contest) {
        std::vector<Candidate>& pool = scratch_.pool;
        if (pool.front().is_running && pool.front().score >= contest.floor) {
            return pool.front();
        }
        std::erase_if(pool, [&](const Candidate& candidate) { return candidate.score < contest.floor; });
        std::ranges::sort(pool, comes_before);
        double total = 0;
        for (const Candidate& candidate : pool) {
            total += candidate.score;
        }
        double point = detail::unit_draw(draw(contest.priority.salt)) * total;
        for (const Candidate& candidate : pool) {
            point -= candidate.score;
            if (point < 0) {
                return candidate;
            }
        }
        return pool.back();
    }

    [[nodiscard]] Candidate choose(std::size_t priority) {
        const Mind::Run* run =
            scorer_.find_run([&](const Mind::Run& one) { return rules_.rows[one.row].priority == priority; });
        Candidate running = run != nullptr ? Candidate{&rules_.rows[run->row], run->target, 0, true} : Candidate{};
        Contest contest{rules_.priorities[priority]};
        scratch_.pool.clear();
        for (std::size_t tier = 0; tier < contest.priority.tiers.size(); ++tier) {
            // The running decision goes first, as its momentum usually sets a floor that the others cannot reach.
            if (run != nullptr && running.row->tier == tier && running.row->is_on(sets_) &&
                is_free(*running.row, run->target)) {
                running.score = running_score(*running.row, *run);
                if (running.score > 0 && now_ - run->started < running.row->commit) {
                    return running;
                }
                if (running.score > 0) {
                    offer(contest, running);
                }
            }
            offer_others(contest, priority, tier, running);
            if (contest.best.score > 0) {
                return contest.priority.is_weighted ? pick_by_weight(contest) : contest.best;
            }
        }
        return {};
    }

    bool has_choice(std::size_t priority) {
        if ((known_ >> priority & 1U) == 0) {
            known_ |= 1U << priority;
            scratch_.choices[priority] = choose(priority);
        }
        return scratch_.choices[priority].score > 0;
    }

    void admit() {
        admitted_ = 0;
        std::size_t room = rules_.max_active;
        for (std::uint32_t rest = open_; rest != 0 && room != 0; rest &= rest - 1) {
            const Priority& priority = rules_.priorities[lowest(rest)];
            bool is_out = (priority.excludes & admitted_) != 0;
            for (std::uint32_t above = priority.overridden_by & open_; above != 0 && !is_out; above &= above - 1) {
                is_out = has_choice(lowest(above));
            }
            if (!is_out && has_choice(lowest(rest))) {
                admitted_ |= 1U << lowest(rest);
                room = priority.exclusive ? 0 : room - 1;
            }
        }
    }

    /// A bot that wants a claim which it does not hold requests it, and for now does the best that it can without.
    void request_claims() {
        std::uint32_t held = 0;
        for (std::uint32_t rest = admitted_; rest != 0; rest &= rest - 1) {
            if (const Candidate& chosen = scratch_.choices[lowest(rest)]; chosen.row->has_claim) {
                receipt_.claimed(chosen.row->slot, chosen.target);
                const bool has_lease = claim_of(*chosen.row, chosen.target) != nullptr;
                held |= has_lease ? 1U << lowest(rest) : 0;
                needs_leases_ = needs_leases_ || !has_lease;
            }
        }
        if (!needs_leases_) {
            return;
        }
        known_ &= ~rules_.claiming_priorities | held;
        admit();
        for (std::uint32_t rest = admitted_ & ~held; rest != 0; rest &= rest - 1) {
            if (const Candidate& chosen = scratch_.choices[lowest(rest)]; chosen.row->has_claim) {
                receipt_.claimed(chosen.row->slot, chosen.target);
            }
        }
    }

    /// Whether a higher tier or another priority ends a viable decision within its `commit`.
    [[nodiscard]] bool is_cut_off(const Row& row, const Mind::Run& run) const {
        if (now_ - run.started >= row.commit || (open_ >> row.priority & 1U) == 0 || running_score(row, run) == 0) {
            return false;
        }
        if ((admitted_ >> row.priority & 1U) != 0) {
            return scratch_.choices[row.priority].row->tier < row.tier;
        }
        const Priority& priority = rules_.priorities[row.priority];
        const std::uint32_t above = admitted_ & ((1U << row.priority) - 1);
        bool is_blocked = (priority.overridden_by & admitted_) != 0 || (priority.excludes & above) != 0;
        for (std::uint32_t rest = above; rest != 0; rest &= rest - 1) {
            is_blocked = is_blocked || rules_.priorities[lowest(rest)].exclusive;
        }
        return is_blocked || static_cast<std::size_t>(std::popcount(above)) >= rules_.max_active;
    }

    [[nodiscard]] bool goes_on(const Row& row) const {
        return (admitted_ >> row.priority & 1U) != 0 && scratch_.choices[row.priority].is_running;
    }

    void stop_interrupted() {
        // A refund depends on the history from before any of these stops.
        std::array<bool, most_runs> is_refunded{};
        for (std::size_t i = 0; i < mind_.run_count; ++i) {
            const Row& row = rules_.rows[mind_.runs[i].row];
            is_refunded[i] = row.refunds_cooldown && !goes_on(row) && is_cut_off(row, mind_.runs[i]);
        }
        std::uint32_t kept = 0;
        for (std::size_t i = 0; i < mind_.run_count; ++i) {
            const Mind::Run run = mind_.runs[i];
            const Row& row = rules_.rows[run.row];
            if (goes_on(row)) {
                mind_.runs[kept++] = run;
                continue;
            }
            receipt_.stopped(row.slot, run.target, StopReason::interrupted);
            if (!is_refunded[i]) {
                mind_.remember_stop(rules_, run, now_);
            }
            mind_.note_outcome(rules_, run, StopReason::interrupted, now_);
        }
        mind_.run_count = kept;
    }

    void stop_and_start() {
        std::uint32_t starting = 0;
        std::uint32_t going_on = 0;
        for (std::uint32_t rest = admitted_; rest != 0; rest &= rest - 1) {
            const Candidate& chosen = scratch_.choices[lowest(rest)];
            receipt_.active(chosen.row->slot, chosen.target, chosen.score);
            going_on += chosen.is_running ? 1 : 0;
            starting |= chosen.is_running ? 0 : 1U << lowest(rest);
        }
        if (going_on != mind_.run_count) {
            stop_interrupted();
        }
        for (; starting != 0; starting &= starting - 1) {
            const Candidate& chosen = scratch_.choices[lowest(starting)];
            receipt_.started(chosen.row->slot, chosen.target);
            mind_.runs[mind_.run_count++] = mind_.start(*chosen.row, chosen.target, now_);
            ++mind_.starts;
        }
    }

    static std::size_t lowest(std::uint32_t bits) { return static_cast<std::size_t>(std::countr_zero(bits)); }

    const Rules& rules_;
    Mind& mind_;
    Scratch& scratch_;
    Scorer scorer_;
    std::span<const Claim> claims_;
    std::uint64_t sets_;
    Milliseconds now_;
    std::array<Target, most_runs> running_targets_{}; ///< Beside the mind's runs.
    std::uint32_t open_ = 0;                          ///< The priorities whose requirements hold.
    std::uint32_t known_ = 0;                         ///< Those that have chosen.
    std::uint32_t admitted_ = 0;
    bool needs_leases_ = false;
    Receipt receipt_;
};

} // namespace

Receipt think(const Rules& rules, Mind& mind, Milliseconds now, const FlatSenses& senses, std::span<const Claim> claims,
              Scratch& scratch) {
    return Think{rules, mind, now, senses, claims, scratch}.run();
}

} // namespace reckon::bench::same_rules
