#include <reckon/limits.hpp>

#include "tests/serialization/mistakes.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace reckon {
namespace {

using test::errors_of;
using test::expect_one_error;

std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    for (std::size_t i = 0; i < times; ++i) {
        result += text;
    }
    return result;
}

const std::string format = "format = 1\n";
const std::string in_behavior = format + "inputs.hp = {}\ntargets.foes.far = {}\n[[behavior]]\nname = 'a'\n";

TEST(Errors, FormatIsRequiredAndANewerOneIsTheOnlyError) {
    expect_one_error("", {{"^", R"("format" is missing)"},
                          {"^fromat = 1", R"(did you mean "format"?)"},
                          {"format = ^0", R"("format" must be 2, not 0)"},
                          {"format = ^'1'", "must be an integer"},
                          {"wings = 2\nformat = ^3\nmax_active = 99", "format 3 is newer"}});
}

TEST(Errors, ValuesThatASpecCannotHoldAreNamed) {
    expect_one_error(format, {{"max_active = ^2.0", R"("max_active" must be an integer, not 2.0)"},
                              {"compensation = ^'no'", R"(must be true or false, not the text "no")"},
                              {"momentum = ^1e39", "too large for a 32-bit float"},
                              {"momentum = ^1979-05-27", "not a date or time"},
                              {"^colour = 1", "expected one of format, include, preset"},
                              {"[^behavior]\nname = 'a'", "[[behavior]]"},
                              {"inputs.a.range = ^[1, 2, 3]", "a list of two numbers, not a list of 3"},
                              {"inputs.a.range = [1, ^'x']", R"(item 2 of "range" must be a number)"},
                              {"priorities.a = { rank = 1, overrides = ^'b' }", R"("all" or a list)"}});
    expect_one_error(in_behavior,
                     {{"^cooldwn = '1s'", R"(unknown key "cooldwn" in a behavior; did you mean "cooldown"?)"},
                      {"cooldown = ^5", "ambiguous"},
                      {"cooldown = ^'0.5ms'", "whole number of milliseconds"},
                      {"delay = ['1s', ^3]", "ambiguous"},
                      {"claim = ^true", "must be a table"},
                      {"claim = { ^limt = 2 }", R"(did you mean "limit"?)"},
                      {"set = ^''", "must not be empty"},
                      {"retry_scope = ^'all'", "expected one of target, behavior"},
                      {"history_on = [^'dne', 'done']", R"(did you mean "done"?)"}});
}

TEST(Errors, AMistakeInAConsiderationIsReportedOnce) {
    expect_one_error(in_behavior + "considerations = [",
                     {{"^5", "must be a table"},
                      {"{ ^inptu = 'history.runtime', above = '2s' }", R"(did you mean "input"?)"},
                      {"{ input = ^'runtime', curve = 'linear', range = [0, '4s'] }", "history.runtime"},
                      {"{ input = 'hp', ^greater = 1 }", "unknown key"},
                      {"{ input = 'hp', is = ^1 }", "true or false"},
                      {"{ input = 'hp', above = ^true }", "a number, a duration or a name"},
                      {"{ input = 'hp', above = ^'' }", "must not be empty"},
                      {"{ input = 'hp', curve = 'linear', ^when = 'starting' }", "one or the other"},
                      {"{ input = 'hp', is = true, ^invert = false }", "one or the other"},
                      {"^{ input = 'hp', slope = 2 }", R"("curve" is missing)"},
                      {"{ input = 'hp', ^curv = 'normal', exponent = 2 }", R"(did you mean "curve"?)"},
                      {"{ input = 'hp', curve = ^'logistc', exponent = 2 }", R"(did you mean "logistic"?)"},
                      {"{ input = 'hp', curve = 'points', ^pionts = [] }", R"(did you mean "points"?)"},
                      {"{ input = 'hp', curve = 'linear', points = ^[] }", "two or more"},
                      {"{ input = 'hp', curve = 'points', points = [^[1], [0, 1]] }", "two numbers"},
                      {"{ input = 'hp', curve = 'linear', range = ^[0, '4s'] }", R"("range" must hold numbers)"},
                      {"{ input = 'history.runtime', above = ^5 }", "ambiguous"},
                      {"{ input = 'history.runtime', above = ^'hp' }", R"(needs type = "duration")"},
                      {"{ input = 'history.runtime', curve = 'linear', range = [0, ^4] }", "ambiguous"},
                      {"{ use = 's', ^invert = false }", R"("invert" may not stand beside "use")"},
                      {"{ use = ^5 }", "a name in quotes"}},
                     "]\n[considerations]\ns = { input = 'hp', is = true }");
}

