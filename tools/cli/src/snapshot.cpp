#include <reckon/describe.hpp>
#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/regression.hpp>

#include "command.hpp"
#include "diff_output.hpp"
#include "snapshot_output.hpp"
#include "stated_expectations.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <ostream>

namespace reckon::cli {
namespace {

/// A mistyped `-o` must not overwrite a recording or a definition.
void check_snapshot_output(const std::string& input, const std::string& output) {
    std::error_code ignored;
    if (std::filesystem::equivalent(input, output, ignored)) {
        refuse("this is the input, which is never overwritten; give -o another name", output);
    }
    if (!std::filesystem::is_regular_file(output, ignored)) {
        return;
    }
    const Result<FileKind> kind = file_kind(output);
    if (kind && kind.value() != FileKind::snapshot && kind.value() != FileKind::unknown) {
        refuse(fmt::format("a snapshot would replace this {}; remove it first, or give -o another name",
                           to_string(kind.value())),
               output);
    }
}

/// None if it has no expectations, or if they name something that only a later definition has.
std::optional<TestResult> test_on_own_definition(const Snapshot& snapshot) {
    if (snapshot.expectations.empty()) {
        return std::nullopt;
    }
    TestResult result = test_snapshot(snapshot.before.definition(), snapshot);
    result.note.clear();
    return result.status == TestStatus::error ? std::nullopt : std::optional{std::move(result)};
}

void print_test(std::ostream& out, const Snapshot& snapshot, const std::optional<TestResult>& test) {
    if (!test) {
        return;
    }
    if (test->status == TestStatus::passed) {
        print_paragraph(out, fmt::format("The test passes now: {}.", expectations_text(snapshot)), 0);
        return;
    }
    out << (test->status == TestStatus::failed ? "The test fails now:\n" : "The test is undecidable now:\n");
    print_described(out, describe(*test), 2);
}

class SnapshotCommand final : public Command {
public:
    Usage usage() override {
        return {"snapshot",
                "Save one think of a recording as a snapshot, to keep as a test",
                {{"RECORDING", &choice_.file, "A recording, or a snapshot to save in another form"},
                 {"--bot", &choice_.bot, "The bot's id or name, if there are several", "BOT"},
                 {"--at", &choice_.at, "Its latest think at or before this time: 12500 or 12.5s", "TIME"},
                 {"--think", &choice_.think, "Or its think of this number, from 0, where times repeat", "N"},
                 {"-o,--output", &output_, "Required. Binary if it ends in .snapbin, else text; - prints it", "FILE"},
                 {"--expect", &expect_.runs, R"(Test only that this runs: "heal", "bolt on 7", "nothing in hands")",
                  "WHAT"},
                 {"--expect-not", &expect_.runs_not, "Test only that this does not run", "WHAT"},
                 {"--expect-same", &expect_.same, "Test only that this priority decides as it did", "PRIORITY"},
                 {"--note", &note_, "What this moment is meant to show", "TEXT"},
                 {"--json", &json_, "Print one line of JSON"}}};
    }

    Exit run(const Streams& streams) override {
        if (output_.empty()) {
            refuse("name the snapshot to write with -o FILE");
        }
        if (output_ == "-" && json_) {
            refuse("--json and -o - cannot share standard output");
        }
        check_snapshot_output(choice_.file, output_);
        Snapshot snapshot = pick_think(choice_, streams.err);
        if (!note_.empty()) {
            snapshot.note = note_;
        }
        if (std::vector<Expectation> stated = read_expect_options(expect_, snapshot); !stated.empty()) {
            snapshot.expectations = std::move(stated);
        }
        const std::optional<TestResult> test = test_on_own_definition(snapshot);
        if (output_ == "-") {
            streams.out << snapshot_bytes(snapshot, SnapshotForm::text).value();
            print_test(streams.err, snapshot, test);
            return Exit::success;
        }
        save_snapshot(snapshot, output_).value();
        if (json_) {
            Json json = {{"file", output_}};
            write_heading(json, snapshot);
            write_expectations(json, snapshot);
            if (test) {
                json["status"] = to_string(test->status);
            }
            print_json(streams.out, json);
            return Exit::success;
        }
        Workspace workspace;
        const Explanation explanation = snapshot.before.explain(snapshot.now, snapshot.senses, workspace);
        print_heading(streams.out, snapshot);
        if (const std::optional<std::string> difference = describe_difference(snapshot.thought, explanation)) {
            print_paragraph(streams.out, *difference, 2);
        }
        print_paragraph(streams.out, describe(explanation, snapshot.senses, TargetNames{snapshot.annotations}), 2);
        streams.out << "\nSaved " << detail::printable(output_) << '\n';
        print_test(streams.out, snapshot, test);
        return Exit::success;
    }

private:
    ThinkChoice choice_;
    std::string output_;
    ExpectOptions expect_;
    std::string note_;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> make_snapshot() {
    return std::make_unique<SnapshotCommand>();
}

} // namespace reckon::cli
