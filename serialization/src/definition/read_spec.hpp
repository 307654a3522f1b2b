#pragma once

#include <reckon/types/spec.hpp>

#include "definition/toml_field.hpp"

// From a document to a spec. These report only what a spec cannot hold, and leave the rest to `validate`. Whatever
// fails to read gets a placeholder, so that names stay declared and list indexes match the file.

namespace reckon::detail {

inline constexpr std::int64_t definition_format = 2;

/// The format that a document says it is in.
std::int64_t format_of(const TomlNode& document);

/// The spec as it is written, with no migration from an older format.
DefinitionSpec read_spec(const TomlNode& document, Findings& findings);

Consideration read_consideration(const Field& table);

/// For a number that an `equals` will compare: refuses a whole one that a float would change.
void refuse_if_rounded(const Field& number);

} // namespace reckon::detail
