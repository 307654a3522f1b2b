#include <reckon/definition_file.hpp>
#include <reckon/internal/rule_names.hpp>

#include "tests/serialization/mistakes.hpp"

#include <gtest/gtest.h>

namespace reckon {
namespace {

const std::string before_rules = R"(format = 2
inputs.health = { range = [0, 9] }
inputs.wait = { type = "duration" }
targets.foes.far = { range = [0, 9] }
targets.loot.worth = { range = [0, 9] }
[[behavior]]
name = "shoot"
type = "Use"
targets = "foes"
[[behavior]]
name = "grab"
type = "Use"
targets = "loot"
[[behavior]]
name = "rest"
)";

TEST(RuleFiles, KeepEveryKey) {
    const DefinitionPtr definition = parse_definition(before_rules + R"(
[[rule]]
name = "not from afar"
never = "shoot"
if = "target.far > 5"
note = "It would miss."
[[rule]]
name = "busy"
always = ["Use", "rest"]
)",
                                                      "f")
                                         .value();
    const std::vector<RuleSpec> rules{
        {.name = "not from afar", .never = "shoot", .condition = "target.far > 5", .note = "It would miss."},
        {.name = "busy", .always = {"Use", "rest"}}};
    EXPECT_EQ(definition->spec().rules, rules);
    EXPECT_EQ(definition->resolved().rules, rules);
    EXPECT_EQ(parse_definition(to_toml(definition->spec()), "f").value()->spec().rules, rules);
}

TEST(RuleErrors, NameThePlaceAndTheCause) {
    test::expect_one_error(
        before_rules + "[[rule]]\nname = 'r'\n",
        {{"never = ^'shot'", R"(unknown behavior or type "shot"; did you mean "shoot"?)"},
         {"always = ['rest', ^'Uze']", R"(did you mean "Use"?)"},
         {"never = ['rest', ^'rest']", "listed twice"},
         {"never = 'rest'\nalways = ^'shoot'", "not both"},
         {"never = ^true", R"(put the condition in "if")"},
         {"^nevr = 'rest'", R"(did you mean "never"?)"},
         {"never = 'rest'\n^when = 'health < 3'", R"(did you mean "if"?)"},
         {"never = 'rest'\nif = 'health < 3 and ^helth'", R"(did you mean "health"?)"},
         {"never = ['shoot', 'rest']\nif = '^target.far < 3'", R"(since "rest" has no "targets")"},
         {"never = 'Use'\nif = '^target.far < 3'", R"(unknown input "target.far" in group "loot")"},
         {"never = 'rest'\nif = '^wait'", "no condition"},
         {"never = 'rest'\nif = '^health - 1'", "is arithmetic"},
         {"never = 'rest'\n[[rule]]\nname = ^'r'\nnever = 'rest'", "declared twice: here and at f:17:8"}});
    test::expect_one_error(before_rules, {{"^[[rule]]\nname = 'r'", R"(needs "never" or "always")"},
                                          {"^[[rule]]\nnever = 'rest'", "this rule needs a name"},
                                          {"[[^rules]]\nname = 'r'", R"(did you mean "rule"?)"},
                                          {"[^rule]\nname = 'r'", "in double brackets"},
                                          {"^never = 'shoot'", "a [[rule]] of its own"}});
}

TEST(RuleErrors, DoNotFollowFromAnEarlierOne) {
    test::expect_one_error("format = 2\ntargets.foes.far = {}\n",
                           {{"[[behavior]]\nname = ^3\ntargets = 'foes'", "must be a name"},
                            {"[[behavior]]\nname = 'shoot'\ntargets = ^3", "must be a name"},
                            {"[[behavior]]\nname = 'shoot'\ntargets = ^'fos'", "unknown target group"}},
                           "\n[[rule]]\nname = 'r'\nnever = 'shoot'\nif = 'target.far < 3'");
    test::expect_one_error("format = 2\n", {{"inputs.wait = { type = ^'time' }", "cannot be"}},
                           "\n[[behavior]]\nname = 'a'\n[[rule]]\nname = 'r'\nnever = 'a'\nif = 'wait < 3s'");
}

TEST(RuleErrors, TheirCountIsLimited) {
    DefinitionSpec spec{.behaviors = {{.name = "a"}}};
    while (spec.rules.size() < limits::rules) {
        spec.rules.push_back({.name = std::to_string(spec.rules.size()), .never = "a"});
    }
    EXPECT_TRUE(validate(spec).empty());
    spec.rules.push_back({.name = "last", .never = "a"});
    EXPECT_EQ(validate(spec).at(0).message, "too many rules: the limit is 256");
}

} // namespace
} // namespace reckon
