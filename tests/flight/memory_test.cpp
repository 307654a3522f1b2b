#include <reckon/state_blob.hpp>

#include "tests/flight/rig.hpp"
#include "tests/support/heap_counter.hpp"

namespace reckon::test {
namespace {

TEST(FlightMemory, StaysWithinTheRingAndEightKibibytesAndIsFreedOnRelease) {
    const ScratchFolder folder;
    constexpr std::size_t ring_bytes = 32768;
    FlightRig rig{folder, {.ring_bytes = ring_bytes}};
    rig.think_each({1, 2, 1, 2});
    const std::size_t before = heap_bytes();
    rig.recorder.choose(7, {.flip_flops = UINT32_MAX}).value();
    std::size_t peak = 0;
    for (int think = 0; think < 20'000; ++think) {
        rig.think(static_cast<float>(think / 3 % 3));
        peak = std::max(peak, heap_bytes() - before);
    }
    EXPECT_GT(peak, ring_bytes * 3 / 4);
    EXPECT_LT(peak, ring_bytes + 8192);
    rig.recorder.release(7);
    EXPECT_LT(heap_bytes(), before + 1024);
}

TEST(FlightMemory, DoesNotGrowWhenLoadedStatesStartOneRunAgainAndAgain) {
    const ScratchFolder folder;
    FlightRig rig{folder, {.ring_bytes = 4096}};
    rig.think(1);
    const std::size_t before = heap_bytes();
    rig.recorder.choose(7).value();
    for (int think = 0; think < 200; ++think) {
        static_cast<void>(load_state(rig.brain, save_state(rig.brain)).value());
        ASSERT_EQ(rig.think(1).started.size(), 1U);
    }
    EXPECT_LT(heap_bytes(), before + 4096 + 8192);
}

TEST(FlightMemory, MarksTakeAnEighthOfARing) {
    const ScratchFolder folder;
    constexpr std::size_t ring_bytes = 131072;
    FlightRig rig{folder, {.ring_bytes = ring_bytes}};
    rig.recorder.choose(7).value();
    const std::size_t before = heap_bytes();
    for (const std::size_t length : {0U, 40U, 1000U}) {
        for (int count = 0; count < 500; ++count) {
            rig.workspace.mark({rig.now, "shot", 7, std::string(length, 'x')});
        }
        EXPECT_LT(heap_bytes(), before + ring_bytes / 8 + 2048) << length;
    }
}

TEST(FlightMemory, ABotThatIsNotChosenAllocatesNothing) {
    const ScratchFolder folder;
    FlightRig rig{folder};
    for (BotId other = 8; other < 8 + 256; ++other) {
        rig.recorder.choose(other).value();
    }
    const Thought thought = rig.think(1);
    const std::size_t before = allocations();
    for (BotId bot = 1000; bot < 3000; ++bot) {
        rig.recorder.on_think(Brain{rig.definition, bot}, rig.now, rig.senses, thought);
    }
    EXPECT_EQ(allocations(), before);
}

} // namespace
} // namespace reckon::test
