#pragma once

#include <reckon/result.hpp>

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace reckon {

enum class FileKind : std::uint8_t { unknown, definition, scenario, snapshot, recording, state };

/// A noun for messages: `definition`, `brain state`, `unknown file`.
std::string_view to_string(FileKind kind) noexcept;

/// What a file is meant to be, judged from its first 64 KiB and never from its name. It may still fail to load.
/// The error is for a file that cannot be read. It consumes what it reads from a pipe.
Result<FileKind> file_kind(const std::filesystem::path& file);

/// The same for a file's first bytes.
FileKind content_kind(std::string_view bytes);

/// Writes a whole file aside, flushes it to the disk and renames it into place: after any failure or crash the previous
/// file is whole. It follows a symbolic link, keeps the permissions and the access list, and refuses a read-only file.
/// A device, a pipe or a descriptor such as `/dev/stdout` is written directly.
Result<> replace_file(const std::filesystem::path& file, std::string_view bytes);

} // namespace reckon
