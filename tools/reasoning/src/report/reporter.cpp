#include <reckon/internal/steps.hpp>
#include <reckon/limits.hpp>
#include <reckon/report.hpp>

#include "report/blocker_sampler.hpp"
#include "report/bot_names.hpp"
#include "report/claim_watch.hpp"
#include "report/input_watch.hpp"
#include "report/length_tally.hpp"
#include "report/loop_tally.hpp"
#include "report/mark_tally.hpp"
#include "report/refusal_tally.hpp"
#include "report/rule_tally.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace reckon {
namespace {

/// While a reload spreads, bots think under a few definitions in turn.
constexpr std::size_t most_definitions_kept = 16;

/// The numbers that stand for one definition's names throughout the report, and its compiled rules.
struct Numbers {
    std::vector<std::size_t> behaviors{};
    std::vector<std::size_t> inputs{};
    std::vector<std::size_t> rules{};
    std::optional<RuleChecker> checker{};
};

struct Running {
    std::size_t behavior = 0;
    std::uint64_t run = 0;
    std::optional<Example> start{}; ///< Of its first step. None if that, or the time since, is not known.
};

/// What the time from one think to the bot's next added to the report.
struct Interval {
    Time from{};
    Duration length{};
    Duration idle{};
    std::vector<std::pair<std::size_t, Duration>> behaviors{};
};

struct Bot {
    std::optional<Time> last_think; ///< None if what happened since is unknown.
    std::optional<Time> last_now;   ///< As the host gave it.
    std::optional<Interval> jump;   ///< The last interval so long that the clock may have jumped ahead in it.
    bool clock_went_back = false;
    std::optional<Time> despawned; ///< Since its last think.
    std::optional<Example> latest; ///< Its last think, unless a gap came after it.
    std::uint64_t thinks = 0;
    std::vector<Running> running;
    std::set<std::size_t> has_run;      ///< Behaviors, by number.
    std::set<std::size_t> kept_failing; ///< Those that had a repeated failure.
    detail::TroubleDetector detector;

    void forget_starts() {
        for (Running& each : running) {
            each.start.reset();
        }
    }

    void lose_track() {
        forget_starts();
        last_think.reset();
        detector = {};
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

/// Whether the brain no longer had the decision when it thought. A brain that replaced it has run numbers of its own.
bool was_stopped_by_host(const Running& running, const RecordedThink& think) {
    const auto is_it = [&](const Decision& decision) { return decision.run == running.run; };
    const Thought& thought = think.thought;
    const bool listed = std::any_of(thought.stopped.begin(), thought.stopped.end(),
                                    [&](const Stop& stop) { return is_it(stop.decision); });
    return !listed && (std::none_of(thought.active.begin(), thought.active.end(), is_it) ||
                       std::any_of(thought.started.begin(), thought.started.end(), is_it));
}

/// A decision that the host reported or stopped ended at that call, which moved the brain's clock. Any other ran up to
/// this think.
Time end_of(const Running& running, const RecordedThink& think) {
    const bool reported =
        std::any_of(think.thought.stopped.begin(), think.thought.stopped.end(), [&](const Stop& stop) {
            return stop.decision.run == running.run &&
                   (stop.reason == StopReason::done || stop.reason == StopReason::failed);
        });
    return reported || was_stopped_by_host(running, think) ? think.before.clock().value_or(think.thought.time)
                                                           : think.thought.time;
}

/// How far this think's time is before the latest that the bot was given. 0 or less if it is not.
Duration step_back(const Bot& bot, const RecordedThink& think) {
    Time latest = bot.last_now.value_or(think.now);
    // A clock that the last think left may be ahead from an earlier step, which is already counted.
    if (const std::optional<Time> clock = think.before.clock(); clock && clock != bot.last_think) {
        latest = std::max(latest, *clock);
    }
    return elapsed(think.now, latest);
}

} // namespace

struct Reporter::State {
    Numbers& find_or_add_numbers(const DefinitionPtr& definition) {
        if (const auto known = definitions.find(definition); known != definitions.end()) {
            return known->second;
        }
        if (definitions.size() == most_definitions_kept) {
            definitions.clear();
        }
        Numbers numbers{.inputs = inputs.declare(*definition), .rules = rules.declare(*definition)};
        if (!numbers.rules.empty()) {
            numbers.checker.emplace(definition);
        }
        for (const BehaviorSpec& behavior : definition->resolved().behaviors) {
            const auto [entry, is_new] = behavior_numbers.try_emplace(behavior.name, totals.behaviors.size());
            if (is_new) {
                totals.behaviors.push_back({behavior.name});
                lengths.emplace_back();
            }
            numbers.behaviors.push_back(entry->second);
        }
        return definitions.emplace(definition, std::move(numbers)).first->second;
    }

