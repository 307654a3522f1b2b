#include <reckon/definition_document.hpp>
#include <reckon/definition_file.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <sstream>

namespace reckon {
namespace {

using namespace std::chrono_literals;
using Edit = std::function<void(DefinitionSpec&)>;

std::string edited(const std::string& bytes, const Edit& edit) {
    DefinitionSpec spec = parse_definition(bytes, "bot.toml").value()->spec();
    edit(spec);
    return edit_definition_text(bytes, spec, "bot.toml").value();
}

/// The lines are a whole file's diff: `-` marks one that the edit removes, and `+` one that it adds.
void expect_diff(const std::string& diff, const Edit& edit) {
    const std::string head = "format = 1\ninputs = { health = {}, mana = {} }\n";
    std::string before = diff.find("format") == std::string::npos ? head : "";
    std::string after = before;
    std::istringstream lines{diff.substr(1)};
    for (std::string line; std::getline(lines, line);) {
        const std::string text = line.substr(line.starts_with('-') || line.starts_with('+') ? 1 : 0) + '\n';
        before += line.starts_with('+') ? "" : text;
        after += line.starts_with('-') ? "" : text;
    }
    EXPECT_EQ(edited(before, edit), after);
}

std::vector<Consideration>& considerations(DefinitionSpec& spec) {
    return spec.behaviors.at(0).considerations;
}

Curve& curve(DefinitionSpec& spec, std::size_t index = 0) {
    return std::get<Curve>(considerations(spec).at(index).rule);
}

Consideration has_mana() {
    return {.input = "mana", .rule = Gate{.is = true}};
}

TEST(Splice, AChangedValueLeavesEveryOtherSpellingAlone) {
    expect_diff(R"(
[[ behavior ]] # first
name    = 'flee'
cooldown= "1.5 S"
-weight  =  0.50   # low
+weight  =  0.75   # low
-considerations = [{note="é龍🐉",input="health",curve="Logistic",slope=+1.0,range=[0.0, 1_00]}]
+considerations = [{note="é龍🐉",input="health",curve="Logistic",slope=0.5,range=[0.0, 80]}]
)",
                [](DefinitionSpec& spec) {
                    spec.behaviors[0].weight = 0.75F;
                    curve(spec).slope = 0.5F;
                    curve(spec).range = Range{0, 80};
                });
}

TEST(Splice, ANewKeyGoesBesideItsKinInTheirStyle) {
    expect_diff(R"(
[[behavior]]
  name = "flee" # run
+  weight = 2
  considerations = [
-    { input = "health", curve = "logistic", invert = true }, # hurt
+    { input = "health", curve = "logistic", x_shift = -0.2, invert = true }, # hurt
-    {input="mana",curve="linear"},
+    {input="mana",curve="linear",invert=true},
  ]
)",
                [](DefinitionSpec& spec) {
                    spec.behaviors[0].weight = 2;
                    curve(spec).x_shift = -0.2F;
                    curve(spec, 1).invert = true;
                });
}

TEST(Splice, ARemovedKeyLeavesItsCommentBehind) {
    expect_diff(R"(
[[behavior]]
name = "flee"
-tier = 2
-weight = 3 # must beat attack
+weight = 1 # must beat attack
-momentum = 2 # steady
+# steady
-considerations = [{ slope = 2, input = "health", curve = "linear", invert = true }]
+considerations = [{ input = "health", curve = "linear" }]
)",
                [](DefinitionSpec& spec) {
                    spec.behaviors[0] = {.name = "flee", .considerations = {{.input = "health", .rule = Curve{}}}};
                });
}

TEST(Splice, ASpelledOutDefaultIsChangedInPlaceOrDroppedWhereItNoLongerFits) {
    expect_diff(R"(
[[behavior]]
-weight = 1.0
+weight = 4
name = "flee"
tier = 0
-considerations = [{ input = "health", curve = "linear", invert = false }]
+considerations = [{ input = "health", is = true }]
)",
                [](DefinitionSpec& spec) {
                    spec.behaviors[0].weight = 4;
                    considerations(spec)[0].rule = Gate{.is = true};
                });
}

