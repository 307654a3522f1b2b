#include "tests/cli/invoke.hpp"
#include "tools/cli/src/table.hpp"

#include <set>

namespace reckon::cli {
namespace {

/// The terminal columns at which `word` begins, over all the lines that have it.
std::set<std::size_t> columns_of(const std::string& text, const std::string& word) {
    std::set<std::size_t> columns;
    for (const std::string& line : lines_of(text)) {
        if (const std::size_t found = line.find(word); found != std::string::npos) {
            columns.insert(display_width(line.substr(0, found)));
        }
    }
    return columns;
}

void expect_fits_page(const std::string& text) {
    for (const std::string& line : lines_of(text)) {
        EXPECT_LE(display_width(line), page_width) << line;
    }
}

TEST(CommandLine, PrintsHelpAndVersionOnRequest) {
    const Invocation help = reckon({"--help"});
    EXPECT_EQ(help.exit, Exit::success);
    EXPECT_TRUE(has(help.out, "check"));
    EXPECT_TRUE(has(reckon({"run", "--help"}).out, "--seed N"));
    EXPECT_TRUE(reckon({"--version"}).out.starts_with("reckon 0."));
}

TEST(CommandLine, ExitsWith2AndTheCauseOnBadUsageOrInput) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
        {{}, "Usage:"},
        {{"chekc", medic}, R"(unknown command "chekc"; did you mean "check"?)"},
        {{"run", medic}, "SCENARIO is required"},
        {{"run", medic, ambush, "--explian"}, R"(unknown option "--explian"; did you mean "--explain"?)"},
        {{"check", medic, "more"}, R"(unexpected argument "more")"},
        {{"run", medic, ambush, "--seed", "-1"}, "--seed must be a whole number"},
        {{"run", medic, ambush, "--seed=18446744073709551616"}, "--seed must be a whole number"},
        {{"run", medic, "missing.jsonl"}, "missing.jsonl: no such file"},
        {{"run", medic, RECKON_SOURCE_DIR}, "directory"},
        {{"run", ambush, medic}, "ambush.jsonl:1:"},
        {{"check", "missing.toml"}, "missing.toml: no such file"},
    };
    for (const auto& [arguments, cause] : mistakes) {
        const Invocation run = reckon(arguments);
        EXPECT_EQ(run.exit, Exit::bad_input) << cause;
        EXPECT_EQ(run.out, "");
        EXPECT_TRUE(has(run.err, cause));
    }
}

TEST(Run, PrintsTheThinksBeforeABadLine) {
    const ScratchFile scenario{"{\"t\": 0}\n{\"t\": 1, \"inputs\": {\"helth\": 1}}\n"};
    const Invocation run = reckon({"run", medic, scenario.path});
    EXPECT_EQ(run.exit, Exit::bad_input);
    EXPECT_TRUE(has(run.out, "start  follow"));
    EXPECT_TRUE(run.err.starts_with(scenario.path + ":2: ")) << run.err;
}

TEST(Run, DrawsByTheSeed) {
    const ScratchFile coin{"format = 1\npriorities.only = { rank = 1, pick = 'weighted' }\n"
                           "behavior = [{ name = 'heads' }, { name = 'tails' }]\n"};
    std::string bots;
    for (int bot = 0; bot < 40; ++bot) {
        bots += R"({"t": 0, "bot": )" + std::to_string(bot) + "}\n";
    }
    const auto draws = [&](const char* seed) { return reckon({"run", coin.path, "-", "--seed", seed}, bots).out; };
    EXPECT_EQ(draws("0"), reckon({"run", coin.path, "-"}, bots).out);
    EXPECT_EQ(draws("010"), draws("10"));
    EXPECT_NE(draws("0"), draws("10"));
}

TEST(Run, PrintsATimelineOfChangesOnly) {
    EXPECT_EQ('\n' + reckon({"run", medic, ambush}).out, R"(
   TIME  EVENT  DECISION       SCORE/REASON  NOTE
 0.000s  start  follow                1.000
 1.000s  stop   follow          interrupted  an ambush
         start  grenade on 7          1.392
 1.800s  stop   grenade on 7           done
         start  shoot on 8            0.750
 3.000s  stop   shoot on 8      interrupted  badly hurt
         start  flee                  1.000
 9.000s  stop   flee            interrupted  the fight is over
         start  follow                1.000
         claim  revive on 2           1.000
 9.500s  stop   follow          interrupted
         start  revive on 2           1.000

7 thinks, 6 starts, 5 stops, 2 lazy inputs asked
)");
}

TEST(Run, ShowsTheBotOnlyWhenThereAreSeveral) {
    const std::string text = "{\"t\": -50}\n{\"t\": 123456789, \"bot\": 12345}\n";
    const ScratchFile scenario{text};
    const std::string out = reckon({"run", medic, scenario.path}).out;
    EXPECT_TRUE(has(out, "    -0.050s      1  start  follow"));
    EXPECT_TRUE(has(out, "123456.789s  12345  start  follow"));

    const std::vector<std::string> piped = lines_of(reckon({"run", medic, "-"}, text).out);
    EXPECT_FALSE(has(piped.at(0), "BOT"));
    EXPECT_TRUE(has(piped.at(2), "BOT"));
}

TEST(Run, WarnsOfNanAndOfAClockThatWentBack) {
    const std::string scenario = "{\"t\": 900, \"inputs\": {\"health\": null}}\n{\"t\": 1000}\n{\"t\": 500}\n";
    const std::string timeline = reckon({"run", medic, "-"}, scenario).out;
    EXPECT_TRUE(has(timeline, "warn   health is NaN"));
    EXPECT_EQ(timeline.find("NaN"), timeline.rfind("NaN")) << "it was repeated";
    EXPECT_TRUE(has(timeline, "0.500s  warn   the clock went back, so this think counts as 1.000s"));

    const std::string explained = reckon({"run", medic, "-", "--explain"}, scenario).out;
    EXPECT_TRUE(has(explained, "Warning: health is NaN."));
    EXPECT_TRUE(has(explained, "Warning: the clock went back"));
}

