#include "tests/ui/camp.hpp"

namespace reckon::ui {
namespace {

using namespace std::chrono_literals;

/// Ann, who is named only once, thinks each second with her health rising from 0 to 99 again and again.
class EndlessStream : public Camp {
public:
    static constexpr std::size_t limit = 16 << 10;

    EndlessStream() {
        workspace.set_observer(&encoder);
        encoder.annotate({}, {1, "Ann", "guard", MapPosition{0, 0}});
        ui.session().begin_stream("camp", limit);
        ui.session().append(RecordingEncoder::header());
    }

    void think(int count) {
        for (; count > 0; --count, ++seconds) {
            Senses senses{definition};
            senses.set(definition->input("health").value(), seconds % 100);
            decided.push_back(brain.think(Time{seconds * 1000}, senses, workspace).active.size());
        }
        std::string bytes;
        encoder.take(bytes);
        ui.session().append(bytes);
        ui.settle();
    }

    const DefinitionPtr definition = parse_definition(camp_text, "camp").value();
    RecordingEncoder encoder;
    Workspace workspace;
    Brain brain{definition, 1};
    int seconds = 0;
    std::vector<std::size_t> decided;
};

TEST_F(EndlessStream, OnlyTheLatestThinksAreKeptAndTheStatusBarSaysSo) {
    think(50);
    EXPECT_FALSE(ui.shows("dropped"));
    for (int round = 0; round < 60; ++round) {
        think(50);
        ui.session().recording()->save(folder / "kept.recording").value();
        ASSERT_LT(std::filesystem::file_size(folder / "kept.recording"), limit * 5 / 4);
    }
    EXPECT_GT(std::filesystem::file_size(folder / "kept.recording"), limit / 2);
    EXPECT_TRUE(shows("older ones were dropped, to stay under 16 KiB"));
    EXPECT_TRUE(shows("Ann at 50:49"));
    EXPECT_TRUE(ui.has("map Ann"));

    const Recording& kept = *ui.session().recording();
    const std::size_t first = decided.size() - kept.times(1).size();
    for (std::size_t i = 0; i < kept.times(1).size(); ++i) {
        const Snapshot view = kept.snapshot(1, i).value();
        ASSERT_EQ(view.now, 1s * (first + i));
        ASSERT_EQ(view.before.decide(view.now, view.senses, workspace).active.size(), decided[first + i]);
    }
}

TEST_F(EndlessStream, AThinkThatTheUserPausedAtStaysOnScreen) {
    think(50);
    ui.press(Key::home);
    think(3000);
    EXPECT_TRUE(shows("Ann at 0s, now dropped from the stream"));
    EXPECT_EQ(ui.session().think_view()->shown.now, 0s);
    ui.press(Key::end);
    EXPECT_TRUE(shows("Ann at 50:49"));
}

TEST_F(EndlessStream, RefusedThinksAreKept) {
    think(1);
    ASSERT_FALSE(brain.think(1s, Senses{parse_definition(camp_text, "other").value()}, workspace));
    think(1);
    EXPECT_EQ(ui.session().recording()->refusals().size(), 1U);
}

TEST_F(EndlessStream, DamageEndsItAndKeepsWhatCame) {
    think(5);
    ui.session().append(std::string(100, 'x'));
    think(5);
    EXPECT_FALSE(ui.session().problems().empty());
    EXPECT_TRUE(shows("camp: 1 bot, 5 thinks"));
}

} // namespace
} // namespace reckon::ui