TEST(Splice, AListsCommentsStayWithTheirItems) {
    expect_diff(R"(
[[behavior]]
name = "flee"
considerations = [ # all must hold
-  # About the first.
-  { input = "health", below = 0.2 }, # dying
  # About the second.
-  { input = "health", curve = "sine" } # wavy
+  { input = "health", curve = "sine" }, # wavy
+  { input = "mana", is = true }
  # The end.
]
)",
                [](DefinitionSpec& spec) {
                    considerations(spec).erase(considerations(spec).begin());
                    considerations(spec).push_back(has_mana());
                });
}

TEST(Splice, PointsAreAddedMovedAndRemovedOneByOne) {
    expect_diff(R"(
[[behavior]]
name = "flee"
[[behavior.considerations]]
input = "health"
curve = "points"
points = [
-  [0.00, 1.00], # panic
+  [0.00, 0.9], # panic
+  [0.25, 0.8],
  [0.50, 0.50], # wary
-  [1.00, 0.00],
]
)",
                [](DefinitionSpec& spec) {
                    curve(spec).points = {{0, 0.9F}, {0.25F, 0.8F}, {0.5F, 0.5F}};
                });
}

TEST(Splice, ConsiderationsWrittenAsSectionsStaySections) {
    expect_diff(R"(
[[behavior]]
name = "flee"
+cooldown = "2s"
-
-  # Obsolete.
-  [[behavior.considerations]]
-  input = "health"
-  above = 0

  [[behavior.considerations]]
  input = "health"
  curve = "linear"
+  slope = 2
+
+  [[behavior.considerations]]
+  input = "mana"
+  is = true

[[behavior]]
name = "idle"
)",
                [](DefinitionSpec& spec) {
                    spec.behaviors[0].cooldown = 2s;
                    curve(spec, 1).slope = 2.0F;
                    considerations(spec) = {considerations(spec)[1], has_mana()};
                });
}

TEST(Splice, DottedKeysStayDottedAndAnEmptiedTableStillExists) {
    expect_diff(R"(
format = 2
inputs.health.range = [0, 100]
+inputs.health.default = 50
-inputs . "mana".default = 1 # full
+inputs . "mana" = {} # full
[[behavior]]
name = "pull"
-claim.limit = 2
+claim.limit = 3
+claim.lease = "1s"
)",
                [](DefinitionSpec& spec) {
                    spec.inputs[0].default_value = 50;
                    spec.inputs[1].default_value.reset();
                    spec.behaviors[0].claim = ClaimSpec{3, 1s};
                });
}

TEST(Splice, ARemovedBehaviorTakesItsOwnCommentsButNoBanner) {
    expect_diff(R"(

# --- Combat ---

-# Hits hard.
-[[behavior]]
-name = "smite" # holy
-# tier = 2
-
# Does nothing.
[[behavior]]
name = "idle"
)",
                [](DefinitionSpec& spec) { spec.behaviors.erase(spec.behaviors.begin()); });
}

TEST(Splice, ACopyKeepsTheSpellingOfItsOriginalAndANewBehaviorIsPlain) {
    expect_diff(R"(

# Hits hard.
[[behavior]]
name = 'smite'
cooldown = "1500 ms" # global
weight = 2.0
# tier = 2
+
+[[behavior]]
+name = "smite_2"
+cooldown = "1500 ms" # global
+weight = 3
+# tier = 2
+
+[[behavior]]
+name = "drink"
+considerations = [
+  { input = "mana", is = true },
+]
)",
                [](DefinitionSpec& spec) {
                    spec.behaviors.push_back(spec.behaviors[0]);
                    spec.behaviors[1].name = "smite_2";
                    spec.behaviors[1].weight = 3;
                    spec.behaviors.push_back({.name = "drink", .considerations = {has_mana()}});
                });
}