TEST(Explain, RanksCandidatesUnderTheirPrioritiesWithEachCause) {
    const std::string out = reckon({"run", medic, ambush, "--explain"}).out;
    EXPECT_TRUE(has(out, R"text(
== 1.800s, bot 1, line 3
  Stops grenade on 7 (done) and starts shoot on 8 rather than shoot on 7 (0.750 against at most
  0.550).

  PRIORITY     CANDIDATE       SCORE  RESULT
  combat    >  shoot on 8      0.750  chosen
               shoot on 7    <=0.550  outscored: by shoot on 8
               grenade on 7    1.392  cooldown: 8s left
               grenade on 8    0.230  cooldown: 8s left
  fleeing      flee            0.000  vetoed: health is 100, needs below retreat_health (20)
  follow       follow          1.000  excluded: by shoot on 8 in priority combat

  No targets in fallen (for revive).

    CONSIDERATION                         VALUE      X  RESPONSE
  shoot on 8: weight 1 x 0.75 = 0.750
    target.in_sight is true                true             pass
    target.distance, inverted linear         10  0.250     0.750
  shoot on 7: weight 1 x 0.55 = 0.550 at most
    target.in_sight is true           not asked                ?
    target.distance, inverted linear         18  0.450     0.550

  Asked: target.in_sight of 8.

)text"));
    EXPECT_TRUE(has(out, "No targets in enemies (for grenade, shoot), nor in fallen (for revive)."));
    EXPECT_TRUE(has(out, "Claims: revive on 2."));
}

TEST(Explain, FoldsManyTargetsUnlessAskedForAll) {
    std::string line = R"({"t": 0, "targets": {"enemies": [{"id": 100, "distance": 40})";
    for (int id = 1; id < 40; ++id) {
        line += R"(, {"id": )" + std::to_string(id) + R"(, "distance": )" + std::to_string(id) + '}';
    }
    line += "]}}";
    const std::string brief = reckon({"run", medic, "-", "--explain"}, line).out;
    EXPECT_TRUE(has(brief, ">  grenade on 20"));
    EXPECT_TRUE(has(brief, "(77 more)"));
    EXPECT_TRUE(has(brief, "other targets of those above"));
    EXPECT_LT(lines_of(brief).size(), 30U);

    const std::string all = reckon({"run", medic, "-", "--explain-all"}, line).out;
    EXPECT_TRUE(has(all, "vetoed: target.distance is 40, where its curve gives 0"));
    EXPECT_TRUE(has(all, "also outranked"));
    EXPECT_FALSE(has(all, " more"));
}

TEST(Explain, StaysAlignedAndOnThePageWithAnyNames) {
    const ScratchFile definition{"format = 1\nbehavior = [{ name = 'best', weight = 2 }, { name = '火の玉' }, "
                                 "{ name = \"e\\u0301pe\\u0301e\" }, { name = \"a\\u001b[31m{}%s\" }, { name = '" +
                                 std::string(300, 'w') + "' }]\n"};
    const std::string line = R"({"t": 0, "note": "\u001b)" + std::string(300, 'n') + "\"}";
    const std::string out = reckon({"run", definition.path, "-", "--explain-all"}, line).out;
    EXPECT_EQ(columns_of(out, "1.000  outscored").size(), 1U) << out;
    EXPECT_TRUE(has(out, "a\\x1b[31m{}%s"));
    EXPECT_FALSE(has(out, "\x1b"));
    expect_fits_page(out);
    expect_fits_page(reckon({"run", definition.path, "-"}, line).out);
}

TEST(Table, MeasuresTerminalColumnsAndWrapsWithoutLoss) {
    EXPECT_EQ(display_width("火の玉"), 6U);
    EXPECT_EQ(display_width("e\u0301"), 1U);
    std::ostringstream out;
    print_row(out, std::vector<Column>{{.width = 5}, {.align = Align::right, .width = 3}, {.width = 7}},
              {"火の玉", "1", "one two three"}, 1);
    EXPECT_EQ(out.str(), " 火の     1  one two\n"
                         " 玉          three\n");
}

TEST(Check, PassesACleanDefinition) {
    const Invocation run = reckon({"check", medic, "--strict"});
    EXPECT_EQ(run.exit, Exit::success);
    EXPECT_EQ(run.out, medic + ": 5 behaviors, no warnings\n");
}

TEST(Check, PlacesAWarningAndFailsOnItOnlyWhenStrict) {
    const ScratchFile unused{"format = 1\n[inputs]\nmana = {}\n[[behavior]]\nname = 'idle'\n"};
    const Invocation run = reckon({"check", unused.path});
    EXPECT_EQ(run.exit, Exit::success);
    EXPECT_TRUE(run.out.starts_with(unused.path + ":3:1: warning: ")) << run.out;
    EXPECT_TRUE(has(run.out, "[unused_input]\n" + unused.path + ": 1 behavior, 1 warning\n"));
    EXPECT_EQ(reckon({"check", unused.path, "--strict"}).exit, Exit::check_failed);
}

TEST(Check, ListsAllErrorsTogether) {
    const ScratchFile broken{"format = 1\n[[behavior]]\nname = 'idle'\nwieght = 2\ncooldown = 5\n"};
    const Invocation run = reckon({"check", broken.path});
    EXPECT_EQ(run.exit, Exit::bad_input);
    EXPECT_EQ(lines_of(run.err).size(), 2U) << run.err;
}

} // namespace
} // namespace reckon::cli
