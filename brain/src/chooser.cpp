#include "brain/src/chooser.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace reckon::detail {
namespace {

bool loses_to(const Contender& a, const Contender& b) {
    return beats(b, a);
}

} // namespace

RECKON_FLAT const Choice* Chooser::choice(std::size_t level) {
    Choice& choice = moment_.scratch.choices[level];
    if (!has(tried_, level) && scorer_.is_open(level)) {
        tried_ |= bit(level);
        for (const Tier& tier : moment_.policy.levels[level].tiers) {
            if (const Found found = choose(level, tier, choice); found != Found::nothing) {
                set_bit(chosen_, level, found == Found::choice);
                break;
            }
        }
    }
    return has(chosen_, level) ? &choice : nullptr;
}

void Chooser::need_leases() {
    claims_ = Claims::lease_needed;
    tried_ = chosen_ = 0;
}

Chooser::Found Chooser::choose(std::size_t level, const Tier& tier, Choice& choice) {
    level_ = &moment_.program.levels[level];
    leader_ = &choice.chosen;
    leader_->score = 0;
    choice.committed = false;
    floor_ = 0;
    moment_.scratch.contenders.clear();
    moment_.scratch.doubtful.clear();

    // A running decision goes first: with its momentum it usually sets a floor that spares scoring the others.
    bool may_commit = false;
    for (const Running& running : moment_.running) {
        const CompiledBehavior& behavior = moment_.program.behaviors[running.run.behavior];
        if (moment_.policy.level_of[running.run.behavior] == level && behavior.tier == tier.number) {
            enter_running(running, behavior);
            may_commit = may_commit || behavior.commit > Duration{};
        }
    }
    if (const Found found = may_commit ? find_committed(choice) : Found::nothing; found != Found::nothing) {
        return found;
    }
    enter_the_rest(tier);
    if (!moment_.scratch.doubtful.empty() && !resolve_doubts()) {
        return Found::unknown;
    }
    if (leader_->score == 0) {
        return Found::nothing;
    }
    if (level_->pick == Pick::weighted) {
        choice.leader = std::exchange(choice.chosen, draw());
    }
    return Found::choice;
}

bool Chooser::is_plain(std::size_t behavior, const CompiledBehavior& compiled) const {
    return compiled.is_plain && level_->is_plain && !has(moment_.scratch.held, behavior % 64);
}

void Chooser::enter_running(const Running& running, const CompiledBehavior& compiled) {
    const std::uint16_t behavior = running.run.behavior;
    if (!compiled.abreast || !is_plain(behavior, compiled) || running.first_lane != running.last_lane) {
        enter(behavior);
        moment_.scratch.bounds[compiled.place] = 0; // Or its candidates would be entered twice.
    } else if ((compiled.set & ~moment_.brain.sets) == 0) {
        const float score = running.score * compiled.momentum;
        if (score >= compiled.min_score) {
            challenge({running.run.target, score, running.first_lane, behavior, true});
        }
        if (score >= compiled.min_score && compiled.commit > Duration{}) {
            moment_.scratch.contenders.push_back({running.run.target, score, running.first_lane, behavior, true});
        }
    }
}

void Chooser::enter_the_rest(const Tier& tier) {
    const Scratch& scratch = moment_.scratch;
    for (const auto [word, members] : tier.behaviors) {
        const float floor = std::max(floor_, moment_.program.least_min_score);
        const Mask waiting =
            members & scratch.kernel->at_least(&scratch.bounds[word * 64], std::bit_width(members), floor);
        if (waiting != 0) {
            enter_by_bound(word * 64, waiting);
        }
    }
}

RECKON_FLAT void Chooser::enter_by_bound(std::size_t first, Mask places) {
    const float* bounds = moment_.scratch.bounds.data();
    // The highest bound is the likeliest to raise the floor over the others.
    std::size_t next = first + static_cast<std::size_t>(std::countr_zero(places));
    for_each_bit(places & (places - 1), first,
                 [&](std::size_t place) { next = bounds[place] > bounds[next] ? place : next; });
    for (; places != 0; next = first + static_cast<std::size_t>(std::countr_zero(places))) {
        places &= ~bit(next - first);
        const std::size_t behavior = moment_.program.behavior_at[next];
        if (bounds[next] >= std::max(floor_, moment_.program.behaviors[behavior].min_score)) {
            enter(behavior);
        }
    }
}

