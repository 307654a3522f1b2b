// `why`, `show` and `report` on formulas, typed inputs, kinds, steps and positions.

#include "tests/cli/invoke.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace reckon::cli::with_formulas {
namespace {

using nlohmann::json;

/// A recording of a scenario, and what the commands say of it.
class Played {
public:
    Played(const std::string& definition, const std::string& scenario, const std::string& input = {}) {
        const Invocation run = reckon({"run", definition, scenario, "--record", recording_.path}, input);
        EXPECT_EQ(run.exit, Exit::success) << run.err;
    }

    /// Each stretch of spaces and line ends becomes one space.
    [[nodiscard]] std::string text(const std::string& command, std::vector<std::string> options = {}) const {
        return text_of(command, recording_.path, std::move(options));
    }

    [[nodiscard]] json object(const std::string& command, std::vector<std::string> options = {}) const {
        options.emplace_back("--json");
        return json::parse(text(command, std::move(options)));
    }

    /// `reckon show` of the snapshot of one think.
    [[nodiscard]] std::string shown(const std::string& time, std::vector<std::string> options = {}) const {
        const ScratchFile snapshot{""};
        EXPECT_TRUE(has(text("snapshot", {"--at", time, "-o", snapshot.path}), "Saved"));
        return text_of("show", snapshot.path, std::move(options));
    }

    static std::string text_of(const std::string& command, const std::string& file, std::vector<std::string> options) {
        options.insert(options.begin(), {command, file});
        const Invocation result = reckon(options);
        EXPECT_EQ(result.exit, Exit::success) << result.err;
        std::string out = result.out;
        std::ranges::replace(out, '\n', ' ');
        out.erase(std::unique(out.begin(), out.end(), [](char a, char b) { return a == ' ' && b == ' '; }), out.end());
        return out;
    }

private:
    ScratchFile recording_{""};
};

const std::string raiders = RECKON_SOURCE_DIR "/tests/why/data/raiders.toml";

Played raid() {
    return {raiders, RECKON_SOURCE_DIR "/tests/why/data/raid.jsonl"};
}

Played played(const std::string& toml, const std::string& scenario) {
    const ScratchFile definition{"format = 2\n" + toml};
    return {definition.path, "-", scenario};
}

TEST(WhyWithFormulas, ShowsTheChosenStepAndTheTargetThatFailsLeast) {
    const Played recording =
        played(R"(
max_active = 2
priorities = { work = { rank = 2 }, mouth = { rank = 1 } }
targets.friends.hurt = {}
[[behavior]]
name = "tend"
priority = "work"
targets = "friends"
steps = ["Goto", "Tend"]
considerations = [{ if = "target.hurt" }]
[[behavior]]
name = "soothe"
priority = "mouth"
targets = "friends"
considerations = [{ if = "chosen.work == 'Tend' and chosen.work == target.id" }]
)",
               R"({"t": 0, "targets": {"friends": [{"id": 1, "hurt": 0}, {"id": 3, "hurt": 1}]}})");
    const std::string text = recording.text("why", {"--at", "0", "--not", "soothe"});
    for (const char* part : {"the closest to running is soothe on 3", "(tend on 3 [1/2 Goto] == 'Tend' and",
                             "what work chose, which is tend on 3 [1/2 Goto]."}) {
        EXPECT_TRUE(has(text, part)) << text;
    }
}

TEST(UnansweredClaims, AreReportedWithTheirLikelyCauses) {
    const auto thinks = [](int count, const std::string& squad) {
        std::string scenario;
        for (int time = 0; time < count; ++time) {
            scenario += R"({"t": )" + std::to_string(time) + (time == 0 ? squad : "") + "}\n";
        }
        const Played recording = played("behavior = [{ name = 'haul', claim = {} }]", scenario);
        return recording.text("report") + recording.text("why", {"--at", "1s"});
    };
    const std::string alone = thinks(12, "");
    for (const char* part : {"Claims that no squad answers", "haul 1 12 --bot 1 --at 0.011s",
                             "calls `brief` before it adds the targets", "If a claim is still awaited"}) {
        EXPECT_TRUE(has(alone, part)) << alone;
    }
    EXPECT_FALSE(has(thinks(9, ""), "no squad answers"));
    EXPECT_FALSE(has(thinks(12, R"(, "squad": "a")"), "`brief`"));
}

