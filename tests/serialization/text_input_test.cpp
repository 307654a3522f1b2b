#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/scenario.hpp>
#include <reckon/snapshot.hpp>

#include <gtest/gtest.h>

#include <array>
#include <fstream>
#include <random>
#include <sstream>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace reckon::detail {
namespace {

using namespace std::string_literals;
using namespace std::chrono_literals;

template <class T> std::string failure(const Result<T>& result) {
    return to_string(result.errors());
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

/// The notes of a scenario's lines, or its error.
std::string scenario_notes(const std::string& bytes) {
    std::istringstream input{bytes};
    ScenarioReader reader{parse_definition("format = 2\nbehavior = [{ name = 'a' }]", "f").value(), input, "f"};
    for (std::string notes;;) {
        const Result<std::optional<ScenarioLine>> line = reader.next();
        if (!line || !line.value()) {
            return line ? notes : failure(line);
        }
        notes += std::to_string(line.value()->number) + line.value()->note;
    }
}

/// The same text in UTF-16 and UTF-32, in both byte orders.
std::array<std::string, 4> wide_forms(std::u16string_view utf16, std::u32string_view utf32) {
    return {bytes_of(utf16, false), bytes_of(utf16, true), bytes_of(utf32, false), bytes_of(utf32, true)};
}
#define WIDE_FORMS(text) wide_forms(u"" text, U"" text)

class Files : public testing::Test {
protected:
    void SetUp() override { std::filesystem::create_directories(folder_); }
    void TearDown() override { std::filesystem::remove_all(folder_); }

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

private:
    std::filesystem::path folder_ =
        std::filesystem::temp_directory_path() / ("reckon-text-" + std::to_string(std::random_device{}()));
};

TEST_F(Files, AreReadUnchangedUpToTheLimit) {
    const std::filesystem::path file = folder() / u8"santé.toml";
    const std::string bytes = "\xEF\xBB\xBF\r\n\0\x1A"s + std::string(200'000, 'x');
    std::ofstream{file, std::ios::binary} << bytes;
    EXPECT_EQ(read_file(file, bytes.size()).value(), bytes);
    EXPECT_EQ(failure(read_file(file, 100)), path_text(file) + ":1:1: the file is larger than the limit of 100 bytes");
    EXPECT_FALSE(read_file(file, bytes.size() - 1));
    EXPECT_TRUE(path_text(file).ends_with("santé.toml"));
}

TEST_F(Files, ThatCannotBeReadAreNamedWithTheCause) {
    EXPECT_EQ(failure(read_file(folder() / "gone", 9)), path_text(folder() / "gone") + ": no such file");
    EXPECT_EQ(failure(read_file(folder(), 9)), path_text(folder()) + ": this is a directory, not a file");
    EXPECT_EQ(failure(read_file("", 9)), "the file name is empty");
}

#ifndef _WIN32
TEST_F(Files, ThatTheSystemRefusesGiveItsReason) {
    std::filesystem::create_symlink(folder() / "loop", folder() / "loop");
    EXPECT_NE(failure(read_file(folder() / "loop", 9)).find("loop: cannot open the file: "), std::string::npos);
}

TEST(Pipes, AreReadLikeFiles) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    ASSERT_EQ(write(ends[1], "piped", 5), 5);
    close(ends[1]);
    EXPECT_EQ(read_file("/dev/fd/" + std::to_string(ends[0]), 9).value(), "piped");
    close(ends[0]);
}
#endif

#ifdef __linux__
TEST(ReadErrors, AreNotTheEndOfTheFile) {
    const std::filesystem::path file = "/proc/self/mem"; // It opens, and nothing is mapped at its first byte.
    EXPECT_EQ(failure(read_file(file, 9)), "/proc/self/mem: cannot read the file");
    EXPECT_EQ(failure(file_kind(file)), "/proc/self/mem: cannot read the file");
    const DefinitionPtr definition = parse_definition("format = 1\nbehavior = [{ name = 'a' }]", "f").value();
    EXPECT_EQ(failure(ScenarioReader::open(definition, file).value().next()), "/proc/self/mem:1: cannot read the file");
}
#endif

TEST(Kinds, AScenarioIsKnownBehindCommentsAndInAList) {
    for (const char* text : {"[{}]", "[\r\n  {", "// a\n{", "# a\r{", "/* a\nb */ [ {", "```json\n{"}) {
        EXPECT_EQ(content_kind(text), FileKind::scenario) << text;
    }
    for (const char* text : {"", "[", "[[{", "[1]", "/*", "/* {", "// {", "a\n{"}) {
        EXPECT_EQ(content_kind(text), FileKind::unknown) << text;
    }
}

TEST(Kinds, ASnapshotWithBareCarriageReturnsIsToldSo) {
    EXPECT_NE(failure(parse_snapshot("# One think\rsnapshot = 1\rnow = 0\r", "f")).find("end in a bare CR"),
              std::string::npos);
}

TEST(Encodings, WideTextWithAMarkIsConvertedAndWrittenBackTheSame) {
    for (const std::string& bytes : WIDE_FORMS("\uFEFFa = é 体 🙂\r\n")) {
        EXPECT_EQ(decode_text(bytes, "f").value(), "a = é 体 🙂\r\n");
        EXPECT_EQ(encode_like(bytes, "a = é 体 🙂\r\n"), bytes);
    }
}

// U+4E0A and U+4E0D hold the bytes of LF and CR, and U+7B49 that of a brace.
TEST(Encodings, AWideLineEndsOnlyAtAWholeCodeUnit) {
    for (const std::string& bytes :
         WIDE_FORMS("\uFEFF\r\n{\"t\": 0, \"note\": \"上不🙂\"}\r\uFEFF{\"t\": 1}\n\n{\"t\": 2, \"note\": \"é\"}")) {
        EXPECT_EQ(scenario_notes(bytes), "2上不🙂35é");
    }
    for (const std::string& bytes : WIDE_FORMS("\uFEFF# 上等\nsnapshot = 2\n")) {
        EXPECT_EQ(content_kind(bytes), FileKind::snapshot);
    }
}

TEST(Encodings, WideTextWithoutAMarkIsRefusedWithTheCause) {
    const auto names_cause = [](const std::string& error) {
        return error.find("may be UTF-16 or UTF-32 without a byte order mark") != std::string::npos;
    };
    for (const std::string& bytes : WIDE_FORMS("format = 1 # é\n")) {
        EXPECT_PRED1(names_cause, failure(parse_definition(bytes, "f")));
    }
    for (const std::string& bytes : WIDE_FORMS("snapshot = 1 # é\n")) {
        EXPECT_PRED1(names_cause, failure(parse_snapshot(bytes, "f")));
    }
    for (const std::string& bytes : WIDE_FORMS("\r\n{\"t\": 0}\r\n")) {
        EXPECT_PRED1(names_cause, scenario_notes(bytes));
        EXPECT_PRED1(names_cause, scenario_notes("{\"t\": 0}\n" + bytes));
    }
}

TEST(Encodings, DamagedWideTextIsReportedWhereItBreaks) {
    for (const std::string& damage : {"c"s, "\x00\xD8"s, "\x00\xD8x\0"s, "\x00\xDC\x00\xDC"s}) {
        const std::string bytes = "\xFF\xFE \0\n\0b\0"s + damage;
        const std::string error = "f:2:2: the file looks like UTF-16 but is damaged here; save it as UTF-8";
        EXPECT_EQ(failure(decode_text(bytes, "f")), error);
        EXPECT_EQ(scenario_notes(bytes), error);
    }
    for (const std::string& damage : {"c\0"s, "\0\xD8\0\0"s, "\0\0\x11\0"s}) {
        EXPECT_EQ(failure(decode_text("\xFF\xFE\0\0b\0\0\0"s + damage, "f")),
                  "f:1:2: the file looks like UTF-32 but is damaged here; save it as UTF-8");
    }
}

TEST(Encodings, Utf8PassesWithoutItsMark) {
    for (const std::string text : {"", "a", "é 体 🙂 \U0010FFFF"}) {
        EXPECT_EQ(decode_text(text, "f").value(), text);
        EXPECT_EQ(decode_text("\xEF\xBB\xBF" + text, "f").value(), text);
    }
}

TEST(Encodings, OtherEncodingsAreNamedAtTheFirstBadByte) {
    EXPECT_EQ(failure(decode_text("one\né sant\xE9 x", "f")),
              "f:2:7: the byte \\xe9 is not UTF-8; the file may be in an older encoding such as Windows-1252, so save "
              "it as UTF-8");
    for (const char* bad : {"\x80", "\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE4\xBD"}) {
        EXPECT_TRUE(failure(check_utf8(bad, "f")).starts_with("f:1:1: the byte"));
    }
}

TEST(Durations, AreExactInAnySpelling) {
    const std::initializer_list<std::pair<const char*, Duration>> cases{{"0", 0ms},
                                                                        {"0.0", 0ms},
                                                                        {"250ms", 250ms},
                                                                        {"1.5 S", 1500ms},
                                                                        {" 2\u00A0M ", 2min},
                                                                        {".5s", 500ms},
                                                                        {"1.001s", 1001ms},
                                                                        {"0.0000025h", 9ms},
                                                                        {"1.10000000000000s", 1100ms},
                                                                        {"720H", 720h},
                                                                        {"1m30s", 90s},
                                                                        {"1h 2m 3.5s", 3723500ms},
                                                                        {"5 sec", 5s},
                                                                        {"2 Min", 2min},
                                                                        {"1d", 24h},
                                                                        {"1.5 days", 36h},
                                                                        {"2 weeks", 336h},
                                                                        {"1 hour, 30 minutes and 1 second", 5401s},
                                                                        {"1\u00A0min\u00A05\u00A0s", 65s},
                                                                        {"1s500ms", 1500ms},
                                                                        {"0.0000003125d", 27ms},
                                                                        {"9223372036854775807ms", forever}};
    for (const auto& [text, expected] : cases) {
        EXPECT_EQ(parse_duration(text).value(), expected) << text;
    }
}

TEST(Durations, ThatAreRefusedSayWhy) {
    const std::initializer_list<std::pair<const char*, const char*>> cases{{"5", "ambiguous"},
                                                                           {"", "a number and a unit"},
                                                                           {"s", "a number and a unit"},
                                                                           {"-1s", "negative"},
                                                                           {"1,5s", "comma"},
                                                                           {"1m30", "without a unit"},
                                                                           {"1:30", "colon"},
                                                                           {"30s1m", "largest first"},
                                                                           {"1s 1s", "each unit once"},
                                                                           {"1 000ms", "plain decimal"},
                                                                           {"1s,", "a number and a unit"},
                                                                           {"1m -5s", "a number and a unit"},
                                                                           {"9223372036854775s 808ms", "too long"},
                                                                           {"1e3ms", "plain decimal"},
                                                                           {"2 months", R"(unknown unit "months")"},
                                                                           {"0.5ms", "whole number"},
                                                                           {"1.00000001h", "whole number"},
                                                                           {"9223372036854775808ms", "too long"},
                                                                           {"9223372036854775.808s", "too long"}};
    for (const auto& [text, cause] : cases) {
        EXPECT_NE(failure(parse_duration(text)).find(cause), std::string::npos) << text;
    }
}

} // namespace
} // namespace reckon::detail
