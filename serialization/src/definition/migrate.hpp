#pragma once

#include <reckon/types/spec.hpp>

#include "definition/joined_document.hpp"

namespace reckon::detail {

/// What a format 1 file means: its keys, and the defaults of format 1 spelled out wherever it has none. The inputs of
/// the files that it includes are in format 2.
DefinitionSpec migrate_from_format_1(DefinitionSpec written, const JoinedDocument& document);

} // namespace reckon::detail
