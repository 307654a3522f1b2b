#include "tests/c/replay_player.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <sstream>

namespace reckon::c_test {
namespace {

TEST(CReplay, TheArenaGetsTheDecisionsAndScoreBitsOfCpp) {
    std::stringstream file;
    replay::write(file, 10, std::chrono::seconds{40});
    for (const char* keyword : {"\nfinish ", "\nanswers ", "\nclaim ", "\nstopped ", "\nstarted "}) {
        ASSERT_NE(file.str().find(keyword), std::string::npos) << keyword;
    }
    const replay::Replay recorded = replay::read(file);
    ReplayPlayer player{recorded};
    for (const replay::Tick& tick : recorded.ticks) {
        player.prepare(tick);
        player.think(tick);
        ASSERT_EQ(player.events(), tick.events) << "at " << tick.now.count() << " ms";
    }
}

} // namespace
} // namespace reckon::c_test
