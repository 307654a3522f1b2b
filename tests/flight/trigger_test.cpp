#include "tests/flight/rig.hpp"

#include <limits>

namespace reckon::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

class Triggers : public testing::Test {
protected:
    void end_with(float mood, Outcome outcome) { rig.brain.finish(rig.think(mood).active[0], outcome, rig.now); }

    ScratchFolder folder;
    FlightRig rig{folder};
};

TEST_F(Triggers, AStartWritesTheThinksThatLedToIt) {
    rig.recorder.choose(7, {.starts = {rig.definition->behavior("flee").value()}}, "Aria").value();
    rig.think_each({1, 1, 1, 2, 2});
    ASSERT_EQ(rig.fired(), Words{"4s started: flee started"});
    const FlightReport& report = rig.reports().front();
    EXPECT_EQ(folder.names(), Words{"flight-000001-bot7-started.recording"});
    EXPECT_EQ(to_string(report), "bot 7 at 4000 ms: started (flee started); wrote 4 thinks to " + report.file.string());
    const Recording recording = open_and_replay(report);
    EXPECT_EQ(recording.first_time(), 1s);
    EXPECT_EQ(recording.last_time(), 4s);
    EXPECT_EQ(recording.annotation(7, 1s).value().name, "Aria");
}

TEST_F(Triggers, AStartStillFiresUnderADefinitionLoadedAfresh) {
    rig.recorder.choose(7, {.starts = {rig.definition->behavior("flee").value()}}).value();
    rig.definition = nullptr;
    std::string edited = moody;
    rig.swap_in(edited.insert(edited.find("[[behavior]]"), "[[behavior]]\nname = \"rest\"\nweight = 0.1\n"));
    rig.think_each({1, 2});
    EXPECT_EQ(rig.fired(), Words{"2s started: flee started"});
}

TEST_F(Triggers, AFlipFlopFiresOnceAtItsThirdLap) {
    rig.recorder.choose(7, {.quiet = 0s}).value();
    rig.think_each({1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2});
    EXPECT_EQ(rig.fired(), Words{"7s flip_flop: fight was interrupted and started again 3 times"});
}

TEST_F(Triggers, OneDecisionThatGoesOnAndOffIsAFlipFlop) {
    rig.recorder.choose(7).value();
    rig.think_each({2, 0, 2, 0, 2, 0, 2});
    EXPECT_EQ(rig.fired(), Words{"7s flip_flop: flee was interrupted and started again 3 times"});
}

TEST_F(Triggers, TurnsThatAreSlowOrGetSomethingDoneAreNoFlipFlop) {
    rig.recorder.choose(7).value();
    for (int lap = 0; lap < 6; ++lap) {
        rig.think_each({1, 2});
        rig.now += 59s;
    }
    for (int lap = 0; lap < 6; ++lap) {
        rig.think(1);
        end_with(2, Outcome::done);
    }
    EXPECT_EQ(rig.fired(), Words{});
}

TEST_F(Triggers, ALapMayTakeAMinuteAsInAReport) {
    rig.recorder.choose(7, {.flip_flops = 2}).value();
    for (int lap = 0; lap < 6; ++lap) {
        rig.think_each({1, 2});
        rig.now += 58s;
    }
    EXPECT_EQ(rig.fired(), Words{"121s flip_flop: fight was interrupted and started again 2 times"});
}

TEST_F(Triggers, ASlowLoopFiresOnce) {
    rig.recorder.choose(7, {.failures = 0, .quiet = 0s}).value();
    for (int lap = 0; lap < 6; ++lap) {
        rig.think(1);
        end_with(2, Outcome::failed);
    }
    EXPECT_EQ(rig.fired(), Words{"7s flip_flop: fight started again 3 times in a loop of 2 decisions"});
}

TEST_F(Triggers, AWorkCycleFiresWhenItStopsGettingDone) {
    rig.recorder.choose(7, {.quiet = 0s}).value();
    for (int lap = 0; lap < 5; ++lap) {
        rig.think(1);
        end_with(2, Outcome::done);
    }
    rig.think_each({1, 2, 1, 2, 1, 2, 1});
    EXPECT_EQ(rig.fired(), Words{"13s flip_flop: fight was interrupted and started again 6 times"});
}

TEST_F(Triggers, WhatGetsDoneOnAnotherPriorityDoesNotHideAFlipFlop) {
    FlightRig busy{folder, {}, R"(format = 1
max_active = 2
inputs = { mood = {} }
priorities = { legs.rank = 2, mouth.rank = 1 }
behavior = [{ name = "fight", priority = "legs", considerations = [{ input = "mood", equals = 1 }] },
            { name = "flee", priority = "legs", considerations = [{ input = "mood", equals = 2 }] },
            { name = "chat", priority = "mouth" }]
)"};
    busy.recorder.choose(7).value();
    for (const float mood : {1.0F, 2.0F, 1.0F, 2.0F, 1.0F, 2.0F, 1.0F}) {
        busy.brain.finish(busy.think(mood).active[1], Outcome::done, busy.now);
        busy.think(mood);
    }
    EXPECT_EQ(busy.fired(), Words{"13s flip_flop: fight was interrupted and started again 3 times"});
}

