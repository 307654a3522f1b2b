#include "tests/brain/bot.hpp"

#include <gtest/gtest.h>

namespace reckon::test {
namespace {

std::string with_kinds(const std::string& more) {
    return R"(
sets = ["ranged", "elite"]
inputs.health = { default = 4 }
inputs.flee_at = { default = 3 }
kinds.grunt = { sets = ["ranged"] }
)" + more +
           R"(
[[behavior]]
name = "flee"
weight = 2
considerations = [{ if = "health < flee_at" }]
[[behavior]]
name = "shoot"
set = ["ranged", "elite"]
params = { weapon = "laser", burst = 3, aim = "250ms" }
)";
}

const std::string timid_sniper = R"(kinds.sniper = { extends = "grunt", inputs = { flee_at = 5 } })";

TEST(Kinds, OneCallGivesSetsAndTraitsAndTheHostMayOverrideATrait) {
    Bot bot{define_2(with_kinds(timid_sniper))};
    EXPECT_EQ(bot.runs(0), "");
    bot.become("grunt");
    EXPECT_EQ(bot.runs(1), "shoot");
    bot.become("sniper");
    EXPECT_EQ(bot.runs(2), "flee");
    bot.set("flee_at", 1);
    EXPECT_EQ(bot.runs(3), "shoot");
}

TEST(Kinds, AReloadRetunesABotOfThatKind) {
    Bot bot{define_2(with_kinds(timid_sniper))};
    bot.become("sniper");
    bot.brain.set_weight_scale(bot.behavior("shoot"), 0.5F).value();
    const std::string bold = R"(kinds.sniper = { sets = ["elite"], weights = { shoot = 3 } })";
    replace(bot.definition, define_2(with_kinds(bold))).value();
    bot.senses.clear();
    EXPECT_EQ(bot.think(0).active[0].score, 1.5F);
    EXPECT_FALSE(bot.brain.is_enabled(bot.definition->set("ranged").value()));
}

TEST(Kinds, AKindThatAnEditRemovesComesBackWithTheNext) {
    Bot bot{define_2(with_kinds(timid_sniper))};
    bot.become("sniper");
    EXPECT_EQ(bot.brain.rebind(define_2(with_kinds(""))).notes.size(), 1U);
    EXPECT_TRUE(bot.brain.rebind(bot.definition).notes.empty());
    EXPECT_EQ(bot.runs(0), "flee");
}

TEST(Kinds, ASetThatTheHostTurnedOffStaysOffInASavedState) {
    Bot bot{define_2(with_kinds(timid_sniper))};
    bot.become("grunt");
    bot.brain.set_enabled(bot.definition->set("ranged").value(), false).value();
    Bot loaded{bot.definition};
    loaded.brain.restore(bot.brain.state()).value();
    EXPECT_EQ(loaded.brain.kind(), bot.brain.kind());
    EXPECT_EQ(loaded.runs(0), "");
}

TEST(Kinds, WhatTheHostSwitchedOutlastsAnEditOfTheKindAndItsUndoing) {
    for (const bool is_on : {false, true}) {
        const auto with_elite = [](bool has_it) {
            return define_2(with_kinds(has_it ? "kinds.chief.sets = ['elite']" : "kinds.chief = {}"));
        };
        Bot bot{with_elite(!is_on)};
        bot.become("chief");
        bot.brain.set_enabled(bot.definition->set("elite").value(), is_on).value();
        for (const bool has_it : {is_on, !is_on}) {
            (void)bot.brain.rebind(with_elite(has_it));
            bot.brain.restore(bot.brain.state()).value();
            EXPECT_EQ(bot.brain.is_enabled(bot.brain.definition()->set("elite").value()), is_on);
        }
    }
}

TEST(Kinds, ASetThatTheHostTurnedOnOutlastsAKindThatHasIt) {
    Bot bot{define_2(with_kinds(""))};
    bot.brain.set_enabled(bot.definition->set("ranged").value(), true).value();
    bot.become("grunt");
    bot.brain.set_kind(std::nullopt).value();
    EXPECT_EQ(bot.runs(0), "shoot");
}

TEST(Templates, AConsiderationMayNotLookAsIfItReplacedAnother) {
    DefinitionSpec spec = define_2(with_kinds(""))->spec();
    spec.behaviors[0].considerations[0].name = "hurt";
    spec.templates = {{.name = "timid", .considerations = spec.behaviors[0].considerations}};
    spec.behaviors[0].extends = "timid";
    EXPECT_NE(to_string(validate(spec)).find("both would apply"), std::string::npos);
}

TEST(Params, EachIsReadInTheFormsThatItHas) {
    const Bot bot{define_2(with_kinds(""))};
    const auto param = [&](const char* behavior, const char* name) {
        return bot.definition->param(bot.behavior(behavior), bot.definition->param(name).value());
    };
    EXPECT_EQ(param("shoot", "weapon").text, "laser");
    EXPECT_EQ(param("shoot", "burst"), (Param{.integer = 3, .number = 3}));
    EXPECT_EQ(param("shoot", "aim").duration, Duration{250});
    EXPECT_FALSE(param("flee", "burst"));
}

} // namespace
} // namespace reckon::test
