#include "tests/brain/bot.hpp"

#include <reckon/input_values.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace reckon::test {
namespace {

using namespace std::chrono_literals;

const std::string formula_inputs = R"(
[inputs]
health = { range = [0, 10], default = 4 }
broken = { default = 0 }
wait = { type = "duration", default = "1.5s" }
ordered = { type = "id" }
stance = { values = ["stand", "crouch"], default = "crouch" }
[targets.foes]
distance = { default = 0 }
visible = { lazy = true }
)";

std::string gated_by(const std::string& formula) {
    return formula_inputs + "[[behavior]]\nname = 'act'\ntargets = 'foes'\nconsiderations = [{ if = \"" + formula +
           "\" }]\n";
}

/// With foes at these distances, and NaN for `broken`.
float worked_out(const std::string& formula, std::initializer_list<float> distances = {}) {
    Bot bot{define_2(formula_inputs + "[inputs.result]\nvalue = \"" + formula + "\"\n[[behavior]]\nname = 'idle'")};
    bot.set("broken", std::numeric_limits<float>::quiet_NaN());
    TargetId id = 0;
    for (const float distance : distances) {
        bot.add(++id).set(bot.theirs("distance"), distance);
    }
    return InputValues{bot.brain, bot.senses}.get(bot.definition->input("result").value()).value().number();
}

TEST(Formula, OperatorsBindAsInArithmetic) {
    EXPECT_EQ(worked_out("1 + 2 * 3 - 8 / 4 / 2"), 6);
    EXPECT_EQ(worked_out("10 - 3 - 2"), 5);
    EXPECT_EQ(worked_out("-health * 2"), -8);
    EXPECT_EQ(worked_out("1 or 0 and 0"), 1);
    EXPECT_EQ(worked_out("not health > 5"), 1);
    EXPECT_EQ(worked_out("health not in [1, 2 + 2]"), 0);
    EXPECT_EQ(worked_out("clamp(health, 5, 6) + min(3, 2, 9) + abs(-1)"), 8);
    EXPECT_EQ(worked_out("if(stance == 'crouch', wait / 500ms, 0)"), 3);
}

TEST(Formula, ADerivedInputChoosesAmongItsNamedValues) {
    const std::string mood = R"toml([inputs.mood]
values = ["calm", "wary", "afraid"]
value = "if(health < 2, 'afraid', if(health < 5, 'wary', 'calm'))"
[[behavior]]
name = "idle")toml";
    for (const auto& [health, position] : {std::pair{1.0F, 2.0F}, {4.0F, 1.0F}, {9.0F, 0.0F}}) {
        Bot bot{define_2(formula_inputs + mood)};
        bot.set("health", health);
        const InputId input = bot.definition->input("mood").value();
        EXPECT_EQ((InputValues{bot.brain, bot.senses}.get(input).value().number()), position);
    }
}

TEST(Formula, NanSpreadsUnlessTheOtherSideSettlesIt) {
    for (const char* formula :
         {"broken > 0", "not broken > 0", "min(broken, 1)", "0 / 0", "broken or 0", "broken * 0"}) {
        EXPECT_TRUE(std::isnan(worked_out(formula))) << formula;
    }
    EXPECT_EQ(worked_out("broken or 1"), 1);
    EXPECT_EQ(worked_out("broken and 0"), 0);
}

TEST(Formula, AGroupIsCountedAndSummedInNoOrder) {
    EXPECT_EQ(worked_out("count(foes, target.distance < 5)", {1, 9, 4}), 2);
    EXPECT_EQ(worked_out("sum(foes, target.distance)", {1e20F, 1, -1e20F}), 1);
    EXPECT_EQ(worked_out("sum(foes, target.distance)", {1, -1e20F, 1e20F}), 1);
    EXPECT_EQ(worked_out("max(foes, target.distance, target.distance < 5)", {1, 9, 4}), 4);
    EXPECT_EQ(worked_out("min(foes, target.distance) > 1000000"), 1);
    EXPECT_EQ(worked_out("any(foes)"), 0);
}

TEST(Formula, OuterIsTheTargetOutsideACallOverAGroup) {
    const std::string near_it = "count(foes, hypot(target.distance - outer.distance, 4) <= sqrt(25))";
    EXPECT_EQ(worked_out("max(foes, " + near_it + ')', {0, 3, 6, 20}), 3);
    Bot bot{define_2(gated_by(near_it + " == 3"))};
    for (const TargetId distance : {0U, 3U, 6U, 20U}) {
        bot.add(distance).set(bot.theirs("distance"), distance);
    }
    EXPECT_EQ(bot.runs(0), "act:3");
}

TEST(Formula, IdsAreExactAndNoneEqualsNothing) {
    Bot bot{define_2(gated_by("target.id == ordered"))};
    constexpr TargetId large = (TargetId{1} << 60U) + 1;
    for (const TargetId id : {TargetId{0}, large - 1, large}) {
        bot.add(id);
    }
    EXPECT_EQ(bot.runs(0), "");
    bot.give("ordered", large);
    EXPECT_EQ(bot.runs(1), "act:" + std::to_string(large));
}

