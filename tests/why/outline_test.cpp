#include <reckon/describe.hpp>
#include <reckon/outline.hpp>
#include <reckon/why_not.hpp>

#include "tests/support/cases.hpp"
#include "tests/support/random_world.hpp"
#include "tests/why/stage.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

namespace reckon::test::outlines {
namespace {

using Ids = std::vector<TargetId>;
using Labels = std::vector<std::string>;

struct Explained {
    Explained(const std::string& toml, const std::string& scenario) : think(play(define(toml), scenario)) {
        Workspace workspace;
        explanation = think.explain(workspace);
    }

    [[nodiscard]] Labels labels(const std::vector<std::size_t>& positions) const {
        Labels texts;
        for (const std::size_t position : positions) {
            const Candidate& candidate = explanation.candidates[position];
            texts.push_back(label(*explanation.definition, candidate.behavior, candidate.target));
        }
        return texts;
    }

    PlayedThink think;
    Explanation explanation;
};

/// The ids are the distances, and every enemy is vetoed.
Ids nearest_of(const std::string& considerations, const Ids& distances) {
    std::string enemies;
    for (const TargetId distance : distances) {
        const std::string number = std::to_string(distance);
        enemies.append(enemies.empty() ? "" : ", ")
            .append(R"({"id": )" + number)
            .append(R"(, "distance": )" + number + '}');
    }
    const Explained explained{R"(
[inputs]
reach = { default = 600 }
[targets.enemies]
distance = { range = [0, 900] }
near = { value = "target.distance < 600" }
[[behavior]]
name = "fire"
targets = "enemies"
considerations = [)" + considerations +
                                  "]\n",
                              R"({"t": 0, "targets": {"enemies": [)" + enemies + "]}}"};
    const Explanation& explanation = explained.explanation;
    Ids ids;
    for (const std::size_t at :
         nearest_first(explanation, explained.think.senses, explanation.definition->behaviors()[0])) {
        EXPECT_EQ(explanation.candidates[at].verdict, Verdict::vetoed);
        ids.push_back(explanation.candidates[at].target.value());
    }
    return ids;
}

TEST(NearestFirst, PutsTheNarrowestMissFirstHoweverTheGateIsWritten) {
    for (const char* gate :
         {R"({ input = "target.distance", above = 150, below = 600 })",
          R"({ input = "target.distance", above = 150, below = "reach" })",
          R"({ if = "target.distance > 150 and target.distance < reach" })",
          R"x({ if = "not (target.distance <= 150 or target.distance >= 600)" })x",
          R"({ if = "target.distance <= 150 or target.distance >= 600", factor = 0 })",
          R"({ input = "target.near", is = true }, { input = "target.distance", above = 150 })",
          R"({ input = "target.distance", curve = "points", points = [[0.17, 0], [0.4, 1], [0.66, 0]] })"}) {
        EXPECT_EQ(nearest_of(gate, {1, 602, 700, 1418}).front(), 602U) << gate;
        EXPECT_EQ(nearest_of(gate, {1, 149, 700, 1418}).front(), 149U) << gate;
        EXPECT_EQ(nearest_of(gate, {602, 700, 1418}), (Ids{602, 700, 1418})) << gate;
    }
    EXPECT_EQ(nearest_of(R"({ input = "target.distance", above = 1420 })", {1, 700, 1418}), (Ids{1418, 700, 1}));
}

TEST(NearestFirst, AmongEqualMissesPrefersWhatWouldScoreMost) {
    EXPECT_EQ(
        nearest_of(R"({ input = "reach", below = 1 }, { input = "target.distance", curve = "linear" })", {1, 5, 9}),
        (Ids{9, 5, 1}));
}

TEST(Outline, LeadsWithTheWinnerWhatItInterruptsAndTheNearestRivals) {
    const Explained explained{R"(
sets = ["off"]
[inputs]
calm = {}
[targets.enemies]
close = {}
[[behavior]]
name = "idle"
tier = 1
considerations = [{ input = "calm", is = true }]
[[behavior]]
name = "fire"
targets = "enemies"
considerations = [{ input = "target.close", curve = "linear" }]
[[behavior]]
name = "kick"
weight = 0.2
[[behavior]]
name = "shout"
weight = 0.1
[[behavior]]
name = "magic"
set = "off"
weight = 9
)",
                              R"({"t": 0, "inputs": {"calm": 1}}
{"t": 1, "inputs": {"calm": 0}, "targets": {"enemies": [{"id": 1, "close": 0.7}, {"id": 2, "close": 0.9}, {"id": 3, "close": 0.8}]}})"};
    const PriorityOutline brief = outline(explained.explanation, explained.think.senses).at(0);
    EXPECT_EQ(explained.labels(brief.leading), (Labels{"fire on 2", "fire on 3", "kick", "idle"}));
    ASSERT_EQ(brief.rest.size(), 3U);
    EXPECT_EQ(explained.labels(brief.rest[0]), Labels{"fire on 1"});
    EXPECT_EQ(explained.labels(brief.rest[2]), Labels{"magic"});
    EXPECT_EQ(outline(explained.explanation, explained.think.senses, SIZE_MAX).at(0).leading.size(), 6U);
}

/// Multiplies the numbers before the equals sign, as a reader would.
double product_by_hand(const std::string& arithmetic) {
    std::istringstream words{arithmetic};
    double product = 1;
    for (std::string word; words >> word && word != "=";) {
        product *= word.front() >= '0' && word.front() <= '9' ? std::stod(word) : 1;
    }
    return product;
}

void expect_steps_multiply_out(const Explanation& explanation, const Candidate& candidate, std::set<ScorePart>& parts) {
    double product = 1;
    for (const ScoreStep& step : score_steps(explanation, candidate)) {
        product *= step.multiplier;
        if (candidate.score > 0 && step.multiplier != 1) {
            parts.insert(step.part);
        }
    }
    const std::string text = arithmetic_text(explanation, candidate);
    EXPECT_NEAR(product, candidate.score, 1e-5 * product + 1e-20) << text;
    EXPECT_NEAR(product_by_hand(text), candidate.score, 1e-3 + 1e-5 * product) << text;
}

TEST(Outline, HoldsEveryCandidateOnceAndEveryScoreMultipliesOut) {
    std::set<ScorePart> parts;
    for (std::uint64_t seed = 0; seed < cases(150U); ++seed) {
        SCOPED_TRACE(seed);
        RandomWorld world{seed, 4, Features::format_2};
        Brain brain{world.definition, 1, seed};
        Senses senses{world.definition};
        Workspace workspace;
        for (int step = 0; step < 8; ++step) {
            world.step();
            world.meddle(brain);
            world.fill(senses, step % 2 == 0 ? Lazy::given : Lazy::withheld);
            const Explanation explanation = brain.explain(world.now, senses, workspace);
            std::vector<std::size_t> listed;
            for (const PriorityOutline& priority : outline(explanation, senses)) {
                listed.insert(listed.end(), priority.leading.begin(), priority.leading.end());
                for (const std::vector<std::size_t>& behavior : priority.rest) {
                    listed.insert(listed.end(), behavior.begin(), behavior.end());
                }
            }
            ASSERT_TRUE(std::ranges::is_permutation(listed, ranking(explanation)));
            for (const Candidate& candidate : explanation.candidates) {
                expect_steps_multiply_out(explanation, candidate, parts);
            }
            static_cast<void>(brain.think(world.now, senses, workspace));
        }
    }
    EXPECT_EQ(parts, (std::set{ScorePart::weight, ScorePart::curve, ScorePart::factor, ScorePart::momentum}));
}

TEST(TargetNames, KeepTheIdWhereTheNameCouldMeanAnother) {
    const TargetNames names{std::vector<Annotation>{{1, "Wolf"}, {2, "Wolf"}, {3, "A\n{}"}, {4, "1"}, {5, ""}}};
    EXPECT_EQ((Labels{names.of(1), names.of(3), names.of(4), names.of(5), names.of(6)}),
              (Labels{"1 (Wolf)", "A\\n{}", "4 (1)", "5", "6"}));
}

TEST(AVeto, ShortensAValueAndItsBoundWithoutChangingTheirOrder) {
    const auto veto = [](const std::string& health, const std::string& limit) {
        const Explained explained{"[inputs]\nhealth = {}\nlimit = {}\n[[behavior]]\nname = 'flee'\n"
                                  "considerations = [{ input = 'health', below = 'limit' }]\n",
                                  R"({"t": 0, "inputs": {"health": )" + health + R"(, "limit": )" + limit + "}}"};
        return describe(explained.explanation, explained.think.senses, explained.explanation.candidates.at(0));
    };
    EXPECT_EQ(veto("77.77777", "41.83378"), "vetoed: health is 77.78, needs below limit (41.83)");
    EXPECT_EQ(veto("41.834", "41.826"), "vetoed: health is 41.834, needs below limit (41.83)");
}

TEST(Remedies, AreShortWhereScoresCrossAndStillWin) {
    const DefinitionPtr definition = define(R"(
[inputs]
mood = {}
[[behavior]]
name = "sing"
considerations = [{ input = "mood", curve = "logistic" }, { input = "mood", curve = "linear", slope = -0.6, y_shift = 1 }]
[[behavior]]
name = "rest"
)");
    for (int hundredths = 20; hundredths < 20 + cases(40); ++hundredths) {
        Brain brain{definition, 1};
        ASSERT_TRUE(brain.set_weight_scale(definition->behaviors()[1], static_cast<float>(hundredths) / 100));
        Senses senses{definition};
        senses.set(definition->inputs()[0], 0.123456789F);
        const WhyNot answer = why_not(brain, Time{}, senses, definition->behaviors()[0]).value();
        const InputRemedy& remedy = answer.inputs.at(0);
        const std::string text = describe(answer, remedy);
        EXPECT_LE(text.size(), std::string_view{"mood at least about 0.1234, such as 0.123 (it is 0.1235)"}.size())
            << text;
        EXPECT_NEAR(remedy.to * 1000, std::round(remedy.to * 1000), 1e-3) << text;
        senses.set(definition->inputs()[0], remedy.to);
        Workspace workspace;
        EXPECT_EQ(brain.think(Time{}, senses, workspace).active[0].behavior, answer.behavior) << text;
    }
}

} // namespace
} // namespace reckon::test::outlines
