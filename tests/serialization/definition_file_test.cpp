#include <reckon/definition_file.hpp>

#include "serialization/src/definition/parse_spec.hpp"
#include "serialization/src/definition/spec_location.hpp"
#include "tests/serialization/random_spec.hpp"
#include "tests/serialization/scratch_folder.hpp"
#include "tests/support/cases.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <locale>
#include <random>

namespace reckon {
namespace {

using namespace std::chrono_literals;

const std::filesystem::path source_dir{RECKON_SOURCE_DIR};

/// Every key, as the writer spells it.
constexpr std::string_view tidy = R"(format = 2
preset = "playerbot"
sets = ["healer"]
max_active = 2
compensation = false
momentum = 1.5
min_score = 1e-5
history_expiry = "2m"

[inputs]
"santé" = { range = [100, 0], default = 20, note = "a \"b\"\n" }
calm = {}

[targets.enemies]
note = "hostile"
seen = { lazy = true }

[considerations]
peace = { input = "calm", is = true }

[priorities]
quest = { rank = 60, exclusive = true, excludes = ["idle"], overrides = "all", requires = ["peace"] }
follow = { allows = ["combat"], overrides = ["idle"], pick = "weighted", cutoff = 0.25, note = "n" }

[[behavior]]
name = "火球"
note = "n"
type = "Cast"
priority = "combat"
tier = -1
set = "healer"
targets = "enemies"
weight = 100000
momentum = 2
min_score = 0.01
cooldown = "1.5s"
target_cooldown = "250ms"
retry_after = "1h"
retry_scope = "behavior"
commit = "2s"
max_run = "3s"
delay = ["1s", "3s"]
claim = { limit = 2, lease = "4s" }
history_on = ["done", "timed_out"]
considerations = [
  { use = "peace", note = "n" },
  { name = "g", input = "calm", equals = 1, above = 2, at_least = "santé", below = 4, at_most = 5, when = "starting" },
  { input = "target.seen", range = [1, 2], curve = "logistic", slope = 3, exponent = 4, x_shift = 5, y_shift = 6 },
  { input = "history.since_type", of = "Cast", range = [0, "4s"], curve = "points", points = [[0, 1], [0.5, 0]], invert = true },
  { input = "history.runtime", below = "9s" },
]
)";

DefinitionSpec tidy_spec() {
    const Gate gate{
        .equals = 1.0F, .above = 2.0F, .below = 4.0F, .at_least = "santé", .at_most = 5.0F, .when = When::starting};
    const Curve points{
        .kind = CurveKind::points, .range = TimeRange{0s, 4s}, .points = {{0, 1}, {0.5F, 0}}, .invert = true};
    const BehaviorSpec behavior{
        .name = "火球",
        .type = "Cast",
        .priority = "combat",
        .tier = -1,
        .set = "healer",
        .targets = "enemies",
        .weight = 1e5F,
        .momentum = 2.0F,
        .min_score = 0.01F,
        .cooldown = 1500ms,
        .target_cooldown = 250ms,
        .retry_after = 1h,
        .retry_scope = RetryScope::behavior,
        .commit = 2s,
        .max_run = 3s,
        .delay = {1s, 3s},
        .claim = ClaimSpec{2, 4s},
        .history_on = std::vector{StopReason::done, StopReason::timed_out},
        .considerations = {{.use = "peace", .note = "n"},
                           {.input = "calm", .rule = gate, .name = "g"},
                           {"target.seen", Curve{CurveKind::logistic, Range{1, 2}, 3.0F, 4.0F, 5.0F, 6.0F}},
                           {"history.since_type", points, "Cast"},
                           {"history.runtime", Gate{.below = Duration{9s}}}},
        .note = "n"};
    const PrioritySpec quest{.name = "quest",
                             .rank = 60,
                             .excludes = {"idle"},
                             .overrides_all = true,
                             .exclusive = true,
                             .required = {"peace"}};
    const PrioritySpec follow{.name = "follow",
                              .allows = {"combat"},
                              .overrides = std::vector<std::string>{"idle"},
                              .pick = Pick::weighted,
                              .cutoff = 0.25F,
                              .note = "n"};
    return {.preset = Preset::playerbot,
            .sets = {"healer"},
            .max_active = 2,
            .compensation = false,
            .momentum = 1.5F,
            .min_score = 1e-5F,
            .history_expiry = 2min,
            .inputs = {{"santé", {100, 0}, 20, false, "a \"b\"\n"}, {"calm"}},
            .groups = {{"enemies", {{.name = "seen", .lazy = true}}, "hostile"}},
            .considerations = {{"peace", {"calm", Gate{.is = true}}}},
            .priorities = {quest, follow},
            .behaviors = {behavior}};
}

DefinitionSpec parsed(std::string_view text) {
    return detail::parse_spec(text, "f").value();
}

std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
    std::string text{original};
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

TEST(Reading, EveryKeyReachesItsFieldInTheOrderOfTheFile) {
    EXPECT_EQ(parsed(tidy), tidy_spec());
}

TEST(Reading, KeysThatAreLeftOutKeepTheirDefaults) {
    EXPECT_EQ(parsed("format = 2"), DefinitionSpec{});
    const DefinitionSpec spec = parsed("format = 2\n[[behavior]]\nname = 'a'\nclaim = {}\ndelay = '2s'");
    EXPECT_EQ(spec.behaviors.at(0), (BehaviorSpec{.name = "a", .delay = {2s, 2s}, .claim = ClaimSpec{1, 5s}}));
}

TEST(Reading, EveryTomlSpellingGivesTheSameSpec) {
    const DefinitionSpec inline_tables = parsed(R"(format = 2
inputs = { z = { default = 1, range = [0, 1000] }, a = {} }
targets = { y = { n = {}, note = { lazy = true } }, b = {} }
behavior = [{ name = "x", claim = { limit = 2 }, considerations = [{ input = "z", is = true }, { input = "a", above = 16 }] }])");
    EXPECT_EQ(inline_tables.inputs.at(0).name, "z");
    EXPECT_EQ(inline_tables.groups.at(0).inputs.at(1), (InputSpec{.name = "note", .lazy = true}));
    EXPECT_EQ(inline_tables, parsed(R"(format = 2
inputs.z.default = true
inputs.a = {}
inputs.z.range = [0.0, 1_000]
[targets.y.n]
[targets.b]
[targets.y.note]
lazy = true
[[behavior]]
'name' = """x"""
[[behavior.considerations]]
input = 'z'
is = true
[behavior.claim]
limit = +2
[[behavior.considerations]]
"input" = "\u0061"
above = 0x10)"));
}

TEST(Reading, HowAFileWasSavedOrTypedChangesNothing) {
    const DefinitionSpec expected = tidy_spec();
    EXPECT_EQ(parsed("\xEF\xBB\xBF" + std::string{tidy}), expected);
    EXPECT_EQ(parsed(replaced(tidy, "\n", " # é\r\n")), expected);
    EXPECT_EQ(parsed(tidy.substr(0, tidy.size() - 1)), expected);
    for (const auto& [clean, typed] : {std::pair{"1.5s", "1.5 S"},
                                       {"logistic", "Logistic"},
                                       {"playerbot", "PlayerBot"},
                                       {"\"all\"", "'ALL'"},
                                       {"weighted", "WEIGHTED"},
                                       {"starting", "Starting"},
                                       {"timed_out", "Timed_Out"},
                                       {"\"behavior\"", "'Behavior'"}}) {
        EXPECT_EQ(parsed(replaced(tidy, clean, typed)), expected) << typed;
    }
    std::string utf16 = "\xFF\xFE";
    for (const char letter : std::string_view{"format = 2\r\nmax_active = 3"}) {
        utf16 += {letter, '\0'};
    }
    EXPECT_EQ(parsed(utf16).max_active, 3);
}

TEST(Reading, LettersThatTomlPlusPlusCallsUnreachableStayInAString) {
    for (const std::string letter : {"é", "Ж", "あ", "ﬁ", "\uFE70"}) {
        EXPECT_EQ(parsed("format = 2\nsets = [\"\"\"\\\n  " + letter + "\"\"\"]").sets.at(0), letter);
    }
}

TEST(Reading, NumbersIgnoreTheLocale) {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const std::locale before = std::locale::global(std::locale{std::locale::classic(), new DecimalComma});
    const Result<DefinitionSpec> spec = detail::parse_spec(tidy, "f");
    const std::string text = to_toml(tidy_spec());
    std::locale::global(before);
    EXPECT_EQ(spec.value(), tidy_spec());
    EXPECT_EQ(text, tidy);
}

TEST(Reading, DamagedFilesLoadOrGiveErrorsWithLines) {
    constexpr std::array<std::string_view, 20> pieces{"",   "[", "]",  "{", "}",    ",",   ".",    "=",  "\"", "'''",
                                                      "\n", "é", "\\", "#", "\xFF", "1e9", "-nan", "[[", "0",  "\r"};
    std::mt19937 random{1};
    int refused = 0;
    for (int round = 0; round < test::cases(3000); ++round) {
        std::string text{tidy.substr(0, round % 8 == 0 ? 1 + random() % tidy.size() : tidy.size())};
        const std::size_t at = random() % text.size();
        const std::size_t length = random() % 4;
        text.replace(at, length, pieces.at(random() % pieces.size()));
        const Result<DefinitionSpec> spec = detail::parse_spec(text, "f");
        ASSERT_EQ(static_cast<bool>(spec), spec.errors().empty()) << text;
        refused += spec ? 0 : 1;
        for (const Error& error : spec.errors()) {
            const auto lines = static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n') + 1);
            ASSERT_TRUE(error.file == "f" && error.line >= 1 && error.line <= lines && error.column >= 1) << text;
            ASSERT_EQ(error.message.find('\n'), std::string::npos) << text;
        }
    }
    EXPECT_GT(refused, test::cases(2000));
}

TEST(Writing, GivesATidyFileWithoutDefaults) {
    EXPECT_EQ(to_toml(tidy_spec()), tidy);
    EXPECT_EQ(to_toml({}), "format = 2\n");
    EXPECT_EQ(to_toml({.behaviors = {{.name = "a", .delay = {2s, 2s}, .claim = ClaimSpec{}}}}),
              "format = 2\n\n[[behavior]]\nname = \"a\"\ndelay = \"2s\"\nclaim = {}\n");
}

TEST(Writing, RandomSpecsReadBackEqual) {
    for (std::uint32_t seed = 0; seed < test::cases(1000U); ++seed) {
        const DefinitionSpec spec = test::random_written_spec(seed);
        const std::string text = to_toml(spec);
        const Result<DefinitionSpec> again = detail::parse_spec(text, "f");
        ASSERT_TRUE(again) << text << to_string(again.errors());
        ASSERT_TRUE(again.value() == spec) << text;
    }
}

TEST(Writing, TheRandomSpecsUseEveryKeyOfFormat2) {
    std::string all;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        all += to_toml(test::random_written_spec(seed));
    }
    for (const char* part : {" if = ",      " value = ",      " values = ",    "type = \"id\"", "type = \"duration\"",
                             " factor = ",  " grace = ",      "\nextends = [", "\nset = [",     "\nsteps = ",
                             "\nparams = ", "claim = { name", "[kinds.",       "\ninputs = ",   "\nweights = ",
                             "[templates.", "\nnever = ",     "\nalways = [",  "inner_radius",  "\nweight = 1\n"}) {
        EXPECT_NE(all.find(part), std::string::npos) << part;
    }
}

TEST(Reading, ALaterTemplateReplacesAKeyEvenWithItsDefault) {
    const DefinitionPtr definition = parse_definition(R"(format = 2
templates = { heavy = { weight = 3, cooldown = "1s" }, plain = { weight = 1 } }
behavior = [{ name = "a", extends = ["heavy", "plain"] }])",
                                                      "f")
                                         .value();
    EXPECT_EQ(definition->resolved().behaviors.at(0).weight, 1);
    EXPECT_EQ(definition->resolved().behaviors.at(0).cooldown, 1s);
}