TEST(Errors, WhatRefersToAnUnreadDeclarationIsNotBlamed) {
    const std::string user = "\n[[behavior]]\nname = 'b'\n";
    const auto judging = [&](const char* keys) { return user + "considerations = [{ " + keys + " }]\n"; };
    const std::string targeted = judging("input = 'target.far', is = true");
    expect_one_error(
        format,
        {{"[^input]\nhp = {}" + judging("input = 'hp', above = 'hp'"), "unknown key"},
         {"inputs.hp = ^5" + judging("input = 'hp', is = true"), "must be a table"},
         {"[^target.foes]\nfar = {}" + targeted + "targets = 'foes'", "unknown key"},
         {"targets.foes = ^['far']" + targeted + "targets = 'foes'", "must be a table"},
         {"targets.foes.far = {}" + targeted + "^target = 'foes'", "unknown key"},
         {"targets.foes.far = {}\nconsiderations.s = { input = 'target.far', is = true }" + judging("use = 's'") +
              "targets = ^['foes']",
          "a name in quotes"},
         {"considerations = ^[]\npriorities.p = { rank = 1, requires = ['s'] }" + judging("use = 's'"), "a table"},
         {"sets = ^'healer'" + user + "set = 'healer'", "a list of names"},
         {"preset = ^'playrbot'\npriorities.idle.allows = ['combat']" + user + "priority = 'combat'", "playerbot"},
         {"preset = 'playerbot'" + user + "^priorty = 'combat'", "unknown key"},
         {"priorities = ^['p']" + user + "priority = 'p'", "must be a table"},
         {"priorities.p = { ^rnak = 1 }", "unknown key"},
         {"preset = 'playerbot'\npriorities = { idle.rank = ^'11', p.rank = 10 }", "an integer"},
         {"priorities.p = { rank = 1, excludes = [^2] }", "a name in quotes"},
         {"[[behavior]]\n^nmae = 'a'" + judging("input = 'history.runtime', of = 'a', above = 0"), "unknown key"}});
}

TEST(Errors, OfValidationPointAtTheDeepestPartThatIsWritten) {
    expect_one_error(format, {{"momentum = ^inf", "momentum"},
                              {"[targets.g]\nx = { default = ^nan }", "finite"},
                              {"[priorities.^p]", R"(needs a "rank")"},
                              {"[priorities]\np = { rank = 1, excludes = [\n  ^'q'] }", "unknown priority"},
                              {"\n^[[behavior]]\nweight = 2", "needs a name"}});
    expect_one_error(in_behavior,
                     {{"cooldown = ^'721h'", "30 days"},
                      {"[[behavior.considerations]]\nis = true\ninput = ^'hpp'", R"(did you mean "hp"?)"}});
}

TEST(Errors, OfBothKindsComeTogetherInTheOrderOfTheFile) {
    const std::vector<Error> errors = errors_of(in_behavior + R"(weight = -1
tier = 'high'
set = 'nowhere'
considerations = [{ input = 'mana', above = true }]
[priorities.'é']
pick = 'worst')");
    std::vector<std::pair<std::uint32_t, std::uint32_t>> places;
    places.reserve(errors.size());
    for (const Error& error : errors) {
        places.emplace_back(error.line, error.column);
    }
    ASSERT_EQ(places, (decltype(places){{6, 10}, {7, 8}, {8, 7}, {9, 29}, {9, 45}, {10, 13}, {11, 8}}));
    EXPECT_EQ(errors[1].path, (SpecPath{"behavior", 0U, "tier"}));
}

