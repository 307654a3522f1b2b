#pragma once

#include <reckon/definition.hpp>
#include <reckon/internal/toml_tree.hpp>
#include <reckon/result.hpp>
#include <reckon/types/spec.hpp>

#include <span>
#include <string_view>

namespace reckon::detail {

/// A definition file's bytes as a document. It fails on their size, their encoding or their syntax.
Result<TomlNode> parse_document(std::string_view bytes, std::string_view file);

/// A definition file's bytes as a valid spec, or every error in the order of the file.
Result<DefinitionSpec> parse_spec(std::string_view bytes, std::string_view file,
                                  std::vector<Error> (*check)(const DefinitionSpec&) = validate);

/// Fails unless these edited bytes load as `wanted`.
Result<> check_reads_back(std::string_view bytes, const DefinitionSpec& wanted, std::string_view file);

/// `parse_definition` for tools. It keeps the handles of `previous`, but skips the checks that protect a running host.
Result<DefinitionPtr> parse_related(std::string_view bytes, std::string_view file, const DefinitionPtr& previous);

/// The same for the definition inside a snapshot or a recording: see `compile_stored`.
Result<DefinitionPtr> parse_stored(std::string_view bytes, std::string_view file, const DefinitionPtr& previous);

/// Gives each error that has a path its file, line and column.
void locate_in(std::span<Error> errors, const TomlNode& document, std::string_view file);

} // namespace reckon::detail
