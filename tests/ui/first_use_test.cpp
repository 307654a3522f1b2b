#include "inspector/ui/src/panels/track.hpp"
#include "tests/ui/camp.hpp"

#include <cmath>

namespace reckon::ui {
namespace {

constexpr std::string_view limbs_text = R"(format = 2
max_active = 2

[inputs]
foe = { range = [0, 1] }
far = { range = [0, 1] }

[priorities]
hands = { rank = 2 }
feet = { rank = 1 }

[[behavior]]
name = "shoot"
priority = "hands"
considerations = [{ input = "foe", is = true }]

[[behavior]]
name = "walk"
priority = "feet"
considerations = [{ input = "far", is = true }]

[[rule]]
name = "busy"
always = "shoot"
)";

class FirstUse : public Camp {
public:
    struct Think {
        BotId bot = 0;
        int time = 0;
        int foe = 0;
        int far = 0;
    };

    void open_limbs(const std::vector<Think>& thinks) {
        const DefinitionPtr definition = parse_definition(limbs_text, "limbs").value();
        RecordingEncoder encoder;
        Workspace workspace;
        workspace.set_observer(&encoder);
        std::vector<Brain> brains{{definition, 1}, {definition, 2}, {definition, 3}};
        for (const Think& think : thinks) {
            Senses senses{definition};
            senses.set(definition->input("foe").value(), think.foe);
            senses.set(definition->input("far").value(), think.far);
            ASSERT_TRUE(brains[think.bot - 1].think(Time{think.time}, senses, workspace));
        }
        std::string bytes = RecordingEncoder::header();
        encoder.take(bytes);
        replace_file(recording, bytes + RecordingEncoder::footer()).value();
        ui.open(recording);
    }

    void rest_on(ImVec2 position) {
        ui.move_mouse(position);
        for (int i = 0; i < 4; ++i) {
            ui.frame(0.5F);
        }
    }

    void show(Panel panel) {
        ui.session().raise = panel;
        ui.settle();
    }
};

TEST_F(FirstUse, APriorityKeepsOneLaneWhichNamesIt) {
    open_limbs({{1, 0, 1, 0}, {1, 1000, 0, 1}, {1, 2000, 1, 1}, {1, 3000, 0, 0}, {1, 4000, 0, 1}, {1, 5000, 0, 1}});
    Track track{{.bot = 1}};
    track.update(ui.session());
    std::string lanes;
    for (const std::vector<Band>& lane : track.runs().lanes) {
        for (const Band& band : lane) {
            lanes += track.runs().behaviors[band.behavior] + ' ' + time_text(band.from) + ' ';
        }
        lanes += '|';
    }
    EXPECT_EQ(lanes, "shoot 0s shoot 2s |walk 1s walk 4s |");
    rest_on(ui.find("lane").at(0.9F, 0.5F));
    EXPECT_TRUE(shows("The lane of the priority hands"));
    rest_on(ui.find("lane", 1).at(0.9F, 0.5F));
    EXPECT_TRUE(shows("in the priority feet"));
}

TEST_F(FirstUse, ARecordingOpensOnceItsEarlyBotsHaveAllThought) {
    open_limbs({{1, 500}, {1, 600}, {2, 640}, {1, 700}, {3, 60'000}});
    EXPECT_EQ(ui.session().bot(), 1U);
    EXPECT_EQ(ui.session().time(), Time{640});
    EXPECT_EQ(ui.session().think_index(), 1U);
}

TEST_F(FirstUse, FlipsOfACorrectedRuleSaySo) {
    ui.open(RECKON_SOURCE_DIR "/tests/data/release_1/delay_paid_twice.recording");
    EXPECT_TRUE(shows(" since release 1\n"));
    ui.click("flips");
    EXPECT_TRUE(shows("Release 1 made this recording"));
}

TEST_F(FirstUse, ARuleChangesItsBehaviorInOneVisitOfTheChecklist) {
    open_limbs({{1, 0}});
    show(Panel::definition);
    ui.click("section Rules");
    ui.click("rule busy");
    ui.click("always");
    ui.click("option shoot");
    ui.click("box of walk");
    EXPECT_EQ(ui.session().document()->spec().rules.at(0), (RuleSpec{.name = "busy", .always = "walk"}));
    ui.press(Key::escape);
    EXPECT_FALSE(ui.has("option walk"));
}

TEST_F(FirstUse, ANameWithoutAnExtensionGetsOneBeforeTheQuestionToReplace) {
    ui.open(recording);
    ui.press(Key{'S'}, {true, true});
    ui.enter("File name", (folder / "camp").string());
    EXPECT_TRUE(shows("Replace this file?"));
    ui.click("Cancel");
    ui.press(Key{'S'}, {true, true});
    ui.enter("File name", (folder / "gull").string());
    EXPECT_EQ(ui.session().document()->file().filename(), "gull.toml");
    EXPECT_FALSE(std::filesystem::exists(folder / "gull"));
}

TEST_F(FirstUse, TheRowOfASoughtGraphStaysInViewAndItsLabelsKeepApart) {
    open_both();
    for (const std::size_t rows : {6U, 16U}) {
        DefinitionSpec spec = ui.session().document()->saved()->spec();
        std::vector<Consideration>& listed = spec.behaviors[1].considerations;
        listed.resize(rows, spec.behaviors[0].considerations[0]);
        std::get<Gate>(listed[0].rule).below = Bound{4.0F};
        ui.session().document()->edit(std::move(spec), "Edit");
        ui.session().selection = {"fight", 7, 0};
        ui.session().tuning_list = TuningList::tests;
        ui.settle();
        ui.session().sought = {"behavior", std::size_t{1}, "considerations", std::size_t{0}};
        ui.settle();
        ASSERT_TRUE(ui.in_view("graph")) << rows;
        const float graph_top = ui.find("graph").low.y;
        EXPECT_LT(ui.find("consideration", rows == 6 ? 0 : rows).low.y, graph_top);
        EXPECT_EQ(ui.find("graph").low.y, graph_top) << "the row had to be scrolled to";
        EXPECT_GE(std::abs(ui.find("graph label").low.y - ui.find("graph label", 1).low.y), em());
    }
}

TEST_F(FirstUse, AProposalBeginsWithWhatItFixesAndFlips) {
    open_both();
    ui.open(folder / "tests");
    ui.session().go_to(1, 4);
    ui.settle();
    ui.click("Never this here");
    ui.session().fitting.start(ui.session());
    ui.session().tuning_list = TuningList::fit;
    ui.frame();
    EXPECT_TRUE(ui.has("keep the recording"));
    ui.settle();
    EXPECT_TRUE(shows("1 failing test.\n2 flips in 18 recorded thinks."));
}

TEST_F(FirstUse, AWhatIfThatChangesNothingSaysSo) {
    open_both();
    show(Panel::what_if);
    ui.enter("health", "90");
    EXPECT_TRUE(shows("What if: 1 input changed. The decision is the same."));
}

TEST_F(FirstUse, TheLegendOfPrioritiesExplainsItsSigns) {
    open_both();
    show(Panel::priorities);
    rest_on(ui.find("legend excludes").at(0.05F, 0.5F));
    EXPECT_TRUE(shows("They never run side by side"));
}

} // namespace
} // namespace reckon::ui
