#include <reckon/types/recording_stream.hpp>

#include "examples/companion/story.hpp"
#include "examples/resident/story.hpp"
#include "examples/squad/story.hpp"
#include "tests/examples/starts.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace examples {
namespace {

/// Decides each recorded think again.
class Replay : public reckon::RecordingListener {
public:
    void on_think(const reckon::RecordedThink& think) override {
        flips += think.before.decide(think.now, think.senses, workspace) == think.thought ? 0 : 1;
    }

    reckon::Workspace workspace;
    int flips = 0;
};

/// The story tells of these events in this order, and its recording replays with the same decisions.
void check(const std::string& name, void (*tell_story)(Story&), const std::vector<std::string>& events) {
    const std::filesystem::path file = std::filesystem::current_path() / (name + "_story.recording");
    std::ostringstream out;
    Story story{out, {.recording = file}};
    tell_story(story);
    story.end();

    const std::string text = out.str();
    std::size_t offset = 0;
    for (const std::string& event : events) {
        offset = text.find(event, offset);
        ASSERT_NE(offset, std::string::npos) << event << " is missing or early in" << text;
    }

    Replay replay;
    const reckon::RecordingEnd end = reckon::read_recording(file, replay).value();
    std::filesystem::remove(file);
    EXPECT_FALSE(end.damage);
    EXPECT_GT(end.thinks, 50U);
    EXPECT_EQ(replay.flips, 0);
}

TEST(Story, OfTheCompanionHappensAsToldAndReplays) {
    check("companion", companion::tell_story,
          {"assist: wolf", "drink_potion", "pick_nearest: boar", "eat", "accept_quest", "follow", "turn_in_quest",
           "safe zone", "gather: thyme", "gather_as_told: mint", "gather_as_told: fennel", "learn_to_gather_in_combat",
           "gather: clover", "Sly      take_position", "Sly      strike", "SoloCombat runs"});
}

TEST(Story, OfTheResidentHappensAsToldAndReplays) {
    check("resident", resident::tell_story,
          {"attack: bow",
           "pick_up: pelt",
           "sell_loot: the smith",
           "buy_potions: the herbalist",
           "move_up: the crypt",
           "step_down: the meadow",
           "invites her again",
           "accept_invitation",
           "strike_back: bandit",
           "clock begins again",
           "0:10.2  fights   pick_monster",
           "leave_party",
           "move_up: the crypt",
           "she is reset",
           "attack: bow",
           "pick_up: rune staff",
           "(unequip)",
           "(equip)",
           "pick_weakest_that_pays: wraith",
           "keep_distance",
           "return_to_killer: the tower (warp_back)",
           "(walk_to_grave)"});
}

TEST(Story, OfTheResidentLeavesAFlightForEachStepDown) {
    const std::filesystem::path folder = std::filesystem::current_path() / "resident_flights";
    std::filesystem::remove_all(folder);
    std::ostringstream out;
    Story story{out, {.flights = folder}};
    resident::tell_story(story);
    EXPECT_NE(out.str().find("started (step_down on 100 started); wrote "), std::string::npos) << out.str();

    Replay replay;
    EXPECT_GT(reckon::read_recording(folder / "flight-000001-bot3-started.recording", replay).value().thinks, 50U);
    EXPECT_EQ(replay.flips, 0);
    std::filesystem::remove_all(folder);
}

TEST(Story, OfTheSquadHappensAsToldAndReplays) {
    check("squad", squad::tell_story,
          {"engage: scout", "strafe: scout", "give_up: sniper", "Vic      man_gun", "Newt     call_for_rockets",
           "Rook     bring_rockets", "fire_rocket: tank", "Vera     seek_killer", "engage: raider", "engage: lookout",
           "order_attack", "(board)", "(drive)", "Newt     retreat", "Ace      hack", "cheer",
           "Bots left: 1, and Ace stays"});
}

} // namespace
} // namespace examples
