// Holding recordings, snapshots and scenarios to the tested definition's rules.

#include <reckon/recording.hpp>
#include <reckon/regression.hpp>

#include "tests/regression/fixture.hpp"
#include "tests/support/mentions.hpp"

namespace reckon::test {
namespace {

std::string with_rule(const std::string& definition, const std::string& keys, const std::string& condition) {
    return definition + "[[rule]]\nname = \"<be sane>\"\n" + keys + "\nif = \"" + condition + "\"\n";
}

const std::string hurt_lines = R"({"t": 0, "targets": {"enemies": [{"id": 7, "distance": 2}]}}
{"t": 100, "inputs": {"health": 20}}
{"t": 200}
{"t": 300, "inputs": {"health": 10}}
{"t": 400, "inputs": {"health": 18}}
)";
const std::string flees_under_25 = with_rule(cleric, R"(always = "flee")", "health < 25");

TEST(BrokenRule, FailsARecordingInWhichNothingFlips) {
    const Folder folder;
    const std::string file = folder.record("a.recording", cleric, hurt_lines);
    const TestResult result = run_test(parsed(flees_under_25), file);
    EXPECT_EQ(result.status, TestStatus::failed);
    EXPECT_EQ(result.diff.flipped, 0U);
    EXPECT_EQ(result.diff.breaking, 3U);
    const BrokenRuleGroup& group = result.diff.broken_rules.at(0);
    EXPECT_EQ(group.flipped, 0U);
    ASSERT_EQ(group.examples.size(), 2U);
    EXPECT_EQ(group.examples[0].location.time, Time{100});
    EXPECT_EQ(group.examples[1].location.time, Time{400});
}

TEST(BrokenRule, IsJudgedByWhatIsDecidedNow) {
    const Folder folder;
    const std::string file = folder.record("a.recording", cleric, hurt_lines);
    const Diff fixed =
        diff(std::filesystem::path{file}, parsed(edited(flees_under_25, "below = 15", "below = 25"))).value();
    EXPECT_EQ(fixed.flipped, 3U);
    EXPECT_EQ(fixed.breaking, 0U);
    const cli::Invocation worse =
        cli::reckon({"diff", file, folder.write("a.toml", edited(flees_under_25, "below = 15", "below = 5"))});
    EXPECT_EQ(worse.exit, cli::Exit::check_failed);
    EXPECT_TRUE(mentions(worse.out, R"(breaks the rule "<be sane>": 4 times, 1 bot; 1 after a flip)"));
}

TEST(BrokenRule, FailsEachKindOfTestAndIsNeverAccepted) {
    const Folder folder;
    Snapshot snapshot = play(cleric, hurt_lines);
    save_snapshot(snapshot, folder / "tests-a.snapshot").value();
    snapshot.expectations = {{false, "attack"}};
    save_snapshot(snapshot, folder / "tests-b.snapshot").value();
    const std::string recording = folder.record("tests-c.recording", cleric, hurt_lines);
    folder.write("tests-d.jsonl", hurt_lines);
    const std::string bytes = bytes_of(recording);
    const std::string definition = folder.write("a.toml", edited(flees_under_25, "below = 15", "below = 5"));
    const cli::Invocation text =
        cli::reckon({"test", definition, folder.path, "--update", "--junit", folder / "a.xml"});
    EXPECT_EQ(text.exit, cli::Exit::check_failed);
    EXPECT_TRUE(mentions(text.out, "4 tests: 4 failed."));
    EXPECT_TRUE(mentions(text.out, "line 2, bot 1 at 100ms: flee does not run while health < 25"));
    EXPECT_TRUE(mentions(text.err, R"(not updated: it breaks the rule "<be sane>")"));
    EXPECT_EQ(bytes_of(recording), bytes);
    EXPECT_TRUE(mentions(bytes_of(folder / "a.xml"), "message=\"breaks the rule &quot;&lt;be sane&gt;&quot;\""));
    EXPECT_TRUE(
        mentions(cli::reckon({"test", definition, recording, "--json"}).out,
                 R"([{"rule": "<be sane>", "count": 4, "bots": 1, "flipped": 1, "examples": [{"bot": 1, "t": 100,)"));

    const std::string fixed = folder.write("a.toml", edited(flees_under_25, "below = 15", "below = 25"));
    EXPECT_EQ(cli::reckon({"test", fixed, folder / "tests-d.jsonl"}).exit, cli::Exit::success);
}

TEST(BrokenRule, IsUndecidableWhereItReadsWhatARecordingLacks) {
    const Folder folder;
    const std::filesystem::path file = folder.record("a.recording", cleric, hurt_lines);
    const auto under = [&](const std::string& text, const std::string& condition, const Assumptions& assumed = {}) {
        return diff(file, parsed(with_rule(text, R"(never = "flee")", condition)), {.assumptions = assumed}).value();
    };
    const std::string with_input = edited(cleric, "[inputs]\n", "[inputs]\nrooted = { default = 0 }\n");
    EXPECT_EQ(under(with_input, "rooted == 1").undecidable, 1U);
    EXPECT_FALSE(under(with_input, "rooted == 1").lacking.at(0).is_lazy);
    EXPECT_EQ(under(with_input, "rooted == 1", {{"rooted", 1}}).breaking, 1U);
    const std::string with_group = edited(cleric, "[targets.enemies]", "[targets.allies]\n[targets.enemies]");
    EXPECT_EQ(under(with_group, "count(allies) > 2").lacking.at(0).lacking, "allies");
    EXPECT_EQ(under(with_group, "count(allies) > 2", {{"allies", 0}}).undecidable, 0U);

    const std::filesystem::path by_default = folder.record("b.recording", with_input, hurt_lines);
    const std::string rooted =
        with_rule(edited(with_input, "default = 0", "default = 1"), R"(never = "flee")", "rooted == 1");
    EXPECT_EQ(diff(by_default, parsed(rooted)).value().lacking.at(0).lacking, "rooted");
}

TEST(BrokenRule, ReadsALazyInputOfAScenarioThatTheThinkDidNotAsk) {
    const Folder folder;
    const DefinitionPtr definition =
        parsed(with_rule(edited(cleric, "distance = {", "boss = { lazy = true }\ndistance = {"), R"(never = "attack")",
                         "target.boss == 1"));
    const auto run = [&](const std::string& keys) {
        const std::string line = R"({"t": 0, "targets": {"enemies": [{"id": 7, "distance": 2)" + keys + "}]}}";
        return run_test(definition, folder.write("a.jsonl", line)).status;
    };
    EXPECT_EQ(run(R"(, "boss": true)"), TestStatus::failed);
    EXPECT_EQ(run(R"(, "boss": false)"), TestStatus::passed);
    EXPECT_EQ(run(""), TestStatus::error);
}

TEST(UpdatedRecording, KeepsItsMarks) {
    const Folder folder;
    const std::filesystem::path file = folder / "a.recording";
    const Mark mark{Time{400}, "death", 1, "shot by Brom"};
    Recorder recorder = Recorder::create(file).value();
    play(cleric, hurt_lines, &recorder);
    recorder.mark(mark);
    recorder.finish().value();
    EXPECT_EQ(update_test(parsed(edited(cleric, "below = 15", "below = 25")), file).status, TestStatus::updated);
    const Recording updated = Recording::open(file).value();
    ASSERT_EQ(updated.marks().size(), 1U);
    EXPECT_EQ(updated.marks()[0], mark);
}

} // namespace
} // namespace reckon::test
