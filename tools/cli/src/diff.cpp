#include <reckon/diff.hpp>

#include <reckon/internal/assumptions.hpp>

#include "command.hpp"
#include "diff_output.hpp"
#include "progress.hpp"
#include "report_output.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <ostream>

namespace reckon::cli {
namespace {

std::string summary_of(const Diff& diff) {
    const std::string thinks = counted(diff.thinks, "think");
    std::string text =
        diff.undecidable == 0 ? "No flips in " + thinks : fmt::format("{} undecidable in {}", diff.undecidable, thinks);
    if (diff.flipped > 0) {
        text = fmt::format("{} in {}{}", counted(diff.flipped, "flip"), thinks,
                           diff.undecidable > 0 ? fmt::format(", and {} undecidable", diff.undecidable) : "");
    }
    if (diff.breaking > 0) {
        text += fmt::format("; {} a rule", counted(diff.breaking, "think breaks", "thinks break"));
    }
    if (diff.damage) {
        return text + ", but part of the recording is lost and was not checked.";
    }
    return text + (diff.refusals.empty() ? "." : ", but what was refused or left out was not checked.");
}

void print_text(std::ostream& out, const Diff& diff) {
    const std::vector<std::string> lines = describe(diff);
    for (const std::string& line : lines) {
        out << (&line != lines.data() && !line.starts_with(' ') ? "\n" : "");
        print_described(out, {&line, 1}, 0);
    }
    out << (lines.empty() ? "" : "\n") << summary_of(diff) << '\n';
    print_assume_hint(out, diff.lacking);
}

class DiffCommand final : public Command {
public:
    Usage usage() override {
        return {"diff",
                "List the recorded decisions that a definition flips, and why",
                {{"RECORDING", &recording_, "The recording"},
                 {"DEFINITION", &definition_, "The new definition file (TOML)"},
                 {"--assume", &assume_, assume_help, "NAME=VALUE"},
                 {"--json", &json_, "Print the result as one line of JSON"}}};
    }

    Exit run(const Streams& streams) override {
        const Diff result = compare(streams.err);
        if (result.thinks == 0 && !result.damage && !result.refusals.empty()) {
            throw BadResult{
                {Error{"every think of the recording was refused: " + describe(result.refusals.front()), recording_}}};
        }
        if (result.thinks == 0) {
            throw BadResult{{result.damage.value_or(Error{"the recording has no think to compare", recording_})}};
        }
        if (const std::vector<Error> ignored = detail::ignored_assumptions(result.assumptions); !ignored.empty()) {
            throw BadResult{ignored};
        }
        for (const std::string& warning : result.warnings) {
            streams.err << "warning: " << warning << '\n';
        }
        const bool ok = result.flipped == 0 && result.undecidable == 0 && result.breaking == 0 && !result.damage;
        if (json_) {
            Json json = {{"file", recording_}, {"ok", ok}};
            write_diff(json, result);
            json["damage"] = result.damage ? Json(result.damage->message) : Json();
            print_json(streams.out, json);
        } else {
            print_text(streams.out, result);
        }
        if (result.damage) {
            throw BadResult{{*result.damage}};
        }
        return ok ? Exit::success : Exit::check_failed;
    }

private:
    Diff compare(std::ostream& err) const {
        const DefinitionPtr definition = load_definition_argument(definition_);
        ProgressLine progress{err, "Comparing"};
        const DiffOptions options{
            .assumptions = read_assumptions(assume_, definition),
            .progress = [&](const DiffProgress& now) { return progress.update(now.done, now.total); }};
        return diff(std::filesystem::path{recording_}, definition, options).value();
    }

    std::string recording_;
    std::string definition_;
    std::vector<std::string> assume_;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> make_diff() {
    return std::make_unique<DiffCommand>();
}

} // namespace reckon::cli
