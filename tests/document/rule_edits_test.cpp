#include <reckon/definition_document.hpp>

#include "tests/serialization/scratch_folder.hpp"
#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

namespace reckon {
namespace {

const std::string ruled_main = R"(format = 2
include = ["rules.toml"]
inputs.health = {}

[[behavior]]
name = "nap"
)";

const std::string ruled_part = R"(# From a bug report.
[[rule]]
name = "awake"
never = ["nap"]
if = "health < 3" # a third
)";

class RuleEdits : public testing::Test, public test::DefinitionFolder {
public:
    DefinitionDocument start() const {
        write("rules.toml", ruled_part);
        write("bot.toml", ruled_main);
        return DefinitionDocument::open(bot).value();
    }

    static std::string with(std::string text, std::string_view old, std::string_view replacement) {
        return text.replace(text.find(old), old.size(), replacement);
    }

    DefinitionDocument document = start();
    DefinitionSpec spec = document.spec();
};

TEST_F(RuleEdits, GoToTheFileThatHoldsTheRuleAndANewOneToTheMainFile) {
    spec.rules[0].condition = "health < 4";
    spec.rules.push_back({.name = "rested", .always = "nap"});
    document.edit(spec, "Edit");
    document.save().value();
    EXPECT_EQ(read("rules.toml"), with(ruled_part, "< 3", "< 4"));
    EXPECT_EQ(read("bot.toml"), ruled_main + "\n[[rule]]\nname = \"rested\"\nalways = \"nap\"\n");
    EXPECT_EQ(load_definition(bot).value()->spec().rules, spec.rules);
}

TEST_F(RuleEdits, TheLastRuleCanBeRemoved) {
    spec.rules.clear();
    document.edit(spec, "Edit");
    document.save().value();
    EXPECT_TRUE(load_definition(bot).value()->spec().rules.empty());
    EXPECT_EQ(read("bot.toml"), ruled_main);
}

TEST_F(RuleEdits, MergeWithAnOutsideEditByKey) {
    spec.rules[0].note = "mine";
    document.edit(spec, "Edit");
    write("rules.toml", with(ruled_part, "< 3", "< 5"));
    document.reload().value();
    spec.rules[0].condition = "health < 5";
    EXPECT_EQ(document.spec().rules, spec.rules);
}

TEST_F(RuleEdits, CollideWithAnOutsideRemoval) {
    spec.rules[0].note = "mine";
    document.edit(spec, "Edit");
    write("rules.toml", "");
    const std::vector<Collision> collisions = document.collisions().value();
    ASSERT_EQ(collisions.size(), 1U);
    EXPECT_EQ(collisions[0].location, R"(rule "awake")");
}

TEST_F(RuleEdits, ANameInTwoFilesShowsBothPlaces) {
    write("bot.toml", ruled_main + ruled_part);
    EXPECT_EQ(shown(load_definition(bot).errors()),
              R"(bot.toml:9:8: the rule "awake" is declared twice: here and at rules.toml:3:8)");
}

TEST(RuleInFormat1, LeavesTheFormatOfTheFile) {
    const std::string text = "format = 1\n[[behavior]]\nname = 'nap'\n";
    DefinitionSpec spec = parse_definition(text, "f").value()->spec();
    spec.rules = {{.name = "awake", .never = "nap"}};
    const std::string edited = edit_definition_text(text, spec, "f").value();
    EXPECT_TRUE(test::mentions(edited, "format = 1"));
    EXPECT_EQ(parse_definition(edited, "f").value()->spec(), spec);
}

} // namespace
} // namespace reckon
