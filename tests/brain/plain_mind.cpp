#include "tests/brain/plain_mind.hpp"

#include "tests/brain/plain_scorer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace reckon::test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double ms(Duration duration) {
    return static_cast<double>(duration.count());
}

double without_denormal(float value) {
    return std::fpclassify(value) == FP_SUBNORMAL ? 0 : value;
}

template <class List, class Item> bool contains(const List& list, const Item& item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}

template <class List> std::size_t position_of(const List& list, std::string_view name) {
    const auto is_it = [&](const auto& item) { return item.name == name; };
    return static_cast<std::size_t>(std::find_if(list.begin(), list.end(), is_it) - list.begin());
}

/// The kernel may be 1e-5 from the formula, at an x that is a few rounding errors from the true one.
void expect_on_curve(const Curve& curve, double x, float response) {
    const auto [low, high] = std::minmax({plain_curve(curve, std::max(x - 3e-7, 0.0)), plain_curve(curve, x),
                                          plain_curve(curve, std::min(x + 3e-7, 1.0))});
    EXPECT_LE(response, high + 1e-5) << to_string(curve.kind) << " at " << x;
    EXPECT_GE(response == 0 ? 1e-5 : response, low - 1e-5) << to_string(curve.kind) << " at " << x;
}

} // namespace

void PlainMind::stop(const Episode& run, StopReason reason) {
    past_.push_back({run.behavior, run.target, now_, reason});
    std::erase_if(running_, [&](const Episode& other) { return other.behavior == past_.back().behavior; });
}

void PlainMind::report(const Stop& stop) {
    now_ = std::max(now_, world_.now);
    this->stop({&spec_.behaviors[*world_.definition->index(stop.decision.behavior)], stop.decision.target},
               stop.reason);
}

std::size_t PlainMind::level_of(const BehaviorSpec& behavior) const {
    return *world_.definition->index(brain_.priority(world_.definition->behavior(behavior.name).value()));
}

const RandomWorld::Target* PlainMind::find_target(const BehaviorSpec& behavior, TargetId id) const {
    for (const auto& target : world_.groups[position_of(spec_.groups, behavior.targets)]) {
        if (target.id == id) {
            return &target;
        }
    }
    return nullptr;
}

void PlainMind::stop_ended() {
    std::stable_sort(running_.begin(), running_.end(),
                     [&](const Episode& a, const Episode& b) { return level_of(*a.behavior) < level_of(*b.behavior); });
    for (const Episode& run : std::vector{running_}) {
        if (run.target && find_target(*run.behavior, *run.target) == nullptr) {
            stop(run, StopReason::target_lost);
        } else if (run.behavior->max_run > Duration{} && now_ - run.time >= run.behavior->max_run) {
            stop(run, StopReason::timed_out);
        }
    }
}

template <class Matches> double PlainMind::since(const Matches& matches) const {
    const auto latest = std::find_if(past_.rbegin(), past_.rend(), [&](const Episode& stop) {
        return matches(stop) && contains(*stop.behavior->history_on, stop.reason);
    });
    return latest == past_.rend() ? infinity : ms(now_ - latest->time);
}

double PlainMind::own(const std::string& name) const {
    return without_denormal(world_.own[position_of(spec_.inputs, name)]);
}

double PlainMind::history(const Consideration& consideration, const Entry& entry) const {
    const std::string& input = consideration.input;
    const std::string& of = consideration.of;
    const std::optional<TargetId> target = entry.real->target;
    const auto of_behavior = [&](const Episode& other) {
        return other.behavior->name == (of.empty() ? entry.behavior->name : of);
    };
    if (input == "history.runtime") {
        const auto run = std::find_if(running_.begin(), running_.end(), of_behavior);
        return run == running_.end() || (of.empty() && entry.run == nullptr) ? 0 : ms(now_ - run->time);
    }
    if (input == "history.since_target") {
        const auto on_target = [&](const Episode& other) {
            return other.target == target && (of.empty() || other.behavior->type == of);
        };
        return std::any_of(running_.begin(), running_.end(), on_target) ? 0 : since(on_target);
    }
    if (entry.run != nullptr && of.empty()) {
        return infinity;
    }
    if (input == "history.since_type") {
        return since(
            [&](const Episode& other) { return other.behavior->type == (of.empty() ? entry.behavior->type : of); });
    }
    return since([&](const Episode& other) {
        return of_behavior(other) && (input == "history.since_behavior" || !other.target || other.target == target);
    });
}

