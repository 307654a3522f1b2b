#pragma once

#include <reckon/definition_file.hpp>
#include <reckon/fit.hpp>

#include "json.hpp"

#include <cstddef>
#include <iosfwd>
#include <span>

namespace reckon::cli {

/// `files` are those of the definition before the fit, and `tests` is how many there are in all.
void print_fit(std::ostream& out, const Fit& fit, std::span<const DefinitionFile> files, std::size_t tests);

Json fit_json(const Fit& fit, std::span<const DefinitionFile> files, std::size_t tests);

} // namespace reckon::cli
