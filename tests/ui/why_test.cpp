#include <reckon/definition_file.hpp>
#include <reckon/recorder.hpp>

#include "inspector/ui/src/panels/wording.hpp"
#include "inspector/ui/src/theme.hpp"
#include "tests/ui/driver.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

namespace reckon::ui {
namespace {

constexpr std::string_view duel_text = R"(format = 2
max_active = 2
sets = ["mage"]

[inputs]
nerve = { range = [0, 1] }
aim = { range = [0, 1], default = 0.6 }
shaken = { value = "nerve / 3 < 0.1" }

[targets.enemies]
distance = { range = [0, 2000] }

[priorities]
hands = { rank = 2 }
feet = { rank = 1 }

[[behavior]]
name = "shoot"
priority = "hands"
targets = "enemies"
weight = 0.4
considerations = [
  { input = "nerve", curve = "linear" },
  { input = "aim", curve = "linear" },
  { value = "aim * 1", range = [0, 1], curve = "linear" },
  { input = "shaken", is = false },
]

[[behavior]]
name = "swing_the_hammer"
priority = "hands"
targets = "enemies"
considerations = [{ input = "target.distance", below = 70 }]

[[behavior]]
name = "wander"
priority = "feet"
)";

/// One think, against Brom at 1,418 and Scavenger at 72.
class Why : public testing::Test {
public:
    void think(const std::string& more = {}) {
        const DefinitionPtr definition = parse_definition(std::string{duel_text} + more, "duel").value();
        const GroupId enemies = definition->group("enemies").value();
        const TargetInputId distance = definition->input(enemies, "distance").value();
        RecordingEncoder encoder;
        encoder.annotate({}, {1, "Brom"});
        encoder.annotate({}, {2, "Scavenger"});
        Workspace workspace;
        workspace.set_observer(&encoder);
        Senses senses{definition};
        senses.set(definition->input("nerve").value(), 0.79712343F);
        senses.add_target(enemies, 1).set(distance, 1418);
        senses.add_target(enemies, 2).set(distance, 72.191452F);
        Brain brain{definition, 9};
        EXPECT_TRUE(brain.think(Time{}, senses, workspace));
        std::string bytes = RecordingEncoder::header();
        encoder.take(bytes);
        ui.session().begin_stream("duel");
        ui.session().append(bytes);
        ui.settle();
        ui.session().go_to(9, 0);
        ui.settle();
    }

    /// Behaviors of the hands that have these keys.
    static std::string spells(int count, std::string_view keys) {
        std::string text;
        for (int i = 0; i < count; ++i) {
            text += fmt::format("[[behavior]]\nname = \"spell{}\"\npriority = \"hands\"\n{}\n", i, keys);
        }
        return text;
    }

    [[nodiscard]] testing::AssertionResult shows(std::string_view part) const {
        return ui.shows(part) ? testing::AssertionSuccess() : testing::AssertionFailure() << ui.screen();
    }

