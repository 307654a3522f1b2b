#include <reckon/definition_file.hpp>
#include <reckon/hunt.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/lint.hpp>

#include "command.hpp"
#include "hunt_output.hpp"
#include "json.hpp"
#include "progress.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <tuple>

namespace reckon::cli {
namespace {

struct LocatedWarning {
    WarningKind kind;
    Error located; ///< The warning's message and location.
};

struct Findings {
    DefinitionPtr definition{}; ///< Null if there are errors.
    std::vector<Error> errors{};
    std::vector<LocatedWarning> warnings{}; ///< In file order.
    HuntReport hunt{};
};

Findings examine(const std::string& file, const HuntOptions& options) {
    // One read serves both parsing and locating, because the file may be a pipe.
    const Result<std::vector<DefinitionFile>> files = read_definition_files(file);
    const Result<DefinitionPtr> parsed = files ? parse_definition(files.value()) : files.errors();
    if (!parsed) {
        return {.errors = parsed.errors()};
    }
    const std::vector<Warning> warnings = lint(*parsed.value());
    std::vector<Error> located;
    located.reserve(warnings.size());
    for (const Warning& warning : warnings) {
        located.push_back({.message = warning.message, .file = file, .path = warning.path});
    }
    locate(located, files.value());

    Findings findings{.definition = parsed.value()};
    for (std::size_t i = 0; i < warnings.size(); ++i) {
        findings.warnings.push_back({warnings[i].kind, std::move(located[i])});
    }
    std::stable_sort(findings.warnings.begin(), findings.warnings.end(), [](const auto& a, const auto& b) {
        return std::tie(a.located.file, a.located.line, a.located.column) <
               std::tie(b.located.file, b.located.line, b.located.column);
    });

    findings.hunt = {findings.definition, options.seed, hunt(findings.definition, options)};
    for (std::size_t rule = 0; rule < findings.definition->spec().rules.size(); ++rule) {
        findings.hunt.rule_locations.push_back({.file = file, .path = {"rule", rule}});
    }
    locate(findings.hunt.rule_locations, files.value());
    return findings;
}

/// `json`, with the error's location and message added.
Json with_error(Json json, const Error& error) {
    json["file"] = error.file;
    json["line"] = null_if_zero(error.line);
    json["column"] = null_if_zero(error.column);
    json["message"] = error.message;
    return json;
}

void print_findings_json(std::ostream& out, const std::string& file, const Findings& findings, Exit exit) {
    const auto error_json = [](const Error& error) { return with_error(Json::object(), error); };
    const auto warning_json = [](const LocatedWarning& warning) {
        return with_error({{"kind", to_string(warning.kind)}}, warning.located);
    };
    print_json(out, {{"file", file},
                     {"ok", exit == Exit::success},
                     {"errors", json_array(findings.errors, error_json)},
                     {"warnings", json_array(findings.warnings, warning_json)},
                     {"hunt", findings.definition ? hunt_json(findings.hunt) : Json()}});
}

/// Ends with a comma, unless it is empty.
std::string rules_summary(const HuntReport& report) {
    const std::string rules = counted(report.rule_locations.size(), "rule");
    if (!report.found.breaks.empty()) {
        return fmt::format("{} of {} broken, ", report.found.breaks.size(), rules);
    }
    return report.rule_locations.empty()
               ? ""
               : rules + (report.found.thinks > 0 ? " with no break found, " : " not checked, ");
}

void print_text(std::ostream& out, const std::string& file, const Findings& findings, Exit exit) {
    for (const LocatedWarning& warning : findings.warnings) {
        Error located = warning.located;
        located.message = fmt::format("warning: {} [{}]", located.message, to_string(warning.kind));
        out << to_string(located) << '\n';
    }
    print_hunt(out, findings.hunt);
    const bool is_strictly_failed = exit == Exit::check_failed && findings.hunt.found.breaks.empty();
    out << fmt::format("{}: {}, {}{}{}\n", detail::printable(file),
                       counted(findings.definition->behaviors().size(), "behavior"), rules_summary(findings.hunt),
                       findings.warnings.empty() ? "no warnings" : counted(findings.warnings.size(), "warning"),
                       is_strictly_failed ? "; --strict allows none" : "");
}

class Check final : public Command {
public:
    Usage usage() override {
        return {"check",
                "List a definition's errors and likely mistakes, and hunt for a broken rule",
                {{"DEFINITION", &file_, "The definition file (TOML)"},
                 {"--strict", &strict_, "Exit with 1 if there is a warning"},
                 {"--thinks", &options_.thinks,
                  fmt::format("The hunt's effort (default {}); 0 turns it off", HuntOptions{}.thinks), "N"},
                 {"--seed", &options_.seed, "The seed of the hunt (default 0)", "N"},
                 {"--save", &save_, "Save each scenario that breaks a rule to this file or folder", "PATH"},
                 {"--json", &json_, "Print the findings as one line of JSON"}}};
    }

    Exit run(const Streams& streams) override {
        ProgressLine progress{streams.err, "Hunting"};
        HuntOptions options = options_;
        options.progress = [&](std::uint64_t spent, std::uint64_t total) { return progress.update(spent, total); };
        Findings findings = examine(file_, options);
        progress.clear();
        if (!findings.errors.empty()) {
            if (json_) {
                print_findings_json(streams.out, file_, findings, Exit::bad_input);
            }
            throw_bad_result(findings.errors);
        }
        const Result<> saved = save_.empty() ? Result<>{} : save_scenarios(findings.hunt, save_);
        const bool fails = !findings.hunt.found.breaks.empty() || (strict_ && !findings.warnings.empty());
        const Exit exit = fails ? Exit::check_failed : Exit::success;
        (json_ ? print_findings_json : print_text)(streams.out, file_, findings, exit);
        saved.value();
        return exit;
    }

private:
    std::string file_;
    HuntOptions options_;
    std::string save_;
    bool strict_ = false;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> make_check() {
    return std::make_unique<Check>();
}

} // namespace reckon::cli