    void count_time(Bot& bot, const RecordedThink& think) {
        interval.from = *bot.last_think;
        interval.length = elapsed(interval.from, think.thought.time);
        interval.behaviors.clear();
        Duration busy{};
        for (const Running& running : bot.running) {
            const Duration ran =
                std::clamp(elapsed(interval.from, end_of(running, think)), Duration{}, interval.length);
            interval.behaviors.emplace_back(running.behavior, ran);
            busy = std::max(busy, ran);
        }
        interval.idle = interval.length - busy;
        add_interval(interval, 1);
        if (interval.length > limits::clock_jitter) {
            bot.jump = interval;
        }
    }

    void add_interval(const Interval& added, int sign) {
        const auto add = [sign](Duration& total, Duration part) {
            total = std::max(after(total, sign * part), Duration{});
        };
        for (const auto& [behavior, ran] : added.behaviors) {
            add(totals.behaviors[behavior].time, ran);
        }
        add(totals.bot_time, added.length);
        add(totals.idle_time, added.idle);
    }

    void count_clock_step(Bot& bot, Duration step, const Example& example) {
        ClockSteps& steps = totals.clock_went_back ? *totals.clock_went_back : totals.clock_went_back.emplace();
        ++steps.steps;
        steps.bots += std::exchange(bot.clock_went_back, true) ? 0U : 1U;
        if (step > steps.longest) {
            steps.longest = step;
            steps.example = example;
        }
    }

    /// No time passes in a step back. If it returns from a jump ahead, none passed in the jump either.
    void go_back(Bot& bot, Time now) {
        bot.forget_starts();
        bot.detector.shift_clock(elapsed(*bot.last_think, now));
        const std::optional<Interval> jump = std::exchange(bot.jump, std::nullopt);
        if (jump && elapsed(now, jump->from) <= limits::clock_jitter && elapsed(jump->from, now) < jump->length) {
            add_interval(*jump, -1);
        }
    }

    void count_bot(Bot& bot, std::size_t behavior, const Example& example) {
        if (bot.has_run.insert(behavior).second) {
            BehaviorUse& use = totals.behaviors[behavior];
            ++use.bots;
            use.example = use.example.value_or(example);
        }
    }

    void count_troubles(Bot& bot, const RecordedThink& think, const Numbers& numbers, const Example& example) {
        const auto key_of = [&](BehaviorId behavior) {
            return static_cast<detail::BehaviorKey>(
                numbers.behaviors[think.before.definition()->index(behavior).value()]);
        };
        const detail::Troubles troubles = bot.detector.add(think.before, think.thought, {}, key_of);
        for (const detail::Troubles::Lap& lap : troubles.laps) {
            loops.add(lap, example);
        }
        for (const auto& [behavior, in_a_row] : troubles.failures) {
            const std::size_t number = key_of(behavior);
            RepeatedFailure& failure = failures[number];
            failure.bots += bot.kept_failing.insert(number).second ? 1U : 0U;
            if (in_a_row > failure.longest) {
                failure = {totals.behaviors[number].behavior, failure.bots, in_a_row, example};
            }
        }
    }

