#pragma once

#include "source_text.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Users' text as parts of C++ source. It is all ASCII, so it means the same in any source encoding.

namespace reckon::cli {

/// A different identifier for each name, whatever their order. In snake case none is a keyword, a well-known macro or
/// one of `taken`. Pascal case is for the caller to add a word to.
std::vector<std::string> cpp_identifiers(std::span<const std::string> names, NameCase name_case,
                                         std::span<const std::string_view> taken = {});

/// Whether this is one or more identifiers, joined by `::`, that bindings can be declared in.
bool is_cpp_namespace(std::string_view text);

/// An initializer of a `std::string` or a `std::string_view`.
std::string cpp_literal(std::string_view text);

} // namespace reckon::cli
