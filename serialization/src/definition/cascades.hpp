#pragma once

#include <reckon/internal/toml_tree.hpp>
#include <reckon/result.hpp>

#include <set>
#include <vector>

namespace reckon::detail {

/// Removes the errors of `validate` that may only be about the stand-ins for the `unread` parts of a document.
void remove_cascades(std::vector<Error>& errors, const std::set<SpecPath>& unread, const TomlNode& document);

} // namespace reckon::detail
