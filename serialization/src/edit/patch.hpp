#pragma once

#include <string>
#include <string_view>

namespace reckon::detail {

/// `text` with the differences between `before` and `after` made in it, and nothing else changed.
/// All three are valid definitions in UTF-8. `before` and `after` come from `to_toml`, so equal values have equal
/// text there; `before` says what `text` says.
std::string patch_text(std::string text, std::string_view before, std::string_view after);

} // namespace reckon::detail
