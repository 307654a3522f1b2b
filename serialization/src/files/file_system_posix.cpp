#ifndef _WIN32

#include <reckon/internal/file_system.hpp>

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__linux__)
#include <linux/limits.h>
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <copyfile.h>
#endif

namespace reckon::detail {
namespace {

namespace fs = std::filesystem;

FileStream stream_of(int handle, const char* mode) {
    FileStream stream{handle < 0 ? nullptr : ::fdopen(handle, mode)};
    if (handle >= 0 && !stream) {
        ::close(handle);
    }
    return stream;
}

mode_t first_mode(bool is_private) {
    return is_private ? 0600 : 0666;
}

/// Whether the name still leads to this open regular file.
bool is_named(int handle, const fs::path& file) {
    struct stat opened {};
    struct stat named {};
    return ::fstat(handle, &opened) == 0 && ::lstat(file.c_str(), &named) == 0 && S_ISREG(opened.st_mode) &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

std::optional<int> descriptor_named(const fs::path& file) {
    const std::string name = file.filename().string();
    const char* end = name.data() + name.size();
    int handle = 0;
    const auto read = std::from_chars(name.data(), end, handle);
    std::error_code ignored;
    if (read.ec == std::errc{} && read.ptr == end && fs::equivalent(file.parent_path(), "/dev/fd", ignored)) {
        return handle;
    }
    return std::nullopt;
}

#if defined(__linux__)

/// An access list is an extended attribute. The SELinux label and `user.` attributes are copied too, if permitted.
bool copy_access_list(const fs::path& from, int to) {
    // The new file inherited the folder's default list, which may allow more than the old file did.
    if (::fremovexattr(to, "system.posix_acl_access") != 0 && errno != ENODATA && errno != ENOTSUP) {
        return false;
    }
    std::string names(XATTR_LIST_MAX, '\0');
    const ssize_t size = ::listxattr(from.c_str(), names.data(), names.size());
    if (size <= 0) {
        return size == 0 || errno == ENOTSUP;
    }
    std::string value(XATTR_SIZE_MAX, '\0');
    for (std::size_t start = 0; start < static_cast<std::size_t>(size); start = names.find('\0', start) + 1) {
        const char* name = &names[start];
        const std::string_view word = name;
        const bool is_list = word == "system.posix_acl_access" || word == "system.nfs4_acl";
        if (is_list || word.starts_with("user.") || word == "security.selinux") {
            const ssize_t length = ::getxattr(from.c_str(), name, value.data(), value.size());
            if ((length < 0 || ::fsetxattr(to, name, value.data(), static_cast<std::size_t>(length), 0) != 0) &&
                is_list) {
                return false;
            }
        }
    }
    return true;
}

#elif defined(__APPLE__)

bool copy_access_list(const fs::path& from, int to) {
    const FileStream old = open_to_read(from);
    return old && (::fcopyfile(::fileno(old.get()), to, nullptr, COPYFILE_ACL) == 0 || errno == ENOTSUP);
}

#else

bool copy_access_list(const fs::path&, int) {
    return true;
}

#endif

bool sync_handle(int handle) {
#ifdef F_FULLFSYNC
    // On macOS `fsync` stops at the drive's cache. It is still the best that some file systems there can do.
    if (::fcntl(handle, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return ::fsync(handle) == 0 || errno == EINVAL; // Some file systems cannot.
}

} // namespace

FileStream open_to_read(const fs::path& file) {
    return stream_of(::open(file.c_str(), O_RDONLY | O_CLOEXEC), "rb");
}

bool seek_to(std::FILE* stream, std::uint64_t offset) {
    return ::fseeko(stream, static_cast<off_t>(offset), SEEK_SET) == 0;
}

bool may_write(const fs::path& file) {
    return ::access(file.c_str(), W_OK) == 0;
}

bool names_descriptor(const fs::path& file) {
    return descriptor_named(file).has_value();
}

FileStream open_directly(const fs::path& file) {
    // On Linux, opening a descriptor's name would begin again at the start of its file.
    const std::optional<int> handle = descriptor_named(file);
    return stream_of(handle ? ::fcntl(*handle, F_DUPFD_CLOEXEC, 0) : ::open(file.c_str(), O_WRONLY | O_CLOEXEC), "wb");
}

// A writer holds a lock on its file, which the system drops however the process ends.
FileStream create_new(const fs::path& file, bool is_private) {
    const int handle = ::open(file.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, first_mode(is_private));
    if (handle >= 0 && (::flock(handle, LOCK_EX | LOCK_NB) == 0 ? !is_named(handle, file) : errno == EWOULDBLOCK)) {
        // Another save took it for abandoned in the moment before the lock.
        ::close(handle);
        errno = EEXIST;
        return nullptr;
    }
    return stream_of(handle, "wb");
}

FileStream create_unnamed([[maybe_unused]] const fs::path& folder, [[maybe_unused]] bool is_private) {
#ifdef O_TMPFILE
    if (::access("/proc/self/fd", X_OK) == 0) {
        FileStream stream =
            stream_of(::open(folder.c_str(), O_WRONLY | O_CLOEXEC | O_TMPFILE, first_mode(is_private)), "wb");
        if (stream) {
            ::flock(::fileno(stream.get()), LOCK_EX | LOCK_NB);
        }
        return stream;
    }
#endif
    return nullptr;
}

bool link_unnamed(std::FILE* unnamed, const fs::path& file) {
    const std::string handle = "/proc/self/fd/" + std::to_string(::fileno(unnamed));
    return ::linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, file.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

bool remove_if_abandoned(const fs::path& file) {
    if (std::error_code ignored; !fs::is_regular_file(fs::symlink_status(file, ignored))) {
        return false;
    }
    // For writing, as NFS locks no other file exclusively.
    const FileStream stream = stream_of(::open(file.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK), "wb");
    return stream && ::flock(::fileno(stream.get()), LOCK_EX | LOCK_NB) == 0 &&
           is_named(::fileno(stream.get()), file) && ::unlink(file.c_str()) == 0;
}

std::error_code copy_access(const fs::path& from, const fs::path& /*to*/, std::FILE* stream) {
    struct stat old {};
    if (::stat(from.c_str(), &old) != 0) {
        return last_file_error();
    }
    // Only root can change the owner. If the old group cannot be kept either, the new one gets only what others have.
    const int handle = ::fileno(stream);
    const bool has_group =
        ::fchown(handle, old.st_uid, old.st_gid) == 0 || ::fchown(handle, ::geteuid(), old.st_gid) == 0;
    const unsigned allowed = has_group ? 0777U : 0707U | (old.st_mode & 07U) << 3U;
    if (!copy_access_list(from, handle)) {
        return last_file_error();
    }
    ::fchmod(handle, static_cast<mode_t>(old.st_mode & allowed)); // Some file systems have no permissions.
    return {};
}

bool sync_to_disk(std::FILE* stream) {
    return sync_handle(::fileno(stream));
}

// The stream stays open, and so locked, until the file has its final name.
std::error_code rename_over(FileStream stream, const fs::path& from, const fs::path& to) {
    if (::rename(from.c_str(), to.c_str()) != 0) {
        return last_file_error();
    }
    stream.reset();
    // If the folder cannot be flushed, a power cut may bring back the previous file, which is whole.
    if (const int folder = ::open(to.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        sync_handle(folder);
        ::close(folder);
    }
    return {};
}

} // namespace reckon::detail

#endif
