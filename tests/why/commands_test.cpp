#include <reckon/recorder.hpp>
#include <reckon/snapshot.hpp>
#include <reckon/state_blob.hpp>

#include "tests/cli/invoke.hpp"
#include "tests/why/stage.hpp"

#include <nlohmann/json.hpp>

namespace reckon::cli {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;

const std::string guard = R"(
[inputs]
health = { range = [0, 100] }
[targets.enemies]
distance = { range = [0, 40] }
[[behavior]]
name = "flee"
tier = 1
considerations = [{ input = "health", below = 20 }]
[[behavior]]
name = "shoot"
targets = "enemies"
considerations = [{ input = "target.distance", curve = "linear", invert = true }]
[[behavior]]
name = "nap"
weight = 0.01
)";

const std::string skirmish = R"(
{"t": -500, "bot": 2, "inputs": {"health": 5}}
{"t": 1000, "inputs": {"health": 35}, "targets": {"enemies": [{"id": 7, "distance": 10}, {"id": 8, "distance": 30}]}}
{"t": 2000}
{"t": 12500, "inputs": {"health": 10}}
)";

std::string recorded() {
    RecordingEncoder encoder;
    encoder.annotate(-1s, {.id = 1, .name = "Ana"});
    encoder.annotate(-1s, {.id = 8, .name = "Wolf"});
    test::play(test::define(guard), skirmish, &encoder);
    encoder.gap(20s, 1, 3);
    std::string bytes = RecordingEncoder::header();
    encoder.take(bytes);
    return bytes + RecordingEncoder::footer();
}

std::string contents(const std::string& file) {
    std::ostringstream bytes;
    bytes << std::ifstream{file, std::ios::binary}.rdbuf();
    return bytes.str();
}

std::string output(const std::vector<std::string>& arguments) {
    const Invocation result = reckon(arguments);
    EXPECT_EQ(result.exit, Exit::success) << result.err;
    return result.out;
}

std::string refusal(const std::vector<std::string>& arguments) {
    const Invocation result = reckon(arguments);
    EXPECT_EQ(result.exit, Exit::bad_input);
    EXPECT_EQ(result.out, "");
    return result.err;
}

class Debugging : public testing::Test {
protected:
    const ScratchFile recording{recorded()};
    const std::string& file = recording.path;
};

TEST_F(Debugging, WhyTakesTheLatestThinkOfABotByIdOrName) {
    const std::string by_id = output({"why", file, "--bot", "1", "--at", "12499"});
    EXPECT_TRUE(has(by_id, "== 2.000s, bot 1 (Ana)\n  Keeps shoot on 7"));
    EXPECT_EQ(output({"why", file, "--bot", "Ana", "--at", "2.5s"}), by_id);
    EXPECT_EQ(output({"why", file, "--bot", "1 (Ana)", "--at", "2.5s"}), by_id);
    EXPECT_TRUE(has(output({"why", file, "--bot", "2"}), "== -0.500s, bot 2"));
    EXPECT_TRUE(has(output({"why", file, "--bot", "2", "--at", "-0.5s"}), "Starts flee"));
}

TEST_F(Debugging, WhySaysWhatThereIsWhenTheChoiceIsWrong) {
    EXPECT_TRUE(has(refusal({"why", file}), "choose a bot with --bot: the bots are 1 (Ana), 2"));
    EXPECT_TRUE(has(refusal({"why", file, "--bot", "3"}), "there is no bot 3: the bots are 1 (Ana), 2"));
    EXPECT_TRUE(has(refusal({"why", file, "--bot", "ana"}), "did you mean \"Ana\"?"));
    EXPECT_TRUE(has(refusal({"why", file, "--bot", "1"}), "choose a time with --at"));
    EXPECT_TRUE(has(refusal({"why", file, "--bot", "1", "--at", "999"}), "has 3 thinks, from 1.000s to 12.500s"));
    EXPECT_TRUE(has(refusal({"why", file, "--bot", "1", "--at", "1.5"}), "--at takes whole milliseconds"));
    EXPECT_TRUE(has(refusal({"why", file, "--bot", "2", "--not", "fle"}), "did you mean \"flee\"?"));
    EXPECT_TRUE(has(refusal({"why", file, "--bot", "2", "--target", "7"}), "--target needs --not"));
    EXPECT_TRUE(has(refusal({"why", medic}), "this is a definition, not a recording or a snapshot"));
}

