// What a recorder makes of a clock that jumps, of refused thinks, of an empty run and of endless reloads.

#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>

#include "tests/storage/story.hpp"

#include <gtest/gtest.h>

namespace reckon::test {
namespace {

using namespace std::chrono_literals;

DefinitionPtr one_behavior(const std::string& name, const DefinitionPtr& previous = nullptr) {
    return parse_definition("format = 1\n[[behavior]]\nname = '" + name + "'\n", "one", previous).value();
}

class RecordedHost : public testing::Test {
protected:
    RecordedHost() { workspace.set_observer(&recorder); }

    /// With a new brain, which takes any time as it is.
    void think_at(Time now, BotId bot = 7) { static_cast<void>(Brain{definition, bot}.think(now, senses, workspace)); }
    Thought be_refused(Time now, BotId bot = 7) { return Brain{definition, bot}.think(now, foreign, workspace); }
    [[nodiscard]] Recording on_disk() const { return Recording::open(recorder.partial_file()).value(); }

    Recording finish() {
        recorder.finish().value();
        return Recording::open(folder / "a").value();
    }

    Folder folder;
    DefinitionPtr definition = one_behavior("nap");
    Senses senses{definition};
    Senses foreign{one_behavior("other")};
    Recorder recorder = Recorder::create(folder / "a").value();
    Workspace workspace;
};

TEST_F(RecordedHost, ThinksReachTheDiskAfterAClockWrapsRestartsOrReturnsFromAJump) {
    for (const Time start : {Time{UINT32_MAX - 60'000}, Time{0}, Time{10s}, Time{1000h}, Time{70s}}) {
        for (Time now = start; now < start + (start == 1000h ? 1s : 60s); now += 1s) {
            think_at(now);
            ASSERT_GE(on_disk().thinks() + 6, recorder.thinks()) << now.count();
        }
    }
    EXPECT_EQ(finish().thinks(), 241U);
}

TEST_F(RecordedHost, BotsOnDifferentClocksDoNotCostAWriteEach) {
    std::size_t writes = 0;
    for (Time now{}; now < 4s; now += 10ms) {
        const std::uintmax_t before = std::filesystem::file_size(recorder.partial_file());
        think_at(now, 1);
        think_at(now + 5h, 2);
        writes += std::filesystem::file_size(recorder.partial_file()) == before ? 0U : 1U;
    }
    EXPECT_LT(writes, 60U);
}

TEST_F(RecordedHost, ABrainWhoseClockStepsBackIsReadAndSoughtWhole) {
    Collector live;
    live.next = &recorder;
    workspace.set_observer(&live);
    Brain brain{definition, 7};
    for (const Time now : {100s, 101s, 102s, 1s, 2s, 3s, 9000s, 4s, 5s, 3s, 6s}) {
        static_cast<void>(brain.think(now, senses, workspace));
    }
    const Recording recording = finish();
    Collector read;
    recording.replay(read).value();
    EXPECT_EQ(describe(read.thinks), describe(live.thinks));
    for (std::size_t position = 0; position < live.thinks.size(); ++position) {
        EXPECT_EQ(describe(recording.snapshot(7, position).value()), describe(live.thinks[position]));
    }
}

TEST_F(RecordedHost, PositionsOutlastAClockThatBeginsAgain) {
    float x = 0;
    for (const Time now : {50s, 100s, 1s, 50s}) {
        recorder.annotate(now, {7, "Ana", "", MapPosition{++x, 0}});
        think_at(now);
    }
    const Recording recording = finish();
    for (std::size_t position = 0; position < 4; ++position) {
        EXPECT_EQ(recording.snapshot(7, position).value().annotations.at(0).position->x,
                  static_cast<float>(position + 1));
    }
    EXPECT_EQ(recording.annotations(2s).at(0).position->x, 3);
    EXPECT_EQ(recording.annotations(100s).at(0).position->x, 2);
}

TEST_F(RecordedHost, ABotThatIsRefusedAtEveryThinkTakesLittleRoomAndIsCountedExactly) {
    think_at(0s);
    const std::uint64_t before = recorder.bytes();
    const std::string cause = describe_refusal(be_refused(10ms), *definition);
    for (Time now = 20ms; now <= 60s; now += 10ms) {
        be_refused(now);
    }
    EXPECT_LT(recorder.bytes() - before, 14 * (cause.size() + 40));
    EXPECT_GT(on_disk().refusals()[0].thinks, 4500U);
    think_at(61s);
    be_refused(62s, 8);
    be_refused(63s, 8);
    const Recording recording = finish();
    const std::vector<RecordedRefusal> expected{{7, 10ms, 60s, 6000, 0, cause}, {8, 62s, 63s, 2, 0, cause}};
    EXPECT_TRUE(std::ranges::equal(recording.refusals(), expected));
    ASSERT_EQ(recording.incidents(7).size(), 1U);
    EXPECT_EQ(recording.incidents(7)[0].position, 1U);
    EXPECT_EQ(recording.thinks(), 2U);
}

TEST_F(RecordedHost, TargetsThatWereLeftOutAreNotedBesideTheirThinks) {
    const Brain brain{definition, 7};
    Time now{};
    for (const std::uint32_t left_out : {0U, 5U, 904U, 3U, 0U}) {
        Thought thought = brain.decide(now += 1s, senses, workspace);
        thought.targets_left_out = left_out;
        recorder.on_think(brain, now, senses, thought);
    }
    const Recording recording = finish();
    EXPECT_EQ(recording.thinks(), 5U);
    const std::vector<RecordedRefusal> expected{
        {7, 2s, 4s, 3, 904, "targets past the limit of 4096 in a group were left out"}};
    EXPECT_TRUE(std::ranges::equal(recording.refusals(), expected));
}

TEST_F(RecordedHost, ARunWithNoThinkKeepsThePreviousRecording) {
    think_at(1s);
    recorder.finish().value();
    const std::string previous = bytes_of(folder / "a");
    Recorder::create(folder / "a").value().annotate(1s, {.id = 7, .name = "Ana"});
    EXPECT_PRED2(contains, errors_of(Recorder::create(folder / "a").value().finish()), "the older file was kept");
    EXPECT_EQ(folder.names(), std::vector<std::string>{"a"});

    recorder = Recorder::create(folder / "a").value();
    be_refused(1s);
    EXPECT_PRED2(contains, errors_of(recorder.finish()), "every think was refused");
    EXPECT_EQ(on_disk().refusals().size(), 1U);
    EXPECT_EQ(bytes_of(folder / "a"), previous);
}

TEST_F(RecordedHost, NeitherWriterNorReaderKeepsOldDefinitions) {
    std::vector<std::weak_ptr<const Definition>> written;
    const auto alive = [](const auto& all) {
        return std::ranges::count_if(all, [](const auto& each) { return !each.expired(); });
    };
    Brain brain{definition, 7};
    for (int reload = 1; reload <= 300; ++reload) {
        static_cast<void>(brain.rebind(one_behavior("nap" + std::to_string(reload), brain.definition())));
        written.push_back(brain.definition());
        static_cast<void>(brain.think(1s * reload, Senses{brain.definition()}, workspace));
    }
    EXPECT_LE(alive(written), 2);
    const Recording recording = finish();
    ASSERT_EQ(recording.definitions().size(), 300U);
    EXPECT_EQ(recording.definitions()[50]->name(recording.definitions()[0]->behaviors()[0]), "nap1");
    EXPECT_LT(recording.definitions().back()->behaviors()[0].slot, 130U);

    struct Watcher : RecordingListener {
        void on_think(const RecordedThink& think) override { read.push_back(think.before.definition()); }
        std::vector<std::weak_ptr<const Definition>> read;
    } watcher;
    RecordingDecoder decoder;
    decoder.feed(bytes_of(folder / "a"), watcher).value();
    EXPECT_EQ(watcher.read.size(), 300U);
    EXPECT_LE(alive(watcher.read), 10);
}

TEST_F(RecordedHost, ADefinitionThatReturnsAfterManyOthersIsReadAgain) {
    think_at(1s);
    for (int other = 0; other < 20; ++other) {
        const DefinitionPtr edited = one_behavior("nap" + std::to_string(other));
        static_cast<void>(Brain{edited, 7}.think(1s, Senses{edited}, workspace));
    }
    think_at(2s);
    struct Last : RecordingListener {
        void on_think(const RecordedThink& think) override {
            EXPECT_EQ(think.before.definition(), told);
            name = told->name(think.thought.active[0].behavior);
        }
        void on_definition(const DefinitionPtr& next) override { told = next; }
        DefinitionPtr told;
        std::string name;
    } last;
    const Recording recording = finish();
    EXPECT_EQ(recording.definitions().size(), 21U);
    EXPECT_FALSE(recording.replay(last).value().damage);
    EXPECT_EQ(last.name, "nap");
}

} // namespace
} // namespace reckon::test
