#include <reckon/internal/assumptions.hpp>
#include <reckon/internal/output_file.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/regression.hpp>

#include "command.hpp"
#include "diff_output.hpp"
#include "junit.hpp"
#include "progress.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ostream>

namespace reckon::cli {
namespace {

using Results = std::vector<TestResult>;

constexpr std::array statuses{TestStatus::passed, TestStatus::updated, TestStatus::failed, TestStatus::undecidable,
                              TestStatus::error};

std::size_t count_of(const Results& results, TestStatus status) {
    return static_cast<std::size_t>(
        std::count_if(results.begin(), results.end(), [&](const TestResult& one) { return one.status == status; }));
}

Exit exit_of(const Results& results) {
    if (count_of(results, TestStatus::error) > 0) {
        return Exit::bad_input;
    }
    const bool failed = count_of(results, TestStatus::failed) + count_of(results, TestStatus::undecidable) > 0;
    return failed ? Exit::check_failed : Exit::success;
}

/// Leaves out the errors, which the caller prints on standard error.
void print_result(std::ostream& out, TestResult result) {
    constexpr std::array<std::string_view, 5> titles{"ok", "UPDATED", "FAILED", "UNDECIDABLE", "ERROR"};
    out << detail::word_for(result.status, titles) << ' ' << detail::printable(detail::path_text(result.file));
    if (const Diff& diff = result.diff; result.kind != FileKind::snapshot && diff.flipped > 0) {
        out << fmt::format(": {} of {}", diff.flipped,
                           counted(diff.thinks, result.kind == FileKind::scenario ? "check" : "think"));
    }
    out << '\n';
    result.errors.clear();
    print_described(out, describe(result), 2);
}

bool can_be_updated(const TestResult& result) {
    return result.status == TestStatus::failed && !why_not_updatable(result);
}

void print_summary(std::ostream& out, const Results& results, const FoundTests& found, bool updating) {
    std::vector<std::string> counts;
    for (const TestStatus status : statuses) {
        if (const std::size_t count = count_of(results, status); count > 0) {
            counts.push_back(status == TestStatus::error ? counted(count, "error")
                                                         : fmt::format("{} {}", count, to_string(status)));
        }
    }
    out << fmt::format("{}: {}.\n", counted(results.size(), "test"), listed(counts));
    if (!found.skipped.empty()) {
        const std::vector<std::string> names = transformed(found.skipped, [&](const std::filesystem::path& file) {
            return detail::printable(detail::path_text(file));
        });
        print_paragraph(out, fmt::format(R"(Skipped, with no "expect": {}.)", listed(names)), 0);
    }
    if (!updating && std::ranges::any_of(results, can_be_updated)) {
        out << "If the new decisions are right, accept them with --update.\n";
    }
    std::vector<UndecidableGroup> lacking;
    for (const TestResult& result : results) {
        lacking.insert(lacking.end(), result.diff.lacking.begin(), result.diff.lacking.end());
    }
    print_assume_hint(out, lacking);
}

Json result_json(const TestResult& result) {
    Json json = {{"file", detail::path_text(result.file)},
                 {"kind", result.kind == FileKind::unknown ? Json() : Json(to_string(result.kind))},
                 {"status", to_string(result.status)},
                 {"note", result.note}};
    write_diff(json, result.diff);
    json["original"] = null_if_empty(detail::path_text(result.original));
    json["errors"] = json_array(result.errors, [](const Error& error) { return to_string(error); });
    return json;
}

Json results_json(const Results& results, const FoundTests& found) {
    Json counts;
    for (const TestStatus status : statuses) {
        counts[std::string{to_string(status)}] = count_of(results, status);
    }
    return {{"ok", exit_of(results) == Exit::success},
            {"counts", std::move(counts)},
            {"tests", json_array(results, result_json)},
            {"skipped", json_array(found.skipped, detail::path_text)}};
}

class TestCommand final : public Command {
public:
    Usage usage() override {
        return {"test",
                "Run snapshots, recordings and scenarios against a definition",
                {{"DEFINITION", &definition_, "The definition file (TOML)"},
                 {"PATH", &paths_, "Test files, or folders to search"},
                 {"--update", &update_, "Rewrite the tests that fail to expect the new decisions"},
                 {"--assume", &assume_, assume_help, "NAME=VALUE"},
                 {"--seed", &options_.seed, "The seed of scenarios (default 0)", "N"},
                 {"--junit", &junit_, "Also write the results as JUnit XML", "FILE"},
                 {"--json", &json_, "Print the results as one line of JSON"}}};
    }

