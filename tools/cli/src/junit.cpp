#include "junit.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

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
    return ' ' + std::string{name} + "=\"" + escaped(value) + '"';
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
    return result.diff.lacking.empty() ? "" : "undecidable without " + result.diff.lacking.front().lacking;
}

/// In seconds, with a point in any locale.
std::string time_attribute(std::chrono::milliseconds time) {
    return attribute("time",
                     std::to_string(time.count() / 1000) + '.' + std::to_string(1000 + time.count() % 1000).substr(1));
}

/// Jenkins shows what follows the last dot as the class, and what precedes it as the package.
std::string class_name(std::string_view definition) {
    std::string name = detail::path_text(std::filesystem::path{definition}.lexically_normal().replace_extension());
    std::replace(name.begin(), name.end(), '.', '_');
    return "reckon." + name;
}

std::string case_head(std::string_view definition, const std::filesystem::path& path, std::chrono::milliseconds time) {
    const std::string file = detail::path_text(path);
    return "    <testcase" + attribute("classname", class_name(definition)) + attribute("name", file) +
           attribute("file", file) + time_attribute(time);
}

std::string skipped_case(std::string_view definition, const std::filesystem::path& file) {
    return case_head(definition, file, {}) + ">\n      <skipped" +
           attribute("message", R"(the scenario has no "expect")") + "/>\n    </testcase>\n";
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
    return head + ">\n      <" + element + attributes + '>' + body + "</" + element + ">\n    </testcase>\n";
}

} // namespace

std::string junit_report(std::string_view definition, std::span<const TestResult> results,
                         std::span<const std::chrono::milliseconds> times,
                         std::span<const std::filesystem::path> skipped) {
    const std::string counts =
        attribute("tests", std::to_string(results.size() + skipped.size())) +
        attribute("failures", std::to_string(std::count_if(results.begin(), results.end(), is_failure))) +
        attribute("errors", std::to_string(std::count_if(results.begin(), results.end(), is_error)));
    const std::string time = time_attribute(std::accumulate(times.begin(), times.end(), std::chrono::milliseconds{}));
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + counts + time + ">\n  <testsuite" +
                       attribute("name", definition) + counts + attribute("skipped", std::to_string(skipped.size())) +
                       time + ">\n";
    for (std::size_t i = 0; i < results.size(); ++i) {
        text += test_case(definition, results[i], times[i]);
    }
    for (const std::filesystem::path& file : skipped) {
        text += skipped_case(definition, file);
    }
    return text + "  </testsuite>\n</testsuites>\n";
}

} // namespace reckon::cli
