#pragma once

#include <reckon/carry.hpp>
#include <reckon/definition.hpp>
#include <reckon/diff.hpp>
#include <reckon/files.hpp>
#include <reckon/result.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Snapshots, recordings and scenarios as tests of a definition. See docs/testing.md.
// Any thread may call these functions, several at once on different files.

namespace reckon {

struct FoundTests {
    std::vector<std::filesystem::path> tests{};   ///< Each once, in an order that is the same on every system.
    std::vector<std::filesystem::path> skipped{}; ///< Scenarios in folders that check nothing.
};

/// Lists the files that are named, and the tests in the folders, at any depth. What is missing, damaged or unreadable
/// is listed too, so that `run_test` reports it. The error is for finding no test. If `tested` has rules, every
/// scenario is a test.
Result<FoundTests> find_tests(std::span<const std::filesystem::path> paths, const DefinitionPtr& tested = nullptr);

enum class TestStatus : std::uint8_t {
    passed,
    updated,     ///< It failed or needed an assumption, and `update_test` has accepted the new results.
    failed,      ///< A think flipped, missed an expectation or broke a rule.
    undecidable, ///< None flipped, but one depends on something that the file lacks.
    error,       ///< The file is damaged, checks nothing, or could not be saved.
    stopped,     ///< `progress` returned false.
};

std::string_view to_string(TestStatus status) noexcept;

struct TestResult {
    std::filesystem::path file{};
    FileKind kind = FileKind::unknown;
    TestStatus status = TestStatus::error;
    std::string note{}; ///< A snapshot's, or that of a scenario's first failing line.
    /// A scenario's thinks are its lines that expect something, or all if there are rules. Each of the first 100 that
    /// miss what they expect is a group, in line order.
    Diff diff{};
    std::vector<Error> errors{};      ///< Why the status is `error`, or why an update was refused.
    std::filesystem::path original{}; ///< Where `update_test` has kept a recording as it was.
};

struct TestOptions {
    DiffOptions diff{};     ///< A scenario takes its `progress` only: it lacks nothing that could be assumed.
    std::uint64_t seed = 0; ///< For scenarios.
};

/// Runs one file, of any of the three kinds, against a definition that is not null.
TestResult run_test(const DefinitionPtr& definition, const std::filesystem::path& file,
                    const TestOptions& options = {});

/// The same for a snapshot that need not be in a file.
TestResult test_snapshot(const DefinitionPtr& definition, const Snapshot& snapshot, const TestOptions& options = {});

/// `run_test`, and if the test fails or needs an assumption, rewrites the file to expect what is decided now. A file
/// is left alone after an error, and for the reasons of `why_not_updatable`. A snapshot keeps its comments, and a
/// recording is kept beside its replacement as `FILE.original`.
TestResult update_test(const DefinitionPtr& definition, const std::filesystem::path& file,
                       const TestOptions& options = {});

/// Why `update_test` refuses a test with this result: it misses an `Expectation`, it breaks a rule, or a new decision
/// is not known.
std::optional<std::string> why_not_updatable(const TestResult& result);

/// What went wrong, was updated or was not checked, for people, as lines indented by spaces.
std::vector<std::string> describe(const TestResult& result);

/// Finds and runs the tests of a file or a folder. Empty if there are some and all pass; else a report for people.
std::string test_failures(const DefinitionPtr& definition, const std::filesystem::path& path,
                          const TestOptions& options = {});

} // namespace reckon
