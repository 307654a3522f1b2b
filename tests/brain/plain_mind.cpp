#include "tests/brain/plain_mind.hpp"

#include "tests/brain/plain_scorer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace reckon::test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double ms(Duration duration) {
    return static_cast<double>(duration.count());
}

const std::string& subject_of(const Consideration& consideration) {
    const auto* gate = std::get_if<Gate>(&consideration.rule);
    if (gate != nullptr && !gate->condition.empty()) {
        return gate->condition;
    }
    return consideration.value.empty() ? consideration.input : consideration.value;
}

bool is_waived(const Gate& gate, bool is_running) {
    return gate.when == (is_running ? When::starting : When::running);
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

bool is_failure(StopReason reason) {
    return reason == StopReason::failed || reason == StopReason::timed_out;
}

/// Whether a `since_` input of a candidate reads the stops of `other` on `its_target`.
bool reads(const Consideration& consideration, const BehaviorSpec& reader, std::optional<TargetId> target,
           const BehaviorSpec& other, std::optional<TargetId> its_target) {
    const std::string& input = consideration.input;
    const std::string& of = consideration.of;
    if (input == "history.since_target") {
        return its_target == target && (of.empty() || other.type == of);
    }
    if (input == "history.since_type") {
        return other.type == (of.empty() ? reader.type : of);
    }
    return input.starts_with("history.since_") && other.name == (of.empty() ? reader.name : of) &&
           (input == "history.since_behavior" || !its_target || its_target == target);
}

/// Whether a decision that runs is 0 s ago for an input that reads it.
bool counts_while_running(const Consideration& consideration, const BehaviorSpec& reader, const BehaviorSpec& other,
                          bool in_one_priority) {
    return consideration.input == "history.since_target" || contains(*other.history_on, StopReason::interrupted) ||
           (consideration.input == "history.since_type" && other.type == reader.type && !in_one_priority &&
            contains(*other.history_on, StopReason::done));
}

bool is_own_cooldown(const Consideration& consideration, const BehaviorSpec& behavior) {
    const bool by_type = consideration.input == "history.since_type" || consideration.input == "history.since_target";
    const auto* gate = std::get_if<Gate>(&consideration.rule);
    return consideration.input.starts_with("history.since_") &&
           (consideration.of.empty() || consideration.of == (by_type ? behavior.type : behavior.name)) &&
           (gate == nullptr || (!gate->below && !gate->at_most && !gate->equals));
}

double with_momentum(const BehaviorSpec& behavior, double score, double perfect) {
    return behavior.momentum ? score * *behavior.momentum : std::min(score * 1.25, (score + perfect) / 2);
}

/// A reading's factor in the score of its candidate.
double factor_of(const Reading& reading, const Candidate& candidate, bool compensates) {
    const auto curves = static_cast<double>(
        std::count_if(candidate.readings.begin(), candidate.readings.end(),
                      [](const Reading& other) { return std::holds_alternative<Curve>(other.consideration->rule); }));
    const double response = reading.response.value();
    return response + (1 - response) * (compensates && curves > 0 ? 1 - 1 / curves : 0) * response;
}

/// What a state calls the failure of a gate that has a `grace`.
std::string grace_key(const Reading& reading, const Candidate& candidate) {
    const std::string& subject = subject_of(*reading.consideration);
    const auto twins = std::count_if(candidate.readings.data(), &reading, [&](const Reading& other) {
        const auto* gate = std::get_if<Gate>(&other.consideration->rule);
        return gate != nullptr && gate->grace && other.required == reading.required &&
               subject_of(*other.consideration) == subject;
    });
    return subject + (reading.required ? " (required)" : "") +
           (twins > 0 ? " (" + std::to_string(twins + 1) + ')' : "");
}

} // namespace

void PlainMind::stop(const Episode& run, StopReason reason, bool refunded) {
    past_.push_back({run.behavior, run.target, now_, reason, run.spent + (now_ - run.time), refunded});
    // A run that ends between two steps has this stop in place of the finished step's.
    std::erase_if(unlisted_, [&](const Episode& other) { return other.step_done && other.behavior == run.behavior; });
    unlisted_.push_back(past_.back());
    std::erase_if(running_, [&](const Episode& other) { return other.behavior == past_.back().behavior; });
}

