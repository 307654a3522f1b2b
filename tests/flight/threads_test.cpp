#include "tests/flight/rig.hpp"

#include <array>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>

namespace reckon::test {
namespace {

// Holding the writer's thread in a report is, to a think, what a disk that hangs is.
TEST(FlightThreads, AStormOverAStalledWriterIsDroppedAndNoThinkWaits) {
    const ScratchFolder folder;
    std::promise<void> disk_returns;
    const auto stall = [until = disk_returns.get_future().share()](const FlightReport&) { until.wait_for(5min); };
    FlightRig rig{folder, {.max_bots = 1, .max_waiting = 3, .on_report = stall}};
    const BehaviorId flee = rig.definition->behavior("flee").value();
    rig.recorder.choose(7, {.starts = {flee}, .flip_flops = 0, .quiet = 0s}).value();
    for (int lap = 0; lap < 1000; ++lap) {
        rig.think_each({1, 2});
    }
    for (int request = 0; request < 4; ++request) {
        EXPECT_TRUE(rig.recorder.request(7));
    }
    EXPECT_PRED2(mentions, to_string(rig.recorder.request(7).errors()), "waiting for the disk");
    disk_returns.set_value();
    ASSERT_EQ(rig.reports().size(), 7U);
    EXPECT_EQ(rig.recorder.counts(), (FlightCounts{.written = 7, .dropped = 997}));
    EXPECT_EQ(open_and_replay(rig.reports()[2]).last_time(), 6s);
    EXPECT_EQ(open_and_replay(rig.request()).last_time(), 2000s);
}

TEST(FlightThreads, WhatWaitsIsWrittenAtTheEndThoughReportsThrowAndCallBack) {
    const ScratchFolder folder;
    {
        FlightRecorder* recorder = nullptr;
        const auto on_report = [&](const FlightReport&) {
            recorder->wait();
            recorder->release(8);
            throw std::runtime_error{"no log"};
        };
        FlightRig rig{folder, {.on_report = on_report}};
        recorder = &rig.recorder;
        rig.recorder.choose(7).value();
        rig.think(1);
        for (int file = 0; file < 5; ++file) {
            rig.recorder.request(7).value();
        }
        rig.recorder.release(7);
    }
    EXPECT_EQ(folder.names().size(), 5U);
}

struct HoppingBot {
    std::mutex mutex;
    std::optional<Brain> brain;
    Time now{};
};

void think_at_random(FlightRig& rig, std::span<HoppingBot> bots, unsigned seed) {
    Workspace workspace;
    workspace.set_observer(&rig.recorder);
    Senses senses{rig.definition};
    std::minstd_rand random{seed};
    for (int think = 0; think < 3000; ++think) {
        HoppingBot& bot = bots[random() % bots.size()];
        const std::lock_guard lock{bot.mutex};
        senses.set(rig.definition->input("mood").value(), random() % 3);
        static_cast<void>(bot.brain->think(bot.now += 1s, senses, workspace));
        rig.recorder.annotate(bot.brain->bot(), bot.now, {.id = bot.brain->bot(), .position = MapPosition{}});
    }
}

TEST(FlightThreads, BotsHopBetweenThreadsWhileAnotherChoosesReleasesAndRequests) {
    const ScratchFolder folder;
    FlightRig rig{folder, {.ring_bytes = 4096, .max_bots = 12, .max_files = 30}};
    std::array<HoppingBot, 16> bots;
    for (BotId id = 0; id < bots.size(); ++id) {
        bots[id].brain.emplace(rig.definition, id);
    }
    rig.recorder.choose(0).value();
    std::atomic<int> thinking = 4;
    std::vector<std::thread> threads;
    for (unsigned seed = 1; seed <= 4; ++seed) {
        threads.emplace_back([&, seed] {
            think_at_random(rig, bots, seed);
            --thinking;
        });
    }
    for (BotId turn = 0; thinking > 0; ++turn) {
        EXPECT_TRUE(rig.recorder.choose(1 + turn % 11));
        static_cast<void>(rig.recorder.request(1 + (turn + 8) % 11));
        rig.recorder.release(1 + (turn + 5) % 11);
        std::this_thread::yield();
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    rig.recorder.wait();
    rig.recorder.request(0).value();

    std::size_t written = 0;
    for (const FlightReport& report : rig.reports()) {
        if (fs::exists(report.file)) {
            ++written;
            const Trigger& trigger = report.triggers.front();
            const Recording recording = open_and_replay(report);
            EXPECT_EQ(recording.last_time(), trigger.time);
            EXPECT_EQ(recording.first_time() + 1s * (recording.times(trigger.bot).size() - 1), trigger.time);
        }
    }
    EXPECT_EQ(written, std::min<std::size_t>(30, rig.reports().size()));
    EXPECT_EQ(folder.names().size(), written);
}

} // namespace
} // namespace reckon::test
