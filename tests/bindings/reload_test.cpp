#include "tests/bindings/soldier.hpp"
#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace reckon::test {
namespace {

const TextEdits reordering{
    {R"(["health", "armor", "laser"])", R"(["laser", "mine", "health", "armor"])"},
    {R"(["red", "green"])", R"(["green", "red"])"},
    {"health = { range = [0, 10], note = \"hit points\" }\n", ""},
    {"[targets.enemies]", "health = { range = [0, 20] }\n[targets.enemies]"},
    {"[[behavior]]\nname = \"idle\"\npriority = \"feet\"\nweight = 0.1\n", ""},
    {"[[behavior]]", "[[behavior]]\nname = \"idle\"\npriority = \"feet\"\nweight = 0.2\n[[behavior]]"},
    {"burst = 1,", "burst = 2,"},
};

void expect_reordered_decisions(Soldier& bot) {
    EXPECT_EQ(bot.choose_pickup(), 3U);
    bot.hunted = bot.brain.bot();
    bot.bindings.fill(bot.senses, {.health = 10});
    bot.bindings.add_enemies(bot.senses, 7, {.distance = 10});
    const Thought thought = bot.think();
    ASSERT_EQ(thought.active.size(), 2U);
    EXPECT_EQ(bot.action<soldier::FireAction>(thought.active[0]).value().burst, 2);
    EXPECT_TRUE(bot.action<soldier::IdleAction>(thought.active[1]));
}

TEST(BindingsReload, AReorderedDefinitionWorksFromTheStart) {
    Soldier bot{reordering};
    expect_reordered_decisions(bot);
}

TEST(BindingsReload, AReorderedDefinitionWorksAfterAReload) {
    Soldier bot;
    EXPECT_EQ(bot.choose_pickup(), 3U);
    replace(bot.definition, soldier_definition(reordering)).value();
    expect_reordered_decisions(bot);
}

TEST(BindingsReload, AHostWithoutBindingsStillCannotReorderValues) {
    DefinitionPtr definition = soldier_definition();
    EXPECT_TRUE(mentions(to_string(replace(definition, soldier_definition(reordering)).errors()), "old numbers"));
}

TEST(BindingsReload, ATypeAndAParamMayBeMissingAtTheStartAndComeBack) {
    Soldier bot{{{R"(["goto", "take"])", R"(["goto"])"}, {", loud = true", ""}}};
    replace(bot.definition, soldier_definition({{R"(["goto", "take"])", R"(["take"])"}})).value();
    ASSERT_EQ(bot.choose_pickup(), 3U);
    EXPECT_EQ(bot.action<soldier::TakeAction>(bot.brain.running()[0]).value().target, 3U);
    bot.bindings.fill(bot.senses, {.health = 10, .ordered = 7});
    bot.bindings.add_enemies(bot.senses, 7, {.distance = 10});
    EXPECT_EQ(bot.action<soldier::FireAction>(bot.think().active[0]).value().loud, true);
}

TEST(BindingsReload, TheStopOfARemovedBehaviorReachesItsHandler) {
    Soldier bot;
    bot.bindings.fill(bot.senses, {.health = 10});
    ASSERT_TRUE(bot.think());
    replace(bot.definition, soldier_definition({{R"(name = "idle")", "name = \"wait\"\ntype = \"idle\""}})).value();
    bot.bindings.fill(bot.senses, {.health = 10});
    const Thought thought = bot.think();
    ASSERT_EQ(thought.stopped.size(), 1U);
    EXPECT_TRUE(bot.action<soldier::IdleAction>(thought.stopped[0].decision));
}

TEST(BindingsReload, EditsThatNeedNoNewCodeAreTaken) {
    const std::vector<TextEdits> harmless{
        {{"courage = {}", "courage = {}\nluck = { default = 1 }"}},
        {{"courage = {}", "courage = { default = 1 }"}},
        {{"threats =", "dangers ="}},
        {{"distance = { range = [0, 900] }", "distance = { range = [0, 900], lazy = true }"}},
        {{"[targets.pickups]", "[targets.doors]\nopen = { lazy = true }\n[targets.pickups]"}},
        {{"[priorities]", "[kinds.scout]\n[priorities]"}},
        {{"loud = true", "tracer = true"}},
        {{R"(name = "idle")", "name = \"idle\"\ntargets = \"enemies\""}},
    };
    for (const TextEdits& edits : harmless) {
        SCOPED_TRACE(edits.front().second);
        EXPECT_EQ(Soldier{edits}.choose_pickup(), 3U);
        Soldier bot;
        EXPECT_EQ(to_string(replace(bot.definition, soldier_definition(edits)).errors()), "");
        EXPECT_EQ(bot.choose_pickup(), 3U);
    }
}

struct Unserved {
    TextEdits edits;
    std::string cause;
};

std::vector<Unserved> unserved_edits() {
    return {
        {{{"courage = {}", "courage = {}\nluck = {}"}}, R"("luck" has no default, but the host's bindings do not set)"},
        {{{"marked =", "tagged ="}}, R"("enemies.marked" is missing)"},
        {{{"marked = { default = false }", "marked = {}"}}, R"("enemies.marked" has no default)"},
        {{{"marked = { default = false }", "marked = { lazy = true }"}}, R"("enemies.marked" is lazy)"},
        {{{"marked = { default = false }", R"(marked = { value = "1" })"}}, R"("enemies.marked" is derived)"},
        {{{"marked = { default = false }", R"(marked = { type = "id" })"}},
         "is an id, but the host's bindings give a number"},
        {{{"marked =", "heard = { lazy = true }\nmarked ="}},
         R"("enemies.heard" is lazy, but the host's bindings do not)"},
        {{{"visible = { lazy = true }", "visible = { default = true }"}}, R"("enemies.visible" is not lazy)"},
        {{{"flee_at = { default = 3 }", "flee_at = {}"}}, R"("flee_at" has no default)"},
        {{{"courage = 1, ", ""}}, R"("courage" is no longer set by each kind)"},
        {{{R"("armor", )", ""}}, R"("pickups.kind" lacks the value "armor")"},
        {{{"kinds.sniper", "kinds.marksman"}}, R"(the kind "sniper" is missing)"},
        {{{"sets = [\"ranged\"]\n", ""}, {"sets = [\"ranged\"]\n", ""}, {"set = \"ranged\"\n", ""}},
         R"(the set "ranged" is missing)"},
        {{{"targets.pickups", "targets.items"}, {R"("pickups")", R"("items")"}}, R"(group "pickups" is missing)"},
        {{{"positions = {", "# {"}}, R"("cover" has no "positions")"},
        {{{"[targets.pickups]", "[targets.pickups]\npositions = { shape = 'grid', radius = 1, spacing = 1 }"}},
         R"("pickups" has "positions")"},
        {{{R"(name = "idle")", R"(name = "dance")"}}, R"(needs the type "dance")"},
        {{{R"(["goto", "take"])", R"(["goto", "open", "take"])"}}, R"("fetch" needs the type "open")"},
        {{{R"(name = "idle")", "name = \"idle\"\ntype = \"take\""}}, R"("idle" has no targets)"},
        {{{R"(["goto", "duck"])", R"(["goto", "take"])"}}, R"("hide" targets positions)"},
        {{{R"(["goto", "take"])", R"(["goto", "duck"])"}}, R"("fetch" targets entities)"},
        {{{"burst = 1, ", ""}}, R"("fire_gun" lacks the param "burst")"},
        {{{"burst = 1,", "burst = 1.5,"}}, R"("burst" of "fire_gun" as a whole number)"},
        {{{R"("200ms")", R"("short")"}}, R"("pause" of "fire_gun" as a duration)"},
    };
}

TEST(BindingsReload, ADefinitionThatTheyCannotServeIsRefusedAtTheStartAndInEveryReload) {
    Soldier bot;
    replace(bot.definition, soldier_definition()).value();
    const DefinitionPtr kept = bot.definition;
    for (const auto& [edits, cause] : unserved_edits()) {
        SCOPED_TRACE(cause);
        const DefinitionPtr edited = soldier_definition(edits);
        EXPECT_TRUE(mentions(to_string(soldier::bind(edited).errors()), cause));
        EXPECT_TRUE(mentions(to_string(replace(bot.definition, edited).errors()), cause));
        EXPECT_EQ(bot.definition, kept);
    }
    EXPECT_EQ(bot.choose_pickup(), 3U);
}

TEST(BindingsReload, ARefusalNamesTheLine) {
    const Soldier bot;
    const std::string text = soldier_text({{"courage = {}", "courage = {}\nluck = {}"}});
    EXPECT_TRUE(
        mentions(to_string(parse_definition(text, "soldier.toml", bot.definition).errors()), "soldier.toml:10:"));
}

TEST(BindingsReload, NoDefinitionIsAnError) {
    EXPECT_TRUE(mentions(to_string(soldier::bind(nullptr).errors()), "no definition"));
}

} // namespace
} // namespace reckon::test
