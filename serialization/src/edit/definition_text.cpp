#include "edit/definition_text.hpp"

#include <reckon/definition_document.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include "definition/parse_spec.hpp"
#include "definition/read_spec.hpp"
#include "edit/file_parts.hpp"
#include "edit/patch.hpp"

#include <algorithm>
#include <array>

namespace reckon {
namespace detail {
namespace {

template <class Item> void sort_by(std::vector<Item>& items, std::string Item::*name) {
    std::sort(items.begin(), items.end(), [&](const Item& a, const Item& b) { return a.*name < b.*name; });
}

/// The spec as text, without what affects no decision and not every file can keep: the order of declarations other than
/// behaviors, and the resets of a behavior that has no template.
std::string canonical_text(DefinitionSpec spec) {
    std::sort(spec.sets.begin(), spec.sets.end());
    sort_by(spec.inputs, &InputSpec::name);
    sort_by(spec.groups, &GroupSpec::name);
    for (GroupSpec& group : spec.groups) {
        sort_by(group.inputs, &InputSpec::name);
    }
    sort_by(spec.considerations, &SharedConsideration::key);
    sort_by(spec.priorities, &PrioritySpec::name);
    sort_by(spec.kinds, &KindSpec::name);
    sort_by(spec.rules, &RuleSpec::name);
    sort_by(spec.templates, &BehaviorSpec::name);
    for (BehaviorSpec& behavior : spec.behaviors) {
        if (behavior.extends.empty()) {
            behavior.resets.clear();
        }
    }
    return to_toml(spec);
}

/// Fails unless the files, with these bytes, load as `wanted`.
Result<> check_reads_back(std::span<const NamedBytes> files, const std::vector<std::string>& bytes,
                          const DefinitionSpec& wanted) {
    std::vector<NamedBytes> patched;
    std::size_t size = 0;
    for (std::size_t i = 0; i < files.size(); ++i) {
        patched.push_back({files[i].name, bytes[i]});
        size += bytes[i].size();
    }
    const Result<DefinitionSpec> read_back =
        size <= limits::definition_bytes ? parse_spec(patched) : too_large({}, limits::definition_bytes);
    if (read_back && canonical_text(read_back.value()) == canonical_text(wanted)) {
        return {};
    }
    const std::string cause = read_back ? "it would say something else" : read_back.errors().front().message;
    return Error{.message = "the edited text would not read back as the edited definition: " + cause,
                 .file = files.back().name};
}

/// The files, which say `saved`, changed to say `edited`. Their `format` is rewritten if `old_format` is not the
/// newest.
Result<std::vector<std::string>> patch_files(std::span<const NamedBytes> files, const JoinedDocument& document,
                                             const DefinitionSpec& saved, const DefinitionSpec& edited,
                                             std::int64_t old_format) {
    const Result<std::vector<DefinitionSpec>> new_parts = split_by_file(edited, saved, document, files);
    if (!new_parts) {
        return new_parts.errors();
    }
    const std::vector<DefinitionSpec> old_parts = split_by_file(saved, saved, document, files).value();
    std::vector<std::string> patched;
    for (std::size_t i = 0; i < files.size(); ++i) {
        std::string before = to_toml(old_parts[i]);
        if (i + 1 == files.size()) {
            before.replace(0, before.find('\n'), "format = " + std::to_string(old_format));
        }
        const std::string after = to_toml(new_parts.value()[i]);
        const std::string_view bytes = files[i].bytes;
        patched.push_back(before == after
                              ? std::string{bytes}
                              : encode_like(bytes, patch_text(decode_text(bytes, {}).value(), before, after)));
    }
    if (const Result<> checked = check_reads_back(files, patched, edited); !checked) {
        return checked.errors();
    }
    return patched;
}

} // namespace

Result<std::vector<std::string>> edit_files(std::span<const NamedBytes> files, const DefinitionSpec& edited,
                                            EditedFormat format) {
    const Result<JoinedDocument> document = JoinedDocument::parse(files);
    const Result<DefinitionSpec> saved = document ? checked_spec(document.value()) : document.errors();
    if (!saved) {
        return saved.errors();
    }
    if (std::vector<Error> errors = validate(edited); !errors.empty()) {
        return errors;
    }
    const TomlNode& top = document.value().top();
    if (format == EditedFormat::kept_if_possible) {
        Result<std::vector<std::string>> patched =
            patch_files(files, document.value(), saved.value(), edited, definition_format);
        // An old format may have a default that the edit cannot do with.
        if (patched || format_of(top) == definition_format) {
            return patched;
        }
    }
    Findings none;
    return patch_files(files, document.value(), read_spec(top, none), edited, format_of(top));
}

} // namespace detail

Result<std::string> edit_definition_text(std::string_view bytes, const DefinitionSpec& edited, std::string_view file) {
    Result<std::vector<std::string>> patched =
        detail::edit_files(std::array{detail::NamedBytes{std::string{file}, bytes}}, edited);
    if (!patched) {
        return patched.errors();
    }
    return std::move(patched.value().front());
}

} // namespace reckon
