#include <reckon/definition_document.hpp>
#include <reckon/internal/upgrade.hpp>

#include "tests/serialization/scratch_folder.hpp"
#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace reckon {
namespace {

constexpr std::string_view arms_text = R"(# Weapons.
max_active = 2

[inputs]
reach = { default = 600 } # in cm

[templates.fire]
weight = 2 # beats walking
considerations = [
  # Not point-blank.
  { if = 'reach > 50' },
]

[[behavior]]
name = "snipe"
extends = "fire"
cooldown = "1s" # to reload

[behavior.params]
weight = 4 # in kg
)";

constexpr std::string_view soldier_text = R"(format = 2
include = ["parts/arms.toml"] # shared

[[behavior]]
name = "idle"
weight = 1.0
)";

class IncludedFiles : public testing::Test, public test::DefinitionFolder {
public:
    DefinitionDocument start() const {
        write(arms, arms_text);
        write("bot.toml", soldier_text);
        return DefinitionDocument::open(bot).value();
    }

    void edit(const std::function<void(DefinitionSpec&)>& change) {
        DefinitionSpec spec = document.spec();
        change(spec);
        document.edit(spec, "Edit");
    }

    void edit_both() {
        edit([](DefinitionSpec& spec) { spec.templates[0].weight = spec.behaviors[1].weight = 7; });
    }

    static std::string with(std::string_view text, std::string_view old, std::string_view replacement) {
        return std::string{text}.replace(text.find(old), old.size(), replacement);
    }

    const std::string arms = "parts/arms.toml";
    DefinitionDocument document = start();
};

TEST_F(IncludedFiles, AnEditOfATemplatesFormulaChangesOnlyThatText) {
    edit([](DefinitionSpec& spec) { std::get<Gate>(spec.templates[0].considerations[0].rule).condition = "1 < 2"; });
    ASSERT_EQ(document.unsaved_files().value().size(), 1U);
    std::filesystem::permissions(bot, std::filesystem::perms::owner_read);
    document.save().value();
    EXPECT_EQ(read(arms), with(arms_text, "'reach > 50'", R"("1 < 2")"));
    EXPECT_EQ(read("bot.toml"), soldier_text);
    EXPECT_FALSE(document.dirty() || document.changed_on_disk());
}

TEST_F(IncludedFiles, WhatIsRenamedStaysInItsFileAndWhatIsNewGoesToTheMainOne) {
    edit([](DefinitionSpec& spec) {
        spec.max_active = 3;
        spec.templates[0].name = "shoot";
        spec.behaviors[0].name = "aim";
        spec.behaviors[0].extends = "shoot";
        spec.behaviors.insert(spec.behaviors.begin() + 1, {.name = "duck"});
        spec.kinds.push_back({.name = "scout"});
    });
    document.save().value();
    EXPECT_EQ(read(arms),
              with(with(with(with(arms_text, "= 2", "= 3"), "fire", "shoot"), "fire", "shoot"), "snipe", "aim"));
    EXPECT_EQ(read("bot.toml"), with(soldier_text, "[[", "[kinds.scout]\n\n[[behavior]]\nname = \"duck\"\n\n[["));
}

TEST_F(IncludedFiles, AKeyAtItsDefaultIsWrittenOnlyWhereItIsMeantToReplaceATemplates) {
    edit([](DefinitionSpec& spec) {
        spec.behaviors[0].cooldown = {};
        spec.behaviors[0].resets = {"tier"};
        spec.behaviors[0].params.clear();
        spec.behaviors[1].extends = "fire";
    });
    document.save().value();
    EXPECT_TRUE(test::mentions(read(arms), "extends = \"fire\"\ntier = 0\n# to reload\n"));
    EXPECT_EQ(load_definition(bot).value()->resolved().behaviors.at(1).weight, 2);
}

TEST_F(IncludedFiles, AnOrderThatTheFilesCannotSayIsRefusedAndKept) {
    edit([](DefinitionSpec& spec) { std::swap(spec.behaviors[0], spec.behaviors[1]); });
    EXPECT_TRUE(shown(document.save().errors()).starts_with(R"(parts/arms.toml: "snipe" cannot come after "idle")"));
    EXPECT_EQ(read(arms), arms_text);
    EXPECT_TRUE(document.dirty());
}

