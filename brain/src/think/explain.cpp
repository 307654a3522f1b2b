#include "think/explain.hpp"

#include <reckon/internal/selector.hpp>

#include "think/reading.hpp"
#include "think/restraints.hpp"

#include <algorithm>
#include <tuple>

namespace reckon::detail {
namespace {

/// Adds a hold. Of several of one kind, the longest stands for all; one with no end in sight is the longest.
void add_hold(std::vector<Obstacle>& obstacles, Verdict verdict, std::optional<Duration> time_left) {
    const auto same = std::find_if(obstacles.begin(), obstacles.end(),
                                   [&](const Obstacle& other) { return other.verdict == verdict; });
    if (same == obstacles.end()) {
        obstacles.push_back({.verdict = verdict, .time_left = time_left});
    } else if (time_left.value_or(forever) > same->time_left.value_or(forever)) {
        same->time_left = time_left;
    }
}

/// What one pass over the priorities comes to. Both lists are by priority.
struct Selection {
    std::vector<std::optional<Choice>> choices;
    std::vector<std::vector<Obstacle>> obstacles;
};

class Explainer {
public:
    Explainer(Think& think, const Thought& thought)
        : think_(think), thought_(thought), context_(think.context()), program_(context_.program) {}

    std::vector<Candidate> explain() && {
        std::size_t count = 0;
        for (const CompiledBehavior& behavior : program_.behaviors) {
            count += context_.targets(behavior).size();
        }
        candidates_.reserve(count);
        contenders_.reserve(count);
        for (const CompiledBehavior& behavior : program_.behaviors) {
            add_candidates(behavior);
        }
        decided_ = select();
        for (std::size_t index = 0; index < candidates_.size() && !pending_; ++index) {
            if (is_requested(candidates_[index]) && lacks_lease(context_, contenders_[index])) {
                pending_ = index;
            }
        }
        if (pending_) {
            think_.chooser().allow_open_claims();
            wanted_ = select();
        }
        for (std::size_t index = 0; index < candidates_.size(); ++index) {
            judge(contenders_[index], candidates_[index]);
        }
        return std::move(candidates_);
    }

private:
    void add_candidates(const CompiledBehavior& behavior) {
        const std::size_t first = contenders_.size();
        think_.scorer().visit_candidates(behavior, 1, 0, [&](const Contender& contender) {
            contenders_.push_back(contender);
            return true;
        });
        const std::span<Contender> added = std::span{contenders_}.subspan(first);
        std::sort(added.begin(), added.end(), [](const Contender& a, const Contender& b) {
            return std::tie(a.target, b.score, a.lane) < std::tie(b.target, a.score, b.lane);
        });
        std::vector<std::size_t>& position = position_of_.emplace_back(added.size());
        for (const Contender& contender : added) {
            position[contender.lane] = candidates_.size();
            candidates_.push_back(candidate_of(behavior, contender));
        }
    }

    [[nodiscard]] Candidate candidate_of(const CompiledBehavior& behavior, const Contender& contender) const {
        Candidate candidate{.behavior = behavior.id,
                            .priority = priority_id(context_.policy.priority_of[behavior.index]),
                            .target = target_of(program_, behavior.index, contender.target),
                            .running = contender.running,
                            .weight = context_.weights[behavior.column],
                            .score = contender.score,
                            .score_is_bound = contender.is_upper_bound && contender.score > 0,
                            .readings = readings_of(context_, think_.scorer(), contender)};
        if (contender.running || !behavior.plan.factors.empty()) {
            const PlainScore plain = think_.scorer().plain_score(contender);
            candidate.factor = plain.factor;
            if (contender.running) {
                const bool is_whole = contender.score == plain.score * behavior.momentum;
                candidate.momentum = is_whole ? behavior.momentum : contender.score / plain.score;
            }
        }
        return candidate;
    }

