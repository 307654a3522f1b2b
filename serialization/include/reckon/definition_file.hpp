#pragma once

#include <reckon/definition.hpp>
#include <reckon/result.hpp>
#include <reckon/types/spec.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace reckon {

/// Reads and compiles a definition file. Handles of `previous`, if given, stay valid in the result.
/// All errors of a file that parses come back together, each with its line and column.
Result<DefinitionPtr> load_definition(const std::filesystem::path& file, const DefinitionPtr& previous = nullptr);

/// Loads an edited file and puts it in the place of `definition`, as `replace` does. After an error nothing has
/// changed.
Result<> reload(DefinitionPtr& definition, const std::filesystem::path& file);

/// `load_definition` for a file's bytes. `file` is the name that errors show.
Result<DefinitionPtr> parse_definition(std::string_view bytes, std::string_view file,
                                       const DefinitionPtr& previous = nullptr);

/// A definition file's bytes, unchanged. A file past `limits::definition_bytes` is refused.
Result<std::string> read_definition_bytes(const std::filesystem::path& file);

/// Gives each error that has a `path` the file, line and column where that part of the definition is written.
/// A part that the file leaves out is placed at what would hold it. Bytes that do not parse change nothing.
void locate(std::span<Error> errors, std::string_view bytes, std::string_view file);

/// A valid spec as the text of a definition file, which parses back to an equal spec with the same bits in each
/// float. No two valid specs give the same text. The text of a huge spec may pass `limits::definition_bytes`, even if
/// it was read from a terser file, and then does not load. An invalid spec gives text that may lose what is wrong.
std::string to_toml(const DefinitionSpec& spec);

} // namespace reckon