    void count_length(const Running& running, Time end, bool is_done, const Example& example) {
        if (running.start) {
            lengths[running.behavior].add(std::max(elapsed(running.start->time, end), Duration{}), is_done,
                                          *running.start, example);
        }
    }

    /// Counts the runs that ended, and leaves those that go on, under the numbers of their present steps.
    void end_runs(Bot& bot, const RecordedThink& think, const Example& example) {
        const auto& stops = think.thought.stopped;
        std::erase_if(bot.running, [&](const Running& running) {
            const auto stop = std::find_if(stops.begin(), stops.end(),
                                           [&](const Stop& each) { return each.decision.run == running.run; });
            const bool by_host = was_stopped_by_host(running, think);
            if (!by_host && (stop == stops.end() || detail::next_step_of(*stop, think.thought) != nullptr)) {
                return false;
            }
            totals.behaviors[running.behavior].by_host += by_host ? 1U : 0U;
            count_length(running, end_of(running, think), !by_host && stop->reason == StopReason::done, example);
            return true;
        });
        for (const Stop& stop : stops) {
            const auto running = std::ranges::find(bot.running, stop.decision.run, &Running::run);
            if (const Decision* next = detail::next_step_of(stop, think.thought);
                next != nullptr && running != bot.running.end()) {
                running->run = next->run;
            }
        }
    }

    void observe_at_mark(const Bot& bot, Time time) {
        if (bot.latest && time <= bot.despawned.value_or(time)) {
            std::vector<std::size_t> behaviors(bot.running.size());
            std::ranges::transform(bot.running, behaviors.begin(), &Running::behavior);
            marks.observe(*bot.latest, behaviors);
        }
    }

    void count_decisions(Bot& bot, const RecordedThink& think, const Numbers& numbers, const Example& example) {
        const auto number_of = [&](const Decision& decision) {
            return numbers.behaviors[think.before.definition()->index(decision.behavior).value()];
        };
        end_runs(bot, think, example);
        const std::vector<Running> going_on = std::exchange(bot.running, {});
        for (const Stop& stop : think.thought.stopped) {
            if (detail::next_step_of(stop, think.thought) == nullptr) {
                ++stops_of(totals.behaviors[number_of(stop.decision)], stop.reason);
            }
            count_bot(bot, number_of(stop.decision), example);
        }
        for (const Decision& decision : think.thought.started) {
            totals.behaviors[number_of(decision)].starts += decision.step == 0 ? 1U : 0U;
        }
        const Decisions& started = think.thought.started;
        for (const Decision& decision : think.thought.active) {
            Running& running = bot.running.emplace_back(Running{number_of(decision), decision.run});
            if (const auto known = std::ranges::find(going_on, decision.run, &Running::run); known != going_on.end()) {
                running.start = known->start;
            } else if (decision.step == 0 &&
                       std::ranges::find(started, decision.run, &Decision::run) != started.end()) {
                running.start = example;
            }
            count_bot(bot, number_of(decision), example);
        }
    }

