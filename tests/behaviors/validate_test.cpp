#include <reckon/definition.hpp>
#include <reckon/internal/hosts.hpp>
#include <reckon/limits.hpp>
#include <reckon/types/spec.hpp>

#include "tests/behaviors/sample_spec.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <string>

namespace reckon {
namespace {

using namespace std::chrono_literals;
using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// Each check judges `spec` and then puts the sample back.
struct Validate : ::testing::Test {
    DefinitionSpec spec = test::sample_spec();

    BehaviorSpec& fireball() { return spec.behaviors[0]; }
    BehaviorSpec& rest() { return spec.behaviors[1]; }
    PrioritySpec& low() { return spec.priorities[0]; }
    PrioritySpec& high() { return spec.priorities[1]; }

    std::vector<Error> errors() { return validate(std::exchange(spec, test::sample_spec())); }

    AssertionResult passes() {
        const auto found = errors();
        return found.empty() ? AssertionSuccess() : AssertionFailure() << to_string(found);
    }

    /// Exactly one error, at `path`.
    AssertionResult fails(const std::string& path, std::string_view words = "") {
        const auto found = errors();
        const std::string text = to_string(found);
        const bool right = found.size() == 1 && text.starts_with(path + ": ") && text.find(words) != std::string::npos;
        return right ? AssertionSuccess() : AssertionFailure() << found.size() << " errors: " << text;
    }

    /// On the behavior without targets.
    AssertionResult refuses(Consideration consideration, const std::string& key, std::string_view words = "") {
        rest().considerations = {std::move(consideration)};
        return fails("behavior[1].considerations[0]" + key, words);
    }

    AssertionResult refuses_curve(Curve curve, const std::string& key, std::string_view words = "") {
        return refuses({.input = "health", .rule = std::move(curve)}, key, words);
    }

    AssertionResult accepts(Consideration consideration) {
        rest().considerations = {std::move(consideration)};
        return passes();
    }