RECKON_FLAT void Chooser::enter(std::size_t behavior) {
    const CompiledBehavior& compiled = moment_.program.behaviors[behavior];
    const Scratch& scratch = moment_.scratch;
    if ((compiled.set & ~moment_.brain.sets) != 0) {
        return;
    }
    const TargetTable& table = moment_.table(compiled);
    const Running* running = moment_.running_of(behavior);
    const Formula* gates = level_->required ? &*level_->required : nullptr;
    const float top = scorer_.score({behavior, compiled, table, running, gates, moment_.policy.weights[compiled.place]},
                                    0, table.count);

    const float* const scores = scratch.scores.data();
    const bool plain = is_plain(behavior, compiled);
    const auto enter_lane = [&](std::size_t lane, bool is_running) {
        if (!plain || (is_running && compiled.commit > Duration{})) {
            enter_with_care(behavior, lane);
        } else if (scores[lane] >= compiled.min_score) {
            challenge({table.ids[lane], scores[lane], static_cast<std::uint32_t>(lane),
                       static_cast<std::uint16_t>(behavior), is_running});
        }
    };
    if (running != nullptr) {
        // Whatever its score, since `commit` or a weighted pick may keep it.
        for_each_lane(*running, table, [&](std::size_t lane) { enter_lane(lane, true); });
    }
    for (std::size_t first = 0; top >= std::max(floor_, compiled.min_score) && first < table.count; first += 64) {
        const Mask lanes = scratch.kernel->at_least(scores + first, std::min<std::size_t>(table.count - first, 64),
                                                    std::max(floor_, compiled.min_score));
        for_each_bit(lanes, first, [&](std::size_t lane) {
            if (scores[lane] >= floor_ && (running == nullptr || table.ids[lane] != running->run.target)) {
                enter_lane(lane, false);
            }
        });
    }
}

RECKON_FLAT void Chooser::enter_with_care(std::size_t behavior, std::size_t lane) {
    const Contender contender = scorer_.contender(behavior, lane);
    if (contender.score < moment_.program.behaviors[behavior].min_score ||
        !visit_holds(moment_, contender, stop_at_first) || !visit_waits(moment_, contender, claims_, stop_at_first)) {
        return;
    }
    if (contender.in_doubt) {
        moment_.scratch.doubtful.push_back(contender);
    } else {
        add_certain(contender);
    }
}

void Chooser::add_certain(const Contender& contender) {
    if (contender.running || level_->pick == Pick::weighted) {
        moment_.scratch.contenders.push_back(contender);
    }
    challenge(contender);
}

void Chooser::challenge(const Contender& contender) {
    if (beats(contender, *leader_)) {
        // Member by member: a copy of the whole would wait for the stores that have just filled it.
        *leader_ = {contender.target, contender.score, contender.lane, contender.behavior, contender.running};
        floor_ = contender.score * level_->cutoff;
    }
}

RECKON_APART Chooser::Found Chooser::find_committed(Choice& choice) {
    const Contender* best = nullptr;
    for (auto* contenders : {&moment_.scratch.contenders, &moment_.scratch.doubtful}) {
        for (Contender& contender : *contenders) {
            const CompiledBehavior& behavior = moment_.program.behaviors[contender.behavior];
            if (!contender.running ||
                elapsed(moment_.running_of(contender.behavior)->run.started, moment_.now) >= behavior.commit) {
                continue;
            }
            if (!scorer_.settle(contender)) {
                return Found::unknown;
            }
            if (contender.score >= behavior.min_score && (best == nullptr || beats(contender, *best))) {
                best = &contender;
            }
        }
    }
    if (best == nullptr) {
        return Found::nothing;
    }
    choice = {*best, *best, true};
    return Found::choice;
}

/// Always refines the highest bound, so an input is asked only for a candidate that could still matter.
RECKON_APART bool Chooser::resolve_doubts() {
    auto& heap = moment_.scratch.doubtful;
    std::make_heap(heap.begin(), heap.end(), loses_to);
    while (!heap.empty() &&
           (level_->pick == Pick::weighted ? heap.front().score >= floor_ : beats(heap.front(), *leader_))) {
        std::pop_heap(heap.begin(), heap.end(), loses_to);
        Contender& contender = heap.back();
        const float min_score = moment_.program.behaviors[contender.behavior].min_score;
        if (contender.score >= min_score && !scorer_.refine(contender)) {
            return false;
        }
        if (contender.score >= min_score && contender.in_doubt) {
            std::push_heap(heap.begin(), heap.end(), loses_to);
            continue;
        }
        if (contender.score >= min_score) {
            add_certain(contender);
        }
        heap.pop_back();
    }
    return true;
}

RECKON_APART Contender Chooser::draw() const {
    auto& pool = moment_.scratch.contenders;
    std::erase_if(pool, [&](const Contender& contender) { return contender.score < floor_; });
    const Contender* kept = nullptr;
    for (const Contender& contender : pool) {
        kept = contender.running && (kept == nullptr || beats(contender, *kept)) ? &contender : kept;
    }
    if (kept != nullptr) {
        return *kept;
    }

    // In an order that the host's order of targets cannot affect.
    std::sort(pool.begin(), pool.end(), [](const Contender& a, const Contender& b) {
        return std::tie(a.behavior, a.target, a.score) < std::tie(b.behavior, b.target, b.score);
    });
    double total = 0;
    for (const Contender& contender : pool) {
        total += contender.score;
    }
    double point = static_cast<double>(moment_.draw(level_->salt) >> 11U) * 0x1p-53 * total;
    for (const Contender& contender : pool) {
        point -= contender.score;
        if (point < 0) {
            return contender;
        }
    }
    return pool.back();
}

} // namespace reckon::detail