    Driver ui;
};

TEST_F(Why, TheArithmeticMultipliesOutAndNamesCompensation) {
    think();
    EXPECT_TRUE(shows("0.797\n→ 0.905"));
    EXPECT_TRUE(shows("0.600\n→ 0.760"));
    EXPECT_TRUE(shows("weight 0.4 x 0.905 x 0.76 x 0.76 = 0.209, after compensation"));
    ui.click("candidate wander");
    EXPECT_FALSE(ui.shows("after compensation"));
}

TEST_F(Why, AClosedRowHasTheNearestMissWithItsWholeNameAndReason) {
    think();
    EXPECT_TRUE(shows("swing_the_hammer on Scavenger +1\nvetoed: target.distance is 72.19, needs below 70"));
    const std::string screen = ui.screen();
    const std::size_t row = screen.find("\nswing_the_hammer on");
    EXPECT_EQ(screen.substr(row, screen.find("\nfeet ", row) - row).find("..."), std::string::npos) << screen;
    EXPECT_GT(ui.find("candidate swing_the_hammer").height(), 1.5F * ui.find("candidate wander").height());
}

TEST_F(Why, PrioritiesAndTheAxesOfWhatIfHaveWholeNames) {
    think("[[behavior]]\nname = \"fire_the_very_large_grenade_launcher\"\npriority = \"hands\"\ntargets = \"enemies\"\n"
          "considerations = [{ input = \"target.distance\", below = 100 }]\n");
    ui.press(Key{'P'});
    EXPECT_TRUE(shows("Scavenger\n2\n"));
    ui.press(Key{'I'});
    ui.click("Across");
    ui.click("option distance of Scavenger");
    EXPECT_TRUE(shows("Across\ndistance of Scavenger\nUp\n"));
}

TEST_F(Why, TuningNamesTheRivalAsWhyDoes) {
    think(spells(1, "weight = 0.01"));
    ui.click("candidate spell0");
    EXPECT_TRUE(shows("Scores 0.010, outscored: by shoot on Brom"));
}

TEST_F(Why, NumbersAreShortAndFlagsAreWords) {
    think(spells(1, "targets = \"enemies\"\nconsiderations = [{ if = \"target.distance * nerve < 1\" }]"));
    EXPECT_TRUE(shows("shaken is false: nerve / 3 < 0.1, here 0.7971 / 3 < 0.1"));
    ui.click("why not spell0");
    EXPECT_TRUE(shows("72.19 * 0.7971 < 1"));
    EXPECT_TRUE(shows("It would win with"));
    EXPECT_FALSE(ui.shows("0.79712") || ui.shows("72.191")) << ui.screen();
    ui.press(Key{'I'});
    EXPECT_TRUE(shows("false = nerve / 3 < 0.1"));
}

TEST(ShortNumbers, KeepTheirOrderAndLeaveNamesAndDurationsAlone) {
    EXPECT_EQ(with_short_numbers("-42.191452 <= 0.123456"), "-42.19 <= 0.123456");
    EXPECT_EQ(with_short_numbers("(49.999992 < 50)"), "(49.99999 < 50)");
    EXPECT_EQ(with_short_numbers("0.43926945 == 0.43926945"), "0.4393 == 0.4393");
    EXPECT_EQ(with_short_numbers("12.345678 - 12.345601"), "12.35 - 12.346");
    EXPECT_EQ(with_short_numbers("1.2345678e-09, 1234.567s, v1.2345678, 123456789"),
              "1.235e-09, 1234.567s, v1.2345678, 123456789");
}

TEST_F(Why, DisabledBehaviorsShareOneRowUntilItIsClicked) {
    think(spells(6, "set = \"mage\""));
    EXPECT_TRUE(shows("6 disabled: spell0, spell1"));
    EXPECT_FALSE(ui.has("candidate spell0"));
    ui.click("disabled in hands");
    ui.click("why not spell5");
    EXPECT_TRUE(shows("disabled: the set mage is off"));
    ui.click("disabled in hands");
    EXPECT_FALSE(ui.has("candidate spell0"));
    EXPECT_TRUE(ui.has("candidate spell5"));
}

TEST_F(Why, AWinnerThatIsScrolledAwayStaysUnderTheList) {
    think(spells(30, "weight = 0.01"));
    EXPECT_TRUE(ui.in_view("candidate shoot"));
    EXPECT_FALSE(ui.has("winner shoot"));
    EXPECT_TRUE(ui.in_view("winner wander"));
    EXPECT_TRUE(shows("Below, feet runs wander (1.000)"));
    ui.click("winner wander");
    EXPECT_TRUE(ui.in_view("candidate wander"));
    EXPECT_FALSE(ui.has("winner wander"));
    EXPECT_TRUE(shows("Above, hands runs shoot on Brom (0.209)"));
}

TEST_F(Why, ABrokenRuleShowsUntilAnEditKeepsIt) {
    think("[[rule]]\nname = \"save ammo\"\nnever = \"shoot\"\nif = \"target.distance > 1000\"\n");
    EXPECT_TRUE(
        shows(R"(It breaks the rule "save ammo": shoot runs on Brom while target.distance > 1000 (1418 > 1000).)"));
    DefinitionSpec spec = ui.session().document()->spec();
    spec.rules[0].condition = "target.distance > 1500";
    ui.session().document()->edit(spec, "the rule");
    ui.settle();
    EXPECT_FALSE(ui.shows("It breaks the rule"));
}

TEST(SeriesColors, NoTwoAreAlike) {
    const auto channel = [](std::size_t index, unsigned offset) {
        return static_cast<double>((series_color(index) >> offset) & 0xFFU);
    };
    for (std::size_t one = 0; one < series_color_count; ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            const auto gap = [&](unsigned offset) { return channel(one, offset) - channel(other, offset); };
            EXPECT_GT(std::hypot(gap(0), gap(8), gap(16)), one < 19 ? 50 : 30) << one << " and " << other;
        }
    }
}

} // namespace
} // namespace reckon::ui