TEST(Syntax, TyposThatTripTomlPlusPlusAssertionsAreErrors) {
    expect_one_error(format, {{"[^.]", "invalid TOML"},
                              {"[[^=]]", "invalid TOML"},
                              {"a = [1,^}", "invalid TOML"},
                              {"a = [^}]", "invalid TOML"},
                              {"a = 1979-05-27T^:00", "invalid TOML"}});
}

TEST(Syntax, CommonSlipsSayTheFix) {
    expect_one_error(format, {{"sant^é = {}", R"(goes in quotes: "santé")"},
                              {"[targets.^враги.x]", R"(goes in quotes: "враги")"},
                              {"a = { ^ひと = 1 }", R"(goes in quotes: "ひと")"},
                              {"a = 1.5^s", R"(go in quotes: "1.5s")"},
                              {"a = ^linear", R"(go in quotes: "linear")"},
                              {"a = ^“x”", "typographic quotes"},
                              {"a =^\u00A01", "no-break"},
                              {"a = 'x^\nb = 1", "closing quote"},
                              {"a = { b = 1,^\n c = 2 }", "must close on the line"}});
    expect_one_error("", {{"^```toml\nformat = 2\n```", "remove the Markdown fence"}});
    expect_one_error("", {{"format = 1\r^sets = []\r", "bare CR"}, {"# a\r^format = 1\r", "bare CR"}});
}

