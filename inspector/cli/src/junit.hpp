#pragma once

#include <reckon/regression.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace reckon::cli {

/// The results as JUnit XML: one suite, named after the definition, with a case for each file.
std::string junit_report(std::string_view definition, std::span<const TestResult> results,
                         std::span<const std::filesystem::path> skipped);

} // namespace reckon::cli
