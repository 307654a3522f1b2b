#include <reckon/definition_file.hpp>

#include "tests/storage/story.hpp"

#include <gtest/gtest.h>

#include <array>
#include <barrier>
#include <map>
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

/// Each tick's thinks have its number as every value, and a mark follows it.
class TickChecker final : public RecordingListener {
public:
    void on_think(const RecordedThink& think) override {
        const Definition& definition = *think.before.definition();
        EXPECT_EQ(think.senses.get(definition.inputs(definition.groups()[0])[0], 99), static_cast<float>(marks));
        EXPECT_EQ(thinks[think.before.bot()]++, marks);
    }
    void on_mark(const Mark& /*mark*/) override { ++marks; }
    void on_despawn(Time /*time*/, std::uint64_t id) override { EXPECT_EQ(thinks[id], marks + 1); }

    std::map<BotId, std::size_t> thinks;
    std::size_t marks = 0;
};

TEST(Recorder, KeepsMarksAndDespawnsInPlaceAmongMoreThreadsThanItHasBuffersFor) {
    constexpr std::size_t workers = 52;
    constexpr std::size_t ticks = 12;
    constexpr std::size_t bots_each = 8;
    const Folder folder;
    Recorder recorder = Recorder::create(folder / "a").value();
    const DefinitionPtr definition =
        parse_definition("format = 1\n[targets.foes]\nx = {}\n[[behavior]]\nname = 'a'\n", "crowd").value();
    std::vector<Brain> brains;
    for (BotId bot = 0; bot < workers * bots_each; ++bot) {
        brains.emplace_back(definition, bot);
    }
    std::barrier tick_end{workers, [&]() noexcept { recorder.mark({Time{}, "tick"}); }};
    const auto work = [&](std::size_t worker) {
        Workspace workspace;
        workspace.set_observer(&recorder);
        Senses senses{definition};
        for (std::size_t tick = 0; tick < ticks; ++tick) {
            senses.clear();
            senses.add_targets(definition->groups()[0], 100, [](std::size_t target) { return target; })
                .set(definition->inputs(definition->groups()[0])[0], [&](std::size_t) { return tick; });
            for (std::size_t each = 0; each < bots_each; ++each) {
                Brain& brain = brains[(worker + tick) % workers * bots_each + each];
                EXPECT_TRUE(brain.think(Time{100 * tick}, senses, workspace));
                if (each == tick) {
                    recorder.despawn(Time{100 * tick}, brain.bot());
                }
            }
            tick_end.arrive_and_wait();
        }
    };
    std::vector<std::thread> threads;
    while (threads.size() < workers) {
        threads.emplace_back(work, threads.size());
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    recorder.finish().value();
    TickChecker checker;
    const RecordingEnd end = read_recording(folder / "a", checker).value();
    EXPECT_EQ(end.damage, std::nullopt);
    EXPECT_EQ(end.thinks, brains.size() * ticks);
    EXPECT_EQ(checker.marks, ticks);
}

} // namespace
} // namespace reckon::test
