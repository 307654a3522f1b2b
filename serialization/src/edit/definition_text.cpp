#include <reckon/definition_document.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/internal/text_input.hpp>

#include "definition/migrate.hpp"
#include "definition/parse_spec.hpp"
#include "edit/patch.hpp"

#include <algorithm>

namespace reckon {
namespace {

template <class Item> void sort_by(std::vector<Item>& items, std::string Item::*name) {
    std::sort(items.begin(), items.end(), [&](const Item& a, const Item& b) { return a.*name < b.*name; });
}

/// The spec as text, with each table's keys sorted, since their order affects no decision.
std::string canonical_text(DefinitionSpec spec) {
    sort_by(spec.inputs, &InputSpec::name);
    sort_by(spec.groups, &GroupSpec::name);
    for (GroupSpec& group : spec.groups) {
        sort_by(group.inputs, &InputSpec::name);
    }
    sort_by(spec.considerations, &SharedConsideration::key);
    sort_by(spec.priorities, &PrioritySpec::name);
    return to_toml(spec);
}

} // namespace

Result<> detail::check_reads_back(std::string_view bytes, const DefinitionSpec& wanted, std::string_view file) {
    const Result<DefinitionSpec> read_back = parse_spec(bytes, file);
    if (read_back && canonical_text(read_back.value()) == canonical_text(wanted)) {
        return {};
    }
    const std::string cause = read_back ? "it would say something else" : read_back.errors().front().message;
    return Error{.message = "the edited text would not read back as the edited definition: " + cause,
                 .file = std::string{file}};
}

Result<std::string> edit_definition_text(std::string_view bytes, const DefinitionSpec& edited, std::string_view file) {
    const Result<DefinitionSpec> saved = detail::parse_spec(bytes, file);
    if (!saved) {
        return saved.errors();
    }
    if (std::vector<Error> errors = validate(edited); !errors.empty()) {
        return errors;
    }
    const std::string text =
        detail::patch_text(detail::decode_text(bytes, file).value(), to_toml(saved.value()), to_toml(edited));
    std::string patched = detail::encode_like(bytes, text);
    if (!detail::check_reads_back(patched, edited, file)) {
        // The edit needs a key or a default that the file's format lacks.
        patched = detail::rewrite_in_newest_format(bytes, edited);
        if (const Result<> checked = detail::check_reads_back(patched, edited, file); !checked) {
            return checked.errors();
        }
    }
    return patched;
}

} // namespace reckon
