#include "junit.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace reckon::cli {
namespace {

/// One line of any bytes, as XML text or an attribute's value.
std::string escaped(std::string_view raw) {
    // XML has no way at all to write U+FFFE and U+FFFF.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> entities{{{"&", "&amp;"},
                                                                                     {"<", "&lt;"},
                                                                                     {">", "&gt;"},
                                                                                     {"\"", "&quot;"},
                                                                                     {"\xEF\xBF\xBE", "&#xFFFD;"},
                                                                                     {"\xEF\xBF\xBF", "&#xFFFD;"}}};
    const std::string clean = detail::printable(raw);
    std::string text;
    for (std::string_view rest = clean; !rest.empty();) {
        std::pair step{rest.substr(0, 1), rest.substr(0, 1)};
        for (const auto& entity : entities) {
            step = rest.starts_with(entity.first) ? entity : step;
        }
        text += step.second;
        rest.remove_prefix(step.first.size());
    }
    return text;
}

std::string attribute(std::string_view name, std::string_view value) {
    return fmt::format(R"( {}="{}")", name, escaped(value));
}

bool is_failure(const TestResult& result) {
    return result.status == TestStatus::failed || result.status == TestStatus::undecidable;
}

bool is_error(const TestResult& result) {
    return result.status == TestStatus::error || result.status == TestStatus::stopped;
}

std::string headline(const TestResult& result) {
    if (is_error(result) && !result.errors.empty()) {
        return result.errors.front().message;
    }
    if (!result.diff.flips.empty()) {
        return label(result.diff.flips.front());
    }
    if (!result.diff.broken_rules.empty()) {
        return "breaks the rule " + detail::quote(result.diff.broken_rules.front().rule);
    }
    return result.diff.lacking.empty() ? "" : "undecidable without " + result.diff.lacking.front().lacking;
}

/// In seconds, with a point in any locale.
std::string time_attribute(std::chrono::milliseconds time) {
    return fmt::format(R"( time="{}.{:03}")", time.count() / 1000, time.count() % 1000);
}

/// Jenkins shows what follows the last dot as the class, and what precedes it as the package.
std::string class_name(std::string_view definition) {
    std::string name = detail::path_text(std::filesystem::path{definition}.lexically_normal().replace_extension());
    std::replace(name.begin(), name.end(), '.', '_');
    return "reckon." + name;
}

std::string case_head(std::string_view definition, const std::filesystem::path& path, std::chrono::milliseconds time) {
    const std::string file = detail::path_text(path);
    return fmt::format(R"(    <testcase classname="{0}" name="{1}" file="{1}"{2})", escaped(class_name(definition)),
                       escaped(file), time_attribute(time));
}

std::string skipped_case(std::string_view definition, const std::filesystem::path& file) {
    return fmt::format("{}>\n      <skipped{}/>\n    </testcase>\n", case_head(definition, file, {}),
                       attribute("message", R"(the scenario has no "expect")"));
}

std::string test_case(std::string_view definition, const TestResult& result, std::chrono::milliseconds time) {
    const std::string head = case_head(definition, result.file, time);
    if (result.status == TestStatus::passed) {
        return head + "/>\n";
    }
    std::string element = "system-out";
    std::string attributes;
    if (result.status != TestStatus::updated) {
        element = is_failure(result) ? "failure" : "error";
        attributes = attribute("type", to_string(result.status)) + attribute("message", headline(result));
    }
    std::string body;
    for (const std::string& line : describe(result)) {
        body += escaped(line) + '\n';
    }
    return fmt::format("{0}>\n      <{1}{2}>{3}</{1}>\n    </testcase>\n", head, element, attributes, body);
}

} // namespace

std::string junit_report(std::string_view definition, std::span<const TestResult> results,
                         std::span<const std::chrono::milliseconds> times,
                         std::span<const std::filesystem::path> skipped) {
    const std::string counts =
        fmt::format(R"( tests="{}" failures="{}" errors="{}")", results.size() + skipped.size(),
                    std::ranges::count_if(results, is_failure), std::ranges::count_if(results, is_error));
    const std::string time = time_attribute(std::accumulate(times.begin(), times.end(), std::chrono::milliseconds{}));
    std::string text = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites{0}{1}>
  <testsuite name="{2}"{0} skipped="{3}"{1}>
)",
                                   counts, time, escaped(definition), skipped.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
        text += test_case(definition, results[i], times[i]);
    }
    for (const std::filesystem::path& file : skipped) {
        text += skipped_case(definition, file);
    }
    return text + "  </testsuite>\n</testsuites>\n";
}

} // namespace reckon::cli
