#include "tests/bindings/soldier.hpp"
#include "tests/cli/invoke.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <filesystem>
#include <string>

namespace reckon::cli {
namespace {

/// The header without its first line, which names the file.
std::string header_of(const std::string& definition) {
    const ScratchFile file{definition};
    const Invocation printed = reckon({"bindings", file.path, "--namespace", "game::ai"});
    EXPECT_EQ(printed.err, "");
    return printed.out.substr(printed.out.find('\n'));
}

TEST(BindingsCommand, TuningAndReorderingLeaveTheHeaderAsItIs) {
    const std::string header = header_of(test::soldier_text());
    EXPECT_TRUE(has(header, "namespace game::ai {"));
    EXPECT_TRUE(has(header, R"(health; // "hit points")"));
    EXPECT_EQ(header, header_of(test::soldier_text({{R"("health", "armor")", R"("armor", "health")"},
                                                    {"courage = {}\n", ""},
                                                    {"[inputs]", "[inputs]\ncourage = { range = [0, 5] }"},
                                                    {"default = 3", "default = 4"},
                                                    {R"(["goto", "take"])", R"(["take", "goto"])"},
                                                    {"burst = 3", "burst = 4"}})));
}

TEST(BindingsCommand, WritesTheHeaderOnlyIfItChanged) {
    const ScratchFile definition{test::soldier_text()};
    const ScratchFile header{""};
    ASSERT_EQ(reckon({"bindings", definition.path, "-o", header.path}).err, "");
    std::filesystem::last_write_time(header.path,
                                     std::filesystem::last_write_time(header.path) - std::chrono::hours{1});
    const auto written = std::filesystem::last_write_time(header.path);
    ASSERT_EQ(reckon({"bindings", definition.path, "-o", header.path}).err, "");
    EXPECT_TRUE(std::filesystem::last_write_time(header.path) == written);
    ASSERT_EQ(reckon({"bindings", definition.path, "-o", header.path, "--namespace", "other"}).err, "");
    EXPECT_TRUE(has(read_definition_bytes(header.path).value(), "namespace other {"));
}

TEST(BindingsCommand, KeepsAFileThatItDidNotGenerate) {
    const ScratchFile definition{test::soldier_text()};
    const ScratchFile source{"int main() {}\n"};
    const ScratchFile header{""};
    EXPECT_TRUE(has(reckon({"bindings", definition.path, "-o", source.path}).err, "will not write over"));
    EXPECT_TRUE(has(reckon({"bindings", definition.path, "-o", definition.path}).err, "will not write over"));
    EXPECT_TRUE(has(reckon({"bindings", definition.path, "-o", header.path, "--depfile", definition.path}).err,
                    "will not write over"));
    EXPECT_EQ(read_definition_bytes(source.path).value(), "int main() {}\n");
    EXPECT_EQ(read_definition_bytes(definition.path).value(), test::soldier_text());
}

TEST(BindingsCommand, TheLanguageFollowsTheFlagOrElseTheExtension) {
    const ScratchFile definition{test::soldier_text()};
    const std::string folder = definition.path + "-out";
    const auto written = [&](const std::string& name, const std::string& language) {
        const std::string file = folder + '/' + name;
        const std::string error = reckon({"bindings", definition.path, "-o", file, "--language", language}).err;
        return error.empty() ? read_definition_bytes(file).value() : error;
    };
    EXPECT_TRUE(has(written("Ai.java", ""), "public final class Ai {"));
    EXPECT_TRUE(has(written("Ai.txt", "Java"), "public final class Ai {"));
    EXPECT_TRUE(has(written("ai.inc", ""), "#pragma once"));
    EXPECT_TRUE(has(written("Other.java", "cpp"), "#pragma once"));
    for (const char* name : {"my-ai.java", "class.java", "Brain.java", "FireAction.java", "AlarmValue.java"}) {
        EXPECT_TRUE(has(written(name, ""), "cannot be the name of the class"));
    }
    std::filesystem::remove_all(folder);
}

TEST(BindingsCommand, RefusesWhatJavaCannotCompile) {
    const ScratchFile definition{test::soldier_text()};
    for (const char* name : {"game::ai", "game.", "game.int", "java.ai", "reckon"}) {
        EXPECT_TRUE(has(reckon({"bindings", definition.path, "--language", "java", "--namespace", name}).err,
                        "cannot be the namespace"));
    }
    std::string types = "format = 2\n";
    std::string params = types;
    for (int i = 0; i <= 1000; ++i) {
        const std::string behavior = "[[behavior]]\nname = 'b" + std::to_string(i) + "'\n";
        types += behavior;
        params += i <= 120 ? behavior + "type = 'one'\nparams = { p" + std::to_string(i) + " = 1 }\n" : "";
    }
    EXPECT_TRUE(has(reckon({"bindings", ScratchFile{types}.path, "--language", "java"}).err, "has 1001 types"));
    EXPECT_TRUE(has(reckon({"bindings", ScratchFile{params}.path, "--language", "java"}).err, "has 121 params"));
}

// bindings/csharp/check compiles and runs the code.
TEST(BindingsCommand, ACsharpNamespaceIsOneThatCompiles) {
    const ScratchFile definition{test::soldier_text()};
    const auto generate = [&](const std::string& name_space) {
        return reckon({"bindings", definition.path, "--language", "csharp", "--namespace", name_space});
    };
    EXPECT_TRUE(has(generate("Game.Ai").out, "\nnamespace Game.Ai\n"));
    for (const char* bad : {"game::ai", "Game.class", "Game.", "Reckon", "System.Ai"}) {
        EXPECT_TRUE(has(generate(bad).err, "such as Guard or Game.Ai")) << bad;
    }
}

TEST(BindingsCommand, RefusesBadInput) {
    const ScratchFile definition{test::soldier_text()};
    for (const char* name : {"class", "a b", "a::", "::a", "std", "game::reckon", "near", "1a", "a{}"}) {
        const Invocation refused = reckon({"bindings", definition.path, "--namespace", name});
        EXPECT_EQ(refused.exit, Exit::bad_input);
        EXPECT_TRUE(has(refused.err, "cannot be the namespace"));
    }
    EXPECT_TRUE(has(reckon({"bindings", definition.path, "--depfile", "unwritten.d"}).err, "needs --output"));
    EXPECT_TRUE(has(reckon({"bindings", definition.path, "--language", "cobol"}).err, "must be one of cpp"));
    const ScratchFile broken{test::soldier_text({{"courage = {}", "courage = { lasy = true }"}})};
    EXPECT_TRUE(has(reckon({"bindings", broken.path}).err, broken.path + ":9:"));
}

} // namespace
} // namespace reckon::cli
