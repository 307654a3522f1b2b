// A draft is a header line, and then three texts with a zero byte between them: the file's path, the edited spec, and
// the file's bytes as they were last read. Only the last can hold a zero byte itself.

#include <reckon/definition_document.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/internal/text_input.hpp>

#include "edit/merge_spec.hpp"

#include <fmt/format.h>

#include <system_error>

namespace reckon {
namespace {

constexpr std::string_view draft_header = "reckon draft 1\n";

} // namespace

std::string DefinitionDocument::draft() const {
    std::error_code ignored;
    const std::string path = file_.empty() ? "" : detail::path_text(std::filesystem::absolute(file_, ignored));
    return fmt::format("{}{}{}{}{}{}", draft_header, path, '\0', to_toml(spec()), '\0',
                       file_.empty() ? to_toml(saved_->spec()) : bytes_);
}

Result<DefinitionDocument> DefinitionDocument::from_draft(std::string_view draft) {
    const std::size_t path_end = draft.find('\0');
    const std::size_t spec_end = draft.find('\0', path_end + 1);
    if (!draft.starts_with(draft_header) || spec_end == std::string_view::npos) {
        return Error{.message = "this is no draft of a definition"};
    }
    const std::string_view path = draft.substr(draft_header.size(), path_end - draft_header.size());
    const std::string_view bytes = draft.substr(spec_end + 1);
    if (const Result<> checked = detail::check_utf8(path, "the draft's path"); !checked) {
        return checked.errors();
    }
    Result<DefinitionPtr> saved = parse_definition(bytes, path);
    Result<DefinitionSpec> edited = detail::read_unvalidated(draft.substr(path_end + 1, spec_end - path_end - 1));
    if (!saved || !edited) {
        return saved ? edited.errors() : saved.errors();
    }
    DefinitionDocument document{std::move(saved).value()};
    document.file_ = std::u8string{path.begin(), path.end()};
    document.bytes_ = path.empty() ? "" : bytes;
    document.edit(std::move(edited).value(), "Restore edits");
    return document;
}

} // namespace reckon