TEST(WhyWithFormulas, PutsInTheValuesAndSaysWhereTheyAreFrom) {
    const Played recording = raid();
    const std::string text = recording.text("why", {"--at", "0", "--all"});
    for (const char* part : {"Its kind is sniper.", "x2 if target.health < 3 true x2 = 2 < 3", "= 200 / 800",
                             "weight 1.5 in kind sniper x factor 2 x 0.75 = 2.250", "reach 800 kind sniper",
                             "= 7 == fire on 7", "target.visible): targets 7, 8", "(8 < 5 or 2 > 2) is false",
                             "armor in ['health', 'laser']", R"(fire on 7 burst = 3, weapon = "laser")"}) {
        EXPECT_TRUE(has(text, part));
    }
    EXPECT_TRUE(has(recording.text("why", {"--at", "500"}), "which grace forgives for another 300ms"));
    EXPECT_TRUE(has(recording.text("why", {"--at", "2s"}),
                    "Stops fetch on 21 [1/2 Goto] (done) and starts fetch on 21 [2/2 Take]"));
}

TEST(WhyWithFormulas, HasTheSameInJson) {
    const Played recording = raid();
    const json think = recording.object("why", {"--at", "500"});
    EXPECT_EQ(think["bot_kind"], "sniper");
    EXPECT_EQ(think["active"][0]["params"], json::parse(R"({"weapon": "laser", "burst": 3})"));
    const json& fire = think["candidates"][0];
    EXPECT_EQ(fire["factor"], 2);
    EXPECT_EQ(fire["considerations"][0]["grace_left"], 300);
    EXPECT_EQ(fire["considerations"][1]["if"], "target.health < 3");
    EXPECT_EQ(fire["considerations"][2]["with_values"], "200 / 800");
    EXPECT_EQ(think["values"][0]["origin"], "kind");
    EXPECT_EQ(recording.object("why", {"--at", "2s"})["started"][0]["type"], "Take");
}

TEST(WhyWithFormulas, AdvisesRawInputsAndNamesTheKindThatGivesATrait) {
    const Played recording = raid();
    const std::string flee = recording.text("why", {"--at", "0", "--not", "flee"});
    EXPECT_TRUE(has(flee, "health below 5, such as"));
    EXPECT_TRUE(has(flee, "(it is 5 in kind sniper)"));
    const json fetch = recording.object("why", {"--at", "0", "--not", "fetch"})["why_not"];
    EXPECT_EQ(fetch["inputs"], json::array());
    EXPECT_EQ(fetch["mismatches"], json::parse(R"([{"input": "target.kind", "target": 20}])"));
    const std::string strafe = recording.text("why", {"--at", "0", "--not", "strafe", "--target", "8"});
    EXPECT_TRUE(has(strafe, "It depends on what hands chose, which is fire on 7."));
    EXPECT_TRUE(has(strafe, "target.visible of 7 = 0 (it is 1)"));
}

const std::string blasting = R"toml(
[targets.enemies]
x = { range = [0, 100] }
y = { range = [0, 100] }
[[behavior]]
name = "blast"
targets = "enemies"
considerations = [{ if = "count(enemies, hypot(target.x - outer.x, target.y - outer.y) < 5) >= 2" }]
)toml";

const std::string scattered = R"({"t": 0, "targets": {"enemies": [{"id": 1, "x": 90, "y": 0}, )"
                              R"({"id": 2, "x": 10, "y": 0}, {"id": 3, "x": 13, "y": 0}]}})";

