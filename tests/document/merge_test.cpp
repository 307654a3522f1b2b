#include <reckon/definition_document.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>

#include "tests/serialization/random_spec.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/random.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <random>

namespace reckon {
namespace {

constexpr std::string_view two_behaviors = R"(format = 1
[inputs]
health = { range = [0, 100] }

[[behavior]]
name = "flee"
weight = 2
considerations = [{ input = "health", curve = "logistic", x_shift = 0.1 }]

[[behavior]]
name = "idle"
cooldown = "1s"
)";

std::string swapped(std::string_view text, std::string_view old, std::string_view replacement) {
    return std::string{text}.replace(text.find(old), old.size(), replacement);
}

class Merging : public testing::Test {
public:
    using Change = std::function<void(DefinitionSpec&)>;

    void TearDown() override { std::filesystem::remove(file); }

    DefinitionDocument start_with(std::string_view text) const {
        replace_file(file, text).value();
        return DefinitionDocument::open(file).value();
    }

    void edit(const Change& change) {
        DefinitionSpec spec = document.spec();
        change(spec);
        document.edit(spec, "Edit");
    }

    /// Makes the edit that leads to this text.
    void edit_to(std::string_view text) { document.edit(parse_definition(text, "mine").value()->spec(), "Edit"); }

    void outside(std::string_view old, std::string_view replacement) const {
        replace_file(file, swapped(on_disk(), old, replacement)).value();
    }

    void keep_all(MergeSide side) {
        std::vector<Collision> settled = document.collisions().value();
        for (Collision& collision : settled) {
            collision.keep = side;
        }
        document.reload(settled).value();
    }

    [[nodiscard]] std::string on_disk() const { return read_definition_bytes(file).value(); }

    [[nodiscard]] std::string names() const {
        std::string text;
        for (const BehaviorSpec& behavior : document.spec().behaviors) {
            text += behavior.name + ' ';
        }
        return text;
    }

