#include <reckon/report.hpp>

#include "inspector/reasoning/src/report/blocker_sampler.hpp"
#include "inspector/reasoning/src/report/input_watch.hpp"
#include "inspector/reasoning/src/report/loop_finder.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace reckon {
namespace {

// docs/debugging.md states this.
constexpr std::uint64_t least_failures = 3;
/// While a reload spreads, bots think under a few definitions in turn.
constexpr std::size_t most_definitions_kept = 16;

/// The numbers that stand for one definition's names throughout the report.
struct Numbers {
    std::vector<std::size_t> behaviors;
    std::vector<std::size_t> inputs;
};

/// One bot's record with one behavior that it has run.
struct Record {
    std::uint64_t failures_in_a_row = 0;
    bool kept_failing = false;
};

struct Running {
    std::size_t behavior = 0;
    std::uint64_t run = 0;
};

struct Bot {
    std::optional<Time> last_think; ///< None if what happened since is unknown.
    std::vector<Running> running;
    std::map<std::size_t, Record> records;
    detail::LoopFinder::Trail trail;

    void lose_track() {
        last_think.reset();
        trail.chains = {};
        for (auto& [behavior, record] : records) {
            record.failures_in_a_row = 0;
        }
    }
};

std::uint64_t& stops_of(BehaviorUse& use, StopReason reason) {
    switch (reason) {
    case StopReason::done:
        return use.done;
    case StopReason::failed:
        return use.failed;
    case StopReason::timed_out:
        return use.timed_out;
    case StopReason::target_lost:
        return use.target_lost;
    default:
        return use.interrupted;
    }
}

/// A reported decision ended at its report, which moved the brain's clock; any other ran up to this think.
Time end_of(const Running& running, const RecordedThink& think) {
    for (const Stop& stop : think.thought.stopped) {
        if (stop.decision.run == running.run &&
            (stop.reason == StopReason::done || stop.reason == StopReason::failed)) {
            return think.before.clock().value_or(think.thought.time);
        }
    }
    return think.thought.time;
}

} // namespace

struct Reporter::State {
    const Numbers& numbers_of(const DefinitionPtr& definition) {
        if (const auto known = definitions.find(definition); known != definitions.end()) {
            return known->second;
        }
        if (definitions.size() == most_definitions_kept) {
            definitions.clear();
        }
        Numbers numbers{.behaviors = {}, .inputs = inputs.enroll(*definition)};
        for (const BehaviorSpec& behavior : definition->resolved().behaviors) {
            const auto [entry, is_new] = behavior_numbers.try_emplace(behavior.name, totals.behaviors.size());
            if (is_new) {
                totals.behaviors.push_back({behavior.name});
            }
            numbers.behaviors.push_back(entry->second);
        }
        return definitions.emplace(definition, std::move(numbers)).first->second;
    }

    void count_time(const Bot& bot, const RecordedThink& think) {
        const Time since = *bot.last_think;
        const Duration interval = elapsed(since, think.thought.time);
        Duration busy{};
        for (const Running& running : bot.running) {
            const Duration ran = std::clamp(elapsed(since, end_of(running, think)), Duration{}, interval);
            Duration& time = totals.behaviors[running.behavior].time;
            time = after(time, ran);
            busy = std::max(busy, ran);
        }
        totals.bot_time = after(totals.bot_time, interval);
        totals.idle_time = after(totals.idle_time, interval - busy);
    }

    Record& record_of(Bot& bot, std::size_t behavior, const Example& example) {
        const auto [entry, is_new] = bot.records.try_emplace(behavior);
        if (is_new) {
            BehaviorUse& use = totals.behaviors[behavior];
            ++use.bots;
            use.example = use.example.value_or(example);
        }
        return entry->second;
    }

