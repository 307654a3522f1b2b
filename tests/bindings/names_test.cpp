#include <reckon/bindings.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/internal/host_model_text.hpp>
#include <reckon/internal/hosts.hpp>

#include "tools/cli/src/bindings/cpp_text.hpp"

#include <gtest/gtest.h>

#include <cerrno>
#include <set>
#include <string>
#include <vector>

// As windows.h has them.
// NOLINTBEGIN(readability-identifier-naming)
#define near
#define far
#define rad1 0x0420
#define ERROR 0
#define SendMessage !"SendMessage is a macro" !
#define max(a, b) !"max is a macro" !
// NOLINTEND(readability-identifier-naming)
#include "awkward_bindings.hpp"
#undef near
#undef far
#undef rad1
#undef ERROR
#undef SendMessage
#undef max

namespace reckon::test {
namespace {

namespace awkward = reckon_test::awkward;

TEST(BindingsNames, EachFieldSetsTheInputThatItIsNamedFor) {
    const DefinitionPtr definition = load_definition(RECKON_SOURCE_DIR "/tests/bindings/data/awkward.toml").value();
    const awkward::Bindings bindings = awkward::bind(definition).value();
    Senses senses{definition};
    bindings.fill(senses, {.n2nd = 1,
                           .error = 2,
                           .a_b = 3,
                           .class_ = 4,
                           .errno_ = 5,
                           .größe = 6,
                           .hit_points = 7,
                           .max = 8,
                           .mode = awkward::ModeValue::null,
                           .name_each_field_ = 9,
                           .near_ = 10,
                           .rad1_ = 11,
                           .say_hi = 12,
                           .здоровье = 13,
                           .u1f525 = 14});
    const std::vector<std::string> names{
        "2nd",  "ERROR", {"a\0b", 3},          "class",    "errno", "größe", "hit_points", "max", "name_each_field",
        "near", "rad1",  "say \"hi\"\\?\?/\n", "здоровье", "🔥"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        EXPECT_EQ(senses.value(definition->input(names[i]).value()), Value{i + 1}) << names[i];
    }
    EXPECT_EQ(senses.value(bindings.inputs.mode), Value{1});
    EXPECT_EQ(to_string(awkward::ModeValue::值), "值");
    EXPECT_EQ(to_string(awkward::ModeValue::unnamed), (std::string_view{"\0", 1}));
    EXPECT_EQ(definition->name(bindings.kinds.private_), "private");
    EXPECT_EQ(definition->name(bindings.sets.default_), "default");
    EXPECT_EQ(definition->name(bindings.targets.far_.inputs), "inputs");

    Brain brain{definition, 1};
    Workspace workspace;
    const Thought thought = bindings.think(brain, Time{}, senses, workspace, [](auto /*question*/) { return 0; });
    ASSERT_EQ(thought.started.size(), 1U);
    EXPECT_EQ(bindings.dispatch(
                  brain, thought.started[0], [](const awkward::SendMessageAction& send) { return send.target_; },
                  [](const auto& /*other*/) { return std::string_view{}; }),
              "*/");
}

TEST(BindingsNames, NamesThatCollideStayApartWhateverElseIsDeclared) {
    const std::vector<std::string> all{"hit-points", "hitPoints", "hit_points", "HIT POINTS", "hit__points", "+", "-"};
    for (const cli::NameCase name_case : {cli::NameCase::snake, cli::NameCase::pascal}) {
        const std::vector<std::string> identifiers = cli::cpp_identifiers(all, name_case);
        EXPECT_EQ(std::set(identifiers.begin(), identifiers.end()).size(), all.size());
        EXPECT_EQ(identifiers[2], name_case == cli::NameCase::snake ? "hit_points" : "HitPoints");
        EXPECT_EQ(cli::cpp_identifiers(std::vector{all[3], all[0]}, name_case),
                  (std::vector{identifiers[3], identifiers[0]}));
    }
}

TEST(BindingsNames, ANameThatSpellsAnothersIdentifierDoesNotShareIt) {
    std::vector<std::string> names{"a-b", "a b"};
    names.push_back(cli::cpp_identifiers(names, cli::NameCase::snake).front());
    const std::vector<std::string> identifiers = cli::cpp_identifiers(names, cli::NameCase::snake);
    EXPECT_EQ(std::set(identifiers.begin(), identifiers.end()).size(), 3U);
}

TEST(BindingsNames, EachLanguageHasItsCaseAndItsReservedWords) {
    const std::vector<std::string> names{"hit-points", "new", "größe x"};
    const auto spell = [&](cli::NameCase name_case, cli::Letters letters) {
        return cli::identifiers_for(names, name_case, {[](std::string_view word) { return word == "new"; }, letters});
    };
    using Words = std::vector<std::string>;
    EXPECT_EQ(spell(cli::NameCase::camel, cli::Letters::utf8), (Words{"hitPoints", "new_", "größeX"}));
    EXPECT_EQ(spell(cli::NameCase::pascal, cli::Letters::ascii), (Words{"HitPoints", "New", "GrU00f6U00dfEX"}));
    EXPECT_EQ(spell(cli::NameCase::upper_snake, cli::Letters::escaped),
              (Words{"HIT_POINTS", "NEW", "GR\\u00f6\\u00dfE_X"}));
    EXPECT_EQ(cli::utf16_literal("\\u0022\"\n\tö🔥"), "\"\\\\u0022\\\"\\n\\u0009\\u00f6\\ud83d\\udd25\"");
}

TEST(BindingsNames, AModelIsTheSameAfterItWasText) {
    for (const std::string file : {"awkward.toml", "soldier.toml"}) {
        const detail::HostModel model =
            detail::host_model_of(*load_definition(RECKON_SOURCE_DIR "/tests/bindings/data/" + file).value());
        std::string text;
        for (const std::string& part : detail::host_model_text(model)) {
            text += part;
        }
        EXPECT_EQ(text.find_first_of("\"\\\n"), std::string::npos);
        EXPECT_TRUE(detail::parse_host_model(text).value() == model);
    }
    for (const char* damaged : {"", "model 2 ", "model 1 value :a ", "model 1 kind a ", "model 1 kind :%4 ",
                                "model 1 group :a ", "model 1 input :a :b id lazy "}) {
        EXPECT_FALSE(detail::parse_host_model(damaged)) << damaged;
    }
}

TEST(BindingsNames, ANoteIsOneLineThatReadsInOrder) {
    EXPECT_EQ(cli::comment_text("a\nb \xE2\x80\xA8 größe \\"), "\"a\\nb <U+2028> größe \\\"");
}

} // namespace
} // namespace reckon::test
