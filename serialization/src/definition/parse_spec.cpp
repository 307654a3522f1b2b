#include "definition/parse_spec.hpp"

#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include "definition/cascades.hpp"
#include "definition/migrate.hpp"
#include "definition/read_spec.hpp"
#include "definition/spec_location.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

namespace reckon::detail {
namespace {

/// Tells each error about a repeated behavior, rule or set where the first one is. Other names are keys, and never get
/// here.
void show_first_declarations(std::vector<Error>& errors, const DefinitionSpec& spec, const JoinedDocument& document) {
    std::map<std::pair<std::string_view, std::string_view>, SpecPath> firsts;
    std::map<SpecPath, const SpecPath*> first_of;
    const auto declare = [&](std::string_view sort, std::string_view name, const SpecPath& path) {
        if (const auto [first, is_new] = firsts.emplace(std::pair{sort, name}, path); !is_new) {
            first_of.emplace(path, &first->second);
        }
    };
    for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
        declare("behavior", spec.behaviors[i].name, {"behavior", i, "name"});
    }
    for (std::size_t i = 0; i < spec.rules.size(); ++i) {
        declare("rule", spec.rules[i].name, {"rule", i, "name"});
    }
    for (std::size_t i = 0; i < std::min(spec.sets.size(), limits::sets); ++i) {
        declare("set", spec.sets[i], {"sets", i});
    }
    for (Error& error : errors) {
        if (const auto found = first_of.find(error.path); found != first_of.end() && error.message.ends_with("twice")) {
            error.message +=
                ": here and at " + document.place_text(shown_position(find_location(document.top(), *found->second)));
        }
    }
}

} // namespace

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
    return parse_spec(std::array{NamedBytes{std::string{file}, bytes}}, check);
}

Result<DefinitionSpec> parse_spec(std::span<const NamedBytes> files,
                                  std::vector<Error> (*check)(const DefinitionSpec&)) {
    const Result<JoinedDocument> document = JoinedDocument::parse(files);
    return document ? checked_spec(document.value(), check) : document.errors();
}

Result<DefinitionSpec> checked_spec(const JoinedDocument& document,
                                    std::vector<Error> (*check)(const DefinitionSpec&)) {
    Findings findings;
    DefinitionSpec spec = read_spec(document.top(), findings);
    if (format_of(document.top()) == 1) {
        spec = migrate_from_format_1(std::move(spec), document);
    }
    // In each case, any name may be declared in a file that was not read.
    const bool is_partial = findings.misplaces_include || findings.unread.contains({"include"}) ||
                            find_entry(document.top(), "format") == nullptr;
    std::vector<Error> errors = findings.gave_up || is_partial ? std::vector<Error>{} : check(spec);
    if (errors.empty() && findings.errors.empty()) {
        return spec;
    }
    remove_cascades(errors, findings.unread, document.top(), spec);
    show_first_declarations(errors, spec, document);
    document.find_positions(errors);
    std::move(findings.errors.begin(), findings.errors.end(), std::back_inserter(errors));
    std::stable_sort(errors.begin(), errors.end(), [](const Error& a, const Error& b) {
        return Position{a.line, a.column} < Position{b.line, b.column};
    });
    for (Error& error : errors) {
        document.name_file(error);
    }
    return errors;
}

} // namespace reckon::detail
