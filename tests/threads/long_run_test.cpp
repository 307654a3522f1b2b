#include "examples/server/server.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/heap_counter.hpp"

#include <gtest/gtest.h>

namespace reckon::test {
namespace {

using server::Server;
using server::Statistics;

TEST(LongRun, MemoryStaysFlatOverSixtyDaysOfEverNewTargets) {
    constexpr int ticks_a_day = cases(4320);
    Server server{RECKON_SOURCE_DIR "/examples/server/bot.toml", 1};
    for (BotId id = 0; id < 2; ++id) {
        server.spawn(id);
    }
    const auto play = [&](int days) {
        for (int tick = 0; tick < days * ticks_a_day; ++tick) {
            server.tick(86'400'000 / ticks_a_day);
        }
    };
    play(5);
    const std::size_t early = heap_bytes();
    play(55); // Past 49.7 days, where a 32-bit count of milliseconds wraps.
    // A list may still meet a new peak. One byte kept for each of these days' many targets would be far more.
    EXPECT_LE(heap_bytes(), early + 1024);

    const Statistics statistics = server.statistics();
    EXPECT_EQ(statistics.thinks, 2U * 60 * ticks_a_day);
    EXPECT_GT(statistics.starts, cases(200'000U));
    EXPECT_GT(statistics.leases, cases(50'000U));
}

} // namespace
} // namespace reckon::test
