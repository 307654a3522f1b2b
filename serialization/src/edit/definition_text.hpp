#pragma once

#include <reckon/result.hpp>
#include <reckon/types/spec.hpp>

#include "definition/joined_document.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace reckon::detail {

enum class EditedFormat : std::uint8_t { kept_if_possible, newest };

/// `edit_definition_text` for all of a definition's files: the new bytes of each.
Result<std::vector<std::string>> edit_files(std::span<const NamedBytes> files, const DefinitionSpec& edited,
                                            EditedFormat format = EditedFormat::kept_if_possible);

} // namespace reckon::detail