    void count_stop(Bot& bot, std::size_t behavior, StopReason reason, const Example& example) {
        ++stops_of(totals.behaviors[behavior], reason);
        Record& record = record_of(bot, behavior, example);
        if (reason == StopReason::done) {
            record.failures_in_a_row = 0;
        }
        if ((reason != StopReason::failed && reason != StopReason::timed_out) ||
            ++record.failures_in_a_row < least_failures) {
            return;
        }
        RepeatedFailure& failure = failures[behavior];
        failure.bots += record.kept_failing ? 0U : 1U;
        record.kept_failing = true;
        if (record.failures_in_a_row > failure.longest) {
            failure = {totals.behaviors[behavior].behavior, failure.bots, record.failures_in_a_row, example};
        }
    }

    void count_decisions(Bot& bot, const RecordedThink& think, const Numbers& numbers, const Example& example) {
        const auto number_of = [&](const Decision& decision) {
            return numbers.behaviors[think.before.definition()->index(decision.behavior).value()];
        };
        for (const Stop& stop : think.thought.stopped) {
            count_stop(bot, number_of(stop.decision), stop.reason, example);
        }
        for (const Decision& decision : think.thought.started) {
            ++totals.behaviors[number_of(decision)].starts;
        }
        bot.running.clear();
        for (const Decision& decision : think.thought.active) {
            bot.running.push_back({number_of(decision), decision.run});
            record_of(bot, number_of(decision), example);
        }
    }

    Report totals; ///< Its `behaviors` are in order of their numbers.
    std::map<std::string, std::size_t> behavior_numbers;
    std::map<DefinitionPtr, Numbers> definitions;
    std::unordered_map<BotId, Bot> bots;
    std::map<std::size_t, RepeatedFailure> failures;
    detail::LoopFinder loops;
    detail::BlockerSampler blockers;
    detail::InputWatch inputs;
};

Reporter::Reporter() : state_(std::make_unique<State>()) {}

Reporter::~Reporter() = default;

void Reporter::on_think(const RecordedThink& think) {
    const Example example{think.before.bot(), think.thought.time};
    Report& totals = state_->totals;
    totals.first_time = totals.thinks == 0 ? example.time : std::min(totals.first_time, example.time);
    totals.last_time = totals.thinks == 0 ? example.time : std::max(totals.last_time, example.time);
    ++totals.thinks;

    const Numbers& numbers = state_->numbers_of(think.before.definition());
    Bot& bot = state_->bots[example.bot];
    // Either of these means that the bot has another brain.
    if (bot.last_think && (example.time < *bot.last_think || !think.before.clock())) {
        bot.lose_track();
    }
    if (bot.last_think) {
        state_->count_time(bot, think);
    }
    bot.last_think = example.time;
    state_->count_decisions(bot, think, numbers, example);
    state_->loops.add(bot.trail, think, numbers.behaviors);
    state_->blockers.add(think, numbers.behaviors, totals.behaviors);
    state_->inputs.add(think.senses, numbers.inputs, example);
}

void Reporter::on_despawn(Time /*time*/, std::uint64_t id) {
    if (const auto bot = state_->bots.find(id); bot != state_->bots.end()) {
        bot->second.lose_track();
    }
}

void Reporter::on_gap(const Gap& gap) {
    state_->totals.left_out += gap.thinks;
    Reporter::on_despawn(gap.time, gap.bot);
}

Report Reporter::report() const {
    Report report = state_->totals;
    report.bots = state_->bots.size();
    report.explained = state_->blockers.explained();
    report.never_win = state_->blockers.never_win(report.behaviors);
    report.loops = state_->loops.loops(report.behaviors);
    report.inputs = state_->inputs.findings();
    for (const auto& [number, failure] : state_->failures) {
        report.failures.push_back(failure);
    }
    std::stable_sort(report.failures.begin(), report.failures.end(),
                     [](const RepeatedFailure& a, const RepeatedFailure& b) { return a.longest > b.longest; });
    for (BehaviorUse& use : report.behaviors) {
        const auto total = static_cast<double>(report.bot_time.count());
        use.share = total > 0 ? static_cast<double>(use.time.count()) / total : 0;
    }
    std::stable_sort(report.behaviors.begin(), report.behaviors.end(), [](const BehaviorUse& a, const BehaviorUse& b) {
        return std::pair{a.time, a.starts} > std::pair{b.time, b.starts};
    });
    return report;
}

} // namespace reckon
