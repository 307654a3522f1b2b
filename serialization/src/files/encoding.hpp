#pragma once

#include <reckon/result.hpp>

#include <bit>
#include <cstddef>
#include <string>
#include <string_view>

// Bytes become text only here. A byte order mark selects UTF-16 or UTF-32, and everything else is UTF-8.

namespace reckon::detail {

struct Encoding {
    std::string_view name;
    std::string_view bom; ///< Empty for UTF-8, which needs none.
    std::size_t unit_bytes;
    std::endian order;
};

/// Whether a file's first bytes are too few to tell its encoding.
bool is_partial_bom(std::string_view bytes);

/// The encoding of a file that begins with these bytes.
const Encoding& encoding_of(std::string_view bytes);

struct Transcoded {
    std::string text{};
    bool is_complete = true; ///< If not, `text` ends where the bytes are damaged.
};

/// Converts UTF-16 and UTF-32, with any byte order mark. UTF-8 is copied unchecked.
Transcoded to_utf8(const Encoding& encoding, std::string_view bytes);

/// `decode_text` for a part of a file, such as one line, whose encoding is already known.
Result<std::string> decode_as(const Encoding& encoding, std::string_view bytes, std::string_view file);

} // namespace reckon::detail
