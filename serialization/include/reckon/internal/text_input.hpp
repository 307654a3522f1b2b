#pragma once

#include <reckon/internal/text.hpp>
#include <reckon/result.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

// Reading text files.

namespace reckon::detail {

/// A path as UTF-8, on Windows too.
std::string path_text(const std::filesystem::path& path);

/// All the bytes of a file or a pipe, unchanged. It stops reading and refuses once there are more than `limit`.
Result<std::string> read_file(const std::filesystem::path& file, std::size_t limit);

/// The error for a file of more than `limit` bytes.
Error too_large(std::string_view file, std::size_t limit);

/// The text after its UTF-8 byte order mark, if it has one.
std::string_view without_bom(std::string_view text) noexcept;

/// Fails at the line and column of the first byte that is not UTF-8.
Result<> check_utf8(std::string_view text, std::string_view file);

/// A whole file's bytes as valid UTF-8 without a byte order mark. They are UTF-16 or UTF-32 if a mark says so, and
/// otherwise UTF-8. Line ends are kept.
Result<std::string> decode_text(std::string_view bytes, std::string_view file);

/// The reverse of `decode_text`: valid UTF-8 as bytes with the encoding and the byte order mark of the file `model`.
std::string encode_like(std::string_view model, std::string_view text);

/// Whether a byte of UTF-8 is not the first of its character.
constexpr bool continues_character(char byte) noexcept {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// An error at the line and column of the byte `offset` in UTF-8 text.
Error error_at(std::string_view text, std::size_t offset, std::string_view file, std::string message);

} // namespace reckon::detail
