#include <reckon/state_blob.hpp>

#include "tests/storage/story.hpp"
#include "tests/support/cases.hpp"

#include <gtest/gtest.h>

namespace reckon::test {
namespace {

/// What a thought would have been straight after a load: all that runs starts, and nothing else is heard of.
Thought as_after_a_load(Thought thought) {
    thought.started = thought.active;
    thought.stopped.clear();
    return thought;
}

/// The host cannot report on what it was not told of, so the first think after a load comes with no report.
Thought think_unmeddled(const RandomWorld& world, Brain& brain, Workspace& workspace, Duration offset = {}) {
    Senses senses{world.definition};
    world.fill(senses, Lazy::given);
    return brain.think(world.now + offset, senses, workspace);
}

TEST(StateBlob, ABrainSavedAndLoadedAtEveryThinkDecidesAsOneThatNeverStopped) {
    Workspace workspace;
    for (std::uint64_t seed = 0; seed < cases(100U); ++seed) {
        RandomWorld world{seed};
        Brain steady{world.definition, ~seed, seed};
        Brain restarted = steady;
        for (int think = 0; think < 60; ++think) {
            const std::string blob = save_state(restarted);
            restarted = Brain{world.definition, 0};
            ASSERT_TRUE(load_state(restarted, blob).value().notes.empty());
            ASSERT_EQ(save_state(steady), blob) << "seed " << seed;
            world.step();
            ASSERT_TRUE(think_unmeddled(world, restarted, workspace) ==
                        as_after_a_load(think_unmeddled(world, steady, workspace)))
                << "seed " << seed;
            world.meddle(restarted);
            world.meddle(steady);
        }
    }
}

TEST(StateBlob, ABrainLoadedUnderAClockThatBeganAgainDecidesTheSame) {
    Workspace workspace;
    for (std::uint64_t seed = 0; seed < cases(100U); ++seed) {
        RandomWorld world{seed};
        Brain steady{world.definition, seed, seed};
        for (std::size_t left = 1 + world.random.below(40); left > 0; --left) {
            world.step();
            think_in(world, steady, workspace);
        }
        const Duration away{world.random.pick({0, 300, 90'000})};
        const Time restart{world.random.pick<std::int64_t>({0, -7, 1'800'000'000'000})};
        Brain restarted{world.definition, 0};
        ASSERT_EQ(errors_of(load_state(restarted, save_state(steady), restart, away)), "");
        world.now = *steady.clock() + away;
        const Duration offset = restart - world.now;
        Thought first = as_after_a_load(think_unmeddled(world, steady, workspace));
        first.time += offset;
        ASSERT_TRUE(think_unmeddled(world, restarted, workspace, offset) == first) << "seed " << seed;
        for (int think = 0; think < 40; ++think) {
            world.step();
            Thought expected = think_in(world, steady, workspace);
            expected.time += offset;
            ASSERT_TRUE(think_in(world, restarted, workspace, offset) == expected) << "seed " << seed;
        }
    }
}

TEST(StateBlob, LoadsUnderAnEditedDefinitionAndSaysWhatItDropped) {
    const Brain saved = Story{}.thinks[2].before;
    DefinitionSpec spec = saved.definition()->spec();
    spec.behaviors.erase(spec.behaviors.begin());
    std::swap(spec.behaviors[0], spec.behaviors[1]);
    Brain brain{compile(spec).value(), 0};
    const Dropped dropped = load_state(brain, save_state(saved)).value();
    EXPECT_EQ(dropped.notes,
              (std::vector<std::string>{R"(dropped the history of "strike": it is not in the definition)",
                                        R"(dropped the history of type "Attack": it is not in the definition)"}));
    EXPECT_EQ(brain.bot(), 7U);
    ASSERT_EQ(brain.state().runs.size(), 1U);
    EXPECT_EQ(brain.state().runs[0].behavior, "idle");
}

TEST(StateBlob, KeepsAgesBetweenClocksThatAreFurtherApartThan64BitsHold) {
    Brain brain{Story{}.thinks[0].before.definition(), 1};
    const BehaviorId idle = brain.definition()->behavior("idle").value();
    brain.store_history(idle, std::nullopt, Time{INT64_MIN + 10}).value();
    brain.clean_history(Time{INT64_MIN + 110});
    ASSERT_EQ(errors_of(load_state(brain, save_state(brain), Time{INT64_MAX - 10})), "");
    EXPECT_EQ(brain.last_stop(idle), Time{INT64_MAX - 110});
}

TEST(StateBlob, RefusesANegativeTimeAway) {
    Brain brain = Story{}.thinks[2].before;
    EXPECT_TRUE(contains(errors_of(load_state(brain, save_state(brain), Time{}, Duration{-1})), "not be negative"));
}

} // namespace
} // namespace reckon::test