TEST_F(IncludedFiles, IfOneCannotBeWrittenNoneIs) {
    edit_both();
    std::filesystem::permissions(bot, std::filesystem::perms::owner_read);
    EXPECT_EQ(shown(document.save().errors()), "bot.toml: cannot write the file: it is read-only");
    EXPECT_EQ(read(arms), arms_text);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{path / "parts"}, {}), 1);
    EXPECT_TRUE(document.dirty());

    std::filesystem::permissions(bot, std::filesystem::perms::owner_all);
    document.save().value();
    EXPECT_TRUE(load_definition(bot).value()->spec() == document.spec());
}

TEST_F(IncludedFiles, AChangeOnDiskIsNoticedAndMerged) {
    edit_both();
    const std::string theirs = with(arms_text, "600 } # in cm", "900 } # farther");
    write(arms, theirs);
    EXPECT_TRUE(document.changed_on_disk());
    EXPECT_TRUE(shown(document.save().errors()).starts_with("parts/arms.toml: the file changed on disk"));
    document.reload().value();
    document.save().value();
    EXPECT_EQ(read(arms), with(theirs, "weight = 2", "weight = 7"));
}

TEST_F(IncludedFiles, AnEditFollowsADeclarationThatMovedToANewFile) {
    edit([](DefinitionSpec& spec) { spec.inputs[0].default_value = 5; });
    write("parts/inputs.toml", "inputs.reach.default = 600\n");
    write(arms, with(arms_text, "[inputs]\nreach = { default = 600 }", "include = 'inputs.toml'"));
    document.reload().value();
    EXPECT_EQ(document.files().size(), 3U);
    document.save().value();
    EXPECT_EQ(read("parts/inputs.toml"), "inputs.reach.default = 5\n");
}

TEST_F(IncludedFiles, OverwritingLeavesAloneAFileThatHasNoEdits) {
    edit([](DefinitionSpec& spec) { spec.behaviors[1].weight = 7; });
    write(arms, "half typed [");
    document.save(IfChangedOnDisk::overwrite).value();
    EXPECT_EQ(read("bot.toml"), with(soldier_text, "1.0", "7"));
    EXPECT_EQ(read(arms), "half typed [");
    EXPECT_TRUE(document.changed_on_disk());
}

TEST_F(IncludedFiles, TheTextAndACopyHoldTheWholeDefinition) {
    edit_both();
    EXPECT_TRUE(parse_definition(document.text().value(), "pushed").value()->spec() == document.spec());
    EXPECT_TRUE(test::mentions(shown(document.save_as(path / arms).errors()), "the definition includes this file"));
    document.save_as(path / "parts/copy.toml").value();
    EXPECT_TRUE(load_definition(path / "parts/copy.toml").value()->spec() == document.spec());
    EXPECT_EQ(document.files().size(), 1U);
    EXPECT_EQ(read(arms), arms_text);
}

TEST_F(IncludedFiles, ADraftKeepsThemAllAndOneThatIsCutShortIsRefused) {
    edit_both();
    const std::string draft = document.draft();
    for (std::size_t size = 0; size <= draft.rfind('\0'); ++size) {
        ASSERT_FALSE(DefinitionDocument::from_draft(draft.substr(0, size))) << size;
    }
    document = DefinitionDocument::from_draft(draft).value();
    document.save().value();
    EXPECT_EQ(read(arms), with(arms_text, "weight = 2", "weight = 7"));
}

TEST_F(IncludedFiles, OnlyTheMainFileOfAnOldDefinitionHasOldDefaults) {
    write("parts/senses.toml", "inputs.noise = {}");
    write("bot.toml", "format = 1\ninclude = 'parts/senses.toml'\ninputs.fear = {}\n");
    const DefinitionSpec old = load_definition(bot).value()->spec();
    EXPECT_FALSE(old.inputs.at(0).default_value);
    EXPECT_EQ(old.inputs.at(1).default_value, 0.0F);
    const Upgrade upgrade = upgrade_definition_text(read_definition_files(bot).value()).value();
    EXPECT_EQ(upgrade.bytes, "format = 2\nmomentum = 1.25\nbackoff = false\ninclude = 'parts/senses.toml'\n"
                             "inputs.fear = { default = 0 }\n");
}

} // namespace
} // namespace reckon
