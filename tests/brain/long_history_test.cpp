#include "tests/brain/bot.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/heap_counter.hpp"
#include "tests/support/random.hpp"

#include <reckon/internal/brain_access.hpp>

#include "state/endings.hpp"
#include "state/history.hpp"

#include <gtest/gtest.h>

#include <map>
#include <tuple>

namespace reckon::test {
namespace {

constexpr const char* forager = R"(
history_expiry = "2s"
targets.herbs = {}
behavior = [
  { name = "pick", type = "Gather", targets = "herbs", target_cooldown = "9s", max_run = "12s" },
  { name = "dig", type = "Gather", targets = "herbs", cooldown = "4s", retry_scope = "behavior", history_on = ["done"] },
  { name = "sniff", targets = "herbs", retry_after = "3s", backoff = false, max_run = "1s" },
  { name = "rest", cooldown = "30s" },
])";

/// The rules of the history and the pauses, on plain maps.
struct PlainPast {
    using Key = std::tuple<HistoryMap, std::uint16_t, TargetId>;

    void end(const detail::Run& run, StopReason reason, Time now) {
        const detail::CompiledBehavior& behavior = program.behaviors[run.behavior];
        const auto backs_off = [&](const auto& entry) {
            const auto [map, subject, target] = entry.first;
            return map == HistoryMap::failure && subject == run.behavior &&
                   (behavior.retry_scope == RetryScope::behavior || target == run.target);
        };
        if (reason == StopReason::done) {
            std::erase_if(entries, backs_off);
        }
        if (detail::is_failure(reason) && behavior.first_retry > Duration{}) {
            std::pair<Time, int> latest{Time::min(), -1};
            for (const auto& entry : entries) {
                if (behavior.counts_repeats && backs_off(entry) && now - entry.second.first <= behavior.keep_failure) {
                    latest = std::max(latest, entry.second);
                }
            }
            entries[{HistoryMap::failure, run.behavior, run.target}] = {now, std::min(latest.second + 1, 100)};
        }
        if (behavior.enters_history(reason)) {
            entries[{HistoryMap::behavior, run.behavior, 0}] = {now, 0};
            entries[{HistoryMap::type, behavior.type, 0}] = {now, 0};
            entries[{HistoryMap::context, run.behavior, run.target}] = {now, 0};
        }
        if (behavior.max_run > Duration{}) {
            pause(run, reason, now);
        }
    }

    void pause(const detail::Run& run, StopReason reason, Time now) {
        const auto keep = [&](std::uint16_t behavior) { return program.behaviors[behavior].keep_pause; };
        Duration spent = now - run.started;
        if (const auto old = pauses.extract({run.behavior, run.target})) {
            spent += run.started - old.mapped().first <= keep(run.behavior) ? old.mapped().second : Duration{};
        }
        std::erase_if(pauses, [&](const auto& one) {
            return now - one.second.first > keep(one.first.first) && one.first != resumed;
        });
        if (reason == StopReason::interrupted || reason == StopReason::target_lost) {
            pauses[{run.behavior, run.target}] = {now, spent};
        }
    }

    void clean(Time now) {
        std::erase_if(entries, [&](const auto& entry) {
            const auto [map, subject, target] = entry.first;
            return now - entry.second.first > detail::retention(program, {.behavior = subject, .type = subject}, map);
        });
    }

