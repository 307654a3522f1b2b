#pragma once

#include <string>
#include <string_view>

namespace reckon::detail {

/// A freshly written text snapshot with the comments and the line ends of an earlier one. Both are UTF-8. Each comment
/// stays with its line, or else with that line's key, list or table.
std::string with_comments_of(std::string_view earlier, std::string_view fresh);

} // namespace reckon::detail
