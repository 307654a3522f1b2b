#include "why/trial.hpp"

#include <reckon/internal/program.hpp>

#include <algorithm>
#include <set>

namespace reckon::detail {
namespace {

// Work is counted in considerations scored, never in time, so that an answer is the same on every machine.
constexpr std::int64_t work_allowed = 100'000'000;
constexpr std::int64_t think_overhead = 200;

constexpr std::size_t most_delays_tried = 8;
constexpr std::size_t most_unasked = 64;

/// About how many parts of formulas one think works out at most.
std::int64_t formula_cost(const Senses& senses) {
    const Definition& definition = *senses.definition();
    std::int64_t most_targets = 1;
    for (const GroupId group : definition.groups()) {
        most_targets = std::max<std::int64_t>(most_targets, std::ssize(senses.targets(group)));
    }
    std::int64_t cost = 0;
    for (const FormulaNode& node : definition.program().formulas.nodes) {
        if (node.reads_outer) {
            cost += most_targets * most_targets;
        } else if (node.operand_count > 0) {
            cost += node.reads_target || node.is_over_group() ? most_targets : 1;
        }
    }
    return cost;
}

} // namespace

Trial::Trial(WhyNot& answer, const Senses& senses)
    : answer_(answer), senses_(senses),
      behavior_(senses.definition()->resolved().behaviors[*senses.definition()->index(answer.behavior)]),
      think_cost_(think_overhead + formula_cost(senses)) {
    for (const Candidate& candidate : answer.explanation.candidates) {
        think_cost_ += 1 + std::ssize(candidate.readings);
    }
    begin_search();
}

void Trial::begin_search() noexcept {
    work_left_ = work_allowed;
}

bool Trial::try_spend(std::int64_t thinks) noexcept {
    if (work_left_ <= 0) {
        answer_.cut_short = true;
        return false;
    }
    work_left_ -= thinks * think_cost_;
    return true;
}

std::optional<Win> Trial::judge(const Brain& before, Time now, const Senses& senses) {
    if (!try_spend(1)) {
        return std::nullopt;
    }
    const Thought thought = before.decide(now, senses, workspace_);
    const std::optional<Win> win = win_in(thought, before, now, senses);
    return !win && thought && behavior_.delay.to > Duration{} ? win_after_delay(before, now, senses) : win;
}

std::optional<Win> Trial::win_in(const Thought& thought, const Brain& before, Time now, const Senses& senses) {
    if (const std::optional<Win> win = running_in(thought)) {
        return win;
    }
    // A squad grants only what the bot requests.
    for (const ClaimRequest& request : thought.claims) {
        if (is_asked_about(request.behavior, request.target) && !senses.claim(request.behavior, request.target) &&
            try_spend(1)) {
            Senses leased = senses;
            leased.set_claim({request.behavior, request.target, ClaimStatus::granted});
            if (const std::optional<Win> win = running_in(before.decide(now, leased, workspace_))) {
                return Win{.target = win->target, .needs_lease = true};
            }
        }
    }
    return std::nullopt;
}

bool Trial::is_asked_about(BehaviorId behavior, std::optional<TargetId> target) const {
    return behavior == answer_.behavior && (!answer_.target || target == answer_.target);
}

std::optional<Win> Trial::running_in(const Thought& thought) {
    std::vector<InputRef>& unasked = answer_.unasked;
    if (thought.refusal == Refusal::unanswered && unasked.size() < most_unasked &&
        std::find(unasked.begin(), unasked.end(), thought.unanswered) == unasked.end()) {
        unasked.push_back(thought.unanswered);
    }
    for (const Decision& decision : thought.active) {
        if (is_asked_about(decision.behavior, decision.target)) {
            return Win{.target = decision.target};
        }
    }
    return std::nullopt;
}

std::optional<Win> Trial::win_after_delay(Brain brain, Time now, const Senses& senses) {
    try_spend(2 * most_delays_tried);
    const Time time = brain.think(now, senses, workspace_).time;
    const BrainState state = brain.state();
    std::set<Time> ends;
    for (const WaitState& wait : state.waits) {
        if (wait.behavior == behavior_.name && wait.ready > time &&
            (!answer_.target || wait.target == answer_.target)) {
            ends.insert(wait.ready);
        }
    }
    while (ends.size() > most_delays_tried) {
        ends.erase(std::prev(ends.end()));
    }
    for (const Time end : ends) {
        if (std::optional<Win> win = win_in(brain.decide(end, senses, workspace_), brain, end, senses)) {
            win->delay = elapsed(time, end);
            return win;
        }
    }
    return std::nullopt;
}

bool is_held(const Candidate& candidate) {
    return std::any_of(candidate.obstacles.begin(), candidate.obstacles.end(), [](const Obstacle& obstacle) {
        return obstacle.verdict < Verdict::vetoed || obstacle.verdict == Verdict::claim_taken;
    });
}

std::optional<std::size_t> first_veto(const Candidate& candidate) {
    for (const Obstacle& obstacle : candidate.obstacles) {
        if (obstacle.reading) {
            return obstacle.reading;
        }
    }
    return std::nullopt;
}

} // namespace reckon::detail
