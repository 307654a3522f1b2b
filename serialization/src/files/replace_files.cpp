#include "files/replace_files.hpp"

#include <reckon/files.hpp>
#include <reckon/internal/aside_file.hpp>

#include <vector>

namespace reckon::detail {

Result<> replace_files(std::span<const DefinitionFile> files) {
    std::vector<AsideFile> asides;
    Result<> result;
    for (auto file = files.begin(); file != files.end() && result; ++file) {
        Result<AsideFile> aside = AsideFile::create_temporary(file->path);
        result = aside ? asides.emplace_back(std::move(aside).value()).write(file->bytes) : aside.errors();
    }
    std::vector<DefinitionFile> replaced;
    for (std::size_t i = 0; i < asides.size(); ++i) {
        // No rename follows the last, so that one is never undone.
        Result<std::string> old = result && i + 1 < files.size() ? read_definition_bytes(files[i].path) : Error{};
        result = result ? asides[i].commit() : result;
        if (!result) {
            asides[i].discard();
        } else if (old) {
            replaced.push_back({files[i].path, std::move(old).value()});
        }
    }
    std::vector<Error> errors = result.errors();
    for (auto file = replaced.begin(); file != replaced.end() && !result; ++file) {
        if (const Result<> restored = replace_file(file->path, file->bytes); !restored) {
            errors.push_back(restored.errors().front());
            errors.back().message = "this file keeps its edits, as putting it back failed: " + errors.back().message;
        }
    }
    return errors;
}

} // namespace reckon::detail