double PlainMind::raw(const Consideration& consideration, const Entry& entry) const {
    if (consideration.input.starts_with("history.")) {
        return history(consideration, entry);
    }
    if (!consideration.input.starts_with("target.")) {
        return own(consideration.input);
    }
    const auto& inputs = spec_.groups[position_of(spec_.groups, entry.behavior->targets)].inputs;
    return without_denormal(
        find_target(*entry.behavior, *entry.real->target)->values[position_of(inputs, consideration.input.substr(7))]);
}

void PlainMind::check_score(const Entry& entry) const {
    const auto& readings = entry.real->readings;
    ASSERT_EQ(readings.size(), entry.behavior->considerations.size() + spec_.priorities[entry.level].required.size());
    const auto curves = static_cast<double>(std::count_if(readings.begin(), readings.end(), [](const Reading& reading) {
        return std::holds_alternative<Curve>(reading.consideration->rule);
    }));
    double score = entry.behavior->weight * brain_.weight_scale(entry.real->behavior);
    for (const Reading& reading : readings) {
        const double value = raw(*reading.consideration, entry);
        const double response = reading.response.value();
        if (const auto* gate = std::get_if<Gate>(&reading.consideration->rule)) {
            const bool waived = gate->when == (entry.run != nullptr ? When::starting : When::running);
            const bool passes = waived || plain_gate(*gate, value, [&](const std::string& name) { return own(name); });
            EXPECT_EQ(response, passes ? 1 : 0) << reading.consideration->input << " is " << value;
            score *= response;
            continue;
        }
        const auto& curve = std::get<Curve>(reading.consideration->rule);
        if (std::isnan(value)) {
            EXPECT_EQ(response, 0);
        } else {
            expect_on_curve(curve, plain_x(curve, value), *reading.response);
        }
        score *= response + (1 - response) * (spec_.compensation ? 1 - 1 / curves : 0) * response;
    }
    score *= entry.run != nullptr ? *entry.behavior->momentum : 1;
    EXPECT_NEAR(entry.real->score, score, score * 2e-6);
}

/// `chosen` if nothing holds it.
Verdict PlainMind::hold(const Entry& entry) const {
    const BehaviorSpec& behavior = *entry.behavior;
    if (!behavior.set.empty() && !brain_.is_enabled(world_.definition->set(behavior.set).value())) {
        return Verdict::disabled;
    }
    const bool runs_elsewhere =
        entry.run == nullptr &&
        std::any_of(running_.begin(), running_.end(), [&](const Episode& run) { return run.behavior == &behavior; });
    if (history({"history.since_behavior"}, entry) < ms(behavior.cooldown) ||
        (runs_elsewhere && behavior.cooldown > Duration{} && contains(*behavior.history_on, StopReason::interrupted))) {
        return Verdict::cooldown;
    }
    if (history({"history.since_context"}, entry) < ms(behavior.target_cooldown)) {
        return Verdict::target_cooldown;
    }
    for (std::size_t i = 0; i < past_.size(); ++i) {
        const Episode& stop = past_[i];
        if (stop.behavior == &behavior && (stop.reason == StopReason::failed || stop.reason == StopReason::timed_out) &&
            (behavior.retry_scope == RetryScope::behavior || stop.target == entry.real->target) &&
            (now_ - stop.time < behavior.retry_after || i >= listed_)) {
            return Verdict::retry_after;
        }
    }
    return Verdict::chosen;
}

