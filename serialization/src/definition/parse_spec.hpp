#pragma once

#include <reckon/definition.hpp>
#include <reckon/internal/toml_tree.hpp>
#include <reckon/result.hpp>
#include <reckon/types/spec.hpp>

#include "definition/joined_document.hpp"

#include <span>
#include <string_view>

namespace reckon::detail {

/// A definition file's bytes as a document. It fails on their size, their encoding or their syntax.
Result<TomlNode> parse_document(std::string_view bytes, std::string_view file);

/// A definition file's bytes as a valid spec, or every error in the order of the file.
Result<DefinitionSpec> parse_spec(std::string_view bytes, std::string_view file,
                                  std::vector<Error> (*check)(const DefinitionSpec&) = validate);

/// The same for all of a definition's files.
Result<DefinitionSpec> parse_spec(std::span<const NamedBytes> files,
                                  std::vector<Error> (*check)(const DefinitionSpec&) = validate);
Result<DefinitionSpec> checked_spec(const JoinedDocument& document,
                                    std::vector<Error> (*check)(const DefinitionSpec&) = validate);

/// `parse_definition` for tools. It keeps the handles of `previous`, but skips the checks that protect a running host.
Result<DefinitionPtr> parse_related(std::span<const DefinitionFile> files, const DefinitionPtr& previous);

/// The same for the definition inside a snapshot or a recording: see `compile_stored`.
Result<DefinitionPtr> parse_stored(std::string_view bytes, std::string_view file, const DefinitionPtr& previous);

} // namespace reckon::detail
