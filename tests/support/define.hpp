#pragma once

#include <reckon/definition_file.hpp>

#include <string>

namespace reckon::test {

/// A definition from the text that follows its `format` line. Throws if it is invalid.
inline DefinitionPtr define(const std::string& toml, const DefinitionPtr& previous = nullptr) {
    return parse_definition("format = 1\n" + toml, "test.toml", previous).value();
}

} // namespace reckon::test