    template <class Item> static void grow(std::vector<Item>& items, std::size_t size, Item item = {}) {
        while (items.size() < size) {
            item.name = "name" + std::to_string(items.size());
            items.push_back(item);
        }
    }
};

TEST_F(Validate, AcceptsTheSampleAndAnEmptySpec) {
    EXPECT_TRUE(passes());
    spec = {};
    EXPECT_TRUE(passes());
}

TEST_F(Validate, HoldsSettingsToTheirRanges) {
    for (const std::int64_t count : {-1, 0, 9}) {
        spec.max_active = count;
        EXPECT_TRUE(fails("max_active", "1 to 8"));
    }
    for (const float momentum : {0.99F, 1.1e6F, not_a_number}) {
        spec.momentum = momentum;
        EXPECT_TRUE(fails("momentum", "1 to 1000000"));
        rest().momentum = momentum;
        EXPECT_TRUE(fails("behavior[1].momentum"));
    }
    for (const float min_score : {9e-13F, infinity, not_a_number}) {
        spec.min_score = min_score;
        EXPECT_TRUE(fails("min_score"));
        rest().min_score = min_score;
        EXPECT_TRUE(fails("behavior[1].min_score"));
    }
    for (const float weight : {-1.0F, 1.1e6F, not_a_number}) {
        rest().weight = weight;
        EXPECT_TRUE(fails("behavior[1].weight"));
    }
    low().cutoff = 1.5F;
    EXPECT_TRUE(fails("priorities.low.cutoff"));
}

TEST_F(Validate, AcceptsValuesOnTheirLimits) {
    spec.max_active = 8;
    spec.momentum = 1e6F;
    spec.min_score = 1e-12F;
    spec.history_expiry = 0ms;
    low().cutoff = 1.0F;
    rest().weight = 0;
    rest().delay = {limits::duration, limits::duration};
    rest().claim = ClaimSpec{4096, 1ms};
    rest().history_on.emplace();
    EXPECT_TRUE(accepts({.input = "health", .rule = Curve{CurveKind::normal, {}, -1000.0F, 100.0F, 10.0F, -10.0F}}));
}

TEST_F(Validate, HoldsDurationsToThirtyDays) {
    for (const Duration wrong : {Duration{-1}, limits::duration + 1ms, forever}) {
        for (const auto& [key, field] : {std::pair{"cooldown", &BehaviorSpec::cooldown},
                                         {"target_cooldown", &BehaviorSpec::target_cooldown},
                                         {"retry_after", &BehaviorSpec::retry_after},
                                         {"commit", &BehaviorSpec::commit},
                                         {"max_run", &BehaviorSpec::max_run}}) {
            rest().*field = wrong;
            EXPECT_TRUE(fails(std::string{"behavior[1]."} + key, "30 days"));
        }
        spec.history_expiry = wrong;
        EXPECT_TRUE(fails("history_expiry"));
        rest().delay = {wrong, wrong};
        EXPECT_TRUE(fails("behavior[1].delay"));
        rest().claim = ClaimSpec{1, wrong};
        EXPECT_TRUE(fails("behavior[1].claim.lease"));
        EXPECT_TRUE(refuses({.input = "history.runtime", .rule = Gate{.above = wrong}}, ".above"));
        EXPECT_TRUE(refuses({.input = "history.runtime", .rule = Curve{.range = TimeRange{0s, wrong}}}, ".range[1]"));
    }
}

TEST_F(Validate, RefusesABackwardDelayAndAnEmptyClaim) {
    rest().delay = {3s, 1s};
    EXPECT_TRUE(fails("behavior[1].delay", "from 3s to 1s"));
    rest().claim = ClaimSpec{0};
    EXPECT_TRUE(fails("behavior[1].claim.limit", "1 to 4096"));
    rest().claim = ClaimSpec{1, 0s};
    EXPECT_TRUE(fails("behavior[1].claim.lease", "above 0"));
}

TEST_F(Validate, RefusesNumbersThatNameNoEnumerator) {
    spec.preset = static_cast<Preset>(2);
    rest().priority = "combat";
    EXPECT_TRUE(fails("preset"));
    low().pick = static_cast<Pick>(2);
    EXPECT_TRUE(fails("priorities.low.pick"));
    rest().retry_scope = static_cast<RetryScope>(2);
    EXPECT_TRUE(fails("behavior[1].retry_scope"));
    rest().history_on = {StopReason::done, static_cast<StopReason>(5)};
    EXPECT_TRUE(fails("behavior[1].history_on[1]"));
    EXPECT_TRUE(refuses_curve({.kind = static_cast<CurveKind>(7), .exponent = 2.0F}, ".curve"));
    EXPECT_TRUE(refuses({.input = "health", .rule = Gate{.is = true, .when = static_cast<When>(3)}}, ".when"));
}

TEST_F(Validate, RefusesRepeatedNames) {
    spec.sets.emplace_back("healer");
    EXPECT_TRUE(fails("sets[1]", R"("healer" is declared twice)"));
    spec.inputs.push_back({"health"});
    EXPECT_TRUE(fails("inputs.health"));
    spec.groups.push_back({"enemies"});
    EXPECT_TRUE(fails("targets.enemies"));
    spec.groups[0].inputs.push_back({"distance"});
    EXPECT_TRUE(fails("targets.enemies.distance"));
    spec.considerations.push_back(spec.considerations[0]);
    EXPECT_TRUE(fails("considerations.at_peace"));
    spec.priorities.push_back(high());
    EXPECT_TRUE(fails("priorities.high", "twice"));
    rest().name = "fireball";
    EXPECT_TRUE(fails("behavior[1].name"));
    low().excludes = {"high", "high"};
    EXPECT_TRUE(fails("priorities.low.excludes[1]", "twice"));
    low().required.emplace_back("at_peace");
    EXPECT_TRUE(fails("priorities.low.requires[1]", "twice"));
    rest().history_on = {StopReason::done, StopReason::done};
    EXPECT_TRUE(fails("behavior[1].history_on[1]", "twice"));
}

TEST_F(Validate, NamesAreAnyTextThatIsNotEmpty) {
    for (const char* name : {"é", "火の玉", "\xF0\x9F\x94\xA5", "a.b c\t\n", "\xC2\x80", "\xF4\x8F\xBF\xBF"}) {
        rest().name = name;
        EXPECT_TRUE(passes());
    }
    for (const char* bytes :
         {"\xE9", "\x80", "\xC0\xAF", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE7\x81 "}) {
        rest().name = bytes;
        EXPECT_TRUE(fails("behavior[1].name", "UTF-8"));
        rest().type = bytes;
        EXPECT_TRUE(fails("behavior[1].type", "UTF-8"));
        spec.inputs[0].note = bytes;
        EXPECT_TRUE(fails("inputs.health.note", "UTF-8"));
    }
    rest().name.clear();
    EXPECT_TRUE(fails("behavior[1].name", "needs a name"));
}

TEST_F(Validate, InputNamesHaveNoDotAndATargetsIsNotId) {
    spec.inputs.push_back({"pet.health"});
    rest().considerations[0].input = "pet.health";
    EXPECT_TRUE(fails("inputs.pet.health", "dot"));
    spec.groups[0].inputs.push_back({"id"});
    EXPECT_TRUE(fails("targets.enemies.id"));
    spec.inputs.push_back({"id"});
    spec.groups[0].inputs.push_back({"note"});
    EXPECT_TRUE(passes());
    spec.groups[0].inputs.push_back({"note"});
    spec.groups[0].note = "no file could hold both";
    EXPECT_TRUE(fails("targets.enemies.note"));
}

TEST_F(Validate, ARangeHasAFiniteWidthAfterSnapping) {
    for (const Range range : {Range{1, 1}, {0, 1e-31F}, {-3e38F, 3e38F}, {0, infinity}, {not_a_number, 1}}) {
        spec.inputs[0].range = range;
        EXPECT_TRUE(fails("inputs.health.range"));
        EXPECT_TRUE(refuses_curve({.range = range}, ".range"));
    }
    spec.inputs[0].range = {100, 0};
    spec.min_score = 0.1F;
    EXPECT_TRUE(passes());
    spec.groups[0].inputs[0].default_value = infinity;
    EXPECT_TRUE(fails("targets.enemies.distance.default"));
}

TEST_F(Validate, SuggestsTheNearName) {
    rest().priority = "lwo";
    EXPECT_TRUE(fails("behavior[1].priority", R"(unknown priority "lwo"; did you mean "low"?)"));
    rest().set = "Healer";
    EXPECT_TRUE(fails("behavior[1].set", R"(mean "healer")"));
    fireball().targets = "enemis";
    EXPECT_TRUE(fails("behavior[0].targets", R"(mean "enemies")"));
    low().allows = {"hihg"};
    EXPECT_TRUE(fails("priorities.low.allows[0]", R"(mean "high")"));
    low().required = {"at_pace"};
    EXPECT_TRUE(fails("priorities.low.requires[0]", R"(mean "at_peace")"));
    EXPECT_TRUE(refuses({.use = "at_pace"}, ".use", R"(mean "at_peace")"));
    for (const auto& [typed, meant] : {std::pair{"helth", "health"},
                                       {"distance", "target.distance"},
                                       {"distanse", "target.distance"},
                                       {"target.distanse", "target.distance"},
                                       {"enemies.distance", "target.distance"},
                                       {"target.health", "health"},
                                       {"runtime", "history.runtime"},
                                       {"history.since_typ", "history.since_type"}}) {
        fireball().considerations[0].input = typed;
        EXPECT_TRUE(fails("behavior[0].considerations[0].input", std::string{"did you mean \""} + meant + "\"?"));
    }
}

TEST_F(Validate, AConsiderationIsAGateACurveOrABareUse) {
    EXPECT_TRUE(refuses({}, "", R"(needs an "input")"));
    EXPECT_TRUE(refuses({.input = "health"}, "", R"(needs a "curve")"));
    EXPECT_TRUE(refuses({.input = "health", .rule = Gate{.when = When::starting}}, "", "a gate needs"));
    EXPECT_TRUE(refuses({.input = "health", .use = "at_peace"}, ".input"));
    EXPECT_TRUE(refuses({.rule = Gate{.below = 1.0F}, .use = "at_peace"}, ".below"));
    EXPECT_TRUE(refuses({.use = "at_peace", .name = "calm"}, ".name"));
    EXPECT_TRUE(accepts({.use = "at_peace", .note = "why"}));
    spec.considerations[1].consideration = {.use = "at_peace"};
    EXPECT_TRUE(fails("considerations.close.use", "may not use another"));
}

TEST_F(Validate, ABoundFitsItsInput) {
    EXPECT_TRUE(accepts({.input = "health", .rule = Gate{.above = "path_length"}}));
    EXPECT_TRUE(refuses({.input = "health", .rule = Gate{.above = "helth"}}, ".above", R"(mean "health")"));
    EXPECT_TRUE(refuses({.input = "health", .rule = Gate{.equals = "target.distance"}}, ".equals", "own inputs"));
    EXPECT_TRUE(refuses({.input = "health", .rule = Gate{.at_least = not_a_number}}, ".at_least", "finite"));
    EXPECT_TRUE(refuses({.input = "health", .rule = Gate{.at_most = Duration{1s}}}, ".at_most", "is a number"));
    EXPECT_TRUE(refuses({.input = "history.runtime", .rule = Gate{.below = 5.0F}}, ".below", "duration"));
    EXPECT_TRUE(refuses({.input = "history.runtime", .rule = Gate{.below = "health"}}, ".below", "duration"));
    EXPECT_TRUE(refuses({.input = "history.runtime", .rule = Gate{.is = true}}, ".is"));
    EXPECT_TRUE(refuses({.input = "history.runtim", .rule = Gate{.below = "2s"}}, ".input"));
}

TEST_F(Validate, ACurveTakesOnlyItsOwnParameters) {
    const std::vector<Point> line{{0, 0}, {1, 1}};
    for (const CurveKind kind : {CurveKind::linear, CurveKind::logit, CurveKind::sine}) {
        EXPECT_TRUE(refuses_curve({.kind = kind, .exponent = 1.0F}, ".exponent", "does not use"));
    }
    EXPECT_TRUE(refuses_curve({.points = line}, ".points", "does not use"));
    EXPECT_TRUE(refuses_curve({.kind = CurveKind::points, .y_shift = 0.0F, .points = line}, ".y_shift"));
    EXPECT_TRUE(refuses_curve({.slope = 1001.0F}, ".slope", "-1000 to 1000"));
    EXPECT_TRUE(refuses_curve({.x_shift = -11.0F}, ".x_shift"));
    EXPECT_TRUE(refuses_curve({.y_shift = not_a_number}, ".y_shift"));
    for (const float exponent : {0.0F, 1e-35F, 101.0F, not_a_number}) {
        EXPECT_TRUE(refuses_curve({.kind = CurveKind::polynomial, .exponent = exponent}, ".exponent", "above 0"));
    }
}

TEST_F(Validate, OnlyAHistoryCurveHasARangeInDurations) {
    EXPECT_TRUE(accepts({.input = "history.runtime", .rule = Curve{.range = TimeRange{4s, 0s}}}));
    EXPECT_TRUE(refuses({.input = "history.runtime", .rule = Curve{}}, "", "range"));
    EXPECT_TRUE(refuses({.input = "history.runtime", .rule = Curve{.range = Range{}}}, ".range"));
    EXPECT_TRUE(refuses({.input = "history.runtime", .rule = Curve{.range = TimeRange{1s, 1s}}}, ".range", "width"));
    EXPECT_TRUE(refuses_curve({.range = TimeRange{0s, 1s}}, ".range", "numbers"));
}

TEST_F(Validate, PointsRiseInsideTheUnitSquare) {
    const auto through = [](std::vector<Point> points) {
        return Curve{.kind = CurveKind::points, .points = std::move(points)};
    };
    EXPECT_TRUE(refuses_curve(through({{0, 0}}), ".points", "two or more"));
    EXPECT_TRUE(refuses_curve(through({{0, 0}, {0.9F, 1}, {0.5F, 1}, {0.6F, 0}}), ".points[2][0]", "rise"));
    EXPECT_TRUE(refuses_curve(through({{0, 0}, {1e-31F, 1}}), ".points[1][0]", "count as 0"));
    EXPECT_TRUE(refuses_curve(through({{0, 0}, {5, 1}, {1, 1}}), ".points[1][0]", "0 to 1"));
    EXPECT_TRUE(refuses_curve(through({{0, not_a_number}, {1, 1}}), ".points[0][1]"));
    EXPECT_TRUE(refuses_curve(through(std::vector<Point>(257)), ".points[256]", "limit is 256"));
}

TEST_F(Validate, OfNamesABehaviorOrATypeAsTheInputNeeds) {
    const Gate lately{.below = Duration{1s}};
    EXPECT_TRUE(accepts({"history.since_type", lately, "Cast"}));
    EXPECT_TRUE(accepts({"history.since_type", lately, "rest"}));
    EXPECT_TRUE(accepts({"history.runtime", lately, "fireball"}));
    EXPECT_TRUE(refuses({"history.since_type", lately, "fireball"}, ".of", R"(mean "Cast")"));
    EXPECT_TRUE(refuses({"history.since_behavior", lately, "Cast"}, ".of", R"(mean "fireball")"));
    EXPECT_TRUE(refuses({"history.since_context", lately, "firebal"}, ".of", "unknown behavior"));
    EXPECT_TRUE(refuses({"health", Curve{}, "rest"}, ".of", "only for history"));
}

TEST_F(Validate, OnlyABehaviorWithTargetsReadsOne) {
    const Gate lately{.below = Duration{1s}};
    EXPECT_TRUE(refuses({"target.distance", Curve{}}, ".input", R"("rest" has no "targets")"));
    EXPECT_TRUE(refuses({"history.since_target", lately}, ".input", "reads a target"));
    EXPECT_TRUE(refuses({"history.since_context", lately, "fireball"}, ".input", "reads a target"));
    EXPECT_TRUE(refuses({.use = "close"}, ".use", "reads a target"));
    EXPECT_TRUE(accepts({"history.since_context", lately}));
    EXPECT_TRUE(accepts({"history.since_context", lately, "rest"}));
    fireball().targets.clear();
    fireball().considerations[0].input = "target.distance";
    EXPECT_TRUE(fails("behavior[0].considerations[0].input"));
    fireball().considerations[0].input = "target.ripe";
    EXPECT_TRUE(fails("behavior[0].considerations[0].input", "unknown input"));
}

TEST_F(Validate, ASharedMistakeIsReportedOnceUnlessItDependsOnTheUser) {
    spec.considerations[1].consideration.input = "target.distanse";
    fireball().considerations.push_back({.use = "close"});
    EXPECT_TRUE(fails("considerations.close.input"));
    spec.considerations[0].consideration.input = "in_combt";
    EXPECT_TRUE(fails("considerations.at_peace.input"));
    spec.considerations.push_back({"unused", {"health", Curve{.slope = infinity}}});
    EXPECT_TRUE(fails("considerations.unused.slope"));
    spec.considerations[1].consideration.input = "target.ripe";
    EXPECT_TRUE(fails("behavior[0].considerations[1].use", R"(the group "enemies" does not have)"));
}

TEST_F(Validate, RequiresTakesOnlyGatesOnOwnInputs) {
    for (const Consideration& wrong : {Consideration{"health", Curve{}},
                                       {"target.distance", Gate{.is = true}},
                                       {"history.runtime", Gate{.below = Duration{1s}}}}) {
        spec.considerations[0].consideration = wrong;
        EXPECT_TRUE(fails("priorities.low.requires[0]", "only gates"));
    }
}

TEST_F(Validate, ABehaviorNamesItsPriorityWhenThereAreSeveral) {
    rest().priority.clear();
    EXPECT_TRUE(fails("behavior[1]", R"(needs a "priority")"));
    spec = {.behaviors = {{.name = "a"}, {.name = "b", .priority = "default"}}};
    EXPECT_TRUE(passes());
    rest().priority = "default";
    EXPECT_TRUE(fails("behavior[1].priority"));
}

TEST_F(Validate, RanksAreUniqueCountingThePresets) {
    low().rank.reset();
    EXPECT_TRUE(fails("priorities.low", R"(needs a "rank")"));
    low().rank = 2;
    EXPECT_TRUE(fails("priorities.high.rank", R"(that of "low")"));
    spec = {.preset = Preset::playerbot, .priorities = {{"combat", 90}}};
    EXPECT_TRUE(fails("priorities.combat.rank", R"(the preset's "fleeing")"));
    spec = {.preset = Preset::playerbot, .priorities = {{"combat", 90}, {"fleeing", 100}, {"idle"}}};
    EXPECT_TRUE(passes());
    spec = {.preset = Preset::playerbot, .priorities = {{"combta"}}};
    EXPECT_TRUE(fails("priorities.combta", R"(mean "combat")"));
}

TEST_F(Validate, APriorityDoesNotNameItself) {
    low().excludes = {"low"};
    EXPECT_TRUE(fails("priorities.low.excludes[0]", "itself"));
    low().allows = {"low"};
    EXPECT_TRUE(fails("priorities.low.allows[0]", "itself"));
    low().overrides = {"low"};
    EXPECT_TRUE(fails("priorities.low.overrides[0]", "itself"));
}

TEST_F(Validate, AnOverrideCycleIsOneErrorOnARuleThatWasWritten) {
    const auto overriding = [](const char* name, const char* other) {
        return PrioritySpec{.name = name, .overrides = std::vector<std::string>{other}};
    };
    spec.priorities.push_back(overriding("top", "low"));
    spec.priorities[2].rank = 3;
    low().overrides = {"high"};
    high().overrides = {"top"};
    EXPECT_TRUE(fails("priorities.top.overrides[0]",
                      R"("top" overrides "low", which overrides "high", which overrides "top")"));
    spec = {.preset = Preset::playerbot, .priorities = {overriding("combat", "fleeing")}};
    EXPECT_TRUE(fails("priorities.combat.overrides[0]", "by the preset"));
    spec = {.preset = Preset::playerbot, .priorities = {overriding("idle", "dead")}};
    EXPECT_TRUE(fails("priorities.idle.overrides[0]", "cycle"));
    spec = {.preset = Preset::playerbot, .priorities = {{.name = "combat", .overrides_all = true}}};
    EXPECT_TRUE(fails("priorities.combat.overrides", R"(by "all")"));
    spec = {.preset = Preset::playerbot,
            .priorities = {overriding("combat", "fleeing"), overriding("fleeing", "idle")}};
    EXPECT_TRUE(passes());
    low().overrides_all = high().overrides_all = true;
    EXPECT_TRUE(passes());
    low().overrides_all = true;
    low().overrides.emplace();
    EXPECT_TRUE(fails("priorities.low.overrides", "not both"));
}

TEST_F(Validate, AcceptsEachCountAtItsLimit) {
    while (spec.sets.size() < limits::sets) {
        spec.sets.push_back(std::to_string(spec.sets.size()));
    }
    grow(spec.inputs, limits::inputs - 3);
    grow(spec.groups, limits::groups);
    grow(spec.priorities, limits::priorities);
    for (std::size_t i = 2; i < limits::priorities; ++i) {
        spec.priorities[i].rank = static_cast<std::int64_t>(i) + 1;
    }
    spec.priorities.back().overrides_all = true;
    grow(rest().considerations, limits::considerations, {"health", Curve{}});
    grow(spec.behaviors, limits::behaviors, {.priority = "low"});
    EXPECT_TRUE(passes());
}

TEST_F(Validate, PastACountsLimitSaysOnlyThat) {
    spec.sets.resize(100);
    EXPECT_TRUE(fails("sets[64]", "limit is 64"));
    grow(spec.inputs, limits::inputs - 2);
    EXPECT_TRUE(fails("targets.herbs.ripe", "limit is 1024"));
    grow(spec.groups, 100);
    EXPECT_TRUE(fails("targets.name64", "limit is 64"));
    spec.preset = Preset::playerbot;
    grow(spec.priorities, 54);
    EXPECT_TRUE(fails("priorities.name53", "counting the preset's"));
    spec.behaviors.resize(5000);
    EXPECT_TRUE(fails("behavior[4096]", "limit is 4096"));
    rest().considerations.resize(65);
    EXPECT_TRUE(fails("behavior[1].considerations[64]", "limit is 64"));
    low().required.resize(65);
    EXPECT_TRUE(fails("priorities.low.requires[64]", "limit is 64"));
}

TEST_F(Validate, RefusesASmallSpecThatWouldResolveToAHugeOne) {
    const std::string megabyte(std::size_t{1} << 20U, 'x');
    spec.considerations[0].consideration.note = megabyte;
    rest().considerations.assign(64, {.use = "at_peace"});
    EXPECT_TRUE(fails("behavior[1]", "64 MiB"));
    spec = {.priorities = {{megabyte, 1}}};
    grow(spec.behaviors, 100);
    EXPECT_TRUE(fails("behavior[64]", "64 MiB"));
    low().name = megabyte;
    grow(spec.priorities, 64);
    EXPECT_TRUE(fails("priorities", "64 MiB"));
}

TEST_F(Validate, ReportsEveryMistakeButSuggestsOnlyForTheFirstHundred) {
    grow(spec.behaviors, 502, {.priority = "lwo"});
    const auto found = errors();
    EXPECT_EQ(found.size(), 500U);
    EXPECT_EQ(
        std::count_if(found.begin(), found.end(), [](const Error& error) { return error.message.ends_with('?'); }),
        100);
}

TEST_F(Validate, CountsTheErrorsThatItHasNoRoomToList) {
    low().excludes.assign(10'500, "nobody");
    EXPECT_EQ(errors().back().message, "errors not listed: 500");
    spec.priorities.push_back({std::string(std::size_t{1} << 20U, 'x'), 3, std::vector<std::string>(1000, "nobody")});
    EXPECT_EQ(errors().back().message, "errors not listed: 996");
}

TEST(ValidateHost, AMistakeThatEachStepMeetsIsOneError) {
    DefinitionSpec spec;
    BehaviorSpec& build = spec.behaviors.emplace_back();
    build.name = "build";
    build.steps = {"Build", "Goto"};
    build.params["time"] = std::string{"soon"};
    const std::vector<detail::HostParam> params{{"time", detail::ParamType::duration}};
    const detail::HostModel host{.types = {{.name = "Build", .params = params}, {.name = "Goto", .params = params}}};
    const std::vector<Error> errors = detail::validate_host(host, *compile(spec).value());
    ASSERT_EQ(errors.size(), 1U) << to_string(errors);
    EXPECT_NE(errors[0].message.find(R"(read the param "time" of "build" as a duration)"), std::string::npos);
}

} // namespace
} // namespace reckon
