#pragma once

#include <reckon/definition.hpp>
#include <reckon/result.hpp>
#include <reckon/types/spec.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reckon {

/// Reads and compiles a definition file, with the files that it includes. Handles of `previous`, if given, stay valid
/// in the result. All errors of files that parse come back together, each with its file, line and column.
Result<DefinitionPtr> load_definition(const std::filesystem::path& file, const DefinitionPtr& previous = nullptr);

/// Loads an edited file and puts it in the place of `definition`, as `replace` does. After an error nothing has
/// changed.
Result<> reload(DefinitionPtr& definition, const std::filesystem::path& file);

/// `load_definition` for a file's bytes. `file` is the name that errors show. It never reads a file, so it refuses
/// `include`. `to_toml` writes a loaded definition as one text that needs none.
Result<DefinitionPtr> parse_definition(std::string_view bytes, std::string_view file,
                                       const DefinitionPtr& previous = nullptr);

/// A definition file's bytes, unchanged. A file past `limits::definition_bytes` is refused.
Result<std::string> read_definition_bytes(const std::filesystem::path& file);

/// Gives each error that has a `path` the file, line and column where that part of the definition is written.
/// A part that the file leaves out is placed at what would hold it. Bytes that do not parse change nothing.
void locate(std::span<Error> errors, std::string_view bytes, std::string_view file);

/// One of the files that a definition is written in.
struct DefinitionFile {
    std::filesystem::path path{};
    std::string bytes{};

    bool operator==(const DefinitionFile&) const = default;
};

/// Every file that a definition includes, each once and in the order of their declarations, and last the file itself.
/// To notice an edit, watch them all. It fails on a file that cannot be read or included, but not on other mistakes.
Result<std::vector<DefinitionFile>> read_definition_files(const std::filesystem::path& file);

/// `load_definition` and `locate` for what `read_definition_files` gave. They read no file.
Result<DefinitionPtr> parse_definition(std::span<const DefinitionFile> files, const DefinitionPtr& previous = nullptr);
void locate(std::span<Error> errors, std::span<const DefinitionFile> files);

/// A valid spec as the text of a definition file, which parses back to an equal spec with the same bits in each
/// float. No two valid specs give the same text. The text of a huge spec may pass `limits::definition_bytes`, even if
/// it was read from a terser file, and then does not load. An invalid spec gives text that may lose what is wrong.
std::string to_toml(const DefinitionSpec& spec);

} // namespace reckon
