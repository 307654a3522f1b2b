#pragma once

#include <reckon/result.hpp>

#include <string>

// The token of a link whose host gives none. It is in a file that only its user can read: see docs/link.md.

namespace reckon::detail {

/// The error names the file, which may be missing or open to others.
Result<std::string> read_own_token();

/// Makes the file first if there is none. Servers that start together get the same token.
Result<std::string> ensure_own_token();

} // namespace reckon::detail
