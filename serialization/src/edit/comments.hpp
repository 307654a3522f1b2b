#pragma once

#include <set>
#include <string>
#include <string_view>

namespace reckon::detail {

using CommentSet = std::multiset<std::string>;

/// The comments in a valid definition file's bytes, each from its `#` to the end of its line.
CommentSet comments_in(std::string_view bytes);

/// Those of `all` that are left when each of `others` has taken one equal comment away.
CommentSet comments_without(const CommentSet& all, const CommentSet& others);

} // namespace reckon::detail
