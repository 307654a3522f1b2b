#include <reckon/gtest.hpp>

#include "tests/regression/fixture.hpp"
#include "tools/cli/src/progress.hpp"

#include <gtest/gtest-spi.h>
#include <nlohmann/json.hpp>

#include <cstdio>

namespace reckon::test {
namespace {

using cli::Exit;
using cli::has;
using cli::Invocation;
using cli::reckon;

const std::string braver_cleric = edited(cleric, "below = 15", "below = 10");
const std::string reads_mana = edited(edited(braver_cleric, "[inputs]", "[inputs]\nmana = { default = 0 }"),
                                      "invert = true }", R"(invert = true }, { input = "mana", above = 0.5 })");

/// A folder with one test of each kind and form.
class Suite : public testing::Test {
protected:
    Suite() {
        folder_.write("suite/b/skirmish.jsonl", skirmish);
        folder_.record("suite/c.recording", cleric, skirmish);
        Snapshot snapshot = play(cleric, skirmish);
        snapshot.note = "runs <away> & \"lives\"\x01";
        snapshot.annotations = {{.id = 1, .name = "Anna"}};
        save_snapshot(snapshot, folder_ / "suite/a.snapshot").value();
        save_snapshot(snapshot, folder_ / "suite/d.snapshot", SnapshotForm::binary).value();
    }

    Invocation test(const std::string& definition, const std::vector<std::string>& options = {}) {
        std::vector<std::string> words{"test", folder_.write("today.toml", definition)};
        words.insert(words.end(), options.begin(), options.end());
        words.push_back(folder_ / "suite");
        return reckon(words);
    }

    Invocation diff(const std::string& definition, const std::string& option = "--") {
        return reckon({"diff", option, folder_ / "suite/c.recording", folder_.write("today.toml", definition)});
    }