TEST(Writing, AwkwardFloatsKeepTheirBits) {
    for (const float value : {-0.0F, 7.038531e-26F, -7.038531e-26F, 1e-45F, 3.4028235e38F, 123456792.0F, 1e10F}) {
        const DefinitionSpec again = parsed(to_toml({.inputs = {{.name = "a", .default_value = value}}}));
        EXPECT_EQ(std::bit_cast<std::uint32_t>(again.inputs.at(0).default_value.value()),
                  std::bit_cast<std::uint32_t>(value));
    }
}

TEST(Places, CoverExactlyTheTextOfAValueAndItsKey) {
    const detail::TomlNode document = detail::parse_document("\xEF\xBB\xBF'é' = { b = [1, 2.50] }", "f").value();
    const detail::SpecLocation item = detail::find_location(document, {"é", "b", 1U});
    EXPECT_EQ(item.node->region.begin, (detail::Position{1, 17}));
    EXPECT_EQ(item.node->region.end, (detail::Position{1, 21}));
    const detail::SpecLocation list = detail::find_location(document, {"é", "b", 2U, "c"});
    EXPECT_EQ(list.depth, 2U);
    EXPECT_EQ(list.entry->key_region.begin, (detail::Position{1, 9}));
}

TEST(Places, AreGivenToWarningsThatHaveAPath) {
    std::vector<Error> warnings{{.message = "a", .path = {"behavior", 0U, "weight"}},
                                {.message = "b", .path = {"inputs", "calm", "range"}},
                                {.message = "c"}};
    locate(warnings, tidy, "f");
    EXPECT_EQ(to_string(warnings), "f:33:10: a\nf:12:1: b\nc");
}

