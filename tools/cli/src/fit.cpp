#include <reckon/definition_document.hpp>
#include <reckon/fit.hpp>
#include <reckon/internal/output_file.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "command.hpp"
#include "diff_output.hpp"
#include "fit_output.hpp"
#include "interruption.hpp"
#include "progress.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <system_error>

namespace reckon::cli {
namespace {

bool is_same_place(const std::filesystem::path& first, const std::filesystem::path& second) {
    std::error_code ignored;
    return std::filesystem::equivalent(first, second, ignored);
}

class FitCommand final : public Command {
public:
    Usage usage() override {
        return {"fit",
                "Find a small edit of the numbers that makes the failing tests pass",
                {{"DEFINITION", &definition_, "The definition file (TOML)"},
                 {"PATH", &paths_, "Test files, or folders to search"},
                 {"-o,--output", &output_, "Write the edited definition here; without it, nothing is written", "FILE"},
                 {"--keep", &keep_, "Flip as few of this recording's thinks as possible", "RECORDING"},
                 {"--lock", &options_.lock, "Leave these numbers: heal, heal.weight, weights, curves, gates", "NAME"},
                 {"--move", &options_.move, "Move only these numbers, named as for --lock", "NAME"},
                 {"--assume", &assume_, assume_help, "NAME=VALUE"},
                 {"--seed", &options_.seed, "The seed of the search and of scenarios (default 0)", "N"},
                 {"--json", &json_, "Print the result as one line of JSON"}}};
    }

    Exit run(const Streams& streams) override {
        Result<DefinitionDocument> opened = DefinitionDocument::open(definition_);
        if (!opened) {
            load_definition_argument(definition_); // Its error names a file of another kind.
        }
        DefinitionDocument& document = opened.value();
        const std::vector<DefinitionFile> files{document.files().begin(), document.files().end()};
        check_output(files);
        options_.assumptions = read_assumptions(assume_, document.definition());
        const FoundTests found =
            find_tests(std::vector<std::filesystem::path>(paths_.begin(), paths_.end()), document.definition()).value();
        const Interruption interruption;
        const Fit result = search(document.definition(), found, streams);
        if (json_) {
            print_json(streams.out, fit_json(result, files, found.tests.size()));
        } else {
            print_fit(streams.out, result, files, found.tests.size());
        }
        streams.out.flush(); // The definition may go there too.
        if (const std::string done = write(document, result); !json_ && !done.empty()) {
            print_paragraph(streams.out, done, 0);
        }
        return result.unfit.empty() ? Exit::success : Exit::check_failed;
    }

private:
    /// Before the search, so that its result is not lost to a slip.
    void check_output(std::span<const DefinitionFile> files) const {
        check_replaceable(output_, FileKind::definition);
        if (std::any_of(files.begin(), files.end() - 1,
                        [&](const auto& one) { return is_same_place(one.path, output_); })) {
            throw BadResult{
                {Error{"the definition includes this file; to edit its files in place, give -o the definition itself",
                       output_}}};
        }
        if (std::error_code ignored; std::filesystem::is_directory(output_, ignored)) {
            throw BadResult{{Error{"this is a folder, and -o needs a file's name", output_}}};
        }
    }

    Fit search(const DefinitionPtr& definition, const FoundTests& found, const Streams& streams) const {
        std::vector<Recording> kept;
        kept.reserve(keep_.size());
        FitOptions options = options_;
        for (const std::string& file : keep_) {
            options.keep.push_back(&kept.emplace_back(Recording::open(file).value()));
            if (const std::optional<Error> damage = kept.back().damage()) {
                streams.err << "warning: " << to_string(*damage) << '\n';
            }
        }
        ProgressLine progress{streams.err, "Fitting"};
        options.progress = [&, shown = SIZE_MAX](const FitProgress& now) mutable {
            constexpr double steps = 1000;
            if (std::exchange(shown, now.failing) != now.failing) {
                progress.set_activity(fmt::format("Fitting ({} failing; Ctrl+C takes the best so far)", now.failing));
            }
            progress.update(static_cast<std::uint64_t>(now.share * steps), static_cast<std::uint64_t>(steps));
            return !Interruption::is_requested;
        };
        return fit(definition, found.tests, options).value();
    }

    /// Returns what it did, for people.
    std::string write(DefinitionDocument& document, const Fit& result) const {
        if (output_.empty()) {
            return result.edits.empty() ? "" : "Nothing was written: add -o FILE.";
        }
        if (result.edits.empty() && !result.unfit.empty()) {
            return "Nothing was written.";
        }
        document.edit(result.definition->spec(), "Fit");
        const std::string name = detail::printable(output_);
        const std::vector<DefinitionFile> changed = document.unsaved_files().value();
        if (is_same_place(output_, document.file())) {
            document.save().value();
            const auto name_of = [](const DefinitionFile& file) {
                return detail::printable(detail::path_text(file.path));
            };
            return changed.empty() ? "" : fmt::format("Edited {} in place.", listed(transformed(changed, name_of)));
        }
        const auto folder_of = [](const std::filesystem::path& file) { return file.parent_path() / "."; };
        const bool can_include =
            is_same_place(folder_of(output_), folder_of(document.file())) &&
            std::ranges::all_of(changed, [&](const auto& one) { return one.path == document.file(); });
        if (can_include) {
            write_report(output_, changed.empty() ? document.files().back().bytes : changed.front().bytes);
        } else {
            write_report(output_, document.text().value());
        }
        return can_include || document.files().size() == 1
                   ? fmt::format("Wrote {}.", name)
                   : fmt::format("Wrote {} as one file with all that the definition includes, and so without its "
                                 "comments. To edit the numbers in the files that hold them, use -o {}.",
                                 name, detail::printable(definition_));
    }

    std::string definition_;
    std::vector<std::string> paths_;
    std::string output_;
    std::vector<std::string> keep_;
    std::vector<std::string> assume_;
    bool json_ = false;
    FitOptions options_;
};

} // namespace

std::unique_ptr<Command> make_fit() {
    return std::make_unique<FitCommand>();
}

} // namespace reckon::cli
