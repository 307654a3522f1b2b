// A draft is a header line, and then three texts with a zero byte between them: the file's path, the edited spec, and
// the file's bytes as they were last read. Only the last can hold a zero byte itself. Before the header, each included
// file has `included SIZE PATH`, a zero byte, and its bytes.

#include <reckon/definition_document.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include "edit/merge_spec.hpp"

#include <fmt/format.h>

#include <charconv>
#include <system_error>

namespace reckon {
namespace {

constexpr std::string_view draft_header = "reckon draft 1\n";
constexpr std::string_view included_header = "included ";

std::string absolute_path_text(const std::filesystem::path& file) {
    std::error_code ignored;
    return file.empty() ? "" : detail::path_text(std::filesystem::absolute(file, ignored));
}

/// False if the path is not text.
bool add_drafted_file(std::vector<DefinitionFile>& files, std::string_view path, std::string_view bytes) {
    if (!detail::check_utf8(path, {})) {
        return false;
    }
    files.push_back({std::u8string{path.begin(), path.end()}, std::string{bytes}});
    return true;
}

/// Takes the included files off the front of a draft, up to any that is damaged.
std::vector<DefinitionFile> take_included_files(std::string_view& draft) {
    std::vector<DefinitionFile> files;
    while (draft.starts_with(included_header) && files.size() < limits::included_files) {
        const std::string_view line = draft.substr(0, draft.find('\0'));
        std::size_t size = 0;
        const auto [space, error] =
            std::from_chars(line.data() + included_header.size(), line.data() + line.size(), size);
        const auto path = static_cast<std::size_t>(space - line.data()) + 1;
        if (error != std::errc{} || path >= line.size() || size >= draft.size() - line.size() ||
            !add_drafted_file(files, line.substr(path), draft.substr(line.size() + 1, size))) {
            break;
        }
        draft.remove_prefix(line.size() + 1 + size);
    }
    return files;
}

} // namespace

std::string DefinitionDocument::draft() const {
    std::string text;
    for (std::size_t i = 0; i + 1 < files_.size(); ++i) {
        const auto& [path, bytes] = files_[i];
        text += fmt::format("{}{} {}{}{}", included_header, bytes.size(), absolute_path_text(path), '\0', bytes);
    }
    return text + fmt::format("{}{}{}{}{}{}", draft_header, absolute_path_text(file_), '\0', to_toml(spec()), '\0',
                              files_.empty() ? to_toml(saved_->spec()) : files_.back().bytes);
}

Result<DefinitionDocument> DefinitionDocument::from_draft(std::string_view draft) {
    std::vector<DefinitionFile> files = take_included_files(draft);
    const std::size_t path_end = draft.find('\0');
    const std::size_t spec_end = draft.find('\0', path_end + 1);
    if (!draft.starts_with(draft_header) || spec_end == std::string_view::npos ||
        !add_drafted_file(files, draft.substr(draft_header.size(), path_end - draft_header.size()),
                          draft.substr(spec_end + 1))) {
        return Error{.message = "this is no draft of a definition"};
    }
    Result<DefinitionPtr> saved = parse_definition(files);
    Result<DefinitionSpec> edited = detail::read_unvalidated(draft.substr(path_end + 1, spec_end - path_end - 1));
    if (!saved || !edited) {
        return saved ? edited.errors() : saved.errors();
    }
    DefinitionDocument document{std::move(saved).value()};
    if (!files.back().path.empty()) {
        document.mark_saved(std::move(files));
    }
    document.edit(std::move(edited).value(), "Restore edits");
    return document;
}

} // namespace reckon