    const detail::Program& program;
    std::pair<std::uint16_t, TargetId> resumed{};
    std::map<Key, std::pair<Time, int>> entries{};
    std::map<std::pair<std::uint16_t, TargetId>, std::pair<Time, Duration>> pauses{};
};

PlainPast::Key plain_key(const detail::StopRecord& record, HistoryMap map) {
    return {map, map == HistoryMap::type ? record.type : record.behavior,
            map < HistoryMap::context ? 0 : record.target};
}

/// Whether a lookup reaches this entry of the record, once, and goes from the youngest.
bool is_found(const detail::History& history, const detail::StopRecord& wanted, detail::StopKey::By by) {
    int visits = 0;
    Time last = forever;
    const detail::StopKey key{by, by == detail::StopKey::By::type ? wanted.type : wanted.behavior, wanted.target};
    return visit_stops(history, key, wanted.time,
                       [&](const detail::StopRecord& record) {
                           visits += &record == &wanted ? 1 : 0;
                           return record.time <= std::exchange(last, record.time) && record.time >= wanted.time;
                       }) &&
           visits == 1;
}

void expect_same_past(const detail::BrainData& brain, const PlainPast& plain) {
    using By = detail::StopKey::By;
    const std::multimap<HistoryMap, By> lookups{
        {HistoryMap::behavior, By::behavior}, {HistoryMap::type, By::type},       {HistoryMap::context, By::context},
        {HistoryMap::context, By::target},    {HistoryMap::failure, By::context}, {HistoryMap::failure, By::failures}};
    decltype(plain.entries) entries;
    std::uint64_t fingerprint = 0;
    for (const detail::StopRecord& record : brain.history.records) {
        fingerprint += record.maps != 0 ? fingerprint_of(record) : 0;
        for (const auto& [map, by] : lookups) {
            if (is_in(record, map)) {
                entries[plain_key(record, map)] = {record.time, map == HistoryMap::failure ? record.repeats : 0};
                ASSERT_TRUE(is_found(brain.history, record, by));
            }
        }
    }
    ASSERT_EQ(entries, plain.entries);
    ASSERT_EQ(fingerprint_of(brain.history.records), fingerprint);
    decltype(plain.pauses) pauses;
    for (const detail::Pause& pause : brain.extras.pauses()) {
        ASSERT_TRUE(pause.is_gap || pauses.insert({{pause.behavior, pause.target}, {pause.time, pause.spent}}).second);
    }
    ASSERT_EQ(pauses, plain.pauses);
}

Duration random_pause(Random& random) {
    return Duration{random.one_in(300) ? random.pick({6000, 30'000, 500'000}) : random.pick({0, 10, 40})};
}

TEST(LongHistory, FollowsThePlainRulesAsItGrowsAndShrinks) {
    const DefinitionPtr definition = define_2(forager);
    std::size_t long_histories = 0;
    std::size_t long_pauses = 0;
    for (std::uint64_t seed = 0; seed < cases(10U) && !HasFailure(); ++seed) {
        Random random{seed};
        Brain brain{definition, 1};
        Brain spare{definition, 1};
        detail::BrainData& data = detail::BrainAccess::data(brain);
        const detail::Run resumed{.target = 1, .number = 1};
        data.runs.assign({&resumed, 1});
        PlainPast plain{definition->program(), {0, 1}};
        const std::size_t targets = random.pick({60U, 150U, 1000U});
        Time now{};
        for (int step = 0; step < 2000 && !HasFailure(); ++step) {
            now += random_pause(random);
            brain.clean_history(now);
            plain.clean(now);
            trim(data.history.records, 0);
            const auto behavior = static_cast<std::uint16_t>(random.below(4));
            const detail::Run run{behavior == 3 ? 0 : random.below(targets), 2, now - Duration{5}, behavior};
            const auto reason = static_cast<StopReason>(random.below(5));
            end_run(data, run, reason, now);
            plain.end(run, reason, now);
            if (random.one_in(40)) {
                spare = brain;
                brain = random.one_in(2) ? Brain{spare} : std::move(spare);
                expect_same_past(data, plain);
                long_histories += data.history.records.is_long() ? 1U : 0U;
                long_pauses += data.extras.pauses().size() > detail::small_list ? 1U : 0U;
            }
        }
    }
    EXPECT_GT(long_histories, cases(100U));
    EXPECT_GT(long_pauses, cases(15U));
}

TEST(LongHistory, ALookupVisitsOnlyAFewOfTenThousandStops) {
    Bot bot{forager};
    for (TargetId target = 0; target < 10'000; ++target) {
        bot.brain.store_history(bot.behavior("pick"), target << 20U, Time{0}).value();
    }
    std::size_t visits = 0;
    for (TargetId target = 0; target < 10'000; ++target) {
        for (const auto by : {detail::StopKey::By::context, detail::StopKey::By::target, detail::StopKey::By::type}) {
            visit_stops(detail::BrainAccess::data(bot.brain).history, {by, 0, target << 20U}, Time{0},
                        [&](const detail::StopRecord& /*record*/) { return ++visits != 0; });
        }
    }
    EXPECT_LT(visits, 3 * 3 * 10'000U);
    EXPECT_EQ(bot.brain.last_stop(bot.behavior("pick"), TargetId{77} << 20U), Time{0});
    EXPECT_FALSE(bot.brain.last_stop(bot.behavior("pick"), 77));
}

constexpr const char* picker =
    "history_expiry = '1s'\ntargets.herbs = {}\n"
    "behavior = [{ name = 'pick', targets = 'herbs', target_cooldown = '30s', max_run = '30s' }]";

/// Shows a new herb in each think, so that each leaves a stop and a pause.
void pass_herbs(Bot& bot, std::int64_t from, std::int64_t to) {
    for (std::int64_t think = from; think < to; ++think) {
        bot.senses.clear();
        bot.add(static_cast<TargetId>(think));
        ASSERT_EQ(bot.think(think * 100).started.size(), 1U);
    }
}

TEST(LongHistory, AllocatesNothingOnceWarmOrReserved) {
    for (const bool reserves : {false, true}) {
        Bot bot{picker};
        bot.brain.reserve(reserves ? 302 : 0);
        const std::int64_t warm = reserves ? 1 : 305;
        pass_herbs(bot, 0, warm);
        const std::size_t before = allocations();
        pass_herbs(bot, warm, 2000);
        EXPECT_EQ(allocations(), before);
        EXPECT_EQ(bot.brain.state().pauses.size(), 301U);
    }
}

TEST(LongHistory, GivesItsMemoryBackOnceItHasExpired) {
    Bot bot{picker};
    pass_herbs(bot, 0, 1);
    const std::size_t before = heap_bytes();
    pass_herbs(bot, 1, 300);
    EXPECT_GT(heap_bytes(), before + 20'000);
    pass_herbs(bot, 650, 652);
    EXPECT_LT(heap_bytes(), before + 5'000);
}

TEST(LongHistory, KeepsItsCooldownsOverARestartOfTheClockAndALoad) {
    Bot bot{picker};
    pass_herbs(bot, 1000, 1200);
    bot.brain.clean_history(Time{0});
    for (int loaded = 0; loaded < 2; ++loaded) {
        bot.senses.clear();
        bot.add(1100);
        EXPECT_EQ(bot.explain(20'199, "pick", 1100).verdict, Verdict::target_cooldown);
        EXPECT_EQ(bot.explain(20'200, "pick", 1100).verdict, Verdict::chosen);
        EXPECT_EQ(spent_before(detail::BrainAccess::data(bot.brain), {.target = 1100}), Duration{100});
        (void)bot.brain.restore(bot.brain.state()).value();
    }
}

} // namespace
} // namespace reckon::test