    Exit run(const Streams& streams) override {
        check_replaceable(junit_, FileKind::unknown);
        const auto [definition, found] = prepare(streams);
        Results results = run_all(definition, found, streams);
        check_assumptions(results, streams);
        if (json_) {
            print_json(streams.out, results_json(results, found));
        } else {
            print_summary(streams.out, results, found, update_);
        }
        write_junit(streams, results, found.skipped);
        return exit_of(results);
    }

private:
    /// A failure here goes into the JUnit file too, or CI would show the results of an earlier run.
    std::pair<DefinitionPtr, FoundTests> prepare(const Streams& streams) {
        try {
            const DefinitionPtr definition = load_definition_argument(definition_);
            options_.diff.assumptions = read_assumptions(assume_, definition);
            return {definition,
                    find_tests(std::vector<std::filesystem::path>(paths_.begin(), paths_.end()), definition).value()};
        } catch (const BadResult& bad) {
            times_.emplace_back();
            write_junit(streams, {{.file = definition_, .kind = FileKind::definition, .errors = bad.errors()}});
            throw;
        }
    }

    Results run_all(const DefinitionPtr& definition, const FoundTests& found, const Streams& streams) {
        constexpr std::uint64_t steps = 1000;
        Results results;
        ProgressLine progress{streams.err, "Testing"};
        TestOptions options = options_;
        options.diff.progress = [&](const DiffProgress& now) {
            const std::uint64_t within = now.total == 0 ? 0 : now.done * steps / now.total;
            return progress.update(results.size() * steps + within, found.tests.size() * steps);
        };
        for (const std::filesystem::path& file : found.tests) {
            options.diff.progress({});
            const auto start = std::chrono::steady_clock::now();
            const TestResult& result =
                results.emplace_back((update_ ? update_test : run_test)(definition, file, options));
            times_.push_back(std::chrono::round<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start));
            if (result.status == TestStatus::passed && result.diff.refusals.empty()) {
                continue;
            }
            progress.clear();
            if (!json_) {
                print_result(streams.out, result);
            }
            if (!result.errors.empty()) {
                streams.out.flush();
                streams.err << to_string(result.errors) << '\n';
            }
            streams.out << (json_ ? "" : "\n") << std::flush;
        }
        return results;
    }

    /// An assumption that nothing used counts as one more test, so that CI shows it too.
    void check_assumptions(Results& results, const Streams& streams) {
        std::vector<AssumptionUse> uses = detail::no_uses(options_.diff.assumptions);
        for (const TestResult& result : results) {
            detail::add_uses(uses, result.diff.assumptions);
        }
        if (std::vector<Error> ignored = detail::ignored_assumptions(uses); !ignored.empty()) {
            streams.err << to_string(ignored) << '\n';
            results.push_back({.file = definition_, .kind = FileKind::definition, .errors = std::move(ignored)});
            times_.emplace_back();
            return;
        }
        for (const std::string& warning : detail::overruled_warnings(uses)) {
            streams.err << "warning: " << warning << '\n';
        }
    }

    void write_junit(const Streams& streams, const Results& results,
                     std::span<const std::filesystem::path> skipped = {}) const {
        if (!junit_.empty()) {
            streams.out.flush(); // The report may go there too.
            write_report(junit_, junit_report(definition_, results, times_, skipped));
        }
    }

    std::string definition_;
    std::vector<std::string> paths_;
    std::vector<std::string> assume_;
    std::string junit_;
    bool update_ = false;
    bool json_ = false;
    TestOptions options_;
    std::vector<std::chrono::milliseconds> times_; ///< How long each result took.
};

} // namespace

std::unique_ptr<Command> make_test() {
    return std::make_unique<TestCommand>();
}

} // namespace reckon::cli
