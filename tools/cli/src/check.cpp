#include <reckon/definition_file.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/lint.hpp>

#include "command.hpp"
#include "json_writer.hpp"
#include "table.hpp"

#include <algorithm>
#include <ostream>

namespace reckon::cli {
namespace {

struct PlacedWarning {
    WarningKind kind;
    Error place; ///< With the warning's message.
};

struct Findings {
    DefinitionPtr definition{}; ///< Null if there are errors.
    std::vector<Error> errors{};
    std::vector<PlacedWarning> warnings{}; ///< In file order.
};

Findings examine(const std::string& file) {
    // One read serves both parsing and locating, because the file may be a pipe.
    const Result<std::string> bytes = read_definition_bytes(file);
    if (!bytes) {
        return {.errors = bytes.errors()};
    }
    const Result<DefinitionPtr> parsed = parse_definition(bytes.value(), file);
    if (!parsed) {
        return {.errors = parsed.errors()};
    }
    const std::vector<Warning> warnings = lint(*parsed.value());
    std::vector<Error> places;
    places.reserve(warnings.size());
    for (const Warning& warning : warnings) {
        places.push_back({.message = warning.message, .file = file, .path = warning.path});
    }
    locate(places, bytes.value(), file);

    Findings findings{.definition = parsed.value()};
    for (std::size_t i = 0; i < warnings.size(); ++i) {
        findings.warnings.push_back({warnings[i].kind, std::move(places[i])});
    }
    std::stable_sort(findings.warnings.begin(), findings.warnings.end(), [](const auto& a, const auto& b) {
        return std::pair{a.place.line, a.place.column} < std::pair{b.place.line, b.place.column};
    });
    return findings;
}

JsonWriter& write_place(JsonWriter& json, const Error& error) {
    const auto known = [](std::uint32_t number) { return number == 0 ? std::nullopt : std::optional{number}; };
    return json.field("line", known(error.line)).field("column", known(error.column)).field("message", error.message);
}

void print_json(std::ostream& out, const std::string& file, const Findings& findings, Exit exit) {
    JsonWriter json;
    json.begin_object().field("file", file).field("ok", exit == Exit::success).key("errors").begin_list();
    for (const Error& error : findings.errors) {
        write_place(json.begin_object(), error).end();
    }
    json.end().key("warnings").begin_list();
    for (const PlacedWarning& warning : findings.warnings) {
        write_place(json.begin_object().field("kind", to_string(warning.kind)), warning.place).end();
    }
    out << json.end().end().text() << '\n';
}

void print_text(std::ostream& out, const std::string& file, const Findings& findings, Exit exit) {
    for (const PlacedWarning& warning : findings.warnings) {
        Error place = warning.place;
        place.message = "warning: " + place.message + " [" + std::string{to_string(warning.kind)} + ']';
        out << to_string(place) << '\n';
    }
    out << detail::printable(file) << ": " << counted(findings.definition->behaviors().size(), "behavior") << ", "
        << (findings.warnings.empty() ? "no warnings" : counted(findings.warnings.size(), "warning"))
        << (exit == Exit::check_failed ? "; --strict allows none" : "") << '\n';
}

class Check final : public Command {
public:
    Usage usage() override {
        return {"check",
                "List a definition's errors, and warn of likely mistakes",
                {{"DEFINITION", &file_, "The definition file (TOML)"},
                 {"--strict", &strict_, "Exit with 1 if there is a warning"},
                 {"--json", &json_, "Print the errors and warnings as one line of JSON"}}};
    }

    Exit run(const Streams& streams) override {
        const Findings findings = examine(file_);
        if (!findings.errors.empty()) {
            if (json_) {
                print_json(streams.out, file_, findings, Exit::bad_input);
            }
            throw_bad_result(findings.errors);
        }
        const Exit exit = strict_ && !findings.warnings.empty() ? Exit::check_failed : Exit::success;
        (json_ ? print_json : print_text)(streams.out, file_, findings, exit);
        return exit;
    }

private:
    std::string file_;
    bool strict_ = false;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> make_check() {
    return std::make_unique<Check>();
}

} // namespace reckon::cli
