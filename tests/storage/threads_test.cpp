#include "tests/storage/story.hpp"

#include <gtest/gtest.h>

#include <array>
#include <mutex>
#include <thread>

namespace reckon::test {
namespace {

struct Bot {
    std::mutex mutex;
    RandomWorld world{3};
    std::optional<Brain> brain;
    Collector live;
};

template <class Work> void on_four_threads(const Work& work) {
    std::array<std::thread, 4> threads;
    for (std::size_t i = 0; i < threads.size(); ++i) {
        threads[i] = std::thread{work, i};
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
}

TEST(Recorder, BotsThatHopBetweenThreadsComeBackInOrderToReadersOnManyThreads) {
    const Folder folder;
    Recorder recorder = Recorder::create(folder / "a.recording").value();
    std::array<Bot, 8> bots;
    for (BotId id = 0; id < bots.size(); ++id) {
        bots[id].brain.emplace(bots[id].world.definition, id);
        bots[id].live.next = &recorder;
    }
    on_four_threads([&](std::size_t thread) {
        Workspace workspace;
        Random random{thread};
        for (int think = 0; think < 500; ++think) {
            Bot& bot = bots[random.below(bots.size())];
            const std::lock_guard lock{bot.mutex};
            workspace.set_observer(&bot.live);
            bot.world.step();
            think_in(bot.world, *bot.brain, workspace);
        }
    });
    recorder.finish().value();
    EXPECT_EQ(recorder.thinks(), 2000U);
    EXPECT_EQ(recorder.bytes(), std::filesystem::file_size(folder / "a.recording"));

    const Recording recording = Recording::open(folder / "a.recording").value();
    on_four_threads([&](std::size_t thread) {
        for (const BotId id : {thread, thread + 4}) {
            Collector read;
            EXPECT_EQ(errors_of(recording.replay(id, read)), "");
            EXPECT_EQ(describe(read.thinks), describe(bots[id].live.thinks));
        }
    });
}

} // namespace
} // namespace reckon::test
