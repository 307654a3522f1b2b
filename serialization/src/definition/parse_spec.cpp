#include "definition/parse_spec.hpp"

#include <reckon/files.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include "definition/cascades.hpp"
#include "definition/migrate.hpp"
#include "definition/read_spec.hpp"
#include "definition/spec_location.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon::detail {

Result<TomlNode> parse_document(std::string_view bytes, std::string_view file) {
    if (bytes.size() > limits::definition_bytes) {
        return too_large(file, limits::definition_bytes);
    }
    Result<std::string> text = decode_text(bytes, file);
    if (!text) {
        return text.errors();
    }
    return parse_toml(std::move(text).value(), file);
}

Result<DefinitionSpec> parse_spec(std::string_view bytes, std::string_view file,
                                  std::vector<Error> (*check)(const DefinitionSpec&)) {
    const Result<TomlNode> document = parse_document(bytes, file);
    if (!document) {
        // As when a command's two files are swapped.
        const FileKind kind = content_kind(bytes);
        const bool is_other = kind != FileKind::unknown && kind != FileKind::definition && kind != FileKind::snapshot;
        std::vector<Error> errors = document.errors();
        errors.front().message +=
            is_other ? fmt::format("; this looks like a {}, not a definition", to_string(kind)) : "";
        return errors;
    }
    Findings findings;
    DefinitionSpec spec = read_spec(document.value(), findings);
    if (format_of(document.value()) == 1) {
        spec = migrate_from_format_1(std::move(spec));
    }
    std::vector<Error> errors = findings.gave_up ? std::vector<Error>{} : check(spec);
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
            const Position position = shown_position(find_location(document, error.path));
            error.file = file;
            error.line = position.line;
            error.column = position.column;
        }
    }
}

} // namespace reckon::detail