TEST(Loading, EveryCaseLoadsAndSurvivesBeingWritten) {
    int loaded = 0;
    for (const auto& entry : std::filesystem::directory_iterator{source_dir / "tests/data/cases"}) {
        if (entry.path().extension() == ".toml") {
            const DefinitionPtr definition = load_definition(entry.path()).value();
            EXPECT_EQ(parsed(to_toml(definition->spec())), definition->spec()) << entry.path();
            EXPECT_EQ(parsed(to_toml(definition->resolved())), definition->resolved()) << entry.path();
            ++loaded;
        }
    }
    EXPECT_GE(loaded, 7);
}

TEST(Loading, AnEditKeepsTheHandlesOfThePreviousDefinition) {
    const DefinitionPtr first = parse_definition("format = 2\ninputs = { a = {} }", "f").value();
    const DefinitionPtr second =
        parse_definition("format = 2\ninputs = { b = { default = 0 }, a = {} }", "f", first).value();
    EXPECT_EQ(second->name(first->input("a").value()), "a");
}

TEST(Loading, FailuresNameTheFile) {
    EXPECT_EQ(to_string(load_definition("no/such.toml").errors()), "no/such.toml: no such file");
    EXPECT_TRUE(to_string(parse_definition("format = 2\nmax_active = 9", "f").errors()).starts_with("f:2:14: "));
}

