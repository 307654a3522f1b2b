#pragma once

#include <reckon/result.hpp>
#include <reckon/time.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <memory>
#include <string>
#include <string_view>

// Files and words as people save and type them.

namespace reckon::detail {

/// A path as UTF-8, on Windows too.
std::string path_text(const std::filesystem::path& path);

/// All the bytes of a file or a pipe, unchanged. It stops reading and refuses once there are more than `limit`.
Result<std::string> read_file(const std::filesystem::path& file, std::size_t limit);

/// The error for a file of more than `limit` bytes.
Error too_large(std::string_view file, std::size_t limit);

/// The text after its UTF-8 byte order mark, if it has one.
std::string_view without_bom(std::string_view text) noexcept;

/// Fails, naming the encoding, if a line is UTF-16 or UTF-32, as when PowerShell has appended to a UTF-8 file.
Result<> refuse_wide_text(std::string_view line, std::string_view file);

/// Fails at the line and column of the first byte that is not UTF-8. The text begins on `first_line` of `file`.
Result<> check_utf8(std::string_view text, std::string_view file, std::uint32_t first_line = 1);

/// A whole file's bytes as valid UTF-8 without a byte order mark. UTF-16 and UTF-32 are converted; line ends are kept.
Result<std::string> decode_text(std::string_view bytes, std::string_view file);

/// Converts UTF-16 and UTF-32 as they are read, and passes other bytes unchecked. A byte order mark is kept.
/// Reading throws `BadResult` on damage or a read error. A `source` that it does not own must outlive it.
std::unique_ptr<std::istream> decode_stream(std::istream& source);
std::unique_ptr<std::istream> decode_stream(std::unique_ptr<std::istream> source);

/// The reverse of `decode_text`: valid UTF-8 as bytes in the encoding of `model`, after the byte order mark that
/// `model` has.
std::string encode_like(std::string_view model, std::string_view text);

/// Whether a byte of UTF-8 is not the first of its character.
constexpr bool continues_character(char byte) noexcept {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// An error at the line and column of the byte `offset` in UTF-8 text.
Error error_at(std::string_view text, std::size_t offset, std::string_view file, std::string message);

/// Whether two words are the same but for the case of ASCII letters, in any locale.
bool same_word(std::string_view a, std::string_view b) noexcept;

/// Reads `250ms`, `1.5 S`, `2 min`, `1h 30m` or `0`, exactly. It is never negative, but may be past `limits::duration`.
/// The error has only a message, which quotes the text.
Result<Duration> parse_duration(std::string_view text);

} // namespace reckon::detail
