// `reckon find`, and the broken rules of `reckon run`.

#include <reckon/recorder.hpp>

#include "tests/cli/invoke.hpp"
#include "tests/support/define.hpp"

#include <nlohmann/json.hpp>

namespace reckon::cli {
namespace {

const std::string ruled_guard = RECKON_SOURCE_DIR "/tests/cli/data/guard.toml";
const std::string guard_charge = RECKON_SOURCE_DIR "/tests/cli/data/charge.jsonl";

TEST(RunWithRules, ShowsEachBrokenOneAndExitsWith1) {
    const ScratchFile recording{""};
    const Invocation text = reckon({"run", ruled_guard, guard_charge, "--record", recording.path});
    EXPECT_EQ(text.exit, Exit::check_failed);
    EXPECT_TRUE(has(text.out, R"(0.500s  break  "no grenade at arm's length": throw runs on 7)"));
    EXPECT_TRUE(has(text.out, "3 thinks break a rule"));
    EXPECT_TRUE(has(reckon({"run", ruled_guard, guard_charge, "--explain"}).out, R"(Breaks "run when hurt": flee)"));

    const auto think = nlohmann::json::parse(lines_of(reckon({"run", ruled_guard, guard_charge, "--json"}).out).at(1));
    EXPECT_EQ(think["broken_rules"][0]["rule"], "no grenade at arm's length");
    EXPECT_EQ(think["broken_rules"][0]["target"], 7);

    const Invocation found = reckon({"find", recording.path, "--breaks", "any"});
    EXPECT_EQ(found.exit, Exit::success);
    EXPECT_TRUE(has(found.out, "0.500s  --bot 1 --think 1"));
    EXPECT_TRUE(has(found.out, "1 think could not be judged: enemies.armed was not recorded."));
}

TEST(RunWithRules, WarnsOfOneThatTheScenarioLeavesOpen) {
    const Invocation run =
        reckon({"run", ruled_guard, "-"},
               R"({"t": 0, "inputs": {"health": 1}, "targets": {"enemies": [{"id": 7, "distance": 200}]}})");
    EXPECT_EQ(run.exit, Exit::success);
    EXPECT_TRUE(has(run.out, "cannot be judged without a value for enemies.armed"));
}

/// Two bots think twice at each time, on a clock that begins again. Their input `count` counts their thinks.
std::string recording_with_repeated_times() {
    const DefinitionPtr definition = test::define_2("inputs.count = {}\n[[behavior]]\nname = 'nap'\n"
                                                    "considerations = [{ if = 'count >= 0' }]");
    RecordingEncoder encoder;
    Workspace workspace;
    workspace.set_observer(&encoder);
    std::array brains{Brain{definition, 1}, Brain{definition, 2}};
    Senses senses{definition};
    std::string bytes = RecordingEncoder::header();
    for (int count = 0; count < 200; ++count) {
        senses.set(definition->input("count").value(), count);
        for (Brain& brain : brains) {
            static_cast<void>(brain.think(Time{count % 100 / 2 * 1000}, senses, workspace));
        }
        if (count % 10 == 0) {
            encoder.keyframe();
        }
        encoder.take(bytes);
    }
    return bytes + RecordingEncoder::footer();
}

TEST(FindCommand, PrintsMomentsThatPickTheSameThinkDespiteRepeatedTimesAndDamage) {
    for (const bool is_damaged : {false, true}) {
        std::string bytes = recording_with_repeated_times();
        bytes.erase(bytes.size() / 3, is_damaged ? 100 : 0);
        const ScratchFile file{bytes};
        const Invocation found = reckon({"find", file.path, "--if", "count in [2, 102, 199]", "--json"});
        EXPECT_EQ(found.exit, is_damaged ? Exit::bad_input : Exit::success);
        const std::vector<std::string> lines = lines_of(found.out);
        ASSERT_EQ(lines.size(), 7U) << found.out << found.err;
        for (std::size_t i = 0; i < 6; ++i) {
            const auto match = nlohmann::json::parse(lines[i]);
            const std::string snapshot = reckon({"snapshot", file.path, "--bot", match["bot"].dump(), "--think",
                                                 match["think"].dump(), "-o", "-"})
                                             .out;
            const std::string values = match["values"];
            EXPECT_TRUE(has(snapshot, "count = " + values.substr(0, values.find(' ')) + '\n'));
        }
        EXPECT_EQ(nlohmann::json::parse(lines.back())["damage"].is_null(), !is_damaged);
    }
}

TEST(FindCommand, NamesTheOptionThatIsWrong) {
    const ScratchFile file{recording_with_repeated_times()};
    const Invocation typo = reckon({"find", file.path, "--if", "1 < cont"});
    EXPECT_EQ(typo.exit, Exit::bad_input);
    EXPECT_EQ(typo.err, "reckon: --if, column 5: unknown input \"cont\"; did you mean \"count\"?\n");
    EXPECT_TRUE(has(reckon({"find", file.path, "--reason", "bored"}).err, "one of done, failed"));
    EXPECT_TRUE(has(reckon({"find", file.path, "--runs", "nap", "--if", ""}).err, "--if takes one formula"));
    EXPECT_TRUE(has(reckon({"find", file.path, "--runs", "nap", "--limit", "1"}).out, "Stopped after 1 match."));
}

} // namespace
} // namespace reckon::cli
