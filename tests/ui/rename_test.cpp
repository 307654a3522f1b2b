#include <reckon/definition_document.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/relabel.hpp>

#include "inspector/ui/src/editing/declaration_edits.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/random_format_2.hpp"
#include "tests/support/random_world.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace reckon::ui {
namespace {

std::vector<Declaration> declarations_of_sort(const DefinitionSpec& spec, Declared sort) {
    std::vector<Declaration> places{{sort}};
    if (sort == Declared::input || sort == Declared::named_value) {
        for (const GroupSpec& group : spec.groups) {
            places.push_back({sort, {}, group.name});
        }
    }
    std::vector<Declaration> all;
    for (Declaration place : places) {
        for (const std::string& input : sort == Declared::named_value
                                            ? sibling_names(spec, {Declared::input, {}, place.group})
                                            : std::vector<std::string>(1)) {
            place.input = input;
            for (const std::string& name : sibling_names(spec, place)) {
                all.push_back(place.called(name));
            }
        }
    }
    return all;
}

/// A draw is seeded by the name of its behavior or priority, so a rename rightly changes it.
DefinitionSpec without_draws(DefinitionSpec spec) {
    for (PrioritySpec& priority : spec.priorities) {
        priority.pick = Pick::best;
        priority.cutoff.reset();
    }
    for (BehaviorSpec& behavior : spec.behaviors) {
        behavior.delay.to = behavior.delay.from;
    }
    return spec;
}

/// Renames one declaration of each sort.
DefinitionSpec with_random_renames(test::Random& random, DefinitionSpec spec) {
    for (int sort = 0; sort < static_cast<int>(Declared::type); ++sort) {
        if (const auto all = declarations_of_sort(spec, static_cast<Declared>(sort)); !all.empty()) {
            const Rename rename{random.pick(all),
                                random.pick({"plain", "a b", "in", "9 lives", "it's", "santé", "min", "target"}) +
                                    std::string(static_cast<std::size_t>(sort) % 2, '_')};
            const Result<DefinitionSpec> renamed = with_renamed(spec, rename);
            EXPECT_TRUE(renamed) << rename.from.name << " to " << rename.to << ": " << to_string(renamed.errors());
            spec = renamed ? renamed.value() : spec;
            EXPECT_FALSE(is_declared(spec, rename.from));
        }
    }
    return spec;
}

std::vector<std::pair<Verdict, float>> verdicts_of(const Snapshot& think, Workspace& workspace) {
    std::vector<std::pair<Verdict, float>> verdicts;
    for (const Candidate& candidate : think.before.explain(think.now, think.senses, workspace).candidates) {
        verdicts.emplace_back(candidate.verdict, candidate.score);
    }
    return verdicts;
}

TEST(Renaming, AnyRenameGivesAValidDefinitionThatDecidesTheSameAndSavesInPlace) {
    for (std::uint64_t seed = 0; seed < test::cases(15U); ++seed) {
        SCOPED_TRACE(seed);
        test::RandomWorld world{seed, 3, test::Features::format_2};
        test::Random random{seed};
        DefinitionSpec spec = without_draws(detail::without_templates(world.definition->spec()));
        spec = test::with_templates(random, std::move(spec));
        spec.rules.push_back(
            {.name = "rule", .never = spec.behaviors[0].name, .condition = "mood == 'wary' and own0 > 1"});
        const DefinitionPtr original = compile(spec, world.definition).value();
        const DefinitionPtr renamed = compile(with_random_renames(random, spec)).value();

        const std::string text = to_toml(spec);
        const std::string saved = edit_definition_text(text, renamed->spec(), "file").value();
        EXPECT_EQ(parse_definition(saved, "file").value()->spec(), renamed->spec()) << "the order is kept";

        Brain brain{original, 1};
        Senses senses{original};
        Workspace workspace;
        for (int think = 0; think < 15; ++think) {
            world.step();
            world.meddle(brain);
            world.fill(senses, test::Lazy::given);
            const Snapshot before = take_snapshot(brain, world.now, senses, workspace);
            ASSERT_EQ(verdicts_of(detail::relabel(before, renamed).value(), workspace), verdicts_of(before, workspace))
                << text << "became\n"
                << saved;
            ASSERT_TRUE(brain.think(world.now, senses, workspace));
        }
    }
}

constexpr std::string_view names_text = R"toml(format = 2
sets = ["a"]

[inputs]
# about a
a = { range = [0, 1] } # first
# about b
b = { range = [0, 1] } # second
mood = { values = ["a", "calm"] }
side = { values = ["a", "calm", "b"], value = "if(a > 0, 'a', 'b')" }

[targets.foes]
a = {}

[targets.pals]
a = {}

[targets.spots]
a = {}
near = { value = "count(foes, target.a < outer.a + a)" }

[considerations]
seen = { input = "target.a", is = true }

[kinds.k]
inputs = { b = 0.50, a = 1.0, mood = "a" }

[[behavior]]
name = "a"
targets = "foes"
considerations = [
  { use = "seen" }, # stays
  { if = "mood == 'a' and side in ['a'] and (a) < 1" },
]

[[behavior]]
name = "twin"
type = "a"
targets = "pals"
considerations = [{ use = "seen" }, { input = "history.since_type", of = "a", above = "1s" }]
)toml";