TEST(Limits, DeepKeysAndNestingAreRefusedBeforeTheyOverflowTheStack) {
    const std::string parts = repeated("a.", 15) + "a^." + repeated("a.", 100'000) + "a";
    expect_one_error(format, {{parts + " = 1", "more parts"},
                              {"[" + parts + "]", "more parts"},
                              {"x = [{ y = 1.5, " + parts + " = 1 }]", "more parts"},
                              {R"(x = { y = """\""""", z = '\', )" + parts + " = 1 }", "more parts"},
                              {"x = " + repeated("[", 16) + "^" + repeated("[", 100'000), "nested deeper"},
                              {"x = " + repeated("{a=", 16) + "^" + repeated("{a=", 100'000), "nested deeper"}});
}

TEST(Limits, PunctuationInStringsCommentsAndNumbersDoesNotCount) {
    const std::string noise = repeated("[{a.", 40);
    EXPECT_EQ(to_string(errors_of(format + "# it's " + noise + "\nsets = ['" + noise + "', \"\\\"" + noise +
                                  "\", '''\n''" + noise + "''']\ninputs.a.range = [\n0.5, 1.5]")),
              "");
}

TEST(Limits, WhatIsPastOneIsRefusedWhereItBegins) {
    expect_one_error(
        "", {{"^" + format + repeated("#", limits::definition_bytes), "limit of 4 MiB"},
             {format + "behavior = [" + repeated("{},", 4096) + "^" + repeated("{},", 9000) + "]", "limit is 4096"},
             {in_behavior + "considerations = [" + repeated("{},", 64) + "^{}, {}]", "limit is 64"},
             {repeated("[[a.b]]\n", 131'072) + "^[[a.b]]", "limit of 131072"}});
}

std::string numbered(const std::string& before, const std::string& after, std::size_t count) {
    std::string result;
    for (std::size_t i = 0; i < count; ++i) {
        result.append(before).append(std::to_string(i)).append(after);
    }
    return result;
}

/// Definitions with as many of one thing as the limit allows and `more`, in each way of writing them.
std::vector<std::string> definitions_at_limits(std::size_t more) {
    const std::string gate = "input = 'hp', is = true";
    std::string points;
    for (std::size_t i = 0; i < limits::points + more; ++i) {
        points += "[" + std::to_string(i) + "e-3, 0], ";
    }
    std::string priorities;
    for (std::size_t i = 0; i < limits::priorities + more; ++i) {
        priorities += "[priorities.p" + std::to_string(i) + "]\nrank = " + std::to_string(i) + '\n';
    }
    const std::string full = "[[behavior.considerations]]\ninput = 'hp'\nis = true\n";
    const std::string curve = "input = 'hp', curve = 'points', points = [" + points + ']';
    return {
        format + "sets = [ # ],\r\n" + numbered("'s,]", "' ,\r\n", limits::sets + more) + "]\n",
        format + numbered("inputs . 'é", "'.lazy = true\n", limits::inputs + more) + "inputs.\"é0\".default = 1\n",
        format + numbered("[inputs.v", "]\nrange = [0, +1e1]\n", 1000) + "[targets.g]\nnote = '''\na = {}'''\n" +
            numbered("v", " = { lazy = true }\n", limits::inputs - 1000 + more),
        format + "targets = { " + numbered("g", " = {}, ", limits::groups - 1 + more) + "last.v = {} }\n",
        format + priorities,
        format + "inputs.hp = {}\n" + numbered("considerations.g", " = { " + gate + " }\n", 65) +
            "[priorities.p]\nrank = 1\nrequires = [" + numbered("'g", "',", limits::considerations + more) + "]\n",
        format + numbered("[[ behavior ]]\nname = 'b", "'\n", limits::behaviors + more),
        format + "behavior = [" + numbered("{ name = 'b", "' },\n", limits::behaviors + more) + "]\n",
        in_behavior + repeated(full, limits::considerations) + "[[behavior]]\nname = 'b'\n" +
            repeated(full, limits::considerations + more),
        in_behavior + "considerations = [" + repeated("{ " + gate + " },", limits::considerations + more) + "]\n",
        in_behavior + "considerations = [{ " + curve + " }]\n",
        format + "inputs.hp = {}\nconsiderations.c = { " + curve + " }\n",
    };
}

TEST(Limits, AFileThatIsAtOneLoads) {
    for (const std::string& text : definitions_at_limits(0)) {
        EXPECT_EQ(to_string(errors_of(text)), "") << text.substr(0, 200);
    }
}

TEST(Limits, AFileThatIsPastOneIsRefused) {
    for (const std::string& text : definitions_at_limits(1)) {
        const std::string error = to_string(errors_of(text));
        EXPECT_NE(error.find("too many"), std::string::npos) << error;
    }
}

TEST(Limits, AForgottenBracketOrANewerFormatIsNotTakenForTooMany) {
    const std::string full = "considerations = [" + repeated("{},", limits::considerations);
    expect_one_error("", {{in_behavior + full + "\n[[^behavior]]\nname = 'b'\n", "invalid TOML"},
                          {"format = ^3\n[[behavior]]\n" + full + "{}]", "format 3 is newer"}});
}

TEST(Limits, TheLargestFileLoadsFromOneLine) {
    std::string text = format + "inputs.a.note = '";
    text += repeated("é", (limits::definition_bytes - text.size() - 1) / 2) + "'";
    text.resize(limits::definition_bytes, ' ');
    EXPECT_EQ(to_string(errors_of(text)), "");
}

TEST(Limits, TensOfThousandsOfErrorsAreListedAndEndlessOnesCutShort) {
    const std::vector<Error> errors =
        errors_of(format + "priorities.p = { rank = 1, allows = [" + repeated("1,", 30'000) + "] }");
    ASSERT_EQ(errors.size(), 30'000U);
    EXPECT_EQ(errors.back().column, 38U + 2 * 29'999);
    const std::vector<Error> endless = errors_of(format + "priorities.p.allows = [" + repeated("1,", 150'000) + "]");
    EXPECT_EQ(endless.back().message, "stopped reading here, after 100000 errors");
    const std::string long_name = repeated("p", 1'000'000);
    EXPECT_LT(errors_of(format + "priorities." + long_name + ".allows = [" + repeated("1,", 9000) + "]").size(), 20U);
}

TEST(DefinitionErrors, AScenarioInItsPlaceIsNamed) {
    const std::string shown = to_string(errors_of("{\"t\": 0}\n"));
    EXPECT_TRUE(shown.ends_with("this looks like a scenario, not a definition")) << shown;
}

} // namespace
} // namespace reckon