TEST_F(Debugging, WhyWarnsOfATimeThatTheRecordingDoesNotCover) {
    const Invocation late = reckon({"why", file, "--bot", "1", "--at", "15s"});
    EXPECT_TRUE(has(late.err, "15.000s is past the end"));
    EXPECT_TRUE(has(late.err, "left out 3 thinks after this one"));
    EXPECT_EQ(reckon({"why", file, "--bot", "1", "--at", "12.5s"}).err, "");
}

TEST_F(Debugging, WhyNotPrintsObstaclesAndRemedies) {
    const std::string flee = output({"why", file, "--bot", "1", "--at", "1s", "--not", "flee"});
    EXPECT_TRUE(has(flee, "flee does not run (vetoed: health is 35, needs below 20)."));
    EXPECT_TRUE(has(flee, "health below 20, such as 19 (it is 35)"));
    EXPECT_TRUE(has(output({"why", file, "--bot", "2", "--not", "shoot"}), "enemies, has no targets"));

    const json answer =
        json::parse(output({"why", file, "--bot", "1", "--at", "1s", "--not", "shoot", "--target", "Wolf", "--json"}));
    const json& why_not = answer.at("why_not");
    EXPECT_EQ(why_not.at("target"), 8);
    EXPECT_EQ(answer.at("candidates").at(why_not.at("candidates").at(0).get<std::size_t>()).at("result"), "outscored");
    EXPECT_EQ(why_not.at("inputs").at(0).at("input"), "target.distance");
    EXPECT_TRUE(why_not.at("weight").is_null());
}

TEST_F(Debugging, WhyNamesTargetsInItsTablesAndRemedies) {
    const std::string text =
        output({"why", file, "--bot", "Ana", "--at", "1s", "--not", "shoot", "--target", "Wolf", "--all"});
    EXPECT_TRUE(has(text, "rather than shoot on Wolf"));
    EXPECT_TRUE(has(text, "shoot on Wolf: weight 1 x 0.25 = 0.250"));
    EXPECT_TRUE(has(text, "target.distance of Wolf "));
    EXPECT_FALSE(has(text, " 8"));
}

const std::string duelist = R"(
max_active = 2
[targets.enemies]
distance = { range = [0, 40] }
[priorities]
hands = { rank = 2 }
feet = { rank = 1 }
[[behavior]]
name = "shoot"
priority = "hands"
targets = "enemies"
considerations = [{ input = "target.distance", curve = "linear", invert = true }]
[[behavior]]
name = "circle"
priority = "feet"
targets = "enemies"
considerations = [{ if = "target.id == chosen.hands" }]
[[rule]]
name = "hold fire up close"
never = "shoot"
if = "target.distance < 5"
)";

TEST(ADuel, WhyFiltersByPriorityNamesTargetsInFormulasAndShowsABrokenRule) {
    RecordingEncoder encoder;
    encoder.annotate(0s, {.id = 7, .name = "Boar"});
    encoder.annotate(0s, {.id = 8, .name = "Wolf"});
    test::play(test::define_2(duelist),
               R"({"t": 0, "targets": {"enemies": [{"id": 7, "distance": 2}, {"id": 8, "distance": 9}]}})", &encoder);
    std::string bytes = RecordingEncoder::header();
    encoder.take(bytes);
    const ScratchFile duel{bytes + RecordingEncoder::footer()};

    const std::string feet = output({"why", duel.path, "--priority", "feet"});
    EXPECT_TRUE(has(feet, "It breaks the rule \"hold fire up close\": shoot runs on Boar while"));
    EXPECT_TRUE(has(feet, "= Wolf == shoot on Boar"));
    EXPECT_FALSE(has(feet, "target.distance, inverted linear"));
    EXPECT_EQ(output({"why", duel.path, "--level", "feet"}), feet);
    EXPECT_TRUE(has(refusal({"why", duel.path, "--priority", "foot"}), "the definition has hands, feet"));

    const json answer = json::parse(output({"why", duel.path, "--priority", "feet", "--json"}));
    EXPECT_EQ(answer.at("outline"), json::parse(R"([{"priority": "feet", "leading": [2], "rest": [[3]]}])"));
    EXPECT_EQ(answer.at("names").at("8"), "Wolf");
    EXPECT_EQ(answer.at("broken_rules").at(0).at("rule"), "hold fire up close");
    EXPECT_TRUE(has(output({"report", duel.path}), "Broken rules"));
}

