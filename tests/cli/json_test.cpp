#include "tests/cli/invoke.hpp"
#include "tools/cli/src/json.hpp"

#include <limits>

namespace reckon::cli {
namespace {

std::vector<Json> parse_lines(const std::string& text) {
    std::vector<Json> values;
    for (const std::string& line : lines_of(text)) {
        values.push_back(Json::parse(line));
    }
    return values;
}

/// The rule of the worked cases: scores within 1e-4, all else exactly, further fields allowed.
void expect_match(const Json& actual, const Json& expected, const std::string& location) {
    if (expected.is_object()) {
        for (const auto& member : expected.items()) {
            ASSERT_TRUE(actual.contains(member.key())) << location << " lacks " << member.key();
            expect_match(actual[member.key()], member.value(), location + '.' + member.key());
        }
    } else if (expected.is_array()) {
        ASSERT_EQ(actual.size(), expected.size()) << location << ": " << actual;
        for (std::size_t i = 0; i < expected.size(); ++i) {
            expect_match(actual[i], expected[i], location + '[' + std::to_string(i) + ']');
        }
    } else if (location.ends_with(".score")) {
        EXPECT_NEAR(actual.get<double>(), expected.get<double>(), 1e-4) << location;
    } else {
        EXPECT_EQ(actual.dump(), expected.dump()) << location;
    }
}

void expect_case(const std::filesystem::path& stem) {
    const std::string name = stem.string();
    const Invocation explained = reckon({"run", name + ".toml", name + ".jsonl", "--json", "--explain"});
    ASSERT_EQ(explained.exit, Exit::success) << explained.err;
    std::ostringstream text;
    text << std::ifstream{name + ".expected.jsonl"}.rdbuf();
    const std::vector<Json> expected = parse_lines(text.str());
    std::vector<Json> actual = parse_lines(explained.out);
    ASSERT_EQ(actual.size(), expected.size()) << name;
    for (std::size_t i = 0; i < expected.size(); ++i) {
        expect_match(actual[i], expected[i], stem.filename().string() + ':' + std::to_string(i + 1));
        actual[i].erase("candidates");
    }
    EXPECT_EQ(parse_lines(reckon({"run", name + ".toml", name + ".jsonl", "--json"}).out), actual)
        << "explaining changed a decision of " << name;
}

TEST(RunJson, GivesTheExpectedResultOfEveryWorkedCase) {
    std::size_t cases = 0;
    for (const auto& entry : std::filesystem::directory_iterator{RECKON_SOURCE_DIR "/tests/data/cases"}) {
        if (std::filesystem::path path = entry.path(); path.extension() == ".toml") {
            expect_case(path.replace_extension());
            ++cases;
        }
    }
    EXPECT_GE(cases, 7U);
}

TEST(RunJson, AddsClaimsAndAskedOnlyWhenThereAreSome) {
    const std::vector<std::string> lines = lines_of(reckon({"run", medic, ambush, "--json"}).out);
    ASSERT_EQ(lines.size(), 7U);
    EXPECT_EQ(lines[0], R"({"t": 0, "bot": 1, "active": [{"behavior": "follow", "target": null, "score": 1}], )"
                        R"("started": [{"behavior": "follow", "target": null}], "stopped": []})");
    EXPECT_TRUE(has(lines[2], R"("asked": [{"input": "target.in_sight", "target": 8}])"));
    EXPECT_TRUE(has(lines[5], R"("claims": [{"behavior": "revive", "target": 2, "score": 1}])"));
    EXPECT_EQ(parse_lines(reckon({"run", medic, ambush, "--json", "--ask-all"}).out).at(2)["asked"].size(), 2U);
}

TEST(RunJson, ExplainsEachConsiderationAndObstacle) {
    const Json candidates =
        parse_lines(reckon({"run", medic, ambush, "--json", "--explain"}).out).at(2).at("candidates");
    expect_match(candidates, Json::parse(R"([
        {"behavior": "flee", "priority": "fleeing", "obstacles": [{"result": "vetoed", "consideration": 1}],
         "considerations": [{"input": "in_combat", "kind": "gate", "raw": 1, "x": null, "response": 1},
                            {"input": "health", "raw": 100, "response": 0}]},
        {"behavior": "grenade", "weight": 1.5, "result": "cooldown"},
        {"behavior": "grenade"},
        {"behavior": "shoot", "target": 7, "score_is_bound": true,
         "considerations": [{"raw": null, "response": null}, {"kind": "linear", "raw": 18}]},
        {"behavior": "shoot", "target": 8, "running": false, "obstacles": [],
         "considerations": [{"raw": 1}, {"x": 0.25, "response": 0.75}]},
        {"behavior": "follow",
         "obstacles": [{"result": "excluded", "priority": "combat", "rival": {"behavior": "shoot", "target": 8}}, {}]}
    ])"),
                 "candidates");
    EXPECT_EQ(candidates[1]["obstacles"][0]["time_left"], 8000);
}

TEST(RunJson, StaysJsonWithNanAndInfiniteInputs) {
    const Invocation run = reckon({"run", medic, "-", "--json", "--explain"},
                                  R"({"t": 0, "inputs": {"in_combat": null, "health": -1e39}})");
    const Json think = Json::parse(run.out);
    EXPECT_EQ(think["nan_inputs"], 1);
    expect_match(think["candidates"][0]["considerations"], Json::parse(R"([{"raw": "NaN"}, {"raw": "-Infinity"}])"),
                 "flee");
}

TEST(CheckJson, ListsWarningsAndErrorsWithTheirLocations) {
    const ScratchFile unused{"format = 1\n[inputs]\nmana = {}\n[[behavior]]\nname = 'idle'\n"};
    const Invocation warned = reckon({"check", unused.path, "--json", "--strict"});
    EXPECT_EQ(warned.exit, Exit::check_failed);
    expect_match(Json::parse(warned.out),
                 Json::parse(R"({"ok": false, "errors": [], "warnings": [{"kind": "unused_input", "line": 3}]})"), "");

    const ScratchFile broken{"format = 1\n[[behavior]]\nname = 'idle'\nwieght = 2\n"};
    const Invocation failed = reckon({"check", broken.path, "--json"});
    EXPECT_EQ(failed.exit, Exit::bad_input);
    EXPECT_TRUE(has(failed.err, broken.path + ":4:1: "));
    expect_match(Json::parse(failed.out), Json::parse(R"({"ok": false, "errors": [{"line": 4, "column": 1}]})"), "");
}

TEST(PrintJson, WritesShortestFloatsAndAnyText) {
    std::ostringstream out;
    print_json(out, {0.1F,
                     1e-7F,
                     2.0F,
                     UINT64_MAX,
                     std::numeric_limits<float>::infinity(),
                     {{"b\"\\,\n", "火\xFF"}, {"a", Json::array()}},
                     false,
                     std::optional{0.3F},
                     std::optional<Time>{},
                     Duration{250}});
    EXPECT_EQ(out.str(), R"([0.1, 1e-07, 2, 18446744073709551615, "Infinity", {"b\"\\,\n": "火)"
                         "\xEF\xBF\xBD"
                         R"(", "a": []}, false, 0.3, null, 250])"
                         "\n");
    EXPECT_TRUE(Json::accept(out.str()));
}

} // namespace
} // namespace reckon::cli
