#include "inspector/ui/src/shell/shell.hpp"
#include "tests/ui/camp.hpp"
#include "tests/ui/patience.hpp"

// No order of edits, outside changes and ways to leave loses work unasked.

namespace reckon::ui {
namespace {

class Keeping : public Camp {
public:
    /// Changes the weight of "fight" from 0.50 to 0.75.
    void edit(Driver& in) const {
        in.open(file);
        in.open(recording);
        in.enter("weight", "0.75");
    }

    void outside(std::string_view old, std::string_view replacement) const {
        std::string text = on_disk();
        replace_file(file, text.replace(text.find(old), old.size(), replacement)).value();
    }

    void wait_a_second() {
        ui.frame(1.1F);
        ui.settle();
    }

    void with_ctrl(char letter) { ui.press(static_cast<Key>(letter), {true, false}); }

    void show_a_stream(const std::string& name = "camp") {
        ui.session().begin_stream(name);
        ui.session().append(stream());
        ui.settle();
    }

    /// Edits in another inspector, which ends without being asked.
    void abandon_an_edit() {
        {
            Driver other;
            other.workbench().shell().drafts.folder = drafts;
            edit(other);
        }
        shell.drafts.folder = drafts;
    }

    Shell& shell = ui.workbench().shell();
    const std::filesystem::path drafts = folder / "drafts";
};

TEST_F(Keeping, AnOutsideChangeIsMergedAndNeitherUndoNorSaveErasesIt) {
    edit(ui);
    outside("below = 30", "below = 35");
    wait_a_second();
    EXPECT_TRUE(shows("Reloaded camp.toml, and kept your edits"));
    with_ctrl('Z');
    with_ctrl('Z');
    with_ctrl('S');
    EXPECT_EQ(on_disk(), camp_with("below = 30", "below = 35"));

    with_ctrl('Y');
    outside("below = 35", "below = 36");
    with_ctrl('S');
    EXPECT_NE(on_disk().find("weight = 0.75\nconsiderations = [{ input = \"target.distance\", below = 36"),
              std::string::npos);
}

TEST_F(Keeping, EachCollisionIsAskedAboutWithBothValues) {
    edit(ui);
    ui.enter("cooldown", "2s");
    outside("0.50", "0.25\ncooldown = \"7s\"");
    wait_a_second();
    EXPECT_TRUE(shows("collides with your edits in 2 places"));
    ui.click("Choose...");
    EXPECT_TRUE(shows("behavior \"fight\" > weight\n0.75\n0.25"));
    ui.click("Mine", 0);
    ui.click("Merge");
    ASSERT_TRUE(ui.has("Merge")) << "one is still open";
    ui.click("The file's", 1);
    ui.click("Merge");
    with_ctrl('S');
    EXPECT_EQ(on_disk(), camp_with("0.50", "0.75\ncooldown = \"7s\""));
    EXPECT_FALSE(ui.shows("collides"));
}

TEST_F(Keeping, AFileThatChangesAgainDuringTheQuestionIsAskedAboutAgain) {
    edit(ui);
    outside("0.50", "0.25");
    with_ctrl('S');
    outside("0.25", "0.125");
    ui.click("Keep all mine");
    EXPECT_TRUE(shows("0.75\n0.125"));
    ui.click("Keep all the file's");
    with_ctrl('Z');
    with_ctrl('S');
    EXPECT_EQ(on_disk(), camp_with("0.50", "0.125"));
}

TEST_F(Keeping, AFileThatDoesNotLoadIsOverwrittenOnlyAsItWasAskedAbout) {
    edit(ui);
    outside("below = 30", "below = ");
    with_ctrl('S');
    EXPECT_TRUE(shows("cannot be merged"));
    outside("below = ", "below = 3 3");
    ui.click("Overwrite");
    EXPECT_EQ(on_disk(), camp_with("below = 30", "below = 3 3"));
    ui.click("Overwrite");
    EXPECT_EQ(on_disk(), camp_with("0.50", "0.75"));
}

TEST_F(Keeping, SaveAsOverTheSameFileMergesToo) {
    edit(ui);
    outside("# Two guards.", "# Three guards.");
    ui.press(Key{'S'}, {true, true});
    ui.enter("File name", "camp.toml");
    ui.click("Replace");
    EXPECT_TRUE(on_disk().starts_with("# Three guards."));
    EXPECT_NE(on_disk().find("0.75"), std::string::npos);
}

TEST_F(Keeping, AValueThatIsStillBeingTypedCollidesToo) {
    open_both();
    ui.click("cooldown");
    ui.type("2s");
    outside("0.50", "0.50\ncooldown = \"7s\"");
    wait_a_second();
    with_ctrl('S');
    EXPECT_TRUE(shows("\"2s\"\n\"7s\""));
}

TEST_F(Keeping, AFileDroppedWhileAValueIsBeingTypedAsksAboutIt) {
    open_both();
    ui.click("cooldown");
    ui.type("2s");
    replace_file(folder / "other.toml", camp_text).value();
    ui.open(folder / "other.toml");
    ui.click("Save edits");
    EXPECT_EQ(on_disk(), camp_with("0.50\n", "0.50\ncooldown = \"2s\"\n"));
    EXPECT_EQ(ui.session().document()->file().filename(), "other.toml");
}

TEST_F(Keeping, ReloadKeepsTheEditsSoQuitStillAsks) {
    edit(ui);
    with_ctrl('R');
    with_ctrl('Q');
    EXPECT_TRUE(shows("Save your edits first?"));
    ui.click("Cancel");
    ui.click("menu Edit");
    ui.click("menu Back to the saved definition");
    with_ctrl('Q');
    EXPECT_TRUE(shell.closed);
}

TEST_F(Keeping, ClosingTheWindowDuringADialogAsks) {
    edit(ui);
    with_ctrl('O');
    shell.request_close();
    ui.settle();
    ui.click("Save edits");
    EXPECT_TRUE(shell.closed);
    EXPECT_EQ(on_disk(), camp_with("0.50", "0.75"));
}

TEST_F(Keeping, OpeningARecordingAsksAboutTheStreamAndCanSaveIt) {
    show_a_stream();
    ui.open(recording);
    EXPECT_TRUE(shows("What came from camp is not saved: 18 thinks, 0s to 9s."));
    ui.click("Cancel");
    EXPECT_TRUE(ui.session().is_live());

    ui.open(recording);
    ui.click("Save stream...");
    ui.enter("File name", (folder / "live.recording").string());
    EXPECT_EQ(Recording::open(folder / "live.recording").value().thinks(), 18U);
    EXPECT_TRUE(shows("camp.recording: 2 bots"));
    with_ctrl('Q');
    EXPECT_TRUE(shell.closed);
}

TEST_F(Keeping, AStreamThatCannotBeSavedKeepsTheWindowOpen) {
    show_a_stream();
    with_ctrl('Q');
    ui.click("Save stream...");
    ui.enter("File name", (folder / std::string(300, 'x')).string());
    EXPECT_FALSE(ui.session().problems().empty());
    EXPECT_FALSE(shell.closed);
}

TEST_F(Keeping, QuitAsksAboutEveryUnsavedStreamAndACancelForgetsTheAnswers) {
    show_a_stream("first");
    show_a_stream("second");
    ui.session().end_stream();
    for (const char* last : {"Cancel", "Discard stream"}) {
        EXPECT_FALSE(shell.closed);
        with_ctrl('Q');
        EXPECT_TRUE(shows("What came from first"));
        ui.click("Discard stream");
        EXPECT_TRUE(shows("What came from second"));
        ui.click(last);
    }
    EXPECT_TRUE(shell.closed);
}

TEST_F(Keeping, ADoubleClickAnswersOnlyOneQuestion) {
    edit(ui);
    show_a_stream();
    with_ctrl('Q');
    ui.click("Discard stream");
    ui.hold_mouse(true);
    ui.hold_mouse(false);
    EXPECT_TRUE(shows("Save your edits first?"));
    ui.click(ImGui::GetIO().MousePos);
    EXPECT_TRUE(shell.closed) << "the next answer is in the same place";
}

TEST_F(Keeping, OnlyAFewEarlierStreamsAreKeptAndTheRestAreNamed) {
    for (std::size_t i = 0; i < Session::earlier_capture_limit + 2; ++i) {
        show_a_stream("match " + std::to_string(i));
    }
    EXPECT_EQ(ui.session().unsaved_captures().size(), Session::earlier_capture_limit + 1);
    EXPECT_TRUE(shows("match 0: dropped the shortest"));
}

TEST_F(Keeping, AbandonedEditsAreOfferedAndMergedWithWhatTheFileHasGained) {
    abandon_an_edit();
    outside("below = 30", "below = 35");
    ui.open(file);
    ui.click("Restore them");
    EXPECT_FALSE(ui.has("Restore them"));
    with_ctrl('S');
    EXPECT_NE(on_disk().find("weight = 0.75\nconsiderations = [{ input = \"target.distance\", below = 35"),
              std::string::npos);
    EXPECT_TRUE(eventually([&] {
        ui.frame();
        return std::filesystem::is_empty(drafts);
    }));
}

TEST_F(Keeping, AbandonedEditsAreOfferedOnlyWhereTheyBelongUntilTheyAreDeleted) {
    abandon_an_edit();
    ui.settle();
    EXPECT_TRUE(shows("ended with unsaved edits to " + file.string()));
    replace_file(folder / "other.toml", camp_text).value();
    ui.open(folder / "other.toml");
    EXPECT_FALSE(ui.has("Restore them"));
    ui.open(file);
    ui.click("Delete them");
    EXPECT_FALSE(ui.has("Restore them"));
    EXPECT_TRUE(std::filesystem::is_empty(drafts));
}

TEST_F(Keeping, EditsThatAreStillOpenOrWereDiscardedAreNotOffered) {
    shell.drafts.folder = drafts;
    edit(ui);
    ASSERT_TRUE(eventually(
        [&] { return std::filesystem::exists(std::filesystem::directory_iterator { drafts } -> path() / "draft"); }));
    {
        Driver other;
        other.workbench().shell().drafts.folder = drafts;
        other.open(file);
        EXPECT_FALSE(other.has("Restore them"));
    }
    ui.settle();
    with_ctrl('Q');
    ui.click("Discard edits");
    EXPECT_TRUE(std::filesystem::is_empty(drafts));
}

TEST_F(Keeping, ADraftFolderThatCannotBeWrittenIsReported) {
    shell.drafts.folder = file / "drafts";
    edit(ui);
    EXPECT_TRUE(shows("cannot keep a copy of your unsaved edits"));
}

} // namespace
} // namespace reckon::ui
