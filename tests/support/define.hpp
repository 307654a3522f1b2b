#pragma once

#include <reckon/definition_file.hpp>

#include <string>

namespace reckon::test {

/// A definition from the text that follows `format = 1`, where inputs need no default. Throws if it is invalid.
inline DefinitionPtr define(const std::string& toml, const DefinitionPtr& previous = nullptr) {
    return parse_definition("format = 1\n" + toml, "test.toml", previous).value();
}

/// The same in the newest format.
inline DefinitionPtr define_2(const std::string& toml, const DefinitionPtr& previous = nullptr) {
    return parse_definition("format = 2\n" + toml, "test.toml", previous).value();
}

} // namespace reckon::test