Verdict PlainMind::viability(const Entry& entry,
                             std::map<std::pair<BehaviorId, std::optional<TargetId>>, Time>& ready) const {
    const Candidate& real = *entry.real;
    if (const Verdict held = hold(entry); held != Verdict::chosen) {
        return held;
    }
    if (std::any_of(real.readings.begin(), real.readings.end(), [](const Reading& r) { return r.response == 0.0F; })) {
        return Verdict::vetoed;
    }
    if (real.score < *entry.behavior->min_score) {
        return Verdict::below_min_score;
    }
    if (const TimeRange delay = entry.behavior->delay; delay.to > Duration{}) {
        const std::pair key{real.behavior, real.target};
        for (const WaitState& wait : ready_.contains(key) ? std::vector<WaitState>{} : brain_.state().waits) {
            if (wait.behavior == entry.behavior->name && wait.target == real.target) {
                EXPECT_TRUE(wait.ready - now_ >= delay.from && wait.ready - now_ <= delay.to);
                ready[key] = wait.ready;
            }
        }
        if (ready_.contains(key)) {
            ready[key] = ready_.at(key);
        }
        if (now_ < ready.at(key) && entry.run == nullptr) {
            return Verdict::delayed;
        }
    }
    return contains(world_.claims, Claim{real.behavior, real.target, ClaimStatus::taken}) ? Verdict::claim_taken
                                                                                          : Verdict::chosen;
}

const PlainMind::Entry* PlainMind::choose(std::size_t level, std::vector<Entry>& entries) const {
    std::vector<Entry*> pool;
    for (Entry& entry : entries) {
        if (entry.level == level && entry.verdict == Verdict::chosen) {
            pool.push_back(&entry);
        }
    }
    if (pool.empty()) {
        return nullptr;
    }
    // The entries are in file order and then by target id, which is the rest of the tie order.
    std::stable_sort(pool.begin(), pool.end(), [](const Entry* a, const Entry* b) {
        return std::tuple{a->behavior->tier, a->real->score, a->run != nullptr} >
               std::tuple{b->behavior->tier, b->real->score, b->run != nullptr};
    });
    const auto keep_if_any = [&](Verdict otherwise, auto stays) {
        if (std::any_of(pool.begin(), pool.end(), stays)) {
            std::erase_if(pool, [&](Entry* entry) { return !stays(entry) && (entry->verdict = otherwise, true); });
            return true;
        }
        return false;
    };
    const auto keep_first = [&](Verdict otherwise) {
        keep_if_any(otherwise, [first = pool[0]](const Entry* e) { return e == first; });
    };

    keep_if_any(Verdict::lower_tier,
                [top = pool[0]->behavior->tier](const Entry* e) { return e->behavior->tier == top; });
    const PrioritySpec& rules = spec_.priorities[level];
    if (keep_if_any(Verdict::committed,
                    [&](const Entry* e) { return e->run != nullptr && now_ - e->run->time < e->behavior->commit; })) {
        keep_first(Verdict::committed);
    } else if (rules.pick == Pick::weighted) {
        keep_if_any(Verdict::outscored,
                    [least = pool[0]->real->score * *rules.cutoff](const Entry* e) { return e->real->score >= least; });
        if (!keep_if_any(Verdict::not_drawn, [](const Entry* e) { return e->run != nullptr; })) {
            keep_if_any(Verdict::not_drawn, [](const Entry* e) { return e->real->verdict != Verdict::not_drawn; });
        }
        keep_first(Verdict::not_drawn);
    } else {
        keep_first(Verdict::outscored);
    }
    return pool[0];
}

