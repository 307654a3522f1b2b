#pragma once

#include <reckon/regression.hpp>

#include <chrono>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace reckon::cli {

/// The results as JUnit XML: one suite, named after the definition, with a case for each file. `times` has how
/// long each result took.
std::string junit_report(std::string_view definition, std::span<const TestResult> results,
                         std::span<const std::chrono::milliseconds> times,
                         std::span<const std::filesystem::path> skipped);

} // namespace reckon::cli