    Folder folder_;
};

TEST_F(Suite, PassesUnderItsOwnDefinition) {
    const Invocation result = test(cleric);
    EXPECT_EQ(result.out, "4 tests: 4 passed.\n");
    EXPECT_EQ(result.exit, Exit::success);
    EXPECT_EQ(diff(cleric).out, "No flips in 4 thinks.\n");
    EXPECT_EQ(diff(cleric).exit, Exit::success);
}

TEST_F(Suite, AFailureShowsBothWinnersAndWhatMoved) {
    const Invocation result = test(braver_cleric);
    EXPECT_EQ(result.exit, Exit::check_failed);
    EXPECT_TRUE(has(result.out, "  bot 1 at 2s\n    expected  flee (2.000)\n    now       heal (0.940)\n"
                                "    cause     flee: gate on health: below 15 → 10\n"));
    EXPECT_TRUE(has(result.out, "line 4, bot 1 at 2s"));
    EXPECT_TRUE(has(result.out, "flee loses (vetoed: health is 12, needs below 10)"));
    EXPECT_TRUE(has(result.out, "4 tests: 4 failed."));
}

TEST_F(Suite, DiffGroupsFlipsAndExitsWithOne) {
    EXPECT_TRUE(has(diff(braver_cleric).out, "flee → heal: once, 1 bot\n"));
    EXPECT_EQ(diff(braver_cleric).exit, Exit::check_failed);
    const auto json = nlohmann::json::parse(diff(braver_cleric, "--json").out);
    EXPECT_EQ(json.at("flips").at(0).at("causes").at(0).at("example").at("t"), 2000);
    EXPECT_EQ(diff(reads_mana).exit, Exit::check_failed);
    EXPECT_TRUE(has(diff(reads_mana).out, "undecidable without mana: 2 times, 2 bots"));
    EXPECT_TRUE(has(diff(reads_mana).out, "flee (2.000) → something else, which depends on mana"));
    EXPECT_TRUE(has(diff(with(cleric, "flee", "claim = {}")).out, "\n1 undecidable in 4 thinks.\n"));
    EXPECT_TRUE(has(diff(reads_mana, "--assume=mana=true").out, "1 flip in 4 thinks."));
    EXPECT_TRUE(has(reckon({"diff", cleric_file, folder_ / "suite/c.recording"}).err, "a recording, not a definition"));
    for (const char* bad : {"--assume=mana", "--assume=mana=x", "--assume=mana=1e99", "--assume=manna=1"}) {
        EXPECT_EQ(diff(reads_mana, bad).exit, Exit::bad_input) << bad;
    }
}

TEST_F(Suite, UpdateAcceptsEachKindInItsOwnForm) {
    EXPECT_TRUE(has(test(braver_cleric, {"--update"}).out, "4 tests: 4 updated."));
    EXPECT_EQ(test(braver_cleric).exit, Exit::success);
    EXPECT_TRUE(has(test(cleric).out, "4 tests: 4 failed."));
    EXPECT_EQ(snapshot_form(bytes_of(folder_ / "suite/a.snapshot")), SnapshotForm::text);
    EXPECT_EQ(snapshot_form(bytes_of(folder_ / "suite/d.snapshot")), SnapshotForm::binary);
    const Snapshot snapshot = load_snapshot(folder_ / "suite/a.snapshot").value();
    EXPECT_TRUE(has(snapshot.note, "runs <away>"));
    EXPECT_EQ(snapshot.annotations.at(0).name, "Anna");
}

TEST_F(Suite, UpdateLeavesUndecidableAndPassingFilesAlone) {
    const auto stored = [&] {
        return bytes_of(folder_ / "suite/a.snapshot") + bytes_of(folder_ / "suite/c.recording");
    };
    const std::string before = stored();
    EXPECT_EQ(test(with(cleric, "heal", "weight = 1.01"), {"--update"}).exit, Exit::success);
    EXPECT_EQ(test(reads_mana, {"--update"}).exit, Exit::check_failed);
    // It never matters here, but an update would store it as empty.
    const std::string looter =
        braver_cleric + "[targets.loot]\n[[behavior]]\nname = 'x'\ntargets = 'loot'\nweight = 0.01\n";
    EXPECT_TRUE(has(test(looter, {"--update"}).err, "lacks the target group"));
    EXPECT_EQ(stored(), before);
    EXPECT_FALSE(std::filesystem::exists(folder_ / "suite/c.recording.partial"));
    EXPECT_EQ(test(reads_mana, {"--update", "--assume", "mana=1"}).exit, Exit::success);
    EXPECT_EQ(test(reads_mana).exit, Exit::success);
}

TEST_F(Suite, AnUpdatedFileStillLacksWhatItLacked) {
    const std::string tired = edited(reads_mana, "weight = 0.6", "weight = 9");
    const std::string file = folder_ / "suite/a.snapshot";
    EXPECT_EQ(update_test(parsed(tired), file).status, TestStatus::updated);
    EXPECT_EQ(run_test(parsed(edited(tired, "weight = 9", "weight = 0.1")), file).status, TestStatus::undecidable);
}

TEST_F(Suite, DamagedFilesAreReportedAndHideNoOtherResult) {
    const std::string recording = bytes_of(folder_ / "suite/c.recording");
    const std::string cut = recording.substr(0, recording.size() - 3);
    folder_.write("suite/0.snapshot", "");
    folder_.write("suite/1.jsonl", R"({"t": 0, "expect": [)");
    folder_.write("suite/2.recording", cut);
    const Invocation result = test(braver_cleric, {"--update"});
    EXPECT_EQ(result.exit, Exit::bad_input);
    EXPECT_TRUE(has(result.out, "7 tests: 4 updated, 3 errors."));
    EXPECT_TRUE(has(result.err, "1.jsonl:1"));
    EXPECT_TRUE(has(result.err, "cut short"));
    EXPECT_EQ(bytes_of(folder_ / "suite/2.recording"), cut);
}

TEST_F(Suite, IsFoundOnceInOrderWithoutWhatIsNoTest) {
    folder_.write("suite/README.md", "# Tests");
    folder_.write("suite/cleric.toml", cleric);
    folder_.write("suite/demo.jsonl", R"({"t": 0})");
    folder_.write("suite/.git/old.jsonl", skirmish);
    folder_.record("suite/c.recording.partial", cleric, skirmish);
    std::error_code without_links;
    std::filesystem::create_directory_symlink(folder_ / "suite", folder_ / "suite/b/loop", without_links);
    using Paths = std::vector<std::filesystem::path>;
    const FoundTests found = find_tests(Paths{folder_ / "suite", folder_ / "suite/a.snapshot"}).value();
    EXPECT_EQ(found.tests, (Paths{folder_ / "suite/a.snapshot", folder_ / "suite/b/skirmish.jsonl",
                                  folder_ / "suite/c.recording", folder_ / "suite/d.snapshot"}));
    EXPECT_EQ(found.skipped, Paths{folder_ / "suite/demo.jsonl"});
}

TEST_F(Suite, ReportsToCiWhateverTheNames) {
    folder_.write("suite/a&b\xEF\xBF\xBF.snapshot", "");
    const Invocation result = test(braver_cleric, {"--junit", folder_ / "out.xml", "--json"});
    const std::string xml = bytes_of(folder_ / "out.xml");
    EXPECT_TRUE(has(xml, R"(tests="5" failures="4" errors="1")"));
    EXPECT_TRUE(has(xml, "a&amp;b&#xFFFD;.snapshot"));
    EXPECT_TRUE(has(xml, "runs &lt;away&gt; &amp; &quot;lives&quot;"));
    EXPECT_EQ(xml.find('\x01'), std::string::npos);
    EXPECT_EQ(nlohmann::json::parse(result.out).at("counts").at("failed"), 4);

    EXPECT_EQ(test("format = [", {"--junit", folder_ / "out.xml"}).exit, Exit::bad_input);
    EXPECT_TRUE(has(bytes_of(folder_ / "out.xml"), R"(tests="1" failures="0" errors="1")"));
    EXPECT_TRUE(has(test(cleric, {"--junit", folder_ / "suite/a.snapshot"}).err, "will not write over a snapshot"));
}

TEST_F(Suite, ReportsAScenarioWithoutExpectToCiAsSkipped) {
    folder_.write("suite/demo.jsonl", R"({"t": 0})");
    EXPECT_EQ(test(cleric, {"--junit", folder_ / "out.xml"}).exit, Exit::success);
    const std::string xml = bytes_of(folder_ / "out.xml");
    EXPECT_TRUE(has(xml, R"(tests="5" failures="0" errors="0" skipped="1")"));
    EXPECT_TRUE(has(xml, "demo.jsonl\" time=\"0.000\">\n      <skipped message="));
}

TEST_F(Suite, JunitMakesItsFolderAndHasTimesAndAClassWithoutTheExtension) {
    EXPECT_EQ(test(cleric, {"--junit", folder_ / "reports/ai/out.xml"}).exit, Exit::success);
    const std::string xml = bytes_of(folder_ / "reports/ai/out.xml");
    EXPECT_TRUE(has(xml, R"(classname="reckon.)"));
    EXPECT_TRUE(has(xml, R"(today" name=)"));
    EXPECT_TRUE(has(xml, R"(a.snapshot" time=")"));
    EXPECT_TRUE(has(xml, R"(skipped="0" time=")"));
}

#ifndef _WIN32
TEST_F(Suite, JunitIsAppendedToAnOpenDescriptor) {
    const std::string log = folder_.write("log", "{\"ok\": true}\n");
    std::FILE* stream = std::fopen(log.c_str(), "a");
    const Invocation result = test(cleric, {"--junit", "/dev/fd/" + std::to_string(fileno(stream))});
    std::fclose(stream);
    EXPECT_EQ(result.exit, Exit::success);
    EXPECT_TRUE(bytes_of(log).starts_with("{\"ok\": true}\n<?xml"));
}
#endif

TEST_F(Suite, AnAssumptionThatNothingUsesIsAnErrorAndOneThatSomeOverruleAWarning) {
    for (const Invocation& result : {diff(cleric, "--assume=health=1"), test(cleric, {"--assume=health=1"})}) {
        EXPECT_EQ(result.exit, Exit::bad_input);
        EXPECT_TRUE(has(result.err, R"("health" was never used)"));
    }
    EXPECT_TRUE(
        has(test_failures(parsed(cleric), skirmish_file, {.diff = {.assumptions = {{"health", 1}}}}), "never used"));
    folder_.record("suite/e.recording", reads_mana, R"({"t": 0, "inputs": {"mana": 0.75}})");
    EXPECT_TRUE(has(test(reads_mana, {"--assume=mana=1"}).err, R"(warning: the value assumed for "mana" gave way)"));
}

TEST_F(Suite, DiffOfADamagedRecordingJudgesTheRestAndExitsWithTwo) {
    const std::string recording = bytes_of(folder_ / "suite/c.recording");
    folder_.write("suite/c.recording", recording.substr(0, recording.size() - 3));
    const Invocation result = diff(cleric);
    EXPECT_EQ(result.exit, Exit::bad_input);
    EXPECT_TRUE(has(result.out, "No flips in 4 thinks, but part of the recording is lost"));
    EXPECT_TRUE(has(result.err, "cut short"));
    EXPECT_EQ(nlohmann::json::parse(diff(cleric, "--json").out).at("ok"), false);
}

TEST_F(Suite, UpdateKeepsEachRecordingThatItReplaces) {
    const std::string file = folder_ / "suite/c.recording";
    const std::string recorded = bytes_of(file);
    EXPECT_TRUE(has(test(braver_cleric, {"--update"}).out, "c.recording.original"));
    const std::string updated = bytes_of(file);
    EXPECT_TRUE(has(test(cleric, {"--update"}).out, "4 tests: 4 updated."));
    EXPECT_NE(updated, recorded);
    EXPECT_EQ(bytes_of(file + ".original"), recorded);
    EXPECT_EQ(bytes_of(file + ".original-2"), updated);
}

TEST_F(Suite, UpdateKeepsASnapshotsCommentsBesideTheirLines) {
    const std::string file = folder_ / "suite/a.snapshot";
    const auto commented = [](std::string text) {
        text = edited(text, "snapshot = 2\n", "# From the cave, it's \"odd\".\nsnapshot = 2\n");
        text = edited(text, "[thought]\n", "# The point.\n[thought] # Twice.\n");
        text = edited(text, "health = 12\n", "health = 12 # Nearly dead.\n");
        text = edited(text, "name = \"flee\"\n", "name = \"flee\"\n# In the definition.\n");
        text = edited(text, "active = [\n", "active = [\n  # Above a row that changes.\n");
        return text + "# The end.\n";
    };
    const std::string plain = folder_.write("plain.snapshot", bytes_of(file));
    folder_.write("suite/a.snapshot", commented(bytes_of(file)));
    EXPECT_EQ(update_test(parsed(braver_cleric), plain).status, TestStatus::updated);
    EXPECT_EQ(update_test(parsed(braver_cleric), file).status, TestStatus::updated);
    EXPECT_EQ(bytes_of(plain), snapshot_bytes(load_snapshot(plain).value(), SnapshotForm::text).value());
    EXPECT_EQ(bytes_of(file), commented(bytes_of(plain)));
}

TEST_F(Suite, AScenarioThatIsNotJsonLinesIsAnErrorAndNeverPassedOver) {
    folder_.write("suite/list.json", "[\n"
                                     R"({"t": 0, "expect": []})"
                                     "\n]");
    folder_.write("suite/comment.json", "// The cave\n" + skirmish);
    folder_.write("suite/odd.json", "thinks = " + skirmish);
    folder_.write("suite/loose.json5", "{t: 0, expect: []}");
    folder_.write("suite/demo.json", R"([{"t": 0}])");
    const Invocation result = test(cleric);
    EXPECT_TRUE(has(result.out, "8 tests: 4 passed, 4 errors."));
    EXPECT_TRUE(has(result.out, "demo.json"));
    EXPECT_TRUE(has(result.err, "no list around them"));
    EXPECT_TRUE(has(result.err, "JSON has no comments"));
}

TEST(TestCommand, TakesEveryWordAsItIsWritten) {
    for (const std::string word : {"[wip]", "[a,b]", "[]", "[[a]]", "++", "%%", "{}", "run", "a="}) {
        EXPECT_TRUE(has(reckon({"test", cleric_file, word}).err, word + ": no such file"));
        EXPECT_TRUE(has(reckon({"check", word}).err, word + ": no such file"));
        EXPECT_TRUE(has(reckon({"test", cleric_file, skirmish_file, "--assume", word}).err, '"' + word + '"'));
        EXPECT_TRUE(has(reckon({"test", cleric_file, skirmish_file, "--seed=" + word}).err, '"' + word + '"'));
    }
    EXPECT_TRUE(has(reckon({"test", cleric_file, "--junit=", skirmish_file}).err, "it needs a file's name"));
}

TEST(TestCommand, UpdatesAUtf16ScenarioAsUtf16) {
    const auto wide = [](const std::string& text) {
        std::string bytes = "\xFF\xFE";
        for (const char character : text) {
            bytes += {character, '\0'};
        }
        return bytes;
    };
    const Folder folder;
    const std::string file = folder.write("a.jsonl", wide("{\"t\": 0, \"expect\": [\"heal\"]}\r\n"));
    EXPECT_EQ(reckon({"test", cleric_file, folder.path, "--update"}).exit, Exit::success);
    EXPECT_EQ(bytes_of(file), wide("{\"t\": 0, \"expect\": []}\r\n"));
}

TEST(TestCommand, FindingNothingToCheckIsAnError) {
    Folder folder;
    const std::string demo = folder.write("demo.jsonl", R"({"t": 0})");
    const std::vector<std::pair<std::string, std::string>> cases{
        {folder.path, "found no test"},
        {demo, R"(no line has "expect")"},
        {cleric_file, "but a definition"},
        {folder.write("blank.jsonl", "\n"), "the scenario is empty"},
        {folder.write("empty", ""), "the file is empty"},
        {folder / "missing", "missing"}};
    for (const auto& [path, cause] : cases) {
        const Invocation result = reckon({"test", cleric_file, path});
        EXPECT_EQ(result.exit, Exit::bad_input) << path;
        EXPECT_TRUE(has(result.err, cause));
    }
    EXPECT_TRUE(has(reckon({"run", cleric_file, "-"}, "\n").err, "<stdin>:1: the scenario is empty"));
    const std::string empty = folder.write("empty.recording", RecordingEncoder::header() + RecordingEncoder::footer());
    EXPECT_EQ(reckon({"test", cleric_file, empty}).exit, Exit::bad_input);
    EXPECT_EQ(reckon({"diff", empty, cleric_file}).exit, Exit::bad_input);
}

TEST(TestCommand, UpdateChangesOnlyTheValuesOfFailingExpectations) {
    const auto scenario = [](const std::string& first, const std::string& second, const std::string& third) {
        return "\xEF\xBB\xBF"
               R"({"note":"\"expect\": [é\\", "targets":{"enemies":[{"id":7,"distance":0}]},"\u0065xpect" : )" +
               first +
               " ,\"t\":0}\r\n\r\n"
               R"({"t":1,"expect":[ "attack" ]})"
               "\r"
               R"({"t":2,"expect":)" +
               second +
               "}\n"
               R"({"t":3,"targets":{"enemies":[]},"expect":)" +
               third + "}  ";
    };
    Folder folder;
    const std::string file =
        folder.write("a.jsonl", scenario("[ ]", R"([{"behavior":"attack","target":9}])", R"(["heal"])"));
    EXPECT_EQ(reckon({"test", cleric_file, file, "--update"}).exit, Exit::success);
    EXPECT_EQ(bytes_of(file), scenario(R"(["attack"])", R"([{"behavior": "attack", "target": 7}])", "[]"));
}

TEST(RunCommand, RecordsWhatItPlaysAndKeepsTheOldFileAfterAnError) {
    Folder folder;
    const std::string file = folder / "a.recording";
    EXPECT_EQ(reckon({"run", cli::medic, cli::ambush, "--record", file, "--explain"}).out,
              reckon({"run", cli::medic, cli::ambush, "--explain"}).out);
    EXPECT_EQ(reckon({"run", cli::medic, "-", "--record", file}, "{\"t\": 0}\n{").exit, Exit::bad_input);
    EXPECT_EQ(reckon({"diff", file, cli::medic}).out, "No flips in 7 thinks.\n");
    const std::string scenario = folder.write("a.jsonl", skirmish);
    EXPECT_EQ(reckon({"run", cleric_file, scenario, "--record", scenario}).exit, Exit::bad_input);
    EXPECT_EQ(bytes_of(scenario), skirmish);
}

TEST(Cleric, KeepsItsHabits) {
    const reckon::DefinitionPtr definition = reckon::load_definition(cleric_file).value();
    RECKON_EXPECT_PASSES(definition, RECKON_SOURCE_DIR "/tests/regression/data");
}

TEST(Assertion, FailsWithTheReportAndWhenThereIsNoTest) {
    const Folder empty;
    EXPECT_NONFATAL_FAILURE(RECKON_EXPECT_PASSES(parsed(braver_cleric), skirmish_file), "needs below 10");
    EXPECT_NONFATAL_FAILURE(RECKON_EXPECT_PASSES(parsed(cleric), empty.path, {.seed = 1}), "found no test");
    EXPECT_FATAL_FAILURE(RECKON_ASSERT_PASSES(parsed(braver_cleric), skirmish_file), "line 4");
}

TEST(Progress, RedrawsOneLineAndErasesItButOnlyOnATerminal) {
    std::ostringstream log;
    cli::ProgressLine{log, "Testing"}.update(1, 2);
    EXPECT_EQ(log.str(), "");
    cli::ProgressLine{log, "Testing", {}}.update(1, 2);
    EXPECT_EQ(log.str(), "\rTesting 50%\r           \r");
}

} // namespace
} // namespace reckon::test