    const std::filesystem::path file =
        testing::TempDir() + "reckon-" + std::to_string(std::random_device{}()) + ".toml";
    DefinitionDocument document = start_with(two_behaviors);
};

TEST_F(Merging, ChangesToOtherKeysAreBothKeptAndUndoTakesBackOnlyTheEdit) {
    edit_to(swapped(two_behaviors, "0.1", "0.3"));
    outside("\"logistic\",", "\"logistic\", exponent = 5,");
    outside("\"1s\"", "\"9s\" # theirs");
    const std::string theirs = on_disk();
    document.reload().value();
    EXPECT_EQ(document.text().value(), swapped(theirs, "0.1", "0.3"));
    document.undo();
    EXPECT_FALSE(document.can_undo());
    document.save().value();
    EXPECT_EQ(on_disk(), theirs);
    document.redo();
    document.save().value();
    EXPECT_EQ(on_disk(), swapped(theirs, "0.1", "0.3"));
}

TEST_F(Merging, ReloadingAnUnchangedFileKeepsTheEdits) {
    edit([](DefinitionSpec& spec) { spec.behaviors[0].weight = 3; });
    document.reload().value();
    EXPECT_TRUE(document.dirty());
    EXPECT_EQ(document.spec().behaviors[0].weight, 3);
}

TEST_F(Merging, ACollisionChangesNothingUntilItIsSettledForTheSameValues) {
    edit([](DefinitionSpec& spec) { spec.behaviors[0].weight = 3; });
    outside("weight = 2", "weight = 9");
    std::vector<Collision> found = document.collisions().value();
    ASSERT_EQ(found, (std::vector<Collision>{{"behavior \"flee\" > weight", "3", "9"}}));
    EXPECT_FALSE(document.reload(found));
    EXPECT_FALSE(document.save_as(file));

    found[0].keep = MergeSide::mine;
    outside("weight = 9", "weight = 8");
    EXPECT_FALSE(document.reload(found));
    keep_all(MergeSide::mine);
    EXPECT_EQ(document.spec().behaviors[0].weight, 3);
    document.undo();
    EXPECT_EQ(document.spec().behaviors[0].weight, 8);
}

TEST_F(Merging, AnEditFollowsItsBehaviorThroughARenameAndAMove) {
    edit([](DefinitionSpec& spec) { spec.behaviors[0].weight = 3; });
    outside("[[behavior]]\nname = \"flee\"", "[[behavior]]\nname = \"wave\"\n[[behavior]]\nname = \"run\"");
    document.reload().value();
    EXPECT_EQ(names(), "wave run idle ");
    EXPECT_EQ(document.spec().behaviors[1].weight, 3);
}

TEST_F(Merging, AdditionsAndANewOrderAreAllKept) {
    edit([](DefinitionSpec& spec) {
        std::swap(spec.behaviors[0], spec.behaviors[1]);
        spec.behaviors.push_back({.name = "mine"});
    });
    outside("\"1s\"\n", "\"1s\"\n[[behavior]]\nname = \"theirs\"\n");
    document.reload().value();
    EXPECT_EQ(names(), "idle theirs flee mine ");
}

TEST_F(Merging, WhatCannotBothHoldCollides) {
    const auto places = [&](const Change& mine, std::string_view old, std::string_view replacement) {
        document = start_with(two_behaviors);
        edit(mine);
        outside(old, replacement);
        std::string text;
        for (const Collision& collision : document.collisions().value()) {
            text += collision.location + ';';
        }
        return text;
    };
    EXPECT_EQ(places([](auto& spec) { spec.behaviors.pop_back(); }, "1s", "2s"), "behavior \"idle\";");
    EXPECT_EQ(places([](auto& spec) { spec.behaviors[0].weight = 1; }, "weight = 2", "weight = 4"),
              "behavior \"flee\" > weight;");
    EXPECT_EQ(places([](auto& spec) { spec.behaviors.push_back({.name = "new", .weight = 5}); }, "\"1s\"\n",
                     "\"1s\"\n[[behavior]]\nname = \"new\"\ntier = 1\n"),
              "behavior \"new\";");
    EXPECT_EQ(places([](auto& spec) { std::get<Curve>(spec.behaviors[0].considerations[0].rule).slope = 2; },
                     "logistic", "linear"),
              "behavior \"flee\" > consideration 1 (\"health\");");
    EXPECT_EQ(places([](auto& spec) { spec.behaviors[0].weight = 4; }, "weight = 2", "weight = 4.0"), "");
}

TEST_F(Merging, AnInvalidEditSurvivesAMergeAndADraft) {
    edit([](DefinitionSpec& spec) {
        spec.behaviors[0].weight = -1;
        spec.behaviors[1].name = "";
    });
    document = DefinitionDocument::from_draft(document.draft()).value();
    outside("1s", "9s");
    document.reload().value();
    EXPECT_EQ(document.spec().behaviors[0].weight, -1);
    EXPECT_EQ(names(), "flee  ");
    EXPECT_EQ(document.spec().behaviors[1].cooldown, Duration{9000});
    EXPECT_EQ(document.definition()->spec().behaviors[1].cooldown, Duration{9000});
    EXPECT_FALSE(document.save());
}

TEST_F(Merging, ACommentFromOutsideIsRemovedOnlyWhenToldTo) {
    edit([](DefinitionSpec& spec) { spec.behaviors.pop_back(); });
    outside("\"1s\"", "\"1s\" # do not remove");
    document.reload().value();
    EXPECT_EQ(document.comments_at_risk(), std::vector<std::string>{"# do not remove"});
    EXPECT_FALSE(document.save());
    document.save(IfChangedOnDisk::overwrite).value();
    EXPECT_EQ(on_disk().find("idle"), std::string::npos);
}

TEST_F(Merging, ADraftThatIsCutShortOrIsSomethingElseIsRefused) {
    const std::string draft = document.draft();
    EXPECT_FALSE(DefinitionDocument::from_draft(draft.substr(0, draft.rfind('\0'))));
    EXPECT_FALSE(DefinitionDocument::from_draft(two_behaviors));
    EXPECT_FALSE(DefinitionDocument::from_draft(""));
}

TEST_F(Merging, EveryKeyOfTheFormatComesThroughFromEitherSide) {
    for (std::uint32_t seed = 0; seed < test::cases(20U); ++seed) {
        const DefinitionSpec base = test::random_written_spec(seed);
        DefinitionSpec other = test::random_written_spec(seed + 1000);
        other.history_expiry = base.history_expiry;
        DefinitionSpec expiry = base;
        expiry.history_expiry = Duration{123'456};
        const bool other_is_mine = seed % 2 == 0;
        document = start_with(to_toml(base));
        document.edit(other_is_mine ? other : expiry, "Edit");
        replace_file(file, to_toml(other_is_mine ? expiry : other)).value();
        document = DefinitionDocument::from_draft(document.draft()).value();
        document.reload().value();
        other.history_expiry = expiry.history_expiry;
        ASSERT_EQ(to_toml(document.spec()), to_toml(other)) << "seed " << seed;
    }
}

/// Three weights that take only three values, so that the two sides often collide, agree, and return to an old value.
class AnyOrder : public Merging {
public:
    void take_a_step(test::Random& random) {
        const std::size_t behavior = random.below(3);
        const float weight = random.pick({1.0F, 2.0F, 3.0F});
        const std::size_t kind = random.below(7);
        if (kind < 2 && document.spec().behaviors[behavior].weight != weight) {
            edit([&](DefinitionSpec& spec) { spec.behaviors[behavior].weight = weight; });
            merged.erase(behavior);
        } else if (kind == 2) {
            DefinitionSpec spec = load_definition(file).value()->spec();
            spec.behaviors[behavior].weight = weight;
            replace_file(file, to_toml(spec)).value();
        } else if (kind == 3) {
            reload();
        } else if (kind == 4) {
            document.undo();
        } else if (kind == 5) {
            document.redo();
        } else if (kind == 6) {
            const std::string before = on_disk();
            const bool changed = document.changed_on_disk();
            EXPECT_EQ(static_cast<bool>(document.save()), !changed);
            EXPECT_TRUE(!changed || on_disk() == before);
        }
    }

    void reload() {
        const DefinitionSpec before = document.saved()->spec();
        keep_all(MergeSide::theirs);
        for (std::size_t i = 0; i < before.behaviors.size(); ++i) {
            if (const float weight = document.saved()->spec().behaviors[i].weight;
                weight != before.behaviors[i].weight) {
                merged[i] = weight;
            }
        }
    }

    std::map<std::size_t, float> merged; ///< The weights from outside that the user has not edited since.
};

TEST_F(AnyOrder, OfEditReloadUndoRedoAndSaveKeepsEachOutsideChange) {
    std::size_t checks = 0;
    for (std::uint32_t seed = 0; seed < test::cases(15U); ++seed) {
        test::Random random{seed};
        document = start_with(to_toml({.behaviors = {{.name = "a"}, {.name = "b"}, {.name = "c"}}}));
        merged.clear();
        for (int step = 0; step < 60; ++step) {
            take_a_step(random);
            for (const auto& [behavior, weight] : merged) {
                ASSERT_EQ(document.spec().behaviors[behavior].weight, weight) << "seed " << seed << ", step " << step;
                ++checks;
            }
        }
    }
    EXPECT_GT(checks, 0U);
}

} // namespace
} // namespace reckon