TEST_F(Debugging, ReportComparesTwoRecordings) {
    const std::string text = output({"report", file, file});
    EXPECT_TRUE(has(text, "No change stands out"));
    EXPECT_TRUE(has(text, "TIME A"));
    const json both = json::parse(output({"report", file, file, "--json"}));
    EXPECT_EQ(both.at("a"), json::parse(output({"report", file, "--json"})));
    EXPECT_EQ(both.at("changes").at(0).at("a"), both.at("changes").at(0).at("b"));
    EXPECT_TRUE(has(refusal({"report", file, file, file}), "one recording, or two"));
    EXPECT_TRUE(has(refusal({"report", file, medic}), "not a recording"));
}

TEST_F(Debugging, ASnapshotExplainsAsItsRecordingDoes) {
    const ScratchFile cut{""};
    const json saved = json::parse(output({"snapshot", file, "--bot", "1", "--at", "2s", "-o", cut.path, "--json"}));
    EXPECT_EQ(saved.at("t"), 2000);
    EXPECT_EQ(output({"why", cut.path, "--all"}), output({"why", file, "--bot", "1", "--at", "2s", "--all"}));
    EXPECT_EQ(output({"snapshot", cut.path, "-o", "-"}), contents(cut.path));
    EXPECT_TRUE(has(refusal({"why", cut.path, "--bot", "2"}), "the only bot is 1 (Ana)"));

    const json shown = json::parse(output({"show", cut.path, "--json"}));
    EXPECT_EQ(shown.at("targets").at("enemies").at(1), json::parse(R"({"id": 8, "distance": 30})"));
    EXPECT_EQ(shown.at("state").at("runs").at(0).at("started"), 1000);
    EXPECT_TRUE(has(output({"show", cut.path}), "running  shoot on 7  since 1.000s"));

    output({"snapshot", file, "--bot", "2", "-o", cut.path, "--note", "runs when hurt"});
    EXPECT_EQ(load_snapshot(cut.path).value().note, "runs when hurt");
}

TEST_F(Debugging, SnapshotNeverOverwritesItsInputOrAnotherKindOfFile) {
    const std::filesystem::path path = file;
    const std::string alias = (path.parent_path() / "." / path.filename()).string();
    const ScratchFile other{recorded()};
    EXPECT_TRUE(has(refusal({"snapshot", file, "--bot", "2", "-o", alias}), "this is the input"));
    EXPECT_TRUE(has(refusal({"snapshot", file, "--bot", "2", "-o", other.path}), "would replace this recording"));
    EXPECT_TRUE(has(refusal({"snapshot", file, "--bot", "2"}), "-o FILE"));
    EXPECT_EQ(contents(file), recorded());
    EXPECT_EQ(contents(other.path), recorded());
}