using TextChanges = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void expect_renamed(std::initializer_list<Rename> renames, TextChanges changes) {
    DefinitionSpec spec = parse_definition(names_text, "file").value()->spec();
    for (const Rename& rename : renames) {
        spec = with_renamed(spec, rename).value();
    }
    std::string expected{names_text};
    for (const auto& [old, replacement] : changes) {
        expected.replace(expected.find(old), old.size(), replacement);
    }
    EXPECT_EQ(edit_definition_text(names_text, spec, "file").value(), expected);
}

TEST(Renaming, InputsKeepTheirPlacesAndCommentsAndTheirNamesakesStay) {
    expect_renamed({{{Declared::input, "a"}, "z z"}, {{Declared::input, "b"}, "c"}},
                   {{"\na = { range", "\n\"z z\" = { range"},
                    {"\nb = {", "\nc = {"},
                    {"if(a", "if(`z z`"},
                    {"+ a)", "+ `z z`)"},
                    {"b = 0.50, a =", "c = 0.50, \"z z\" ="},
                    {"(a) <", "(`z z`) <"}});
}

TEST(Renaming, InputsThatOneConsiderationReadsAreRenamedTogether) {
    expect_renamed({{{Declared::input, "a", "pals"}, "hp"}}, {{"foes]\na", "foes]\nhp"},
                                                              {"pals]\na", "pals]\nhp"},
                                                              {"target.a <", "target.hp <"},
                                                              {"target.a\"", "target.hp\""}});
}

TEST(Renaming, ANamedValueChangesOnlyWhereItsInputIsMeant) {
    expect_renamed(
        {{{Declared::named_value, "a", {}, "mood"}, "x"}},
        {{R"(["a", "calm"])", R"(["x", "calm"])"}, {"mood = \"a\"", "mood = \"x\""}, {"mood == 'a'", "mood == 'x'"}});
}

TEST(Renaming, AUseKeepsItsComment) {
    expect_renamed({{{Declared::shared, "seen"}, "lit"}}, {{"seen", "lit"}, {"seen", "lit"}, {"seen", "lit"}});
}

TEST(Renaming, ABehaviorKeepsATypeThatAnotherShares) {
    expect_renamed({{{Declared::behavior, "a"}, "hit"}}, {{"name = \"a\"\n", "name = \"hit\"\ntype = \"a\"\n"}});
}

TEST(Renaming, ANameThatWouldChangeTheMeaningIsRefused) {
    const DefinitionSpec spec = parse_definition(names_text, "file").value()->spec();
    const auto refusal = [&](const Rename& rename) { return to_string(with_renamed(spec, rename).errors()); };
    EXPECT_EQ(refusal({{Declared::input, "a"}, "b"}), "another input is called \"b\"");
    EXPECT_EQ(refusal({{Declared::input, "mood"}, "calm"}), "\"calm\" is one of its values");
    EXPECT_NE(refusal({{Declared::input, "b"}, "b.c"}).find("may not contain a dot"), std::string::npos);
}

} // namespace
} // namespace reckon::ui
