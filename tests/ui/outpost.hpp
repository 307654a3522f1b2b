#pragma once

#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>
#include <reckon/positions.hpp>
#include <reckon/recorder.hpp>

#include "tests/ui/driver.hpp"

#include <gtest/gtest.h>

#include <random>

namespace reckon::ui {

inline constexpr std::string_view outpost_text = R"toml(format = 2
include = ["troops.toml"]
sets = ["ranged", "elite", "melee"]
max_active = 2

[inputs]
health = { range = [0, 10] }
flee_at = { range = [0, 10], default = 3 }
reach = { range = [0, 1000], default = 600 }
rest = { type = "duration", range = ["0s", "8s"], default = "500ms" }
ordered = { type = "id" }
stance = { values = ["calm", "alert"], default = "calm" }
threats = { value = "count(enemies, target.distance < 500)", range = [0, 3] }

[targets.enemies]
distance = { range = [0, 900] }
visible = { default = 1 }
slack = { value = "reach - target.distance" }

[targets.pickups]
kind = { values = ["armor", "laser"] }

[targets.spots]
positions = { shape = "grid", radius = 4, spacing = 2 }
safety = { range = [0, 1] }

[priorities]
hands = { rank = 2 }
feet = { rank = 1 }

[[behavior]]
name = "shoot"
extends = "fire"
set = ["ranged", "elite"]
params = { burst = 3 }
considerations = [
  { if = "target.id == ordered or threats < 2" },
  { if = "stance == 'alert'", factor = 2 },
  { value = "target.distance / reach", range = [0, 1], curve = "linear", invert = true },
]

[[behavior]]
name = "punch"
extends = "fire"
set = "melee"
considerations = [{ input = "target.slack", above = 0 }]

[[behavior]]
name = "fetch"
priority = "feet"
targets = "pickups"
weight = 0.5
retry_after = "rest"
steps = ["Goto", "Take"]
claim = { name = "pickup" }
considerations = [{ input = "target.kind", equals = "laser" }]

[[behavior]]
name = "dress"
priority = "feet"
targets = "pickups"
weight = 0.25
claim = { name = "pickup" }
considerations = [{ input = "target.kind", equals = "armor" }, { input = "rest", curve = "linear" }]

[[behavior]]
name = "hide"
priority = "feet"
targets = "spots"
considerations = [{ if = "health < flee_at" }, { input = "target.safety", curve = "linear" }]
)toml";

inline constexpr std::string_view troops_text = R"toml(format = 2

[templates.fire] # all weapons
priority = "hands"
targets = "enemies"
weight = 0.90
commit = "1s"
params = { weapon = "rifle" }
considerations = [{ input = "target.visible", is = true, grace = "1500ms" }]

[kinds.soldier]
inputs = { flee_at = 5, rest = "2s" }

[kinds.sniper]
extends = "soldier"
sets = ["ranged"]
inputs = { reach = 900 }
weights = { shoot = 1.5 }

[kinds.brute]
sets = ["melee"]
)toml";

/// A definition in two files that has every feature of format 2, and a recording of it with a think each second.
/// Ann (1), a sniper, shoots at a wolf that is hidden at 3s. She fetches a laser, reaches it at 2s and fails at 4s.
/// Bob (2), a brute, is hurt and hides at (12, 4).
class Outpost : public testing::Test {
public:
    /// No float holds it.
    static constexpr TargetId wolf = (std::uint64_t{1} << 60U) + 1;

    Outpost() {
        std::filesystem::create_directories(folder);
        replace_file(file, outpost_text).value();
        replace_file(troops, troops_text).value();
        replace_file(recording, stream(load_definition(file).value())).value();
        ui.open(file);
    }

    void TearDown() override { std::filesystem::remove_all(folder); }

    static Senses sense(const DefinitionPtr& current, const Brain& brain, int second) {
        const Definition& definition = *current;
        const auto group = [&](std::string_view name) { return definition.group(name).value(); };
        const auto input = [&](std::string_view of, std::string_view name) {
            return definition.input(group(of), name).value();
        };
        Senses senses{current};
        senses.set(definition.input("health").value(), brain.bot() == 1 ? 8 : 2);
        senses.add_target(group("enemies"), wolf)
            .set(input("enemies", "distance"), 450)
            .set(input("enemies", "visible"), second != 3);
        senses.add_target(group("pickups"), 20).set(input("pickups", "kind"), "laser");
        senses.set_claim({definition.behavior("fetch").value(), 20});
        add_positions(senses, group("spots"), MapPosition{brain.bot() == 1 ? 0.0F : 10.0F, 0}, brain)
            .set(input("spots", "safety"), [](MapPosition point) {
                return point == MapPosition{12, 4} ? 1 : 0.25F;
            });
        return senses;
    }

    static std::string stream(const DefinitionPtr& definition) {
        RecordingEncoder encoder;
        encoder.annotate({}, {1, "Ann", "red", MapPosition{0, 0}});
        encoder.annotate({}, {2, "Bob", "red", MapPosition{10, 0}});
        encoder.annotate({}, {wolf, "Wolf", "monster", MapPosition{5, 9}});
        encoder.annotate({}, {20, "Laser", "pickup", MapPosition{-3, 7}});
        Workspace workspace;
        workspace.set_observer(&encoder);
        Brain ann{definition, 1};
        Brain bob{definition, 2};
        ann.set_kind(definition->kind("sniper").value()).value();
        bob.set_kind(definition->kind("brute").value()).value();
        for (int second = 0; second < 6; ++second) {
            const Time now{second * 1000};
            if (second == 2 || second == 4) {
                EXPECT_TRUE(ann.finish(ann.running()[1], second == 2 ? Outcome::done : Outcome::failed, now));
            }
            EXPECT_TRUE(ann.think(now, sense(definition, ann, second), workspace));
            EXPECT_TRUE(bob.think(now, sense(definition, bob, second), workspace));
        }
        std::string bytes = RecordingEncoder::header();
        encoder.take(bytes);
        return bytes + RecordingEncoder::footer();
    }

    void show(Panel panel) {
        ui.session().raise = panel;
        ui.settle();
    }

    void watch(BotId bot, std::size_t second, Panel panel) {
        if (ui.session().recording() == nullptr) {
            ui.open(recording);
        }
        ui.session().go_to(bot, second);
        show(panel);
    }

    void choose(std::string_view combo, const std::string& option) {
        ui.click(combo);
        ui.click("option " + option);
    }

    void toggle(std::string_view checklist, const std::string& option) {
        choose(checklist, option);
        ui.press(Key::escape);
    }

    void open_declared(const std::string& section, std::string_view row) {
        show(Panel::definition);
        ui.click("section " + section);
        ui.click(row);
    }

    [[nodiscard]] testing::AssertionResult shows(std::string_view part) const {
        return ui.shows(part) ? testing::AssertionSuccess() : testing::AssertionFailure() << ui.screen();
    }

    DefinitionDocument& document() { return *ui.session().document(); }

    const std::filesystem::path folder = testing::TempDir() + "reckon-" + std::to_string(std::random_device{}());
    const std::filesystem::path file = folder / "outpost.toml";
    const std::filesystem::path troops = folder / "troops.toml";
    const std::filesystem::path recording = folder / "outpost.recording";
    Driver ui;
};

} // namespace reckon::ui
