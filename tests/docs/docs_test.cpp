#include "tests/docs/page.hpp"

#include <gtest/gtest.h>

#include <filesystem>

namespace reckon::docs {
namespace {

namespace fs = std::filesystem;

const fs::path root = RECKON_SOURCE_DIR;

/// The compile commands, and the text of the unity sources among them, which name the sources that they include.
std::string build_listing() {
    const std::string commands = contents(RECKON_COMPILE_COMMANDS);
    constexpr std::string_view key = R"("file": ")";
    std::string listing = commands;
    for (std::size_t at = commands.find(key); at != std::string::npos; at = commands.find(key, at)) {
        at += key.size();
        const fs::path file = commands.substr(at, commands.find('"', at) - at);
        listing += file.parent_path().filename() == "Unity" ? contents(file) : "";
    }
    return listing;
}

/// A source must be in the build. A header must be public, or be included by a source of its folder that is.
bool is_compiled(const fs::path& file, const std::string& commands) {
    if (file.extension() == ".cpp") {
        return commands.find(file.generic_string() + '"') != std::string::npos;
    }
    if (file.parent_path().generic_string().ends_with("/include/reckon")) {
        return true;
    }
    for (const auto& entry : fs::directory_iterator{file.parent_path()}) {
        if (entry.path().extension() == ".cpp" && is_compiled(entry.path(), commands) &&
            contents(entry.path()).find(file.filename().string() + '"') != std::string::npos) {
            return true;
        }
    }
    return false;
}

/// Empty if there is none.
std::string fault_of(const Excerpt& excerpt, const std::string& commands) {
    const fs::path file = root / excerpt.source;
    if (excerpt.source.empty()) {
        return "the line before the block must be <!-- from: FILE -->";
    }
    if (!fs::is_regular_file(file)) {
        return "there is no file " + excerpt.source;
    }
    if ((file.extension() == ".cpp" || file.extension() == ".hpp") && !is_compiled(file, commands)) {
        return "the build does not compile " + excerpt.source;
    }
    return is_excerpt_of(excerpt.lines, contents(file)) ? "" : "the block is not an excerpt of " + excerpt.source;
}

bool resolves(const std::string& target, const fs::path& page) {
    const std::size_t hash = target.find('#');
    const fs::path file = hash == 0 ? page : page.parent_path() / target.substr(0, hash);
    return fs::exists(file) && (hash == std::string::npos || file.extension() != ".md" ||
                                parse_page(contents(file)).anchors.contains(target.substr(hash + 1)));
}

TEST(Docs, CodeIsAnExcerptOfACompiledFile) {
    if (!fs::exists(RECKON_COMPILE_COMMANDS)) {
        GTEST_SKIP() << "this CMake generator does not list what it compiles";
    }
    const std::string commands = build_listing();
    for (const fs::path& page : pages(root)) {
        for (const Excerpt& excerpt : parse_page(contents(page)).excerpts) {
            EXPECT_EQ(fault_of(excerpt, commands), "") << page.string() << ':' << excerpt.line;
        }
    }
}

TEST(Docs, RelativeLinksResolve) {
    for (const fs::path& page : pages(root)) {
        for (const Link& link : parse_page(contents(page)).links) {
            EXPECT_TRUE(resolves(link.target, page)) << page.string() << ':' << link.line << ": " << link.target;
        }
    }
}

TEST(DocsCheck, AnExcerptMaySkipLinesOnlyWhereItSaysSo) {
    const std::string source = "a;\r\n    b;\nc;\nd;";
    EXPECT_TRUE(is_excerpt_of({"b;", "c;"}, source));
    EXPECT_TRUE(is_excerpt_of({"// ...", "a;", "// ...", "d;", "// ..."}, source));
    EXPECT_FALSE(is_excerpt_of({"a;", "c;"}, source));
    EXPECT_FALSE(is_excerpt_of({"c;", "// ...", "a;"}, source));
    EXPECT_FALSE(is_excerpt_of({"b"}, source));
}

TEST(DocsCheck, ABlockMustNameAFileThatIsCompiledAndHasIt) {
    const std::string commands = (root / "tests/docs/page.cpp").generic_string() + '"';
    const auto fault = [&](const std::string& comment, const std::string& code) {
        return fault_of(parse_page(comment + "\n```cpp\n" + code + "\n```\n").excerpts.at(0), commands);
    };
    EXPECT_EQ(fault("<!-- from: tests/docs/page.cpp -->", "  return page;"), "");
    EXPECT_EQ(fault("<!-- from: tests/docs/page.hpp -->", "struct Link {"), "");
    EXPECT_NE(fault("<!-- from: tests/docs/page.cpp -->", "return book;"), "");
    EXPECT_NE(fault("<!-- from: tests/docs/docs_test.cpp -->", "return found;"), "");
    EXPECT_NE(fault("Text.", "return page;"), "");
}

TEST(DocsCheck, ABlockOfAnotherLanguageIsCheckedIfItNamesAFile) {
    const auto fault = [](const std::string& file, const std::string& text) {
        return fault_of(parse_page("<!-- from: " + file + " -->\n```toml\n" + text + "\n```\n").excerpts.at(0), "");
    };
    EXPECT_EQ(fault("tests/docs/data/coward.toml", "format = 2\n# ...\n[inputs]"), "");
    EXPECT_NE(fault("tests/docs/data/coward.toml", "format = 1"), "");
    EXPECT_NE(fault("tests/docs/data/missing.toml", "format = 2"), "");
}

TEST(DocsCheck, LinksAreReadOutsideCodeAndNeedTheirFileAndHeading) {
    const Page page = parse_page("## The `x`, y\n[a](a.md#b) `f[0](1)` [w](https://example.org)\n```\n[c](c)\n```\n");
    ASSERT_EQ(page.links.size(), 1U);
    EXPECT_EQ(page.links[0].target, "a.md#b");
    EXPECT_EQ(page.anchors, std::set<std::string>{"the-x-y"});

    const fs::path here = root / "docs/testing.md";
    EXPECT_TRUE(resolves("building.md#options", here));
    EXPECT_FALSE(resolves("building.md#no-such-heading", here));
    EXPECT_FALSE(resolves("no-such-page.md", here));
}

} // namespace
} // namespace reckon::docs
