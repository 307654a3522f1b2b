#pragma once

#include "serialization/src/toml_field.hpp"

#include <reckon/spec.hpp>

// From a document to a spec. These report only what a spec cannot hold, and leave the rest to `validate`. Whatever
// fails to read gets a stand-in, so that names stay declared and list positions match the file.

namespace reckon::detail {

inline constexpr std::int64_t definition_format = 1;

DefinitionSpec read_spec(const TomlNode& document, Findings& findings);

Consideration read_consideration(const Field& table);

} // namespace reckon::detail
