#include "definition/parse_spec.hpp"

#include <reckon/files.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include "definition/cascades.hpp"
#include "definition/migrate.hpp"
#include "definition/read_spec.hpp"
#include "definition/spec_place.hpp"

#include <algorithm>
#include <array>

namespace reckon::detail {
namespace {

// The same limits and words as `validate` has.
constexpr std::string_view too_many_inputs = "too many inputs, counting those of targets: the limit is ";
constexpr std::string_view too_many_points = "too many points: the limit is ";
constexpr auto definition_counts = std::to_array<CountLimit>({
    {Counted::items, {"sets"}, limits::sets, "too many sets: the limit is "},
    {Counted::names, {"inputs", "*"}, limits::inputs, too_many_inputs},
    {Counted::names, {"targets", "*"}, limits::groups, "too many target groups: the limit is "},
    {Counted::names, {"targets", "*", "*"}, limits::inputs, too_many_inputs, "note"},
    {Counted::items, {"considerations", "*", "points"}, limits::points, too_many_points},
    {Counted::names, {"priorities", "*"}, limits::priorities, "too many priorities: the limit is "},
    {Counted::items,
     {"priorities", "*", "requires"},
     limits::considerations,
     R"(too many gates in "requires": the limit is )"},
    {Counted::items, {"behavior"}, limits::behaviors, "too many behaviors: the limit is "},
    {Counted::items,
     {"behavior", "considerations"},
     limits::considerations,
     "too many considerations in one behavior: the limit is "},
    {Counted::items, {"behavior", "considerations", "points"}, limits::points, too_many_points},
});

} // namespace

Result<TomlNode> parse_document(std::string_view bytes, std::string_view file, const CountLimits& counts) {
    if (bytes.size() > limits::definition_bytes) {
        return too_large(file, limits::definition_bytes);
    }
    Result<std::string> text = decode_text(bytes, file);
    if (!text) {
        return text.errors();
    }
    if (const Result<> counted = check_toml_counts(text.value(), file, counts); !counted) {
        return counted.errors();
    }
    return parse_toml(std::move(text).value(), file);
}

Result<DefinitionSpec> parse_spec(std::string_view bytes, std::string_view file) {
    const Result<TomlNode> document = parse_document(bytes, file, {definition_counts, "format", definition_format});
    if (!document) {
        // As when a command's two files are swapped.
        const FileKind kind = content_kind(bytes);
        const bool is_other = kind != FileKind::unknown && kind != FileKind::definition && kind != FileKind::snapshot;
        std::vector<Error> errors = document.errors();
        errors.front().message +=
            is_other ? "; this looks like a " + std::string{to_string(kind)} + ", not a definition" : "";
        return errors;
    }
    Findings findings;
    DefinitionSpec spec = read_spec(document.value(), findings);
    if (format_of(document.value()) == 1) {
        spec = migrate_from_format_1(std::move(spec));
    }
    std::vector<Error> errors = findings.gave_up ? std::vector<Error>{} : validate(spec);
    if (errors.empty() && findings.errors.empty()) {
        return spec;
    }
    remove_cascades(errors, findings.unread, document.value());
    locate_in(errors, document.value(), file);
    for (Error& error : findings.errors) {
        error.file = file;
        errors.push_back(std::move(error));
    }
    std::stable_sort(errors.begin(), errors.end(), [](const Error& a, const Error& b) {
        return Position{a.line, a.column} < Position{b.line, b.column};
    });
    return errors;
}

void locate_in(std::span<Error> errors, const TomlNode& document, std::string_view file) {
    for (Error& error : errors) {
        if (!error.path.empty()) {
            const Position position = shown_position(find_place(document, error.path));
            error.file = file;
            error.line = position.line;
            error.column = position.column;
        }
    }
}

} // namespace reckon::detail
