#include <reckon/definition_document.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>

#include <gtest/gtest.h>

#include <random>

namespace reckon {
namespace {

std::string file_with_weight(const std::string& weight) {
    return "format = 1 # ours\n[[behavior]]\nname = 'flee'\nweight = " + weight + '\n';
}

class Document : public testing::Test {
public:
    Document() {
        std::filesystem::create_directory(folder);
        write(file_with_weight("2.0"));
    }

    void TearDown() override { std::filesystem::remove_all(folder); }

    void write(const std::string& bytes) const { replace_file(file, bytes).value(); }
    std::string read() const { return read_definition_bytes(file).value(); }
    DefinitionDocument open() const { return DefinitionDocument::open(file).value(); }

    const std::filesystem::path folder = testing::TempDir() + "reckon-" + std::to_string(std::random_device{}());
    const std::filesystem::path file = folder / "bot.toml";
};

void set_weight(DefinitionDocument& document, float weight, std::uint64_t gesture = 0) {
    DefinitionSpec spec = document.spec();
    spec.behaviors[0].weight = weight;
    document.edit(spec, "Change weight", gesture);
}

float weight(const DefinitionSpec& spec) {
    return spec.behaviors.at(0).weight;
}

TEST_F(Document, ADragIsOneStepAndAnotherDragIsAnother) {
    DefinitionDocument document = open();
    set_weight(document, 3, 1);
    set_weight(document, 4, 1);
    set_weight(document, 5, 2);
    EXPECT_EQ(document.revision(), 3U);
    EXPECT_EQ(document.undo_label(), "Change weight");
    document.undo();
    EXPECT_EQ(weight(document.spec()), 4);
    document.undo();
    EXPECT_EQ(weight(document.definition()->spec()), 2);
    EXPECT_FALSE(document.dirty());
    EXPECT_FALSE(document.can_undo());
    document.redo();
    EXPECT_EQ(weight(document.spec()), 4);
    EXPECT_TRUE(document.dirty());
    set_weight(document, 6, 2);
    EXPECT_FALSE(document.can_redo());
}

TEST_F(Document, AnEditThatEndsWhereItBeganLeavesNoStep) {
    DefinitionDocument document = open();
    set_weight(document, 2);
    EXPECT_EQ(document.revision(), 0U);
    set_weight(document, 3, 1);
    set_weight(document, 2, 1);
    EXPECT_FALSE(document.can_undo());
    EXPECT_FALSE(document.dirty());
}

TEST_F(Document, OnlyTheOldestStepsAreForgotten) {
    DefinitionDocument document = open();
    for (std::size_t step = 0; step <= DefinitionDocument::undo_limit; ++step) {
        set_weight(document, 10 + static_cast<float>(step));
    }
    while (document.can_undo()) {
        document.undo();
    }
    EXPECT_EQ(weight(document.spec()), 10);
}

TEST_F(Document, HandlesStayValidThroughEditsAndUndo) {
    DefinitionDocument document = open();
    const BehaviorId flee = document.definition()->behavior("flee").value();
    document.edit({.behaviors = {{.name = "idle"}, {.name = "flee"}}}, "Add");
    const BehaviorId idle = document.definition()->behavior("idle").value();
    EXPECT_EQ(document.definition()->index(flee), 1U);
    document.undo();
    EXPECT_EQ(document.definition()->index(flee), 0U);
    EXPECT_EQ(document.definition()->name(idle), "idle");
}

TEST_F(Document, AnInvalidEditIsKeptBesideTheLastGoodDefinitionAndIsNotSaved) {
    DefinitionDocument document = open();
    set_weight(document, 3);
    set_weight(document, -1);
    set_weight(document, 7);
    document.undo();
    EXPECT_EQ(weight(document.spec()), -1);
    EXPECT_EQ(weight(document.definition()->spec()), 3);
    EXPECT_EQ(document.errors().at(0).path, (SpecPath{"behavior", 0U, "weight"}));
    EXPECT_EQ(document.save().errors(), document.errors());
    EXPECT_EQ(read(), file_with_weight("2.0"));
}

TEST_F(Document, SavingWritesTheEditAndKeepsTheSteps) {
    DefinitionDocument document = open();
    set_weight(document, 3, 1);
    document.save().value();
    EXPECT_EQ(read(), file_with_weight("3"));
    EXPECT_FALSE(document.dirty());
    EXPECT_FALSE(document.changed_on_disk());
    EXPECT_EQ(weight(document.saved()->spec()), 3);
    document.undo();
    EXPECT_TRUE(document.dirty());
}

TEST_F(Document, AFileChangedOrDeletedOnDiskIsOverwrittenOnlyWhenToldTo) {
    DefinitionDocument document = open();
    set_weight(document, 3);
    write(file_with_weight("9.0"));
    EXPECT_TRUE(document.changed_on_disk());
    EXPECT_FALSE(document.save());
    EXPECT_EQ(read(), file_with_weight("9.0"));
    std::filesystem::remove(file);
    EXPECT_FALSE(document.save());
    document.save(IfChangedOnDisk::overwrite).value();
    EXPECT_EQ(read(), file_with_weight("3"));
}

TEST_F(Document, ABadFileOnDiskLosesNoEdit) {
    DefinitionDocument document = open();
    set_weight(document, 3);
    write(file_with_weight("oops"));
    EXPECT_EQ(document.reload().errors().at(0).line, 4U);
    EXPECT_EQ(weight(document.spec()), 3);

    write(file_with_weight("2.0 # theirs"));
    document.reload().value();
    document.save().value();
    EXPECT_EQ(read(), file_with_weight("3 # theirs"));
}

TEST_F(Document, WithoutAFileItIsSavedUnderAName) {
    DefinitionDocument document{compile({.behaviors = {{.name = "idle"}}}).value()};
    set_weight(document, 3);
    EXPECT_FALSE(document.save());
    EXPECT_FALSE(document.reload());
    EXPECT_FALSE(document.save_as(folder / "missing" / "bot.toml"));
    EXPECT_TRUE(document.file().empty());
    document.save_as(file).value();
    EXPECT_EQ(document.file(), file);
    EXPECT_EQ(read(), "format = 2\n\n[[behavior]]\nname = \"idle\"\nweight = 3\n");
}

} // namespace
} // namespace reckon
