#include <reckon/brain.hpp>
#include <reckon/input_values.hpp>
#include <reckon/squad.hpp>

#include <gtest/gtest.h>

namespace reckon {
namespace {

using namespace std::chrono_literals;

DefinitionSpec orders_spec() {
    const InputSpec stance{.name = "stance", .default_value = 0.0F, .values = {"hold", "push"}};
    return {.inputs = {{.name = "focus", .type = InputType::id},
                       {.name = "pause", .default_value = 0.0F, .type = InputType::duration},
                       stance,
                       {.name = "nerve", .default_value = 0.0F},
                       {.name = "bold", .value = "nerve > 0"}},
            .groups = {{"allies", {stance}}},
            .behaviors = {{.name = "wait"}},
            .kinds = {{.name = "hero", .inputs = {{"nerve", 1.0F}}}}};
}

struct TypedOrders : ::testing::Test {
    DefinitionPtr definition = compile(orders_spec()).value();
    Squad squad{definition};
    Senses senses{definition};

    InputId input(std::string_view name) const { return definition->input(name).value(); }

    std::optional<Value> sensed(std::string_view name) {
        senses.clear();
        senses.add_target(definition->groups()[0], 7);
        squad.brief(1, 0s, senses);
        return senses.value(input(name));
    }

    void reload(const DefinitionSpec& spec) { replace(definition, compile(spec, definition).value()).value(); }
};

TEST_F(TypedOrders, CarryAnExactIdOrNone) {
    constexpr std::uint64_t id = 0xFFFF'FFFF'FFFF'FFFD;
    squad.order(input("focus"), id, forever).value();
    EXPECT_EQ(squad.orders()[0].value.id(), id);
    EXPECT_EQ(sensed("focus"), Value{id});
    squad.order_for(input("focus"), std::nullopt, 1s).value();
    EXPECT_EQ(sensed("focus"), Value{std::nullopt});
}

TEST_F(TypedOrders, CarryADurationOrANamedValue) {
    enum class Stance : std::uint8_t { hold, push };
    squad.order_for(input("pause"), 2s, 1s).value();
    EXPECT_EQ(sensed("pause"), Value{2000ms});
    squad.order(input("stance"), "push", forever).value();
    EXPECT_EQ(sensed("stance"), Value{1});
    squad.order(input("stance"), Stance::hold, forever).value();
    EXPECT_EQ(sensed("stance"), Value{0});
    const TargetInputId theirs = definition->inputs(definition->groups()[0])[0];
    squad.order_for(theirs, 7, std::string{"push"}, 1s).value();
    sensed("stance");
    EXPECT_EQ(senses.value(theirs, 0), Value{1});
}

TEST_F(TypedOrders, OneThatWouldMakeEveryThinkRefuseIsAnError) {
    const auto error = [&](std::string_view name, auto value) {
        const Result<> given = squad.order(input(name), value, forever);
        return given ? "no error" : to_string(given.errors());
    };
    EXPECT_EQ(error("focus", 7.0), R"(an order for "focus" needs an id)");
    EXPECT_EQ(error("pause", 200), R"(an order for "pause" needs a duration)");
    EXPECT_EQ(error("nerve", 2s), R"(an order for "nerve" needs a number)");
    EXPECT_EQ(error("stance", 2), R"(an order for "stance" needs one of "hold", "push")");
    EXPECT_EQ(error("stance", "flee"), R"(an order for "stance" needs one of "hold", "push", not "flee")");
    EXPECT_EQ(error("bold", true), R"(the input "bold" is derived from its "value", so no order can set it)");
    EXPECT_TRUE(squad.orders().empty());
}

TEST_F(TypedOrders, ANamedValueCrossesAReloadByItsName) {
    DefinitionSpec spec = orders_spec();
    spec.inputs[2].values = {"hold", "push", "flank", "dig"};
    reload(spec);
    squad.order(input("stance"), "flank", forever).value();
    spec.inputs[2].values = {"hold", "push", "dig", "flank"};
    reload(spec);
    EXPECT_EQ(sensed("stance"), Value{3});
    squad.settle(0s);
    EXPECT_EQ(sensed("stance"), Value{3});
    reload(orders_spec());
    EXPECT_EQ(sensed("stance").value_or(0), Value{0});
    squad.settle(0s);
    EXPECT_TRUE(squad.orders().empty());
}

TEST_F(TypedOrders, AnOrderOverridesATraitWhileItHolds) {
    Brain brain{definition, 1};
    brain.set_kind(definition->kind("hero").value()).value();
    squad.order(input("nerve"), 0, forever).value();
    sensed("nerve");
    EXPECT_EQ(InputValues(brain, senses).get(input("nerve")), Value{0});
    squad.cancel(input("nerve"));
    sensed("nerve");
    EXPECT_EQ(InputValues(brain, senses).get(input("nerve")), Value{1});
}

} // namespace
} // namespace reckon
