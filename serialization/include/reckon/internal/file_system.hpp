#pragma once

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

// What storing files needs of the system, beyond the standard library: file_system_posix.cpp and
// file_system_windows.cpp. A function that returns false or null leaves the cause in `errno`.

namespace reckon::detail {

struct CloseFile {
    void operator()(std::FILE* stream) const noexcept { std::fclose(stream); }
};
using FileStream = std::unique_ptr<std::FILE, CloseFile>;

/// `errno`, or a general error if it is 0.
inline std::error_code last_file_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

/// While it is open, a save can still replace the file.
FileStream open_to_read(const std::filesystem::path& file);
bool seek_to(std::FILE* stream, std::uint64_t offset);

bool may_write(const std::filesystem::path& file);
/// Whether this is a name for one of this process's open files, as `/dev/fd/1` is.
bool names_descriptor(const std::filesystem::path& file);
/// Opens a device, a pipe or a descriptor, to write at its present offset.
FileStream open_directly(const std::filesystem::path& file);

/// Creates a file that `remove_if_abandoned` leaves alone while it is open. Fails with `EEXIST` if the name is taken.
/// One that `is_private` is for its owner only, until `copy_access`.
FileStream create_new(const std::filesystem::path& file, bool is_private);
/// The same with no name, so that it vanishes with its process. Null where the system has no such files.
FileStream create_unnamed(const std::filesystem::path& folder, bool is_private);
/// Names a file of `create_unnamed`. Fails with `EEXIST` if the name is taken.
bool link_unnamed(std::FILE* unnamed, const std::filesystem::path& file);
/// Removes a file of `create_new` that no process has open any more. Returns whether it did.
bool remove_if_abandoned(const std::filesystem::path& file);

/// Gives a new file, open as `stream` and perhaps named `to`, the owner, permissions and access list of `from`.
/// Fails rather than let in anybody whom `from` keeps out.
std::error_code copy_access(const std::filesystem::path& from, const std::filesystem::path& to, std::FILE* stream);

/// Returns once the written bytes would survive a power cut.
bool sync_to_disk(std::FILE* stream);
/// Closes `stream`, and atomically renames its file `from` to `to`, even while `to` is being read.
std::error_code rename_over(FileStream stream, const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace reckon::detail