TEST(Splice, RenamingChangesOnlyTheNames) {
    expect_diff(R"(
[considerations]
# Not dead yet.
-alive = { input = 'health', above = 0.0 } # shared
+"not dead" = { input = 'health', above = 0.0 } # shared

# Runs.
[[behavior]]
-name = "flee" # old
+name = "retreat" # old
weight = 2.0
-considerations = [{ use = "alive" }]
+considerations = [{ use = "not dead" }]
)",
                [](DefinitionSpec& spec) {
                    spec.behaviors[0].name = "retreat";
                    spec.considerations[0].key = considerations(spec)[0].use = "not dead";
                });
}

TEST(Splice, AMovedBehaviorTakesItsCommentsAlong) {
    expect_diff(R"(

# --- All ---

+# Last.
+[[behavior]]
+name = "c" # three
+
[[behavior]]
name = "a"

[[behavior]]
name = "b"
-
-# Last.
-[[behavior]]
-name = "c" # three
)",
                [](DefinitionSpec& spec) {
                    spec.behaviors = {spec.behaviors[2], spec.behaviors[0], spec.behaviors[1]};
                });
}

TEST(Splice, ARangeThatChangesItsUnitIsWrittenAnew) {
    expect_diff(R"(
[[behavior]]
name = "flee"
-considerations = [{ input = "history.runtime", range = ["0s", "4s"], curve = "linear" }]
+considerations = [{ input = "health", range = [0, 4], curve = "linear" }]
)",
                [](DefinitionSpec& spec) {
                    considerations(spec)[0].input = "health";
                    curve(spec).range = Range{0, 4};
                });
}

void add_weight(DefinitionSpec& spec) {
    spec.behaviors[0].weight = 2;
}

TEST(Splice, TheMarkTheLineEndsAndAMissingFinalNewlineStay) {
    const std::string file = "\xEF\xBB\xBF"
                             "format = 1\r\n[[behavior]]\r\nname = \"é\"";
    EXPECT_EQ(edited(file, add_weight), file + "\r\nweight = 2");
    EXPECT_EQ(edited(file + "\r\n", add_weight), file + "\r\nweight = 2\r\n");
}

template <class Unit> std::string bytes_of(std::basic_string_view<Unit> text, bool big_endian) {
    std::string bytes;
    for (const Unit unit : text) {
        for (std::size_t i = 0; i < sizeof(Unit); ++i) {
            bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof(Unit) - 1 - i : i)));
        }
    }
    return bytes;
}

TEST(Splice, AWideEncodingStays) {
    for (const bool big : {false, true}) {
        const std::string utf16 = bytes_of<char16_t>(u"\uFEFFformat = 1\n[[behavior]]\nname = \"é龍🐉\"\n", big);
        EXPECT_EQ(edited(utf16, add_weight), utf16 + bytes_of<char16_t>(u"weight = 2\n", big));
        const std::string utf32 = bytes_of<char32_t>(U"\uFEFFformat = 1\n[[behavior]]\nname = \"é龍🐉\"\n", big);
        EXPECT_EQ(edited(utf32, add_weight), utf32 + bytes_of<char32_t>(U"weight = 2\n", big));
    }
}

TEST(Splice, AnInvalidSpecOrAResultPastTheSizeLimitIsRefused) {
    const std::string file = "format = 1\n[[behavior]]\nname = \"flee\"\n";
    DefinitionSpec spec{.behaviors = {{.name = "flee", .weight = -1}}};
    EXPECT_EQ(edit_definition_text(file, spec, "bot.toml").errors(), validate(spec));

    spec.behaviors[0] = {.name = "flee", .note = std::string(std::size_t{4} << 20U, 'n')};
    EXPECT_EQ(to_string(edit_definition_text(file, spec, "bot.toml").errors().at(0)),
              "bot.toml: the edited text would not read back as the edited definition: the file is larger than the "
              "limit of 4 MiB");
}

} // namespace
} // namespace reckon
