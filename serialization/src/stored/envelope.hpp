#pragma once

#include <reckon/files.hpp>
#include <reckon/result.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// What the three binary formats share: a header that gives kind and version, and checksums.

namespace reckon::detail {

inline constexpr std::uint32_t stored_version = 2;
inline constexpr std::size_t header_size = 8;
inline constexpr std::size_t checksum_size = 8;

std::uint64_t checksum(std::string_view bytes) noexcept;

/// Whether the last 8 of at least 8 bytes are the checksum of the others.
bool ends_with_checksum(std::string_view bytes) noexcept;

/// `kind` is `state`, `snapshot` or `recording`.
std::string header_of(FileKind kind);

/// The kind that the bytes' header gives, or `unknown`.
FileKind binary_kind(std::string_view bytes) noexcept;

/// Fails unless the bytes begin with a header of this kind, at a version that we can read.
Result<> check_header(std::string_view bytes, FileKind kind, std::string_view file);

/// The version in a header that has been checked.
std::uint32_t version_of(std::string_view bytes) noexcept;

/// The messages for bytes of another kind than the one expected, and for a later version.
std::string wrong_kind(std::string_view bytes, FileKind expected);
std::string newer_version(FileKind kind, std::uint64_t version);

/// Header, payload and the checksum of both.
std::string seal(FileKind kind, std::string_view payload);

/// The payload of sealed bytes.
Result<std::string_view> unseal(std::string_view bytes, FileKind kind, std::string_view file);

/// The error for bytes whose content is not what the format allows.
Error damaged(FileKind kind, std::string_view cause, std::string_view file);

} // namespace reckon::detail