    Selection select() {
        Selection selection;
        for (std::size_t priority = 0; priority < program_.priorities.size(); ++priority) {
            const Choice* choice = think_.chooser().choice(priority);
            selection.choices.push_back(choice != nullptr ? std::optional{*choice} : std::nullopt);
        }
        for (std::size_t priority = 0; priority < program_.priorities.size(); ++priority) {
            selection.obstacles.push_back(find_priority_obstacles(selection.choices, priority));
        }
        return selection;
    }

    /// What stands in the way of this priority's choice, or would if it had one.
    [[nodiscard]] std::vector<Obstacle> find_priority_obstacles(std::span<const std::optional<Choice>> choices,
                                                                std::size_t priority) const {
        const Policy& policy = context_.policy;
        std::vector<Obstacle> obstacles;
        const auto blame = [&](Verdict verdict, std::size_t other) {
            obstacles.push_back(
                {.verdict = verdict, .rival = position(choices[other]->chosen), .priority = priority_id(other)});
        };
        for (Mask rest = policy.priorities[priority].overridden_by; rest != 0; rest &= rest - 1) {
            if (choices[lowest_bit(rest)]) {
                blame(Verdict::overridden, lowest_bit(rest));
            }
        }
        if (refused_) {
            return obstacles;
        }
        const auto has_choice = [&](std::size_t other) { return other == priority || choices[other].has_value(); };
        const Mask above = (bit(priority) - 1) &
                           admit(policy, policy.nonempty_priorities, has_choice, [](std::size_t /*admitted*/) {});
        for (Mask rest = excluders(policy, above, priority); rest != 0; rest &= rest - 1) {
            blame(Verdict::excluded, lowest_bit(rest));
        }
        if (static_cast<std::size_t>(std::popcount(above)) >= policy.max_active) {
            blame(Verdict::outranked, static_cast<std::size_t>(63 - std::countl_zero(above)));
        }
        return obstacles;
    }

    /// What keeps it from being viable, then from being its priority's choice, then from being admitted.
    void judge(const Contender& contender, Candidate& candidate) const {
        auto& obstacles = candidate.obstacles;
        const auto add = [&](Verdict verdict, std::optional<Duration> time_left) {
            add_hold(obstacles, verdict, time_left);
            return true;
        };
        visit_holds(context_, contender, add);
        name_running_twin(contender, obstacles);
        bool vetoed = false;
        for (std::size_t i = 0; i < candidate.readings.size(); ++i) {
            if (candidate.readings[i].response == 0.0F) {
                obstacles.push_back({.verdict = Verdict::vetoed, .reading = i});
                vetoed = true;
            }
        }
        if (!vetoed && contender.score < program_.behaviors[contender.behavior].min_score) {
            obstacles.push_back({.verdict = Verdict::below_min_score});
        }
        const bool requested = is_requested(candidate);
        visit_waits(context_, contender, requested ? Claims::lease_needed : Claims::open_will_do, add);
        if (obstacles.size() == 1 && obstacles[0].verdict == Verdict::awaiting_claim) {
            // With a lease it would run, so whatever runs in its place is no obstacle.
            candidate.verdict = Verdict::awaiting_claim;
            return;
        }

        // To run, it would first have to be requested: its rivals are what the bot wants, not what it does meanwhile.
        const bool needs_request = pending_ && !requested && lacks_lease(context_, contender);
        add_rivalries(needs_request ? wanted_ : decided_, contender, vetoed, obstacles);
        if (obstacles.empty() && needs_request) {
            // It is viable only beside what runs meanwhile, as through `chosen`.
            obstacles.push_back(
                {.verdict = Verdict::outranked, .rival = pending_, .priority = candidates_[*pending_].priority});
        }
        if (obstacles.empty() && refused_) {
            obstacles.push_back({.verdict = Verdict::not_asked});
        }
        const auto is_earlier = [](const Obstacle& a, const Obstacle& b) { return a.verdict < b.verdict; };
        if (!std::is_sorted(obstacles.begin(), obstacles.end(), is_earlier)) { // A stable sort allocates.
            std::stable_sort(obstacles.begin(), obstacles.end(), is_earlier);
        }
        candidate.verdict = obstacles.empty() ? Verdict::chosen : obstacles.front().verdict;
    }

