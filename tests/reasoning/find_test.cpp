#include <reckon/find.hpp>

#include <reckon/recorder.hpp>

#include "tests/support/define.hpp"
#include "tests/support/mentions.hpp"
#include "tests/support/random.hpp"

#include <gtest/gtest.h>

#include <map>

namespace reckon {
namespace {

const std::string searched_bot = R"(
inputs.health = {}
targets.foes.far = {}
targets.foes.seen = { lazy = true }
targets.loot.far = {}
[[behavior]]
name = "throw"
type = "Attack"
targets = "foes"
considerations = [{ input = "target.far", range = [0, 1000], curve = "linear", invert = true }]
[[behavior]]
name = "flee"
tier = 1
considerations = [{ if = "health < 3" }]
)";

using FoundLines = std::vector<std::string>;

/// A host whose bots see at most foe 7.
class Finding : public testing::Test {
public:
    Finding() { workspace.set_observer(&encoder); }

    void think(BotId bot, std::int64_t time, float health, std::optional<float> far = std::nullopt) {
        Senses senses{definition};
        senses.set(definition->input("health").value(), health);
        if (const GroupId foes = definition->group("foes").value(); far) {
            senses.add_target(foes, 7).set(definition->input(foes, "far").value(), *far);
        }
        ASSERT_TRUE(brains.try_emplace(bot, definition, bot).first->second.think(Time{time}, senses, workspace));
    }

    /// Brom throws at the wolf as it closes in, flees, and dies. Bot 2 keeps throwing from afar.
    void fight() {
        encoder.annotate(Time{}, {.id = 1, .name = "Brom"});
        encoder.annotate(Time{}, {.id = 7, .name = "Wolf"});
        for (std::int64_t step = 0; step < 5; ++step) {
            think(1, step * 100, step < 4 ? 9 : 2, 150 - 40 * static_cast<float>(step));
            think(2, step * 100, 9, 500);
        }
        encoder.despawn(Time{450}, 1);
        encoder.mark({Time{450}, "death", 1, "Bitten by Wolf"});
        encoder.mark({Time{460}, "round", std::nullopt, ""});
    }

    const Recording& recorded() {
        std::string bytes = std::exchange(header, {});
        encoder.take(bytes);
        recording.append(bytes).value();
        return recording;
    }

    /// `POSITION text` for each match, or the errors.
    FoundLines found(const Search& search) {
        FoundLines lines;
        const auto add = [&](const SearchMatch& match) {
            lines.push_back((match.think ? std::to_string(match.think->position) : "-") + ' ' + describe(match));
            if (match.think) {
                EXPECT_EQ(recording.times(match.bot.value().id)[match.think->position], match.think->time);
            }
            return true;
        };
        const Result<SearchEnd> result = find_moments(recorded(), search, {add});
        end = result ? result.value() : SearchEnd{};
        return result ? lines : FoundLines{to_string(result.errors())};
    }