TEST_F(Triggers, FailuresFireWhenThreeHaveNoDoneBetween) {
    rig.recorder.choose(7, {.quiet = 0s}).value();
    using enum Outcome;
    for (const Outcome outcome : {failed, failed, done, failed, failed, failed, failed, failed}) {
        end_with(1, outcome);
        rig.think(0);
    }
    EXPECT_EQ(rig.fired(), Words{"12s repeated_failure: fight failed or timed out 3 times in a row"});
}

TEST_F(Triggers, ANanFiresAsItAppearsAndNamesTheInput) {
    rig.recorder.choose(7, {.quiet = 0s}).value();
    rig.think_each({1, not_a_number, not_a_number, 1});
    const GroupId foes = rig.definition->group("foes").value();
    rig.senses.add_target(foes, 40);
    rig.senses.add_target(foes, 41).set(rig.definition->input(foes, "distance").value(), not_a_number);
    rig.think(1);
    EXPECT_EQ(rig.fired(), (Words{"2s nan: mood is NaN", "5s nan: distance of 41 in foes is NaN"}));
}

TEST_F(Triggers, NothingViableFiresOnceAfterItsTime) {
    rig.recorder.choose(7, {.nothing_viable = 2s, .quiet = 0s}).value();
    rig.think_each({1, 0, 0, 1, 0, 0, 0, 0, 0, 0});
    EXPECT_EQ(rig.fired(), Words{"7s nothing_viable: nothing has been viable for 2s"});
}

TEST_F(Triggers, ACandidateThatWaitsForItsDelayIsViable) {
    rig.recorder.choose(7, {.nothing_viable = 0s}).value();
    rig.think_each({3, 3, 3, 3, 3, 3, 3, 0});
    EXPECT_EQ(rig.fired(), Words{"8s nothing_viable: nothing is viable"});
}

TEST_F(Triggers, ThoseOfOneThinkShareAFile) {
    rig.recorder.choose(7, {.nothing_viable = 0s}).value();
    rig.think_each({1, not_a_number});
    ASSERT_EQ(rig.reports().size(), 1U);
    EXPECT_EQ(open_and_replay(rig.reports().front()).triggers().size(), 2U);
}

TEST_F(Triggers, AKindStaysQuietForAWhileButNotOnAClockThatBeganAgain) {
    rig.recorder.choose(7, {.flip_flops = 0, .quiet = 5s}).value();
    rig.think_each({not_a_number, 1, not_a_number, 1, 1, not_a_number});
    rig.brain = Brain{rig.definition, 7};
    rig.now = 1s;
    rig.think(not_a_number);
    EXPECT_EQ(rig.fired(), (Words{"1s nan: mood is NaN", "6s nan: mood is NaN", "2s nan: mood is NaN"}));
    EXPECT_EQ(rig.recorder.counts(), (FlightCounts{.written = 3, .quieted = 1}));
    EXPECT_EQ(open_and_replay(rig.reports().back()).thinks(), 7U);
}

TEST_F(Triggers, NoneFiresThatIsOffOrForABotThatIsNotChosen) {
    const auto misbehave = [&] { rig.think_each({1, 2, 1, 2, 1, 2, 1, not_a_number, 0}); };
    misbehave();
    rig.recorder.choose(7, only_requests).value();
    misbehave();
    rig.recorder.choose(7).value();
    rig.recorder.release(7);
    misbehave();
    EXPECT_EQ(rig.fired(), Words{});
}

TEST_F(Triggers, ARequestSaysWhyItIsRefusedAndKeepsItsNoteAsText) {
    EXPECT_PRED2(mentions, to_string(rig.recorder.request(7).errors()), "bot 7: it is not chosen");
    rig.recorder.choose(7).value();
    EXPECT_PRED2(mentions, to_string(rig.recorder.request(7).errors()), "has not thought");
    rig.think(1);
    const FlightReport report = rig.request("stuck\n../%s");
    EXPECT_EQ(open_and_replay(report).triggers().front(), (Trigger{TriggerKind::requested, 7, 1s, "stuck\n../%s"}));
    EXPECT_FALSE(mentions(to_string(report), "\n"));
    EXPECT_EQ(rig.request(std::string(1023, 'a') + "\xC3\xA9").triggers.front().cause, std::string(1023, 'a'));
}

} // namespace
} // namespace reckon::test
