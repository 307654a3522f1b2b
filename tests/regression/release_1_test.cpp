// The recordings here were written by release 1's `reckon run --record`. Each holds its definition.

#include <reckon/diff.hpp>
#include <reckon/regression.hpp>

#include "tests/regression/fixture.hpp"

namespace reckon::test {
namespace {

using cli::has;

std::string release_1_file(const std::string& name) {
    return RECKON_SOURCE_DIR "/tests/data/release_1/" + name + ".recording";
}

DefinitionPtr own_definition(const std::string& name) {
    return Recording::open(release_1_file(name)).value().definitions().front();
}

Diff unedited_diff(const std::string& name) {
    return diff(release_1_file(name), own_definition(name)).value();
}

TEST(Release1Recording, FlipsWhereARuleWasCorrectedAndNamesIt) {
    struct Case {
        std::string name;
        Time first;
        std::string cause;
    };
    for (const auto& [name, first, cause] :
         {Case{"one_summon", Time{500}, "summon_bear: history.since_type is now 0s"},
          Case{"chase_after_losing_sight", Time{1000}, "chase: history.since_context is now 0s"},
          Case{"wait_after_fleeing", Time{4000}, "gather: history.since_behavior is now 0s"},
          Case{"delay_paid_twice", Time{6000}, "blast: its delay is now paid once"},
          Case{"endless_chase", Time{13'000}, "chase: max_run now counts its earlier runs"}}) {
        SCOPED_TRACE(name);
        const Diff result = unedited_diff(name);
        EXPECT_EQ(result.undecidable, 0U);
        ASSERT_EQ(result.flips.size(), 1U);
        const Flip& flip = result.flips.front().examples.at(0).flip;
        EXPECT_EQ(flip.location.time, first);
        EXPECT_EQ(flip.cause.kind, CauseKind::correction);
        EXPECT_TRUE(has(flip.cause.change, cause));
    }
}

TEST(Release1Recording, SaysWhyAThinkNowNeedsALazyInput) {
    const std::string cause = "snipe: its delay now runs on through a cooldown";
    EXPECT_TRUE(has(unedited_diff("lazy_delay_on_cooldown").lacking.at(0).cause, cause));
    const std::string out = cli::reckon({"why", release_1_file("lazy_delay_on_cooldown"), "--at", "3s"}).out;
    EXPECT_TRUE(has(out, "The bot ran idle. Thinking again, as shown here, is refused (snipe:"));
}

TEST(Release1Recording, IsDecidedAlikeAfterItsClockStepsBack) {
    const Diff result = unedited_diff("clock_steps_back");
    EXPECT_EQ(result.thinks, 5U);
    EXPECT_EQ(result.flipped + result.undecidable, 0U);
    const std::string out =
        cli::reckon({"why", release_1_file("clock_steps_back"), "--think", "4", "--not", "buff"}).out;
    EXPECT_TRUE(has(out, "waiting 5s"));
}

TEST(Release1Recording, IsShownAsItWasRecorded) {
    const Folder folder;
    const std::string file = release_1_file("one_summon");
    const std::string said = "The bot ran summon_bear. Thinking again, as shown here, decides otherwise";
    EXPECT_TRUE(has(cli::reckon({"show", file, "--bot", "1"}).out, "start  summon_bear"));
    EXPECT_TRUE(has(cli::reckon({"why", file, "--at", "500"}).out, said));
    EXPECT_TRUE(has(cli::reckon({"why", file, "--at", "500", "--not", "summon_wolf"}).out, said));
    EXPECT_TRUE(has(cli::reckon({"why", file, "--at", "500", "--json"}).out, R"("difference": "The bot ran)"));
    EXPECT_TRUE(has(cli::reckon({"why", file, "--at", "0", "--json"}).out, R"("difference": null)"));
    EXPECT_TRUE(has(cli::reckon({"snapshot", file, "--at", "500", "-o", folder / "a.snapshot"}).out, said));
    EXPECT_TRUE(has(cli::reckon({"why", folder / "a.snapshot"}).out, said));
    EXPECT_TRUE(has(cli::reckon({"report", release_1_file("chase_after_losing_sight")}).out, "would now run"));
}

TEST(Release1Recording, PassesOnceItIsUpdated) {
    const Folder folder;
    for (const std::string name : {"one_summon", "delay_paid_twice", "endless_chase"}) {
        const std::string file = folder.write(name, bytes_of(release_1_file(name)));
        EXPECT_EQ(update_test(own_definition(name), file).status, TestStatus::updated) << name;
        EXPECT_EQ(run_test(own_definition(name), file).status, TestStatus::passed) << name;
    }
}

} // namespace
} // namespace reckon::test
