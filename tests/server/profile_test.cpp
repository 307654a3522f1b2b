#include <reckon/brain.hpp>
#include <reckon/profile.hpp>

#include <gtest/gtest.h>

#include <stdexcept>

namespace reckon {
namespace {

using namespace std::chrono_literals;

/// Each reading is 3 ms after the last.
struct SteppingClock {
    static std::chrono::milliseconds now() {
        static std::chrono::milliseconds time{};
        return time += 3ms;
    }
};

DefinitionSpec companion_spec() {
    return {.preset = Preset::playerbot,
            .inputs = {{"in_combat"}},
            .behaviors = {{.name = "fight", .priority = "combat", .considerations = {{"in_combat", Gate{.is = true}}}},
                          {.name = "follow", .priority = "follow"}}};
}

struct ProfileTest : ::testing::Test {
    DefinitionPtr definition = compile(companion_spec()).value();
    BehaviorId fight = definition->behavior("fight").value();
    Profile profile;

    /// A new bot follows for one think, fights for two, and follows again.
    BrainState play(Observer* observer) const {
        Brain brain{definition, 1};
        Senses senses{definition};
        Workspace workspace;
        workspace.set_observer(observer);
        for (Time now = 0s; now < 4s; now += 1s) {
            senses.set(definition->input("in_combat").value(), now == 1s || now == 2s);
            EXPECT_TRUE(brain.think(now, senses, workspace));
        }
        return brain.state();
    }
};

TEST_F(ProfileTest, CountsStartsAndVerdictsWithoutChangingADecision) {
    EXPECT_TRUE(play(&profile) == play(nullptr));
    EXPECT_EQ(profile.behavior("fight").starts, 1U);
    EXPECT_EQ(profile.behavior("fight").times(Verdict::vetoed), 2U);
    EXPECT_EQ(profile.behavior("follow").starts, 2U);
    EXPECT_EQ(profile.behavior("follow").times(Verdict::excluded), 2U);
    EXPECT_EQ(profile.behavior("follow").times(Verdict::chosen), 2U);
}

TEST_F(ProfileTest, CanCountStartsAlone) {
    Profile shallow{ProfileDepth::starts};
    play(&shallow);
    EXPECT_TRUE(shallow.behavior("follow") == BehaviorProfile{.starts = 2});
}

TEST_F(ProfileTest, KeepsTheTotalMeanAndLongestExecution) {
    EXPECT_EQ(profile.behavior("fight").mean(), 0ns);
    for (const auto time : {2ms, 7ms, -5ms}) {
        profile.add_execution(*definition, fight, time);
    }
    EXPECT_TRUE(profile.behavior("fight") == (BehaviorProfile{.executions = 3, .total = 9ms, .longest = 7ms}));
    EXPECT_EQ(profile.behavior("fight").mean(), 3ms);
    profile.add_execution(*definition, fight, std::chrono::nanoseconds::max());
    EXPECT_EQ(profile.behavior("fight").total, std::chrono::nanoseconds::max());
}

TEST_F(ProfileTest, TimesWorkEvenIfItThrows) {
    EXPECT_EQ(profile.execute<SteppingClock>(*definition, fight, [] { return 42; }), 42);
    EXPECT_THROW(profile.execute<SteppingClock>(*definition, fight, [] { throw std::runtime_error{"no path"}; }),
                 std::runtime_error);
    EXPECT_EQ(profile.behavior("fight").total, 6ms);
    profile.execute(*definition, fight, [] {});
    EXPECT_EQ(profile.behavior("fight").executions, 3U);
}

TEST_F(ProfileTest, MergedProfilesEqualOneThatSawEverything) {
    Profile worker;
    Profile whole;
    for (const auto& [part, time] : {std::pair{&profile, 5ms}, {&worker, 1ms}}) {
        for (Profile* observer : {part, &whole}) {
            play(observer);
            observer->add_execution(*definition, fight, time);
        }
    }
    profile.merge(worker);
    EXPECT_TRUE(profile.behaviors() == whole.behaviors());
    EXPECT_EQ(profile.behavior("follow").starts, 4U);
    profile.clear();
    EXPECT_TRUE(profile.behaviors().empty());
}

TEST_F(ProfileTest, FiguresFollowABehaviorsNameThroughAReload) {
    play(&profile);
    DefinitionSpec spec = companion_spec();
    spec.behaviors.erase(spec.behaviors.begin());
    definition = compile(spec, definition).value();
    play(&profile);
    profile.add_execution(*definition, fight, 1ms);
    EXPECT_EQ(profile.behavior("follow").starts, 3U);
    EXPECT_EQ(profile.behavior("fight").starts, 1U);
    EXPECT_EQ(profile.behavior("fight").executions, 1U);
}

} // namespace
} // namespace reckon
