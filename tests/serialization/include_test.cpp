#include <reckon/definition_file.hpp>
#include <reckon/limits.hpp>

#include "tests/serialization/scratch_folder.hpp"
#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <tuple>

namespace reckon {
namespace {

class Includes : public testing::Test, public test::DefinitionFolder {
public:
    void write_bot(const std::string& rest) const { write("bot.toml", "format = 2\n" + rest); }
    [[nodiscard]] std::string errors() const { return shown(load_definition(bot).errors()); }

    [[nodiscard]] std::string behaviors() const {
        const DefinitionPtr definition = load_definition(bot).value();
        std::string names;
        for (const BehaviorSpec& behavior : definition->spec().behaviors) {
            names += behavior.name;
        }
        return names;
    }

    static std::string behavior(const std::string& name) { return "\n[[behavior]]\nname = '" + name + "'\n"; }
};

TEST_F(Includes, GiveWhatOneFileWouldWithTheIncludedDeclarationsFirst) {
    write("parts/arms.toml", R"(sets = ["ranged"]
max_active = 2
[inputs]
reach = { default = 600 }
[templates.fire]
considerations = [{ if = "reach > health" }]
[[behavior]]
name = "snipe"
extends = "fire")");
    write_bot("include = ['parts/arms.toml']\nsets = ['elite']\ninputs.health = {}" + behavior("idle"));
    const DefinitionPtr whole = parse_definition(R"(format = 2
sets = ["ranged", "elite"]
max_active = 2
inputs = { reach.default = 600, health = {} }
templates.fire.considerations = [{ if = "reach > health" }]
behavior = [{ name = "snipe", extends = "fire" }, { name = "idle" }])",
                                                 "f")
                                    .value();
    EXPECT_EQ(to_toml(load_definition(bot).value()->spec()), to_toml(whole->spec()));
}

TEST_F(Includes, AreRelativeToTheIncludingFileAndADiamondIsReadOnce) {
    write("base.toml", behavior("0"));
    write("a/left.toml", "include = '../base.toml'" + behavior("1"));
    write("b/right.toml", "format = 2\ninclude = ['./../a/left.toml', '..\\base.toml']" + behavior("2"));
    write_bot("include = ['a/left.toml', 'b/right.toml', 'a/left.toml']" + behavior("3"));
    EXPECT_EQ(behaviors(), "0123");
    std::vector<std::filesystem::path> paths;
    const std::vector<DefinitionFile> files = read_definition_files(bot).value();
    paths.reserve(files.size());
    for (const DefinitionFile& file : files) {
        paths.push_back(file.path);
    }
    EXPECT_EQ(paths, (std::vector{path / "base.toml", path / "a/left.toml", path / "b/right.toml", bot}));
}

#ifndef _WIN32
TEST_F(Includes, ALinkCountsAsItsFileAndADeviceIsRefused) {
    write("shared/base.toml", behavior("0"));
    write("shared/arms.toml", "include = ['base.toml']" + behavior("1"));
    std::filesystem::create_symlink("shared/arms.toml", path / "link.toml");
    write_bot("include = ['link.toml', 'shared/arms.toml']");
    EXPECT_EQ(behaviors(), "01");
    write_bot("include = ['/dev/null']");
    EXPECT_EQ(errors(), R"(bot.toml:2:12: cannot include "/dev/null": it is not a regular file)");
}
#endif

TEST_F(Includes, EachFileHasItsOwnEncodingAndMayBeEmpty) {
    std::string wide = "\xFF\xFE";
    for (const char letter : behavior("0")) {
        wide += {letter, '\0'};
    }
    write("wide.toml", wide);
    write("marked.toml", "\xEF\xBB\xBF[[behavior]]\r\nname = '1'");
    write("empty.toml", "");
    write_bot(R"("\u0069nclude" = ["wide.toml", "empty.toml", "marked.toml"])");
    EXPECT_EQ(behaviors(), "01");
}

TEST_F(Includes, AnErrorNamesItsOwnFileLineAndColumn) {
    write("a.toml", "inputs.health = {}\n[templates.t]\nconsiderations = [{ if = \"1 < helth\" }]");
    write("b.toml", "wings = 2" + behavior("x") + "extends = 't'\nweight = -1");
    write_bot("include = ['a.toml', 'b.toml']" + behavior("y") + "extends = 't'\ncooldown = true");
    std::string places;
    const Result<DefinitionPtr> loaded = load_definition(bot);
    for (const Error& error : loaded.errors()) {
        places += shown({{.file = error.file, .line = error.line, .column = error.column}});
    }
    EXPECT_EQ(places, "a.toml:3:31: b.toml:1:1: b.toml:5:10: bot.toml:6:12: ");
    write("b.toml", "\n\nx = ");
    EXPECT_TRUE(errors().starts_with("b.toml:3:5: invalid TOML")) << errors();
    write("b.toml", "format = 1");
    EXPECT_TRUE(errors().starts_with("b.toml:1:10: an included file is in format 2")) << errors();
    write("b.toml", "inputs = 5");
    EXPECT_EQ(errors().substr(0, errors().find('\n')), R"(b.toml:1:10: "inputs" must be a table, not 5)");
}

TEST_F(Includes, WarningsAndReloadErrorsAreLocatedInThem) {
    write("a.toml", "\ninputs.old = {}");
    write_bot("include = ['a.toml']" + behavior("x"));
    DefinitionPtr definition = load_definition(bot).value();
    std::vector<Error> warnings{{.message = "1", .path = {"inputs", "old"}},
                                {.message = "2", .path = {"behavior", 0U}}};
    locate(warnings, read_definition_files(bot).value());
    EXPECT_EQ(shown(warnings), "a.toml:2:8: 1\nbot.toml:3:1: 2");

    write("a.toml", "\ninputs.old = {}\ninputs.unset = {}");
    EXPECT_TRUE(shown(reload(definition, bot).errors()).starts_with("a.toml:3:8: "));
    write("a.toml", "\ninputs.old = {}" + behavior("added"));
    ASSERT_TRUE(reload(definition, bot));
    EXPECT_TRUE(definition->behavior("added"));
}

TEST_F(Includes, ANameThatIsDeclaredTwiceShowsBothPlaces) {
    for (const auto& [text, column, what] :
         {std::tuple{"inputs.x = {}", "8", R"(the input "x" is declared)"},
          {"[targets.x]", "10", R"(the target group "x" is declared)"},
          {"considerations.x.if = '1'", "16", R"(the consideration "x" is declared)"},
          {"priorities.x.rank = 1", "12", R"(the priority "x" is declared)"},
          {"[kinds.x]", "8", R"(the kind "x" is declared)"},
          {"[templates.x]", "12", R"(the template "x" is declared)"},
          {"behavior = [{ name = 'x' }]", "22", R"(the behavior "x" is declared)"},
          {"sets = ['x']", "9", R"(the set "x" is declared)"},
          {"max_active = 2", "1", R"("max_active" is set)"}}) {
        write("a.toml", text);
        write_bot(std::string{"include = ['a.toml']\n"} + text);
        EXPECT_EQ(errors(),
                  std::string{"bot.toml:3:"} + column + ": " + what + " twice: here and at a.toml:1:" + column);
    }
}

TEST_F(Includes, AFileThatCannotBeIncludedIsTheOnlyError) {
    write("weapons.toml", "");
    write("folder/x", "");
    for (const auto& [list, message] :
         {std::pair{
              "['wepons.toml']",
              R"(2:12: cannot include "wepons.toml": there is no file wepons.toml; did you mean "weapons.toml"?)"},
          {"['weapons']", R"(did you mean "weapons.toml"?)"},
          {"['*.toml']", "no wildcards"},
          {"['folder']", "a directory"},
          {R"(["a\tanks.toml"])", "write / between folders"},
          {"['']", "must not be empty"},
          {"[1]", "a name in quotes"},
          {"true", "a list of file names"}}) {
        write_bot(std::string{"include = "} + list + behavior("x") + "extends = 'missing'");
        EXPECT_TRUE(test::mentions(errors(), message));
        EXPECT_EQ(load_definition(bot).errors().size(), 1U);
    }
}

TEST_F(Includes, ACycleIsNamed) {
    write("a.toml", "include = ['b.toml']");
    write("b.toml", "include = ['a.toml']");
    write_bot("include = ['a.toml']");
    EXPECT_EQ(errors(), R"(b.toml:1:12: cannot include "a.toml": the files form a cycle: )"
                        "a.toml includes b.toml, which includes a.toml");
    write_bot("include = ['bot.toml']");
    EXPECT_TRUE(errors().ends_with("bot.toml includes bot.toml")) << errors();
}

TEST_F(Includes, HoldUpToTheirLimitsAndNoFurther) {
    const auto name = [](std::size_t i) { return std::to_string(i) + ".toml"; };
    for (std::size_t i = 0; i < limits::include_depth; ++i) {
        write(name(i), "include = '" + name(i + 1) + "'");
    }
    write(name(limits::include_depth), "");
    write_bot("include = '1.toml'");
    EXPECT_EQ(errors(), "");
    write_bot("include = '0.toml'");
    EXPECT_TRUE(test::mentions(errors(), "nested deeper than the limit of 16"));

    std::string list;
    for (std::size_t i = 0; i < limits::included_files; ++i) {
        std::ofstream{path / name(i)} << '\n';
        list += "'" + name(i) + "', ";
    }
    write_bot("include = [" + list + "]");
    EXPECT_EQ(errors(), "");
    write("more.toml", "");
    write("0.toml", "include = 'more.toml'");
    EXPECT_TRUE(test::mentions(errors(), "too many included files: the limit is 256"));

    write_bot("include = ['0.toml', '1.toml']");
    write("0.toml", std::string(limits::definition_bytes - read("bot.toml").size(), '#'));
    EXPECT_TRUE(test::mentions(errors(), R"("1.toml": together, the files are larger than the limit of 4 MiB)"));
}

TEST_F(Includes, TextThatIsNotLoadedFromItsFileNeverReadsOne) {
    write("a.toml", behavior("0"));
    write_bot("include = ['" + (path / "a.toml").generic_string() + "']");
    EXPECT_TRUE(shown(parse_definition(read("bot.toml"), bot.string()).errors())
                    .starts_with(R"(bot.toml:2:1: "include" works only in a definition that is loaded from its file)"));
    const std::string whole = to_toml(load_definition(bot).value()->spec());
    std::filesystem::remove(path / "a.toml");
    EXPECT_TRUE(parse_definition(whole, "pushed").value()->behavior("0"));
    EXPECT_TRUE(parse_definition("format = 2\ninclude = []", "pushed"));
}

TEST_F(Includes, AnIncludedFileIsNotTakenForAnotherKindOfFile) {
    EXPECT_EQ(content_kind("[targets.photos]\nsnapshot = {}"), FileKind::definition);
    EXPECT_EQ(content_kind("[kinds.sniper]"), FileKind::definition);
}

} // namespace
} // namespace reckon