/// The text of each block in the page that is fenced as this language.
std::vector<std::string> blocks(const std::string& page, const std::string& language) {
    const std::string fence = "```" + language + '\n';
    std::vector<std::string> found;
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        found.push_back(page.substr(at, page.find("```", at) - at));
    }
    return found;
}

/// A block that begins with the comment `# NAME` is the file of that name, for later ones to include.
TEST(Manual, ItsDefinitionsLoadOrGiveTheErrorsThatItShows) {
    const test::DefinitionFolder folder;
    for (const char* name : {"definition-format.md", "formulas.md"}) {
        std::string page = read_definition_bytes(source_dir / "docs" / name).value();
        std::erase(page, '\r');
        const std::vector<std::string> definitions = blocks(page, "toml");
        EXPECT_GE(definitions.size(), 5U) << name;
        std::vector<std::string> failures;
        for (const std::string& text : definitions) {
            if (text.starts_with("# ")) {
                folder.write(text.substr(2, text.find('\n') - 2), text);
                continue;
            }
            if (text.starts_with("[[rule]]")) {
                continue; // A part of a file, which the manual's own test finds there.
            }
            folder.write("bot.toml", text);
            if (const Result<DefinitionPtr> definition = load_definition(folder.bot); !definition) {
                failures.push_back(folder.shown(definition.errors()) + '\n');
            }
        }
        EXPECT_EQ(failures, blocks(page, "text")) << name;
    }
}

} // namespace
} // namespace reckon