TEST(WhyWithFormulas, ShowsACallThatReadsOuterForEachTarget) {
    const json values = played(blasting, scattered).object("why")["values"];
    ASSERT_EQ(values.size(), 3U);
    EXPECT_TRUE(has(values[0]["value"], "< 5) for 1"));
    EXPECT_EQ(values[0]["from"], "target 1");
    EXPECT_EQ(values[2]["raw"], 2);
    EXPECT_EQ(values[2]["from"], "targets 2, 3");
}

TEST(WhyWithFormulas, SearchesBothSidesOfOuter) {
    const json remedies = played(blasting, scattered).object("why", {"--not", "blast", "--target", "1"})["why_not"];
    std::map<int, double> thresholds;
    for (const json& remedy : remedies["inputs"]) {
        thresholds[remedy["target"]] = remedy["threshold"];
    }
    EXPECT_EQ(thresholds, (std::map<int, double>{{1, 18}, {2, 85}, {3, 85}}));
}

const std::string typed = R"(
[inputs]
ordered = { type = "id" }
since_hit = { type = "duration", range = ["0s", "10s"] }
stance = { values = ["calm", "angry"] }
[targets.enemies]
[targets.spots]
positions = { shape = "ring", radius = 2, spacing = 2 }
cover = { default = 0 }
[[behavior]]
name = "obey"
targets = "enemies"
considerations = [{ if = "target.id == ordered" }]
[[behavior]]
name = "avenge"
considerations = [{ if = "since_hit < 2s or stance == 'angry'" }]
[[behavior]]
name = "hide"
weight = 0.5
targets = "spots"
considerations = [{ if = "target.cover" }, { input = "since_hit", curve = "linear" }]
)";

const std::string typed_line =
    R"({"t": 0, "inputs": {"ordered": 18446744073709551615, "since_hit": "30s", "stance": "calm"}, "targets": )"
    R"({"enemies": [{"id": 18446744073709551614}], "spots": [{"at": [2, 0]}, {"at": [0, -2], "cover": 1}]}})"
    "\n";

TEST(WhyWithFormulas, WordsEachTypeAndNeverAdvisesAnotherId) {
    const Played recording = played(typed, typed_line);
    const std::string obey = recording.text("why", {"--not", "obey"});
    EXPECT_TRUE(has(obey, "18446744073709551614 == 18446744073709551615 is false"));
    EXPECT_TRUE(has(obey, "An id rules it out: ordered is 18446744073709551615. Found no change"));
    const std::string avenge = recording.text("why", {"--not", "avenge"});
    EXPECT_TRUE(has(avenge, "since_hit below 2s"));
    EXPECT_TRUE(has(avenge, "stance = angry (it is calm)"));
    EXPECT_TRUE(has(recording.text("why", {"--not", "hide", "--target", "2,0"}), "target.cover of (2, 0) = 1"));
}

TEST(ShowWithFormulas, PrintsTypedValuesAndPositions) {
    const Played recording = played(typed, typed_line + R"({"t": 100})");
    const std::string text = recording.shown("100");
    for (const char* part : {"ordered 18446744073709551615", "since_hit 30s", "stance calm", "spots (2, 0) cover 0",
                             "running hide on (0, -2)"}) {
        EXPECT_TRUE(has(text, part));
    }
    const json object = json::parse(recording.shown("100", {"--json"}));
    EXPECT_EQ(object["inputs"],
              json::parse(R"({"ordered": 18446744073709551615, "since_hit": 30000, "stance": "calm"})"));
    EXPECT_EQ(object["targets"]["spots"][1]["position"], json::parse("[0, -2]"));
}

TEST(ShowWithFormulas, PrintsKindsTraitsStepsAndGrace) {
    const Played recording = raid();
    EXPECT_TRUE(has(Played::text_of("show", raiders, {}), "sniper ranged flee_at 5, reach 800 fire 1.5"));
    EXPECT_EQ(recording.object("show")["bots"][0]["bot_kind"], "sniper");
    EXPECT_TRUE(has(recording.shown("0"), "flee_at 5 kind sniper reach 800 kind sniper threats 2 its formula"));
    EXPECT_TRUE(has(recording.shown("1s"), "has failed target.visible since 0.500s"));
    EXPECT_TRUE(has(recording.shown("2s"), "step 1, Goto, is done"));
}

