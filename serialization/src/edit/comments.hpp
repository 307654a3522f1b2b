#pragma once

#include <reckon/definition_file.hpp>

#include <set>
#include <span>
#include <string>

namespace reckon::detail {

using CommentSet = std::multiset<std::string>;

/// The comments in a valid definition's files, each from its `#` to the end of its line.
CommentSet comments_in(std::span<const DefinitionFile> files);

/// Those of `all` that are left when each of `others` has taken one equal comment away.
CommentSet comments_without(const CommentSet& all, const CommentSet& others);

} // namespace reckon::detail