TEST(Formula, ALazyInputIsAskedOnlyIfTheRestLeavesItOpen) {
    Bot bot{define_2(gated_by("target.visible and target.distance < 5"))};
    bot.add(1).set(bot.theirs("distance"), 9);
    bot.add(2).set(bot.theirs("distance"), 3);
    std::vector<TargetId> asked;
    const auto answer = [&](const Question& question) {
        asked.push_back(question.target);
        return true;
    };
    EXPECT_EQ(bot.runs(0, answer), "act:2");
    EXPECT_EQ(asked, std::vector<TargetId>{2});
    EXPECT_EQ(bot.explain(0, "act", 1).readings[0].with_values, "? and 9 < 5");
}

TEST(Formula, AValueOfTheWrongTypeRefusesTheThinkAndIsNamed) {
    const auto refusal = [](const char* input, auto value) {
        Bot bot{define_2(gated_by("health > 0"))};
        bot.give(input, value);
        const Thought thought = bot.think(0);
        return thought.refusal == Refusal::wrong_type &&
               describe_refusal(thought, *bot.definition).find(input) != std::string::npos;
    };
    EXPECT_TRUE(refusal("wait", 1.5F));
    EXPECT_TRUE(refusal("health", 2s));
    EXPECT_TRUE(refusal("ordered", 7.0F));
    EXPECT_TRUE(refusal("stance", "prone"));
    EXPECT_TRUE(refusal("stance", 2));
    EXPECT_FALSE(refusal("stance", "stand"));
    EXPECT_FALSE(refusal("wait", 2s));
}

TEST(Formula, AMistakeIsNamedWithItsPlaceAndACure) {
    struct Mistake {
        std::string marked; ///< With a `^` before the place.
        std::string words;
    };
    const std::vector<Mistake> mistakes{{"1 < ^helth", R"(did you mean "health")"},
                                        {"^distance < 5", R"(did you mean "target.distance")"},
                                        {"stance == ^crouch", "goes in quotes"},
                                        {"stance == ^'crouhc'", R"(did you mean "crouch")"},
                                        {"1 < health ^< 3", "do not chain"},
                                        {"wait > ^2", "has a unit"},
                                        {"^ordered < 3", "no order"},
                                        {"^cuont(foes) > 1", R"(did you mean "count")"},
                                        {"(health > 1^", "the formula ends"},
                                        {"^foes.distance < 3", "target.distance"},
                                        {"^outer.distance < 3", "target.distance"},
                                        {"any(foes, ^candidate.distance < 3)", "outer.distance"},
                                        {"^any(foes, outer.distance < count(foes, outer.visible))", "every three"},
                                        {"health == 1 or ^2", "x in [1, 2]"},
                                        {"any(foes, target.distance < ^target.distance)", "outer.distance"},
                                        {"sum(foes, target.distance - ^target.distance)", "outer.distance"},
                                        {"health ^= 3", "=="}};
    for (const auto& [marked, words] : mistakes) {
        DefinitionSpec spec = define_2(gated_by("1"))->spec();
        std::get<Gate>(spec.behaviors[0].considerations[0].rule).condition =
            std::string{marked}.erase(marked.find('^'), 1);
        const std::vector<Error> errors = validate(spec);
        ASSERT_EQ(errors.size(), 1U) << marked;
        EXPECT_EQ(errors[0].offset, marked.find('^')) << marked;
        EXPECT_NE(errors[0].message.find(words), std::string::npos) << marked << ": " << errors[0].message;
    }
}

TEST(Formula, OnePastALimitIsRefused) {
    const auto refusal = [](const std::string& formula) {
        const auto loaded = parse_definition("format = 2\n" + gated_by(formula), "test.toml");
        return loaded ? "" : loaded.errors()[0].message;
    };
    const auto nested = [](std::size_t depth) { return std::string(depth, '(') + '1' + std::string(depth, ')'); };
    EXPECT_EQ(refusal(nested(limits::formula_depth - 1)), "");
    EXPECT_NE(refusal(nested(limits::formula_depth)).find("nested too deeply"), std::string::npos);
    EXPECT_NE(refusal(nested(limits::formula_bytes)).find("too long"), std::string::npos);
    std::string list = "health in [1";
    for (std::size_t parts = 3; parts < limits::formula_parts; ++parts) {
        list += ", 2";
    }
    EXPECT_EQ(refusal(list + ']'), "");
    EXPECT_NE(refusal(list + ", 3]").find("too many"), std::string::npos);
}

TEST(Formula, DerivedInputsThatDoubleOneAnotherAreWorkedOutOnce) {
    DefinitionSpec spec{.inputs = {{.name = "d0", .default_value = 1.0F}}, .behaviors = {{.name = "idle"}}};
    const auto add_link = [&] {
        const std::string last = spec.inputs.back().name;
        std::string sum = last;
        for (int term = 1; term < 32; ++term) {
            sum += " + " + last;
        }
        spec.inputs.push_back({.name = "d" + std::to_string(spec.inputs.size()), .value = sum});
    };
    while (spec.inputs.size() <= limits::derived_depth) {
        add_link();
    }
    const Bot bot{compile(spec).value()};
    EXPECT_EQ((InputValues{bot.brain, bot.senses}.get(bot.definition->inputs().back())), Value{0x1p80F});
    add_link();
    EXPECT_FALSE(validate(spec).empty());
}

} // namespace
} // namespace reckon::test