    Report totals; ///< Its `behaviors` are in order of their numbers.
    std::map<std::string, std::size_t> behavior_numbers;
    std::map<DefinitionPtr, Numbers> definitions;
    std::map<BotId, Bot> bots;
    std::map<std::size_t, RepeatedFailure> failures;
    Interval interval;                        ///< Scratch.
    std::vector<detail::LengthTally> lengths; ///< By the behavior's number.
    detail::BotNames names;
    detail::MarkTally marks;
    detail::RuleTally rules;
    detail::LoopTally loops;
    detail::BlockerSampler blockers;
    detail::InputWatch inputs;
    detail::ClaimWatch claims;
    detail::RefusalTally refusals;
};

Reporter::Reporter() : state_(std::make_unique<State>()) {}

Reporter::~Reporter() = default;

void Reporter::on_think(const RecordedThink& think) {
    const Example example{think.before.bot(), think.thought.time};
    Report& totals = state_->totals;
    totals.first_time = totals.thinks == 0 ? example.time : std::min(totals.first_time, example.time);
    totals.last_time = totals.thinks == 0 ? example.time : std::max(totals.last_time, example.time);
    ++totals.thinks;

    Numbers& numbers = state_->find_or_add_numbers(think.before.definition());
    Bot& bot = state_->bots[example.bot];
    if (bot.thinks++ == 0) {
        state_->names.add_bot(example.bot);
    }
    if (const Duration step = step_back(bot, think); step > Duration{}) {
        state_->count_clock_step(bot, step, example);
    }
    if (!think.before.clock()) {
        bot.lose_track(); // It has a new brain.
    }
    if (bot.last_think && example.time < *bot.last_think) {
        state_->go_back(bot, example.time);
    } else if (bot.last_think) {
        state_->count_time(bot, think);
    }
    bot.last_think = example.time;
    bot.last_now = think.now;
    bot.despawned.reset();
    bot.latest = example;
    state_->count_decisions(bot, think, numbers, example);
    state_->count_troubles(bot, think, numbers, example);
    state_->blockers.add(think, numbers.behaviors, totals.behaviors);
    state_->inputs.add(think, numbers.inputs, example);
    state_->claims.add(think, example);
    if (numbers.checker) {
        state_->rules.add(numbers.checker->broken(think.before, think.senses, think.thought), numbers.rules, example,
                          bot.thinks);
    }
}

void Reporter::on_annotation(Time /*time*/, const Annotation& annotation) {
    state_->names.annotate(annotation);
}

void Reporter::on_mark(const Mark& mark) {
    state_->marks.add(mark);
    if (!mark.bot) {
        for (const auto& [id, bot] : state_->bots) {
            state_->observe_at_mark(bot, mark.time);
        }
    } else if (const auto bot = state_->bots.find(*mark.bot); bot != state_->bots.end()) {
        state_->observe_at_mark(bot->second, mark.time);
    }
}

void Reporter::on_despawn(Time time, std::uint64_t id) {
    state_->claims.forget(id);
    if (const auto bot = state_->bots.find(id); bot != state_->bots.end()) {
        for (const Running& running : bot->second.running) {
            state_->count_length(running, time, false, bot->second.latest.value_or(Example{id, time}));
        }
        bot->second.lose_track();
        bot->second.despawned = time;
    }
}

void Reporter::on_gap(const Gap& gap) {
    state_->totals.left_out += gap.thinks;
    state_->claims.forget(gap.bot);
    if (const auto bot = state_->bots.find(gap.bot); bot != state_->bots.end()) {
        bot->second.lose_track();
        bot->second.latest.reset();
        bot->second.running.clear(); // The thinks that were left out may have stopped these.
    }
}

void Reporter::on_recorded_refusal(const RecordedRefusal& refusal) {
    state_->refusals.add(refusal);
}

Report Reporter::report() const {
    Report report = state_->totals;
    report.bots = state_->bots.size();
    report.explained = state_->blockers.explained();
    report.never_win = state_->blockers.never_win(report.behaviors);
    for (Loop& loop : state_->loops.loops(report.behaviors)) {
        (loop.kind == LoopKind::work_cycle ? report.work_cycles : report.loops).push_back(std::move(loop));
    }
    for (const auto& [id, bot] : state_->bots) {
        for (const Running& running : bot.running) {
            report.behaviors[running.behavior].by_host += bot.despawned ? 1U : 0U;
        }
    }
    for (std::size_t number = 0; number < report.behaviors.size(); ++number) {
        report.behaviors[number].lengths = state_->lengths[number].lengths();
    }
    report.dithering = state_->loops.dithering(report.behaviors);
    for (DitheringBot& bot : report.dithering) {
        bot.name = state_->names.of(bot.bot);
    }
    report.marks = state_->marks.counts(report.behaviors);
    report.other_marks = state_->marks.others();
    report.rules = state_->rules.counts();
    report.inputs = state_->inputs.findings();
    report.unanswered_claims = state_->claims.findings();
    report.refusals = state_->refusals.totals();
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
