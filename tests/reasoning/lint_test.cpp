#include <reckon/definition_file.hpp>
#include <reckon/limits.hpp>
#include <reckon/lint.hpp>

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace reckon {
namespace {

/// `[[behavior]]` with these keys, and these considerations.
std::string behavior(const std::string& name, const std::string& keys = "", const std::string& considerations = "") {
    return "[[behavior]]\nname = '" + name + "'\n" + keys + "\nconsiderations = [" + considerations + "]\n";
}

/// The warnings of a definition that has the inputs `health` and `limit`, apart from those two being unused.
std::vector<Warning> warnings(const std::string& text) {
    const std::string file = "format = 1\n" + text + "\n[inputs.health]\nrange = [0, 100]\n[inputs.limit]\n";
    std::vector<Warning> found = lint(*parse_definition(file, "test.toml").value());
    std::erase_if(found, [](const Warning& warning) {
        return warning.path == SpecPath{"inputs", "health"} || warning.path == SpecPath{"inputs", "limit"};
    });
    return found;
}

/// `kind at path` for each warning.
std::string summary(const std::vector<Warning>& found) {
    std::string text;
    for (const Warning& warning : found) {
        text += (text.empty() ? "" : ", ") + std::string{to_string(warning.kind)} + " at";
        for (const auto& part : warning.path) {
            const auto* key = std::get_if<std::string>(&part);
            text += " " + (key != nullptr ? *key : std::to_string(std::get<std::size_t>(part)));
        }
    }
    return text;
}

std::string summary(const std::string& text) {
    return summary(warnings(text));
}

std::string message(const std::string& text) {
    return warnings(text).at(0).message;
}

std::string judging(const std::string& considerations) {
    return summary(behavior("a", "", considerations));
}

const std::string playerbot = "preset = 'playerbot'\n";
const std::string hurt = "{ input = 'health', below = 50 }";
const std::string rising = "{ input = 'health', curve = 'linear' }";
const std::string soft_fear = "{ input = 'health', curve = 'logistic', invert = true }";

TEST(LintNeverWins, WeightUnderMinScore) {
    EXPECT_EQ(summary(behavior("a", "weight = 0")), "never_wins at behavior 0 weight");
    EXPECT_EQ(summary(behavior("a", "weight = 0.4\nmin_score = 0.5")), "never_wins at behavior 0 weight");
    EXPECT_EQ(summary(behavior("a", "weight = 0.5\nmin_score = 0.5")), "");
}

TEST(LintNeverWins, BestScoreUnderMinScoreCountsCompensationButNotMomentum) {
    const std::string half = "{ input = 'health', curve = 'linear', slope = 0.5 },";
    EXPECT_EQ(message(behavior("a", "min_score = 0.6", half)),
              R"(behavior "a" can never win: its best possible score is 0.5, under its min_score of 0.6. )"
              "Raise its weight or its curves, or lower min_score");
    EXPECT_EQ(summary(behavior("a", "min_score = 0.5", half)), "");
    EXPECT_EQ(summary(behavior("a", "min_score = 0.39", half + half)), "");
    EXPECT_EQ(summary("compensation = false\n" + behavior("a", "min_score = 0.39", half + half)),
              "never_wins at behavior 0");
}

TEST(LintNeverWins, NarrowPeaksAreFound) {
    for (const std::string curve :
         {"curve = 'normal', exponent = 100, x_shift = 0.1234", "curve = 'sine', x_shift = -3.1",
          "curve = 'points', points = [[0.5, 0], [0.50001, 1], [0.50002, 0]]",
          "curve = 'polynomial', exponent = 2, slope = -1000, x_shift = 0.3, y_shift = 1"}) {
        EXPECT_EQ(summary(behavior("a", "min_score = 0.99", "{ input = 'health', " + curve + " }")), "") << curve;
    }
}

TEST(LintNeverWins, ContradictoryGates) {
    const auto pair = [](const std::string& first, const std::string& second) {
        return judging("{ input = 'health', " + first + " }, { input = 'health', " + second + " }");
    };
    const std::string second_gate = "never_wins at behavior 0 considerations 1";
    EXPECT_EQ(pair("above = 50", "at_most = 50"), second_gate);
    EXPECT_EQ(pair("is = true", "is = false"), second_gate);
    EXPECT_EQ(pair("equals = 0", "is = true"), second_gate);
    EXPECT_EQ(pair("equals = 1", "equals = 2"), second_gate);
    EXPECT_EQ(pair("above = 'limit'", "at_most = 'limit'"), second_gate);
    EXPECT_EQ(pair("above = 50", "below = 30, when = 'starting'"), second_gate);
    EXPECT_EQ(judging("{ input = 'health', above = 70, below = 30 }"), "never_wins at behavior 0 considerations 0");

    EXPECT_EQ(pair("at_least = 50", "at_most = 50"), "");
    EXPECT_EQ(pair("at_least = 'limit'", "at_most = 'limit'"), "");
    EXPECT_EQ(pair("above = 'limit'", "below = 0"), "");
    EXPECT_EQ(pair("below = 30, when = 'starting'", "above = 50, when = 'running'"), "");
    EXPECT_EQ(pair("is = true", "above = 100"), "");
    EXPECT_EQ(judging("{ input = 'health', above = 1 }, { input = 'limit', below = 1 }"), "");
}

TEST(LintNeverWins, HistoryGatesConflictOnlyOnTheSameEntry) {
    const std::string old = "{ input = 'history.since_behavior', of = 'a', above = '2s' },";
    EXPECT_EQ(judging(old + "{ input = 'history.since_behavior', of = 'a', below = '2001ms' }"),
              "never_wins at behavior 0 considerations 1");
    EXPECT_EQ(summary(behavior("a", "", old + "{ input = 'history.since_behavior', of = 'b', below = '1s' }") +
                      behavior("b", "", hurt)),
              "");
}

TEST(LintNeverWins, NeedingARuntimeBeforeItStarts) {
    const std::string first = "never_wins at behavior 0 considerations 0";
    EXPECT_EQ(judging("{ input = 'history.runtime', above = '1s' }"), first);
    EXPECT_EQ(judging("{ input = 'history.runtime', curve = 'linear', range = [0, '5s'] }"), first);
    EXPECT_EQ(judging("{ input = 'history.runtime', above = '1s', when = 'running' }"), "");
    EXPECT_EQ(judging("{ input = 'history.runtime', below = '1s' }"), "");
    EXPECT_EQ(judging("{ input = 'history.runtime', curve = 'linear', range = ['5s', 0] }"), "");
}

TEST(LintNeverWins, BlamesASharedGateOrAPriorityOnceForAllItsBehaviors) {
    const std::string shared = "[considerations]\nhurt = " + hurt + "\nfit = { input = 'health', above = 80 }\n";
    EXPECT_EQ(summary(shared + "[priorities]\np = { rank = 1, requires = ['hurt', 'fit'] }\n" + behavior("a") +
                      behavior("b")),
              "never_wins at priorities p requires");
    EXPECT_EQ(summary("[considerations]\nbad = { input = 'health', above = 2, below = 1 }\n" +
                      behavior("a", "", "{ use = 'bad' }") + behavior("b", "", "{ use = 'bad' }")),
              "never_wins at considerations bad");
    EXPECT_EQ(message(shared + "[priorities]\np = { rank = 1, requires = ['fit'] }\n" +
                      behavior("a", "", "{ use = 'hurt' }")),
              R"(behavior "a" can never win: no value of "health" passes both "hurt" and the other gate on it. )"
              R"(Correct or remove one of them (priority "p" requires "fit"))");
}

TEST(LintNeverWins, OutscoredByAnAlwaysViableRival) {
    EXPECT_EQ(message(behavior("a", "", rising) + behavior("idle", "weight = 2")),
              R"(behavior "a" can never win: it scores at most 1, and "idle" is always viable with at least 2. )"
              R"(Lower the weight of "idle", or give it a gate or a lower tier)");
    EXPECT_EQ(summary(behavior("a", "", rising) + behavior("b", "", hurt) + behavior("idle", "weight = 2")),
              "never_wins at behavior 2");
    EXPECT_EQ(summary(behavior("a", "", rising) + behavior("idle", "weight = 0.9")), "");
}

TEST(LintNeverWins, ATieGoesToTheEarlierBehavior) {
    EXPECT_EQ(summary(behavior("idle") + behavior("a", "", hurt)), "never_wins at behavior 1");
    EXPECT_EQ(summary(behavior("a", "", hurt) + behavior("idle")), "");
}

TEST(LintNeverWins, AWeightedPriorityDropsOnlyThoseUnderItsCutoff) {
    const std::string priority = "[priorities]\np = { rank = 1, pick = 'weighted' }\n";
    EXPECT_EQ(summary(priority + behavior("a") + behavior("b", "weight = 0.5")), "");
    EXPECT_EQ(summary(priority + behavior("a") + behavior("b", "weight = 0.4")), "never_wins at behavior 1");
}

std::string fleeing(const std::string& keys, const std::string& considerations) {
    return behavior("flee", "priority = 'fleeing'\n" + keys, considerations) +
           behavior("attack", "priority = 'combat'", hurt) + behavior("rest", "priority = 'idle'");
}

TEST(LintStarves, AnInvertedLogisticFleesAtFullHealth) {
    EXPECT_EQ(summary(playerbot + fleeing("", soft_fear)), "starves at behavior 0");
    EXPECT_EQ(message(playerbot + fleeing("", soft_fear)),
              R"(behavior "flee" starves those under it, so "attack" and "rest" can never win: it still scores )"
              R"(0.00669 when "health" is 100, and never falls below its min_score of 1e-06. Add a gate such as )"
              R"({ input = "health", below = 50 }, or raise its min_score well above 0.00837)");
}

TEST(LintStarves, WithTargetsOnlyThoseThatWeighANeed) {
    const auto beside_attack = [](const std::string& keys) {
        return summary("inputs.calm = {}\ntargets.foes = {}\nbehavior = [{ name = 'attack', "
                       "targets = 'foes' }, { name = 'other', " +
                       keys +
                       " }, { name = 'rest', weight = 2, considerations = "
                       "[{ input = 'calm', is = true }, { input = 'health', below = 5 }] }]");
    };
    const std::string need = "considerations = [{ input = 'health', curve = 'linear', invert = true }";
    EXPECT_EQ(beside_attack("tier = -1, " + need + "]"), "starves_with_targets at behavior 0");
    EXPECT_EQ(beside_attack(need + "]"), "starves_with_targets at behavior 0");
    EXPECT_EQ(beside_attack("weight = 2, " + need + "]"), "");
    EXPECT_EQ(beside_attack(need + ", { input = 'calm', is = true }]"), "");
    EXPECT_EQ(beside_attack("tier = -1"), "");
}

TEST(LintNames, TypesThatDifferOnlyInCaseOrSeparatorsAreTwo) {
    const auto of_types = [](const std::string& first, const std::string& second) {
        return summary("behavior = [{ name = 'a', cooldown = '1s', type = '" + first +
                       "' }, { name = 'b', cooldown = '1s', type = '" + second + "' }]");
    };
    EXPECT_EQ(of_types("Potion", "potion"), "similar_names at behavior 1 type");
    EXPECT_EQ(of_types("DrinkPotion", "drink_potion"), "similar_names at behavior 1 type");
    EXPECT_EQ(of_types("Potion", "Potion"), "");
    EXPECT_EQ(of_types("Potion", "Portion"), "");
}

TEST(LintNames, AParamOneSlipFromAnotherIsLikelyMisspelled) {
    const auto of_params = [](const std::string& odd, const std::string& usual) {
        const auto behavior = [](const std::string& name, const std::string& param) {
            return "{ name = '" + name + "', cooldown = '1s', params = { " + param + " = 1 } },";
        };
        return summary(lint(*parse_definition("format = 2\nbehavior = [" + behavior("a", odd) + behavior("b", usual) +
                                                  behavior("c", usual) + "]",
                                              "f")
                                 .value()));
    };
    using Pairs = std::vector<std::pair<std::string, std::string>>;
    for (const auto& [odd, usual] : Pairs{{"giat", "gait"}, {"sped", "speed"}, {"weapen", "weapon"}}) {
        EXPECT_EQ(of_params(odd, usual), "similar_names at behavior 0 params " + odd);
    }
    for (const auto& [one, other] : Pairs{{"slot1", "slot2"},
                                          {"aim_x", "aim_y"},
                                          {"items", "item"},
                                          {"tile", "time"},
                                          {"dx", "dy"},
                                          {"min_range", "max_range"}}) {
        EXPECT_EQ(of_params(one, other), "") << one;
    }
}

TEST(LintStarves, NotWhenAnythingCanMakeItUnviable) {
    for (const std::string keys : {"min_score = 0.05", "cooldown = '1s'", "target_cooldown = '1s'",
                                   "retry_after = '1s'", "delay = ['1s', '2s']", "claim = { limit = 1 }"}) {
        EXPECT_EQ(summary(playerbot + fleeing(keys, soft_fear)), "") << keys;
    }
    EXPECT_EQ(summary(playerbot + fleeing("", soft_fear + "," + hurt)), "");
    EXPECT_EQ(summary(playerbot + fleeing("", rising)), "");
    EXPECT_EQ(summary(playerbot + "sets = ['timid']\n" + fleeing("set = 'timid'", soft_fear)), "");
    EXPECT_EQ(summary(playerbot + "[considerations]\nhurt = " + hurt + "\n[priorities.fleeing]\nrequires = ['hurt']\n" +
                      fleeing("", soft_fear)),
              "");
}

TEST(LintStarves, LowerTiersButNotHigherOnes) {
    EXPECT_EQ(summary(behavior("a", "tier = 1") + behavior("b", "weight = 9", hurt)), "starves at behavior 0");
    EXPECT_EQ(summary(behavior("a", "tier = -1\nweight = 9") + behavior("b", "", hurt)), "");
}

TEST(LintStarves, OnlyPrioritiesThatCannotRunBesideIt) {
    const auto above = [](const std::string& top, const std::string& keys) {
        return summary(top + "\n[priorities]\nlow = { rank = 1 }\nhigh = { rank = 2" + keys + " }\n" +
                       behavior("a", "priority = 'high'") + behavior("b", "priority = 'low'", hurt));
    };
    EXPECT_EQ(above("", ""), "starves at behavior 0");
    EXPECT_EQ(above("max_active = 2", ""), "");
    EXPECT_EQ(above("max_active = 2", ", exclusive = true"), "starves at behavior 0");
    EXPECT_EQ(above("max_active = 2", ", excludes = ['low']"), "starves at behavior 0");
}

TEST(LintStarves, NotAPriorityThatOverridesItOrThatAThirdLetsThrough) {
    EXPECT_EQ(summary(playerbot + behavior("rest", "priority = 'idle'") + behavior("lie", "priority = 'dead'", hurt)),
              "");
    EXPECT_EQ(summary("max_active = 2\n[priorities]\nlow = { rank = 1 }\ntop = { rank = 3 }\n"
                      "mid = { rank = 2, excludes = ['low', 'top'] }\n" +
                      behavior("a", "priority = 'top'", hurt) + behavior("b", "priority = 'mid'") +
                      behavior("c", "priority = 'low'", hurt)),
              "");
}

TEST(LintMaxRun, NeedsSomethingThatHoldsTheRetryBack) {
    const std::string warning = "max_run_without_retry at behavior 0 max_run";
    EXPECT_EQ(summary(behavior("a", "max_run = '5s'")), warning);
    EXPECT_EQ(summary(behavior("a", "max_run = '5s'\ncooldown = '9s'\nhistory_on = ['done']")), warning);
    EXPECT_EQ(summary(behavior("a", "max_run = '5s'\ncooldown = '9s'")), "");
    EXPECT_EQ(summary(behavior("a", "max_run = '5s'\nretry_after = '9s'")), "");
}

const std::string idler = '\n' + behavior("a", "priority = 'idle'");

TEST(LintAllows, SaysWhyItHasNoEffect) {
    const auto cause = [](const std::string& top, const std::string& priorities) {
        const auto found = warnings(playerbot + top + "\n[priorities]\n" + priorities + "\n" + idler);
        return found.size() == 1 ? found[0].message.substr(found[0].message.find("no effect") + 9) : summary(found);
    };
    const std::string two = "max_active = 2";
    EXPECT_EQ(cause(two, "casting.allows = ['movement']"), "");
    EXPECT_EQ(cause(two, "combat = { allows = ['follow'], exclusive = false }"), "");
    EXPECT_EQ(cause(two, "casting.allows = ['social']"),
              R"(: no preset makes "casting" and "social" exclude each other. Remove it)");
    EXPECT_EQ(cause(two, "casting.allows = ['movement']\nmovement.excludes = ['casting']"),
              R"(: an excludes also names "casting" and "movement", and beats it. Remove one of the two)");
    EXPECT_EQ(cause(two, "fleeing.allows = ['combat']"),
              R"(: one of "combat" and "fleeing" overrides the other, so they never run together. )"
              "Change its overrides");
    EXPECT_EQ(cause(two, "follow.allows = ['combat']\nidle.allows = ['combat']"),
              R"( while "combat" is exclusive. Set exclusive = false on "combat", unless the host does so per bot)");
    EXPECT_EQ(cause("", "casting.allows = ['movement', 'follow']"),
              " while max_active is 1. Raise max_active, unless the host does so per bot");
}

TEST(LintAllows, PointsAtTheName) {
    EXPECT_EQ(summary(playerbot + "max_active = 2\n[priorities]\ncasting.allows = ['movement', 'idle']\n" + idler),
              "allows_no_effect at priorities casting allows 1");
}

TEST(LintFlatCurve, FlatByParameterOrByClamping) {
    for (const std::string curve :
         {"'linear', slope = 0, y_shift = 0.5", "'linear', y_shift = 1", "'linear', slope = -1",
          "'logistic', x_shift = 5", "'points', points = [[0, 0.3], [1, 0.3]]"}) {
        EXPECT_EQ(judging("{ input = 'health', curve = " + curve + " }"), "flat_curve at behavior 0 considerations 0");
    }
    EXPECT_EQ(judging("{ input = 'health', curve = 'linear', slope = 0.001, y_shift = 0.9 }"), "");
    EXPECT_EQ(judging("{ input = 'health', curve = 'sine' }"), "");
}

TEST(LintFlatCurve, IsOneWarningWhateverFollowsFromIt) {
    EXPECT_EQ(summary(playerbot + fleeing("", "{ input = 'health', curve = 'linear', y_shift = 1 }")),
              "flat_curve at behavior 0 considerations 0");
    const std::string shared = "[considerations]\ndown = { input = 'health', curve = 'linear', slope = -1 }\n" +
                               behavior("a", "", "{ use = 'down' }") + behavior("b", "", "{ use = 'down' }");
    EXPECT_EQ(summary(shared), "flat_curve at considerations down");
    EXPECT_EQ(message(shared), R"(the curve on "health" is flat: it gives 0 for every value, so a behavior with it )"
                               "can never win. Change its slope or shifts, or remove it");
}

TEST(LintUnused, InputsCountAsUsedWhenReadOrABound) {
    EXPECT_EQ(summary("[inputs.mana]\n" + behavior("a")), "unused_input at inputs mana");
    EXPECT_EQ(summary("[inputs.mana]\n" + behavior("a", "", "{ input = 'mana', is = true }")), "");
    EXPECT_EQ(summary("[inputs.mana]\n" + behavior("a", "", "{ input = 'health', above = 'mana' }")), "");
}

TEST(LintUnused, ATargetInputIsUsedOnlyInTheGroupThatIsRead) {
    const std::string groups = "[targets.foes]\nnear = {}\n[targets.pals]\nnear = {}\nfar = {}\n"
                               "[considerations]\nclose = { input = 'target.near', is = true }\n" +
                               behavior("a", "targets = 'foes'", "{ use = 'close' }");
    EXPECT_EQ(summary(groups), "unused_input at targets pals");
    EXPECT_EQ(summary(groups + behavior("b", "targets = 'pals'", "{ input = 'target.far', is = true }")),
              "unused_input at targets pals near");
}

TEST(LintUnused, AnUnusedConsiderationDoesNotAlsoCondemnItsInput) {
    EXPECT_EQ(summary("[inputs.mana]\n[considerations]\nfull = { input = 'mana', is = true }\n" + behavior("a")),
              "unused_consideration at considerations full");
}

TEST(LintUnused, Sets) {
    EXPECT_EQ(summary("sets = ['healer', 'tank']\n" + behavior("a", "set = 'healer'")), "unused_set at sets 1");
}

TEST(Lint, HavingNoBehaviorsIsTheOnlyWarning) {
    EXPECT_EQ(summary(""), "no_behaviors at behavior");
    EXPECT_EQ(summary("sets = ['tank']\n[inputs.mana]\n"), "no_behaviors at behavior");
}

TEST(Lint, NamesStayOnOneLine) {
    EXPECT_EQ(message("[inputs.\"a\\nb\"]\n" + behavior("a")).find('\n'), std::string::npos);
}

TEST(Lint, HandlesADefinitionAtTheLimits) {
    DefinitionSpec spec{.inputs = {{"health", Range{}}}};
    const Consideration gentle{.input = "health", .rule = Curve{.slope = 0.01F, .y_shift = 0.99F}};
    for (std::size_t i = 0; i < limits::behaviors; ++i) {
        spec.behaviors.push_back({.name = std::to_string(i),
                                  .tier = static_cast<std::int64_t>(i),
                                  .considerations = std::vector(limits::considerations, gentle)});
    }
    const std::vector<Warning> found = lint(*compile(std::move(spec)).value());
    ASSERT_EQ(found.size(), limits::behaviors - 1);
    EXPECT_NE(found.back().message.find(R"("0", "1", "2" and 4092 more)"), std::string::npos);
}

} // namespace
} // namespace reckon