const std::string fetching = R"(
[inputs]
wanted = { default = 1 }
[[behavior]]
name = "fetch"
steps = ["Goto", "Open", "Take"]
backoff = false
considerations = [{ if = "wanted" }]
)";

/// A think every 100ms, after the host has reported each of these outcomes in turn. An empty one reports nothing.
std::string reporting(const std::vector<std::string>& outcomes, std::size_t rounds) {
    std::string lines = "{\"t\": 0}\n";
    for (std::size_t i = 0; i < rounds * outcomes.size(); ++i) {
        const std::string& outcome = outcomes[i % outcomes.size()];
        lines += R"({"t": )" + std::to_string(100 * (i + 1)) +
                 (outcome.empty() ? "" : R"(, "finish": [{"behavior": "fetch", "outcome": ")" + outcome + "\"}]") +
                 "}\n";
    }
    return lines;
}

TEST(ReportWithFormulas, AllTheStepsAreOneRunAndNoLoop) {
    const json report = played(fetching, reporting({"done"}, 15)).object("report");
    EXPECT_EQ(report["behaviors"][0]["starts"], 6);
    EXPECT_EQ(report["behaviors"][0]["done"], 5);
    EXPECT_EQ(report["behaviors"][0]["by_host"], 0);
    EXPECT_EQ(report["loops"], json::array());
    EXPECT_EQ(report["work_cycles"], json::array());
}

TEST(ReportWithFormulas, AStepThatIsDoneDoesNotHideALaterFailure) {
    const json report = played(fetching, reporting({"done", "failed", ""}, 4)).object("report");
    EXPECT_EQ(report["behaviors"][0]["done"], 0);
    EXPECT_EQ(report["failures"].at(0)["longest"], 4);
}

TEST(ReportWithFormulas, ARunThatTimesOutBetweenStepsIsCountedSo) {
    const std::string hurried = "[[behavior]]\nname = 'fetch'\nsteps = ['Goto', 'Take']\nmax_run = '100ms'\n";
    const json use = played(hurried, reporting({"done"}, 1)).object("report")["behaviors"][0];
    EXPECT_EQ(use["timed_out"], 1);
    EXPECT_EQ(use["interrupted"], 0);
}

TEST(ReportWithFormulas, ARunThatEndsBetweenStepsWasInterrupted) {
    const std::string scenario = R"({"t": 0}
{"t": 100, "inputs": {"wanted": 0}, "finish": [{"behavior": "fetch", "outcome": "done"}]})";
    const json use = played(fetching, scenario).object("report")["behaviors"][0];
    EXPECT_EQ(use["done"], 0);
    EXPECT_EQ(use["interrupted"], 1);
}

TEST(ReportWithFormulas, WordsSuspectInputsByTheirType) {
    std::string scenario = typed_line;
    for (int time = 1; time <= 30; ++time) {
        scenario += "{\"t\": " + std::to_string(time) + "}\n";
    }
    const Played recording = played(typed, scenario);
    const std::string text = recording.text("report");
    EXPECT_TRUE(has(text, "since_hit 100% outside [0s, 10s]: it is 30s"));
    EXPECT_TRUE(has(text, "stance 100% always calm"));
    EXPECT_EQ(recording.object("report")["inputs"].size(), 3U) << "an id that is set is not stuck:\n" << text;
}

TEST(ReportWithFormulas, FindsADerivedInputThatIsNaN) {
    const std::string dividing = R"(
[inputs]
ammo = {}
share = { value = "ammo / ammo" }
[[behavior]]
name = "fire"
considerations = [{ input = "share", above = 0 }]
)";
    EXPECT_TRUE(has(played(dividing, R"({"t": 0, "inputs": {"ammo": 0}})").text("report"), "share 100% NaN"));
}

} // namespace
} // namespace reckon::cli::with_formulas