TEST_F(Debugging, ATimelineNamesTargetsAsWhyDoes) {
    RecordingEncoder encoder;
    encoder.annotate(-1s, {.id = 7, .name = "Bear"});
    encoder.despawn(5s, 7);
    encoder.annotate(6s, {.id = 7, .name = "Crow"});
    test::play(test::define(guard), skirmish, &encoder);
    std::string bytes = RecordingEncoder::header();
    encoder.take(bytes);
    const ScratchFile named{bytes + RecordingEncoder::footer()};

    EXPECT_TRUE(has(output({"why", named.path, "--bot", "1", "--at", "1s"}), "shoot on Bear"));
    const std::string timeline = output({"show", named.path, "--bot", "1"});
    EXPECT_TRUE(has(timeline, "start  shoot on Bear"));
    EXPECT_TRUE(has(timeline, "stop   shoot on Bear"));
    EXPECT_TRUE(has(output({"show", named.path, "--bot", "1", "--from", "2s"}), "keep   shoot on Bear"));
    const json first = json::parse(output({"show", named.path, "--bot", "1", "--to", "1s", "--json"}));
    EXPECT_EQ(first.at("active").at(0).at("target"), 7);
}

TEST_F(Debugging, ShowSumsUpARecordingAndPrintsATimeline) {
    EXPECT_TRUE(has(output({"show", file}), "4 thinks by 2 bots, from -0.500s to 12.500s"));
    const json summary = json::parse(output({"show", file, "--json"}));
    EXPECT_EQ(summary.at("bots").at(0).at("name"), "Ana");
    EXPECT_EQ(summary.at("gaps").at(0).at("thinks"), 3);
    EXPECT_EQ(lines_of(output({"show", file, "--bot", "Ana", "--from", "2s"})),
              (std::vector<std::string>{
                  "   TIME  EVENT  DECISION           SCORE/REASON", " 2.000s  keep   shoot on 7                0.938",
                  "12.500s  stop   shoot on 7          interrupted", "         start  flee                      1.000",
                  "20.000s  gap    3 thinks left out", "",
                  "2 of the 3 thinks of bot 1 (Ana), which span 1.000s to 12.500s"}));
    EXPECT_EQ(json::parse(output({"show", file, "--bot", "1", "--to", "1999", "--json"})).at("t"), 1000);
    EXPECT_TRUE(has(refusal({"show", file, "--bot", "1", "--from", "2s", "--to", "1s"}), "is later than --to"));
}

/// A bot whose brain is reloaded before 2 s, reset before 4 s and in a gap before 6 s, and restored before 7 s.
std::string disturbed() {
    const DefinitionPtr first = test::define("[[behavior]]\nname = 'nap'");
    RecordingEncoder encoder;
    Workspace workspace;
    workspace.set_observer(&encoder);
    Brain brain{first, 1};
    const auto think = [&](Time now) {
        Senses senses{brain.definition()};
        EXPECT_EQ(brain.think(now, senses, workspace).active.size(), 1U);
    };
    think(1s);
    EXPECT_EQ(brain.rebind(test::define("[[behavior]]\nname = 'doze'", first)).stopped.size(), 1U);
    think(2s);
    const Brain saved = brain;
    think(3s);
    EXPECT_EQ(brain.reset(3s).size(), 1U);
    think(4s);
    encoder.gap(5s, 1, 2);
    EXPECT_EQ(brain.reset(5s).size(), 1U);
    think(6s);
    brain = saved;
    think(7s);
    std::string bytes = RecordingEncoder::header();
    encoder.take(bytes);
    return bytes + RecordingEncoder::footer();
}

TEST(ATimeline, ListsWhatHappenedBetweenThinksButNotWhatAGapHides) {
    const ScratchFile recording{disturbed()};
    EXPECT_EQ(output({"show", recording.path, "--bot", "1"}), R"(  TIME  EVENT   DECISION             SCORE/REASON
1.000s  start   nap                         1.000
2.000s  reload  definition 2
        stop    nap                between thinks
        start   doze                        1.000
4.000s  stop    doze               between thinks
        start   doze                        1.000
5.000s  gap     2 thinks left out
6.000s  start   doze                        1.000
7.000s  stop    doze               between thinks
        keep    doze                        1.250

6 thinks of bot 1, from 1.000s to 7.000s
)");
}

