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

/// The spec as text, less the order of a table's keys, which decides nothing.
std::string meaning_of(DefinitionSpec spec) {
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
    if (read_back && meaning_of(read_back.value()) == meaning_of(wanted)) {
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
        // The file's own format cannot say it.
        patched = detail::rewrite_in_newest_format(bytes, edited);
        if (const Result<> checked = detail::check_reads_back(patched, edited, file); !checked) {
            return checked.errors();
        }
    }
    return patched;
}

} // namespace reckon