    void add_rivalries(const Selection& selection, const Contender& contender, bool vetoed,
                       std::vector<Obstacle>& obstacles) const {
        const std::size_t priority = context_.policy.priority_of[contender.behavior];
        const std::optional<Choice>& choice = selection.choices[priority];
        if (const auto lost = choice ? loss(contender, *choice, priority, vetoed) : std::nullopt) {
            obstacles.push_back(*lost);
            if (lost->verdict == Verdict::committed && !vetoed &&
                contender.score < choice->chosen.score * program_.priorities[priority].cutoff) {
                obstacles.push_back({.verdict = Verdict::outscored, .rival = lost->rival});
            }
        }
        obstacles.insert(obstacles.end(), selection.obstacles[priority].begin(), selection.obstacles[priority].end());
    }

    /// The scores may differ, since a request is scored as if the bot held every claim that it wants.
    [[nodiscard]] bool is_requested(const Candidate& candidate) const {
        return std::any_of(thought_.claims.begin(), thought_.claims.end(), [&](const ClaimRequest& request) {
            return request.behavior == candidate.behavior && request.target == candidate.target;
        });
    }

    /// A cooldown with no time left to show is that of the behavior's run on another target.
    void name_running_twin(const Contender& contender, std::vector<Obstacle>& obstacles) const {
        for (Obstacle& obstacle : obstacles) {
            if (obstacle.verdict == Verdict::cooldown && !obstacle.time_left) {
                obstacle.rival = position_of_[contender.behavior][context_.running_of(contender.behavior)->first_lane];
            }
        }
    }

    /// How it loses to its priority's choice, if it does. A veto says all there is to say about a score.
    [[nodiscard]] std::optional<Obstacle> loss(const Contender& contender, const Choice& choice, std::size_t priority,
                                               bool vetoed) const {
        const CompiledBehavior& winner = program_.behaviors[choice.chosen.behavior];
        const std::int64_t tier = program_.behaviors[contender.behavior].tier;
        const std::size_t rival = position(choice.chosen);
        if (rival == position(contender) || tier > winner.tier) {
            return std::nullopt;
        }
        if (tier < winner.tier) {
            return Obstacle{.verdict = Verdict::lower_tier, .rival = rival};
        }
        if (choice.committed) {
            const Duration left = context_.commit_left(*context_.running_of(choice.chosen.behavior));
            return Obstacle{.verdict = Verdict::committed, .time_left = left, .rival = rival};
        }
        if (vetoed) {
            return std::nullopt;
        }
        const CompiledPriority& rules = program_.priorities[priority];
        const Contender& leader = rules.pick == Pick::weighted ? choice.leader : choice.chosen;
        if (rules.pick == Pick::weighted && contender.score >= leader.score * rules.cutoff) {
            return Obstacle{.verdict = Verdict::not_drawn, .rival = rival};
        }
        if (beats(contender, leader)) {
            return std::nullopt;
        }
        return Obstacle{.verdict = Verdict::outscored, .rival = position(leader)};
    }

    [[nodiscard]] std::size_t position(const Contender& contender) const {
        return position_of_[contender.behavior][contender.lane];
    }

    [[nodiscard]] PriorityId priority_id(std::size_t priority) const {
        return program_.names<PriorityKind>().handles()[priority];
    }

    Think& think_;
    const Thought& thought_;
    const ThinkContext& context_;
    const Program& program_;
    bool refused_ = thought_.refusal != Refusal::none;
    std::vector<Candidate> candidates_;
    std::vector<Contender> contenders_;                 ///< Beside `candidates_`.
    std::vector<std::vector<std::size_t>> position_of_; ///< In `candidates_`, by behavior and lane.
    Selection decided_;
    std::optional<std::size_t> pending_; ///< In `candidates_`: one that is requested and has no lease.
    Selection wanted_;                   ///< If there is such a one: as if every open claim were the bot's.
};

} // namespace

std::vector<Candidate> explain_candidates(Think& think, const Thought& thought) {
    return Explainer{think, thought}.explain();
}

} // namespace reckon::detail