TEST(ATimeline, ComparesThePeriodsFirstThinkWithTheOneBeforeIt) {
    const ScratchFile recording{disturbed()};
    const auto at = [&](const char* time) {
        return output({"show", recording.path, "--bot", "1", "--from", time, "--to", time});
    };
    EXPECT_TRUE(has(at("2s"), "reload  definition 2\n        stop    nap"));
    EXPECT_TRUE(has(at("3s"), "3.000s  keep   doze"));
    EXPECT_TRUE(has(at("4s"), "between thinks"));
    EXPECT_FALSE(has(at("6s"), "between thinks"));
}

TEST(AFlightsFile, ShowsItsTriggerAndWhyTakesTheThinkThatFiredIt) {
    RecordingEncoder encoder;
    encoder.trigger({TriggerKind::started, 1, 12500ms, "flee\nstarted"});
    test::play(test::define(guard), skirmish, &encoder);
    std::string bytes = RecordingEncoder::header();
    encoder.take(bytes);
    const ScratchFile flight{bytes + RecordingEncoder::footer()};
    EXPECT_TRUE(has(output({"show", flight.path}), "started  12.500s    1  flee\\nstarted\n"));
    EXPECT_TRUE(has(output({"show", flight.path, "--bot", "1"}), "12.500s  trigger  started"));
    EXPECT_EQ(json::parse(output({"show", flight.path, "--json"})).at("triggers"),
              json::parse(R"([{"trigger": "started", "t": 12500, "bot": 1, "cause": "flee\nstarted"}])"));
    EXPECT_TRUE(has(output({"why", flight.path, "--bot", "1"}), "== 12.500s, bot 1"));
}

TEST_F(Debugging, ShowTakesEveryKindOfFile) {
    const ScratchFile state{save_state(test::play(test::define(guard), skirmish).before)};
    EXPECT_TRUE(has(output({"show", state.path}), "The brain state of bot 1 at 2.000s"));
    EXPECT_EQ(json::parse(output({"show", state.path, "--json"})).at("kind"), "state");
    EXPECT_TRUE(has(output({"show", medic}), "reckon check"));
    EXPECT_EQ(json::parse(output({"show", medic, "--json"})).at("kind"), "definition");
    EXPECT_TRUE(has(output({"show", ambush}), "reckon run"));
    EXPECT_TRUE(has(refusal({"show", ScratchFile{"hello"}.path}), "this is not a recording"));
    EXPECT_TRUE(has(refusal({"show", medic, "--bot", "1"}), "are for a recording"));
}

TEST_F(Debugging, AReportsExampleLeadsToItsCause) {
    const json loser = json::parse(output({"report", file, "--json"})).at("never_win").at(0);
    EXPECT_EQ(loser.at("behavior"), "nap");
    for (const json& blocker : loser.at("blockers")) {
        const json& example = blocker.at("example");
        EXPECT_TRUE(has(
            output({"why", file, "--bot", example.at("bot").dump(), "--at", example.at("t").dump(), "--not", "nap"}),
            "nap does not run (" + blocker.at("result").get<std::string>()));
    }
    EXPECT_TRUE(has(output({"report", file}), "outscored: by shoot"));
    EXPECT_TRUE(has(refusal({"report", medic}), "this is a definition, not a recording"));
}

TEST_F(Debugging, ARecordingCutShortWorksAndSaysSo) {
    const ScratchFile cut{recorded().substr(0, recorded().size() - 3)};
    for (const std::vector<std::string>& arguments : {std::vector<std::string>{"show", cut.path},
                                                      {"report", cut.path},
                                                      {"why", cut.path, "--bot", "2"},
                                                      {"snapshot", cut.path, "--bot", "2", "-o", "-"}}) {
        const Invocation result = reckon(arguments);
        EXPECT_EQ(result.exit, arguments[0] == "show" || arguments[0] == "report" ? Exit::bad_input : Exit::success);
        EXPECT_TRUE(has(result.err, cut.path + ": warning: "));
        EXPECT_TRUE(has(result.err, "cut short"));
    }
}

} // namespace
} // namespace reckon::cli
