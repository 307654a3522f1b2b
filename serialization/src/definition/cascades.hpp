#pragma once

#include <reckon/internal/toml_tree.hpp>
#include <reckon/result.hpp>
#include <reckon/types/spec.hpp>

#include <set>
#include <vector>

namespace reckon::detail {

/// Removes cascading errors: those that `validate` may have found only because the `unread` parts hold placeholders.
/// Of the errors at one place in a template, which may each name another behavior, it keeps the first.
void remove_cascades(std::vector<Error>& errors, const std::set<SpecPath>& unread, const TomlNode& document,
                     const DefinitionSpec& spec);

} // namespace reckon::detail