PlainMind::Episode PlainMind::start(const Entry& entry) const {
    Episode run{entry.behavior, entry.real->target, now_};
    for (const Episode& stop : past_) {
        if (stop.behavior == run.behavior && stop.target == run.target) {
            const bool goes_on = (stop.reason == StopReason::interrupted || stop.reason == StopReason::target_lost) &&
                                 now_ - stop.time <= std::max(run.behavior->max_run, Duration{10'000});
            run.spent = goes_on ? stop.spent : Duration{};
        }
    }
    return run;
}

void PlainMind::report(const Stop& stop) {
    now_ = std::max(now_, world_.now);
    const BehaviorSpec* behavior = &spec_.behaviors[*world_.definition->index(stop.decision.behavior)];
    Episode& run = *std::ranges::find(running_, behavior, &Episode::behavior);
    if (stop.reason == StopReason::done && run.step + 1 < behavior->steps.size()) {
        run.step_done = true;
        unlisted_.push_back({behavior, run.target});
        unlisted_.back().step_done = true;
    } else {
        this->stop({behavior, stop.decision.target, now_}, stop.reason);
    }
}

std::size_t PlainMind::priority_of(const BehaviorSpec& behavior) const {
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
    std::stable_sort(running_.begin(), running_.end(), [&](const Episode& a, const Episode& b) {
        return priority_of(*a.behavior) < priority_of(*b.behavior);
    });
    for (const Episode& run : std::vector{running_}) {
        const bool is_lost = run.target && find_target(*run.behavior, *run.target) == nullptr;
        const Duration spent = run.spent + (is_lost ? Duration{} : now_ - run.time);
        if (const Duration most = duration(*run.behavior, Timing::max_run); most > Duration{} && spent >= most) {
            stop(run, StopReason::timed_out);
        } else if (is_lost) {
            stop(run, StopReason::target_lost);
        }
    }
}

template <class Matches> double PlainMind::since(const Matches& matches) const {
    const auto latest = std::find_if(past_.rbegin(), past_.rend(), [&](const Episode& stop) {
        return matches(stop) && !stop.refunded && contains(*stop.behavior->history_on, stop.reason);
    });
    return latest == past_.rend() ? infinity : ms(now_ - latest->time);
}

double PlainMind::own(const std::string& name) const {
    return name == "wary" ? 1 : PlainInputs{&world_, &brain_}.value(name).number;
}

Duration PlainMind::duration(const BehaviorSpec& behavior, Timing timing) const {
    return PlainInputs{&world_, &brain_}.duration(behavior, timing);
}

/// `chosen` is taken from the think, which `check_events` then holds to the rules.
PlainInputs PlainMind::inputs_of(const Entry& entry) const {
    PlainInputs inputs{&world_, &brain_};
    if (entry.real->target) {
        inputs.group = &spec_.groups[position_of(spec_.groups, entry.behavior->targets)];
        inputs.target = find_target(*entry.behavior, *entry.real->target);
    }
    std::size_t settled = 0;
    while (settled < entry.priority &&
           !contains(*spec_.priorities[entry.priority].overrides, spec_.priorities[settled].name)) {
        ++settled;
    }
    for (const Decision& decision : explanation_->thought.active) {
        if (const std::size_t priority = *world_.definition->index(brain_.priority(decision.behavior));
            priority < settled) {
            inputs.chosen[spec_.priorities[priority].name] = decision.target;
        }
    }
    return inputs;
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
    if (entry.run != nullptr && of.empty() && input != "history.since_target") {
        return infinity;
    }
    const auto matches = [&](const Episode& other) {
        return reads(consideration, *entry.behavior, target, *other.behavior, other.target);
    };
    const bool runs = std::any_of(running_.begin(), running_.end(), [&](const Episode& run) {
        return matches(run) &&
               counts_while_running(consideration, *entry.behavior, *run.behavior,
                                    priority_of(*run.behavior) == entry.priority) &&
               (&run != entry.run || input == "history.since_target");
    });
    return runs ? 0 : since(matches);
}

/// Which of a think's own starts count as running depends on the order of choosing. `check_starts` checks the outcome.
bool PlainMind::may_see_a_start(const Reading& reading, const Entry& entry) const {
    const auto& candidates = explanation_->candidates;
    return reading.raw == 0.0 && entry.run == nullptr && brain_.max_active() > 1 &&
           std::any_of(candidates.begin(), candidates.end(), [&](const Candidate& other) {
               const BehaviorSpec& behavior = spec_.behaviors[*world_.definition->index(other.behavior)];
               return !other.running && priority_of(behavior) < entry.priority &&
                      reads(*reading.consideration, *entry.behavior, entry.real->target, behavior, other.target) &&
                      counts_while_running(*reading.consideration, *entry.behavior, behavior, false);
           });
}

void PlainMind::check_starts(const std::vector<const Entry*>& admitted) const {
    for (const Entry* lower : admitted) {
        for (const Entry* upper : admitted) {
            for (const Consideration& reader : lower->behavior->considerations) {
                const auto* gate = std::get_if<Gate>(&reader.rule);
                if (gate != nullptr && gate->when != When::running && upper->priority < lower->priority &&
                    upper->run == nullptr && lower->run == nullptr &&
                    counts_while_running(reader, *lower->behavior, *upper->behavior, false) &&
                    reads(reader, *lower->behavior, lower->real->target, *upper->behavior, upper->real->target)) {
                    EXPECT_TRUE(plain_gate(*gate, 0, [&](const std::string& name) { return std::max(own(name), 0.0); }))
                        << lower->behavior->name << " starts beside " << upper->behavior->name;
                }
            }
        }
    }
}

double PlainMind::raw(const Consideration& consideration, const Entry& entry) const {
    if (consideration.input.starts_with("history.")) {
        return history(consideration, entry);
    }
    return inputs_of(entry).value(subject_of(consideration)).number;
}

bool PlainMind::holds_gate(const Reading& reading, const Entry& entry) const {
    const Gate& gate = std::get<Gate>(reading.consideration->rule);
    const double value = may_see_a_start(reading, entry) ? 0 : raw(*reading.consideration, entry);
    const auto bound = [&](const std::string& name) {
        const std::string& input = reading.consideration->input;
        const double longest = input == "history.runtime" ? infinity : 800; // The range of the random durations.
        return input.starts_with("history.") ? std::clamp(own(name), 0.0, longest) : own(name);
    };
    return plain_gate(gate, value, bound) && (gate.condition.empty() || value != 0);
}

/// Returns what the gate multiplies the score by.
double PlainMind::check_gate(const Reading& reading, const Entry& entry) const {
    const Gate& gate = std::get<Gate>(reading.consideration->rule);
    const std::string& subject = subject_of(*reading.consideration);
    bool passes = holds_gate(reading, entry);
    if (!passes && gate.grace && entry.run != nullptr) {
        const auto* name = std::get_if<std::string>(&*gate.grace);
        const std::string key = grace_key(reading, *entry.real);
        const Time since = entry.run->failing.contains(key) ? entry.run->failing.at(key) : now_;
        passes = ms(now_ - since) < (name != nullptr ? own(*name) : ms(std::get<Duration>(*gate.grace)));
    }
    double factor = passes ? gate.factor.value_or(1) : 0;
    if (!passes && gate.factor) {
        // A NaN bound vetoes too, unless another comparison of the gate has settled it.
        const auto is_nan = [&](const std::optional<Bound>& bound) {
            return bound && std::holds_alternative<std::string>(*bound) &&
                   std::isnan(own(std::get<std::string>(*bound)));
        };
        const bool has_nan =
            std::isnan(raw(*reading.consideration, entry)) ||
            std::ranges::any_of(std::array{gate.equals, gate.above, gate.below, gate.at_least, gate.at_most}, is_nan);
        factor = has_nan && reading.response == 0.0F ? 0 : 1;
        EXPECT_TRUE(factor == 0 || !std::isnan(raw(*reading.consideration, entry)) ||
                    is_waived(gate, entry.run != nullptr))
            << subject;
    }
    factor = is_waived(gate, entry.run != nullptr) ? 1 : factor;
    EXPECT_EQ(reading.response, factor != 0 ? 1.0F : 0.0F) << subject << " is " << reading.with_values;
    EXPECT_EQ(reading.factor, gate.factor ? std::optional{static_cast<float>(factor)} : std::nullopt) << subject;
    return factor;
}

std::map<std::string, Time> PlainMind::failing(const Entry& entry) const {
    std::map<std::string, Time> since;
    for (const Reading& reading : entry.real->readings) {
        const auto* gate = std::get_if<Gate>(&reading.consideration->rule);
        if (gate != nullptr && gate->grace && !holds_gate(reading, entry)) {
            const std::string key = grace_key(reading, *entry.real);
            since[key] = entry.run->failing.contains(key) ? entry.run->failing.at(key) : now_;
        }
    }
    return since;
}

void PlainMind::check_score(const Entry& entry) const {
    const auto& readings = entry.real->readings;
    ASSERT_EQ(readings.size(),
              entry.behavior->considerations.size() + spec_.priorities[entry.priority].required.size());
    double perfect = inputs_of(entry).weight(*entry.behavior) * brain_.weight_scale(entry.real->behavior);
    double score = perfect;
    for (const Reading& reading : readings) {
        if (std::holds_alternative<Gate>(reading.consideration->rule)) {
            const double factor = check_gate(reading, entry);
            score *= factor;
            perfect *= factor;
            continue;
        }
        const double value = may_see_a_start(reading, entry) ? 0 : raw(*reading.consideration, entry);
        const double response = reading.response.value();
        const auto& curve = std::get<Curve>(reading.consideration->rule);
        if (std::isnan(value)) {
            EXPECT_EQ(response, 0);
        } else {
            expect_on_curve(curve, plain_x(curve, value), *reading.response);
        }
        score *= factor_of(reading, *entry.real, spec_.compensation);
    }
    score = entry.run != nullptr ? with_momentum(*entry.behavior, score, perfect) : score;
    EXPECT_NEAR(entry.real->score, score, score * 2e-6);
}

/// `chosen` if nothing holds it.
Verdict PlainMind::hold(const Entry& entry) const {
    const BehaviorSpec& behavior = *entry.behavior;
    const auto is_on = [&](const std::string& set) { return brain_.is_enabled(world_.definition->set(set).value()); };
    if (!behavior.set.empty() && std::none_of(behavior.set.begin(), behavior.set.end(), is_on)) {
        return Verdict::disabled;
    }
    const bool runs_elsewhere =
        entry.run == nullptr &&
        std::any_of(running_.begin(), running_.end(), [&](const Episode& run) { return run.behavior == &behavior; });
    const auto since_own = [&](bool on_any_target) {
        return entry.run != nullptr ? infinity : since([&](const Episode& stop) {
            return stop.behavior == &behavior && (on_any_target || stop.target == entry.real->target);
        });
    };
    const Duration cooldown = duration(behavior, Timing::cooldown);
    if (since_own(true) < ms(cooldown) ||
        (runs_elsewhere && cooldown > Duration{} && contains(*behavior.history_on, StopReason::interrupted))) {
        return Verdict::cooldown;
    }
    if (since_own(false) < ms(duration(behavior, Timing::target_cooldown))) {
        return Verdict::target_cooldown;
    }
    return backs_off(entry) ? Verdict::retry_after : Verdict::chosen;
}

bool PlainMind::backs_off(const Entry& entry) const {
    const BehaviorSpec& behavior = *entry.behavior;
    Duration wait{};
    Time until{INT64_MIN};
    for (std::size_t i = 0; i < past_.size(); ++i) {
        const Episode& stop = past_[i];
        if (stop.behavior != &behavior ||
            (behavior.retry_scope == RetryScope::target && stop.target != entry.real->target)) {
            continue;
        }
        if (stop.reason == StopReason::done) {
            wait = {};
        } else if (is_failure(stop.reason) && i >= listed_) {
            return true;
        } else if (is_failure(stop.reason)) {
            const Duration retry_after = duration(behavior, Timing::retry_after);
            const Duration first = retry_after > Duration{} ? retry_after : Duration{1000};
            wait = !*behavior.backoff ? retry_after : std::clamp(2 * wait, first, Duration{60'000});
            until = stop.time + wait;
        }
    }
    return now_ < until;
}

void PlainMind::follow_wait(const Entry& entry, Waits& ready) const {
    const Candidate& real = *entry.real;
    const BehaviorSpec& behavior = *entry.behavior;
    const double perfect = real.weight * real.factor;
    double score = perfect;
    bool is_open = false; // The wait was timed before a start could be seen.
    for (const Reading& reading : real.readings) {
        if (!is_own_cooldown(*reading.consideration, behavior)) {
            score *= factor_of(reading, real, spec_.compensation);
            is_open = is_open || may_see_a_start(reading, entry);
        }
    }
    score = entry.run != nullptr ? with_momentum(behavior, score, perfect) : score;

    const std::pair key{real.behavior, real.target};
    for (const WaitState& wait : brain_.state().waits) {
        if (wait.behavior == behavior.name && wait.target == real.target) {
            EXPECT_TRUE(ready_.contains(key) ? wait.ready == ready_.at(key)
                                             : wait.ready - now_ >= duration(behavior, Timing::shortest_delay) &&
                                                   wait.ready - now_ <= duration(behavior, Timing::longest_delay));
            ready[key] = wait.ready;
        }
    }
    EXPECT_TRUE(is_open || ready.contains(key) == (hold(entry) != Verdict::disabled && score >= *behavior.min_score))
        << behavior.name;
}

Verdict PlainMind::viability(const Entry& entry, const Waits& ready) const {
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
    if (const auto wait = ready.find({real.behavior, real.target});
        entry.behavior->delay.to > Duration{} && entry.run == nullptr && (wait == ready.end() || now_ < wait->second)) {
        return Verdict::delayed;
    }
    return contains(world_.claims, Claim{real.behavior, real.target, ClaimStatus::taken}) ? Verdict::claim_taken
                                                                                          : Verdict::chosen;
}

const PlainMind::Entry* PlainMind::choose(std::size_t priority, std::vector<Entry>& entries) const {
    std::vector<Entry*> pool;
    for (Entry& entry : entries) {
        if (entry.priority == priority && entry.verdict == Verdict::chosen) {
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
    const PrioritySpec& rules = spec_.priorities[priority];
    if (keep_if_any(Verdict::committed, [&](const Entry* e) {
            return e->run != nullptr && now_ - e->run->time < duration(*e->behavior, Timing::commit);
        })) {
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
    for (std::size_t priority = 0; priority < spec_.priorities.size(); ++priority) {
        if (const Entry* choice = choose(priority, entries)) {
            choices.push_back(choice);
        }
    }
    const auto priorities = world_.definition->priorities();
    std::vector<const Entry*> admitted;
    for (const Entry* choice : choices) {
        Verdict& verdict = entries[static_cast<std::size_t>(choice - entries.data())].verdict;
        if (std::any_of(choices.begin(), choices.end(), [&](const Entry* other) {
                return contains(*spec_.priorities[other->priority].overrides, spec_.priorities[choice->priority].name);
            })) {
            verdict = Verdict::overridden;
        } else if (std::any_of(admitted.begin(), admitted.end(), [&](const Entry* other) {
                       return brain_.is_exclusive(priorities[other->priority]) ||
                              brain_.excludes(priorities[choice->priority], priorities[other->priority]);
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

bool PlainMind::is_cut_off(const Episode& run, const std::vector<const Entry*>& admitted) const {
    const std::size_t priority = priority_of(*run.behavior);
    const auto priorities = world_.definition->priorities();
    std::size_t above = 0;
    bool is_blocked = false;
    for (const Entry* other : admitted) {
        if (other->priority == priority) {
            return other->behavior->tier > run.behavior->tier;
        }
        above += other->priority < priority ? 1 : 0;
        is_blocked =
            is_blocked || contains(*spec_.priorities[other->priority].overrides, spec_.priorities[priority].name) ||
            (other->priority < priority && (brain_.is_exclusive(priorities[other->priority]) ||
                                            brain_.excludes(priorities[priority], priorities[other->priority])));
    }
    return is_blocked || above == brain_.max_active();
}

void PlainMind::go_on(const Entry& entry, const Decision& active, const Thought& thought) {
    Episode& run = *std::ranges::find(running_, entry.behavior, &Episode::behavior);
    EXPECT_EQ(contains(thought.started, active), run.step_done);
    run.failing = failing(entry);
    run.step += std::exchange(run.step_done, false) ? 1U : 0U;
    EXPECT_EQ(active.step, run.step);
}

void PlainMind::check_stops(const Thought& thought) {
    ASSERT_EQ(thought.stopped.size(), unlisted_.size());
    for (std::size_t i = 0; i < unlisted_.size(); ++i) {
        const Stop& stop = thought.stopped[i];
        EXPECT_EQ(world_.definition->name(stop.decision.behavior), unlisted_[i].behavior->name);
        EXPECT_TRUE(stop.decision.target == unlisted_[i].target && stop.reason == unlisted_[i].reason);
    }
    unlisted_.clear();
    listed_ = past_.size();
}

void PlainMind::check_events(const std::vector<const Entry*>& admitted, const Thought& thought) {
    std::vector<Episode> starts;
    std::vector<Episode> interrupted = running_;
    ASSERT_EQ(thought.active.size(), admitted.size());
    for (std::size_t i = 0; i < admitted.size(); ++i) {
        const Candidate& real = *admitted[i]->real;
        const Decision& active = thought.active[i];
        EXPECT_TRUE(active.behavior == real.behavior && active.target == real.target && active.score == real.score);
        const BehaviorSpec& behavior = *admitted[i]->behavior;
        EXPECT_EQ(world_.definition->name(active.type),
                  behavior.steps.empty() ? behavior.type : behavior.steps.at(active.step));
        if (admitted[i]->run == nullptr) {
            EXPECT_TRUE(contains(thought.started, active) && active.step == 0);
            starts.push_back(start(*admitted[i]));
        } else {
            go_on(*admitted[i], active, thought);
            std::erase_if(interrupted, [&](const Episode& run) { return run.behavior == admitted[i]->behavior; });
        }
    }
    for (const Episode& run : interrupted) {
        const bool is_viable = std::ranges::any_of(explanation_->candidates, [&](const Candidate& real) {
            return real.running && world_.definition->name(real.behavior) == run.behavior->name &&
                   real.score >= *run.behavior->min_score;
        });
        stop(run, StopReason::interrupted,
             is_viable && *run.behavior->refund_cooldown && now_ - run.time < duration(*run.behavior, Timing::commit) &&
                 is_cut_off(run, admitted));
    }
    running_.insert(running_.end(), starts.begin(), starts.end());
    EXPECT_TRUE(
        std::ranges::all_of(thought.started, [&](const Decision& one) { return contains(thought.active, one); }));
    check_stops(thought);
}

void PlainMind::check(const Explanation& explanation) {
    now_ = std::max(now_, world_.now);
    stop_ended();
    std::vector<Entry> entries;
    explanation_ = &explanation;
    Waits ready;
    for (const Candidate& real : explanation.candidates) {
        Entry& entry = entries.emplace_back(Entry{&real, &spec_.behaviors[*world_.definition->index(real.behavior)]});
        entry.priority = priority_of(*entry.behavior);
        for (const Episode& run : running_) {
            entry.run = run.behavior == entry.behavior && run.target == real.target ? &run : entry.run;
        }
        check_score(entry);
        if (entry.behavior->delay.to > Duration{}) {
            follow_wait(entry, ready);
        }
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
        const bool is_requested = std::ranges::any_of(requests, [&](const ClaimRequest& request) {
            return request.behavior == entry.real->behavior && request.target == entry.real->target;
        });
        const Verdict real = entry.real->verdict;
        EXPECT_TRUE(is_requested || std::ranges::count(obstacles, Verdict::awaiting_claim, &Obstacle::verdict) == 0);
        if (entry.verdict == Verdict::awaiting_claim && !is_requested) {
            EXPECT_TRUE(real >= Verdict::lower_tier && real <= Verdict::outranked) << "it lost to what the bot wants";
            continue;
        }
        EXPECT_EQ(to_string(real), to_string(entry.verdict))
            << entry.behavior->name << " on " << entry.real->target.value_or(0);
    }
    check_starts(admitted);
    check_events(admitted, explanation.thought);
}

} // namespace reckon::test
