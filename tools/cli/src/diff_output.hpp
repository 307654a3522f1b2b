#pragma once

#include <reckon/diff.hpp>

#include "json.hpp"

#include <cstddef>
#include <iosfwd>
#include <span>
#include <string>

// What `reckon diff` and `reckon test` share.

namespace reckon::cli {

inline constexpr const char* assume_help = "A value that a think lacks: mana=50, enemies.distance=10, healer=true";

/// Loads a definition, and names the kind of a file that is something else: the two commands take their arguments in
/// different orders. Throws `BadResult`.
DefinitionPtr load_definition_argument(const std::string& file);

/// Reads the words of `--assume`, and checks them against the definition. Throws `BadResult`.
Assumptions read_assumptions(std::span<const std::string> words, const DefinitionPtr& definition);

/// Prints lines of `describe`. A long one wraps under its text, clear of its title.
void print_described(std::ostream& out, std::span<const std::string> lines, std::size_t indent);

/// Suggests the `--assume` options that would decide the undecidable thinks, if there are any.
void print_assume_hint(std::ostream& out, std::span<const UndecidableGroup> groups);

/// Adds the counts and the groups of a diff to a JSON object.
void write_diff(Json& json, const Diff& diff);

} // namespace reckon::cli