    DefinitionPtr definition = test::define_2(searched_bot);
    RecordingEncoder encoder;
    Workspace workspace;
    std::map<BotId, Brain> brains;
    std::string header = RecordingEncoder::header();
    Recording recording;
    SearchEnd end;
};

TEST_F(Finding, StartsAndStopsHoldTheConditionToTheirOwnTarget) {
    fight();
    EXPECT_EQ(found({.starts = {"Attack"}, .condition = "target.far < 200"}),
              FoundLines{"0 Brom starts throw on 7 (Wolf): 150 < 200"});
    EXPECT_EQ(found({.starts = {"any"}, .condition = "target.far > 200"}),
              FoundLines{"0 bot 2 starts throw on 7 (Wolf): 500 > 200"});
    EXPECT_EQ(found({.starts = {"flee"}, .reasons = {StopReason::interrupted}}),
              (FoundLines{"4 Brom stops throw on 7 (Wolf), interrupted", "4 Brom starts flee"}));
    EXPECT_EQ(found({.reasons = {StopReason::failed}}), FoundLines{});
    EXPECT_EQ(end.thinks, 10U);
}

TEST_F(Finding, ThinksInARowAreOneMatchInTheOrderBegun) {
    fight();
    EXPECT_EQ(found({.runs = {"any"}}),
              (FoundLines{"0 Brom runs throw on 7 (Wolf) for 300ms (4 thinks)",
                          "0 bot 2 runs throw on 7 (Wolf) for 400ms (5 thinks)", "4 Brom runs flee"}));
    EXPECT_EQ(found({.runs = {"throw"}, .bots = {"2"}, .from = Time{100}, .to = Time{200}}),
              FoundLines{"1 bot 2 runs throw on 7 (Wolf) for 100ms (2 thinks)"});
    EXPECT_EQ(found({.condition = "target.far < 100", .group = "foes"}),
              FoundLines{"2 Brom matches on 7 (Wolf) for 200ms (3 thinks): 70 < 100; it runs throw on 7 (Wolf)"});
}

TEST_F(Finding, ARowEndsAtAGapAndWhereTheClockBeginsAgain) {
    think(1, 60'000, 1);
    think(1, 60'000, 1);
    encoder.gap(Time{60'100}, 1, 3);
    think(1, 60'200, 1);
    think(1, 0, 1);
    EXPECT_EQ(found({.runs = {"flee"}}),
              (FoundLines{"0 bot 1 runs flee for 0s (2 thinks)", "2 bot 1 runs flee", "3 bot 1 runs flee"}));
}

TEST_F(Finding, AMarkLeadsToTheThinkBeforeIt) {
    fight();
    EXPECT_EQ(found({.marks = {"death"}}), FoundLines{"4 death, Brom: Bitten by Wolf; 50ms earlier it runs flee"});
    EXPECT_EQ(found({.text = "bitten", .condition = "health > 3", .before = Duration{200}}),
              FoundLines{"2 death, Brom: Bitten by Wolf; 250ms earlier it runs throw on 7 (Wolf); 9 > 3"});
    EXPECT_EQ(found({.marks = {"death"}, .condition = "health > 3"}), FoundLines{});
    EXPECT_EQ(found({.marks = {"death"}, .before = Duration{900}}),
              FoundLines{"- death, Brom: Bitten by Wolf; it has no think before that"});
    EXPECT_EQ(found({.marks = {"round"}}), FoundLines{"- round"});
    EXPECT_EQ(found({.marks = {"round"}, .bots = {"any"}}),
              FoundLines{"4 round, bot 2; 60ms earlier it runs throw on 7 (Wolf)"});
    EXPECT_EQ(found({.marks = {"deth"}}), FoundLines{});
    EXPECT_EQ(end.warnings, FoundLines{R"(the recording has no mark "deth"; did you mean "death"?)"});
}

TEST_F(Finding, ATargetKeepsItsNameAfterItDespawns) {
    think(1, 0, 9, 100);
    encoder.annotate(Time{}, {.id = 7, .name = "Wolf"});
    encoder.despawn(Time{50}, 7);
    encoder.mark({Time{60}, "gone", 1, ""});
    encoder.annotate(Time{70}, {.id = 7, .name = "Bear"});
    think(1, 100, 1);
    think(2, 100, 9, 100);
    encoder.mark({Time{200}, "death", 1, ""});
    encoder.mark({Time{200}, "death", 2, ""});
    EXPECT_EQ(found({.marks = {"gone"}}), FoundLines{"0 gone, bot 1; 60ms earlier it runs throw on 7 (Wolf)"});
    EXPECT_EQ(found({.marks = {"death"}, .bots = {"1"}, .before = Duration{200}}),
              FoundLines{"0 death, bot 1; 200ms earlier it runs throw on 7 (Wolf)"});
    EXPECT_EQ(found({.marks = {"death"}, .bots = {"2"}}),
              FoundLines{"0 death, bot 2; 100ms earlier it runs throw on 7 (Bear)"});
    EXPECT_PRED2(test::mentions, found({.stops = {"throw"}}).at(0), "stops throw on 7 (Wolf)");
}

TEST_F(Finding, ANameCountsFromTheTimeThatItIsGiven) {
    think(1, 0, 1);
    think(2, 0, 1);
    encoder.annotate(Time{}, {.id = 2, .name = "Ada"});
    EXPECT_EQ(found({.starts = {"flee"}, .bots = {"Ada"}}), FoundLines{"0 Ada starts flee"});
    EXPECT_EQ(found({.starts = {"flee"}, .bots = {"Adda"}}),
              FoundLines{R"(the recording has no bot "Adda"; did you mean "Ada"?)"});
}

TEST_F(Finding, CountsTheThinksThatItCannotJudge) {
    fight();
    think(2, 500, 9);
    EXPECT_EQ(found({.condition = "target.seen and target.far < 100"}), FoundLines{});
    EXPECT_EQ(end.unjudged, (std::vector<UnjudgedThinks>{{"foes.seen", "foes.seen was not recorded", 3}}));
    EXPECT_EQ(found({.stops = {"throw"}, .bots = {"2"}, .condition = "target.far > 0"}), FoundLines{});
    EXPECT_EQ(end.unjudged.at(0).cause, "the target of a stop was gone");
}

TEST_F(Finding, RefusesWhatSuitsNoDefinition) {
    fight();
    const auto error_of = [&](const Search& search) { return found(search).at(0); };
    EXPECT_TRUE(test::mentions(error_of({}), "say what to find"));
    EXPECT_TRUE(test::mentions(error_of({.starts = {"trow"}}), R"(did you mean "throw"?)"));
    EXPECT_TRUE(test::mentions(error_of({.condition = "helth < 3"}), R"(did you mean "health"?)"));
    EXPECT_TRUE(test::mentions(error_of({.condition = "health - 3"}), "no condition"));
    EXPECT_TRUE(test::mentions(error_of({.condition = "target.far < 3"}), R"("foes" or "loot"; choose one)"));
    EXPECT_TRUE(test::mentions(error_of({.runs = {"any"}, .condition = "target.fat"}), R"("target.far"?)"));
    EXPECT_TRUE(test::mentions(error_of({.runs = {"flee"}, .condition = "target.far"}), R"(has no "targets")"));
    EXPECT_TRUE(test::mentions(error_of({.breaks = {"any"}}), "has no [[rule]]"));
}

TEST_F(Finding, FollowsAReloadThatChangesOnlyRules) {
    think(1, 0, 9, 50);
    replace(definition, test::define_2(searched_bot + "[[rule]]\nname = 'r'\nnever = 'throw'")).value();
    think(1, 100, 9, 50);
    think(1, 200, 9, 50);
    EXPECT_EQ(found({.starts = {"throw"}, .breaks = {"r"}}),
              (FoundLines{"0 bot 1 starts throw on 7", R"(1 bot 1 breaks "r" for 100ms (2 thinks): throw runs on 7)"}));
}

TEST_F(Finding, JudgesTheThinksOfTheDefinitionsThatTheConditionSuits) {
    think(1, 0, 1);
    replace(definition, test::define_2("inputs.hurt.value = 'health < 5'\n" + searched_bot)).value();
    think(1, 100, 1);
    EXPECT_EQ(found({.condition = "hurt"}), FoundLines{"1 bot 1 matches: 1; it runs flee"});
    EXPECT_EQ(end.unjudged.at(0).thinks, 1U);
}

TEST_F(Finding, ReadsRecordedDecisionsWithAnEditedDefinition) {
    fight();
    const DefinitionPtr edited = test::define_2(R"(inputs.mana = { default = 5 }
targets.friends.far = {}
targets.foes.close.value = "target.far < 100"
)" + searched_bot + R"(weight = 0
[[rule]]
name = "r"
never = "throw"
if = "target.close"
[[rule]]
name = "alone"
never = "throw"
if = "count(friends) == 0")");
    EXPECT_EQ(
        found({.breaks = {"r"}, .definition = edited}),
        FoundLines{R"(2 Brom breaks "r" on 7 (Wolf) for 100ms (2 thinks): throw runs on 7 while target.close (1))"});
    EXPECT_EQ(found({.starts = {"flee"}, .definition = edited}), FoundLines{"4 Brom starts flee"});
    EXPECT_EQ(found({.condition = "mana > 1", .definition = edited}), FoundLines{});
    EXPECT_EQ(end.unjudged.at(0).lacking, "mana");
    EXPECT_EQ(found({.breaks = {"alone"}, .definition = edited}), FoundLines{});
    EXPECT_EQ(end.unjudged.at(0).lacking, "friends");
    EXPECT_TRUE(test::mentions(found({.condition = "count(friends)", .definition = edited}).at(0), "not recorded"));
}

TEST_F(Finding, ALongRowHoldsBackABoundedNumberOfMatches) {
    think(1, 0, 1);
    for (std::int64_t step = 1; step <= 4200; ++step) {
        think(2, step, step % 2 == 0 ? 1 : 9, 50);
    }
    const FoundLines lines = found({.runs = {"any"}});
    ASSERT_EQ(lines.size(), 4201U);
    EXPECT_EQ(lines.front(), "0 bot 2 runs throw on 7");
    EXPECT_EQ(std::ranges::count(lines, "0 bot 1 runs flee"), 1);

    const SearchEnd first =
        find_moments(recording, {.runs = {"any"}}, {[](const SearchMatch&) { return false; }}).value();
    EXPECT_TRUE(first.stopped);
    EXPECT_EQ(first.matches, 1U);
}

TEST_F(Finding, StopsWhenTheProgressCallbackSaysSo) {
    test::Random random{1};
    for (std::int64_t step = 0; step < 30'000; ++step) {
        think(1, step, 9, static_cast<float>(random.below(1U << 24U)));
    }
    const auto cancel = [](std::uint64_t, std::uint64_t) { return false; };
    const SearchEnd cancelled = find_moments(recorded(), {.runs = {"any"}}, {.progress = cancel}).value();
    EXPECT_TRUE(cancelled.stopped);
    EXPECT_LT(cancelled.thinks, 30'000U);
}

} // namespace
} // namespace reckon