std::vector<const PlainMind::Entry*> PlainMind::select(std::vector<Entry>& entries) const {
    std::vector<const Entry*> choices;
    for (std::size_t level = 0; level < spec_.priorities.size(); ++level) {
        if (const Entry* choice = choose(level, entries)) {
            choices.push_back(choice);
        }
    }
    const auto levels = world_.definition->priorities();
    std::vector<const Entry*> admitted;
    for (const Entry* choice : choices) {
        Verdict& verdict = entries[static_cast<std::size_t>(choice - entries.data())].verdict;
        if (std::any_of(choices.begin(), choices.end(), [&](const Entry* other) {
                return contains(*spec_.priorities[other->level].overrides, spec_.priorities[choice->level].name);
            })) {
            verdict = Verdict::overridden;
        } else if (std::any_of(admitted.begin(), admitted.end(), [&](const Entry* other) {
                       return brain_.is_exclusive(levels[other->level]) ||
                              brain_.excludes(levels[choice->level], levels[other->level]);
                   })) {
            verdict = Verdict::excluded;
        } else if (admitted.size() == brain_.max_active()) {
            verdict = Verdict::outranked;
        } else {
            admitted.push_back(choice);
        }
    }
    return admitted;
}

void PlainMind::check_events(const std::vector<const Entry*>& admitted, const Thought& thought) {
    std::vector<Episode> starts;
    std::vector<Episode> interrupted = running_;
    ASSERT_EQ(thought.active.size(), admitted.size());
    for (std::size_t i = 0; i < admitted.size(); ++i) {
        const Candidate& real = *admitted[i]->real;
        const Decision& active = thought.active[i];
        EXPECT_TRUE(active.behavior == real.behavior && active.target == real.target && active.score == real.score);
        EXPECT_EQ(contains(thought.started, active), admitted[i]->run == nullptr);
        if (admitted[i]->run == nullptr) {
            starts.push_back({admitted[i]->behavior, real.target, now_});
        } else {
            std::erase_if(interrupted, [&](const Episode& run) { return run.behavior == admitted[i]->behavior; });
        }
    }
    for (const Episode& run : interrupted) {
        stop(run, StopReason::interrupted);
    }
    running_.insert(running_.end(), starts.begin(), starts.end());
    EXPECT_EQ(thought.started.size(), starts.size());
    ASSERT_EQ(thought.stopped.size(), past_.size() - listed_);
    for (const Stop& stop : thought.stopped) {
        const Episode& expected = past_[listed_++];
        EXPECT_EQ(world_.definition->name(stop.decision.behavior), expected.behavior->name);
        EXPECT_TRUE(stop.decision.target == expected.target && stop.reason == expected.reason);
    }
}

void PlainMind::check(const Explanation& explanation) {
    now_ = std::max(now_, world_.now);
    stop_ended();
    std::vector<Entry> entries;
    decltype(ready_) ready;
    for (const Candidate& real : explanation.candidates) {
        Entry& entry = entries.emplace_back(Entry{&real, &spec_.behaviors[*world_.definition->index(real.behavior)]});
        entry.level = level_of(*entry.behavior);
        for (const Episode& run : running_) {
            entry.run = run.behavior == entry.behavior && run.target == real.target ? &run : entry.run;
        }
        check_score(entry);
        entry.verdict = viability(entry, ready);
    }
    ready_ = ready;

    // A think that requests a claim which it does not hold decides among the rest.
    const auto has_lease = [&](BehaviorId behavior, std::optional<TargetId> target) {
        return contains(world_.claims, Claim{behavior, target, ClaimStatus::granted});
    };
    const auto& requests = explanation.thought.claims;
    const bool is_waiting = std::any_of(requests.begin(), requests.end(), [&](const ClaimRequest& request) {
        return !has_lease(request.behavior, request.target);
    });
    for (Entry& entry : entries) {
        if (is_waiting && entry.verdict == Verdict::chosen && entry.behavior->claim &&
            !has_lease(entry.real->behavior, entry.real->target)) {
            entry.verdict = Verdict::awaiting_claim;
        }
    }
    const std::vector<const Entry*> admitted = select(entries);
    for (const Entry& entry : entries) {
        const auto& obstacles = entry.real->obstacles;
        const Verdict real = entry.verdict == Verdict::awaiting_claim && !obstacles.empty() ? obstacles.back().verdict
                                                                                            : entry.real->verdict;
        EXPECT_EQ(to_string(real), to_string(entry.verdict))
            << entry.behavior->name << " on " << entry.real->target.value_or(0);
    }
    check_events(admitted, explanation.thought);
}

} // namespace reckon::test
