#pragma once

#include <reckon/internal/toml_tree.hpp>
#include <reckon/result.hpp>

#include <set>
#include <vector>

namespace reckon::detail {

/// Removes cascading errors: those that `validate` may have found only because the `unread` parts hold placeholders.
void remove_cascades(std::vector<Error>& errors, const std::set<SpecPath>& unread, const TomlNode& document);

} // namespace reckon::detail
