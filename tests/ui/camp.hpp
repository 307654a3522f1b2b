#pragma once

#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>
#include <reckon/recorder.hpp>

#include "inspector/ui/src/editing/editing.hpp"
#include "tests/ui/driver.hpp"

#include <gtest/gtest.h>

#include <random>

namespace reckon::ui {

inline constexpr std::string_view camp_text = R"(# Two guards.
format = 1
preset = "playerbot"

[inputs]
health = { range = [0, 100] }

[targets.enemies]
distance = { range = [0, 40] }

[[behavior]]
name = "brace" # when hurt
priority = "combat"
considerations = [{ input = "health", curve = "logistic", invert = true }]

[[behavior]]
name = "fight"
priority = "combat"
targets = "enemies"
weight = 0.50
considerations = [{ input = "target.distance", below = 30 }]

[[behavior]]
name = "100%s ##run"
priority = "fleeing"
considerations = [{ name = "near death", input = "health", below = 20 }]
)";

/// A definition and a recording of it, in a folder of their own. Ann (1) loses 10 health a second from 95, and Bob (2)
/// stays at 60. Both face a wolf, and think each second for ten. Bob's thinks at 4s and 5s are left out.
class Camp : public testing::Test {
public:
    Camp() {
        std::filesystem::create_directories(folder / "tests");
        replace_file(file, camp_text).value();
        replace_file(recording, stream() + RecordingEncoder::footer()).value();
    }

    void TearDown() override { std::filesystem::remove_all(folder); }

    static std::string stream() {
        const DefinitionPtr definition = parse_definition(camp_text, "camp").value();
        const GroupId enemies = definition->group("enemies").value();
        RecordingEncoder encoder;
        encoder.annotate({}, {1, "Ann", "guard", MapPosition{0, 0}});
        encoder.annotate({}, {2, "Bob", "guard", MapPosition{10, 0}});
        encoder.annotate({}, {7, "Wolf", "monster", MapPosition{5, 5}});
        Workspace workspace;
        workspace.set_observer(&encoder);
        std::vector<Brain> brains{{definition, 1}, {definition, 2}};
        for (int second = 0; second < 10; ++second) {
            for (Brain& brain : brains) {
                Senses senses{definition};
                senses.set(definition->input("health").value(), brain.bot() == 1 ? 95 - 10 * second : 60);
                senses.add_target(enemies, 7).set(definition->input(enemies, "distance").value(), 5);
                if (brain.bot() == 1 || (second != 4 && second != 5)) {
                    EXPECT_TRUE(brain.think(Time{second * 1000}, senses, workspace));
                } else if (second == 5) {
                    encoder.gap(Time{5000}, 2, 2);
                }
            }
        }
        std::string bytes = RecordingEncoder::header();
        encoder.take(bytes);
        return bytes;
    }

    void open_both() {
        ui.open(file);
        ui.open(recording);
    }

    [[nodiscard]] testing::AssertionResult shows(std::string_view part) const {
        return ui.shows(part) ? testing::AssertionSuccess() : testing::AssertionFailure() << ui.screen();
    }

    /// As typing over its name does.
    void rename(const Declaration& from, const std::string& to) {
        Editing editing;
        editing.commit(ui.session(), {.typing = editing.typing(), .problems = {}, .rename = Rename{from, to}}, {}, {});
        ui.settle();
    }

    [[nodiscard]] std::string on_disk() const { return read_definition_bytes(file).value(); }

    static std::string camp_with(std::string_view old, std::string_view replacement) {
        return std::string{camp_text}.replace(camp_text.find(old), old.size(), replacement);
    }

    const std::filesystem::path folder = testing::TempDir() + "reckon-" + std::to_string(std::random_device{}());
    const std::filesystem::path file = folder / "camp.toml";
    const std::filesystem::path recording = folder / "camp.recording";
    Driver ui;
};

} // namespace reckon::ui
