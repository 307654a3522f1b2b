#include "serialization/src/stored/aside_file.hpp"

#include <reckon/files.hpp>

#include "serialization/src/text_input.hpp"

#include <cerrno>
#include <string>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace reckon {
namespace detail {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

#ifdef _WIN32

std::FILE* open_stream(const fs::path& file, bool is_new) {
    int handle = -1;
    const int flags = _O_WRONLY | _O_BINARY | _O_NOINHERIT | (is_new ? _O_CREAT | _O_EXCL : 0);
    errno = _wsopen_s(&handle, file.c_str(), flags, _SH_DENYNO, _S_IREAD | _S_IWRITE);
    return handle < 0 ? nullptr : _fdopen(handle, "wb");
}

bool may_write(const fs::path& file) {
    return _waccess(file.c_str(), 2) == 0;
}

bool reach_disk(std::FILE* stream) {
    return _commit(_fileno(stream)) == 0;
}

// A new file inherits its folder's access list, and NTFS journals the rename.
void copy_access(const fs::path&, std::FILE*) {}
void keep_rename(const fs::path&) {}

#else

std::FILE* open_stream(const fs::path& file, bool is_new) {
    const int handle = ::open(file.c_str(), O_WRONLY | O_CLOEXEC | (is_new ? O_CREAT | O_EXCL : 0), 0666);
    return handle < 0 ? nullptr : ::fdopen(handle, "wb");
}

bool may_write(const fs::path& file) {
    return ::access(file.c_str(), W_OK) == 0;
}

bool reach_disk(std::FILE* stream) {
    return ::fsync(::fileno(stream)) == 0 || errno == EINVAL; // Some file systems cannot.
}

/// As far as we may: only root can give a file away, and some file systems have no permissions.
void copy_access(const fs::path& from, std::FILE* to) {
    if (struct stat old{}; ::stat(from.c_str(), &old) == 0) {
        const int handle = ::fileno(to);
        [[maybe_unused]] const bool has_group =
            ::fchown(handle, old.st_uid, old.st_gid) == 0 || ::fchown(handle, ::geteuid(), old.st_gid) == 0;
        ::fchmod(handle, old.st_mode & 0777U);
    }
}

/// Flushes the folder. If that fails, a power cut may bring back the previous file, which is whole.
void keep_rename(const fs::path& file) {
    if (const int folder = ::open(file.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        ::fsync(folder);
        ::close(folder);
    }
}

#endif

/// The end of a chain of links, even if nothing is there yet. It is absolute, as the working folder may change.
fs::path follow_links(const fs::path& file, std::error_code& error) {
    fs::path target = fs::absolute(file, error);
    std::error_code absent;
    for (int links = 0; !error && fs::is_symlink(target, absent); ++links) {
        target = target.parent_path() / fs::read_symlink(target, error);
        if (links == 40) {
            error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
        }
    }
    return target;
}

} // namespace

Result<AsideFile> AsideFile::create(const fs::path& file, std::string_view suffix) {
    AsideFile aside;
    aside.shown_ = file;
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        aside.aside_ = file;
        aside.stream_.reset(open_stream(file, false));
        error = aside.stream_ ? std::error_code{} : last_error();
    } else if (fs::exists(status) && ((status.permissions() & writable) == fs::perms::none || !may_write(file))) {
        return Error{"cannot write the file: it is read-only", path_text(file)};
    } else {
        aside.target_ = follow_links(file, error);
        error = error ? error : aside.open_beside(suffix);
    }
    if (error) {
        return aside.failure(error);
    }
    std::setvbuf(aside.stream_.get(), nullptr, _IONBF, 0);
    return aside;
}

std::error_code AsideFile::open_beside(std::string_view suffix) {
    if (!target_.has_filename()) {
        return std::make_error_code(std::errc::no_such_file_or_directory);
    }
    for (int attempt = 1; !stream_; ++attempt) {
        aside_ = target_;
        aside_ += std::string{suffix} + (attempt == 1 ? "" : '-' + std::to_string(attempt));
        stream_.reset(open_stream(aside_, true));
        if (!stream_ && (errno != EEXIST || attempt == 10'000)) {
            return last_error();
        }
    }
    copy_access(target_, stream_.get());
    return {};
}

Result<> AsideFile::write(std::string_view bytes) {
    errno = 0;
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) {
        return failure(last_error());
    }
    return {};
}

Result<> AsideFile::commit() {
    const bool is_direct = target_.empty();
    if ((!is_direct && !reach_disk(stream_.get())) || std::fclose(stream_.release()) != 0) {
        return failure(last_error());
    }
    if (!is_direct) {
        std::error_code error;
        fs::rename(aside_, target_, error);
        if (error) {
            return failure(error);
        }
        keep_rename(target_);
    }
    return {};
}

void AsideFile::discard() noexcept {
    close();
    if (std::error_code ignored; !target_.empty()) {
        fs::remove(aside_, ignored);
    }
}

Error AsideFile::failure(std::error_code cause) const {
    return {"cannot write the file: " + cause.message(), path_text(shown_)};
}

} // namespace detail

Result<> replace_file(const std::filesystem::path& file, std::string_view bytes) {
    return detail::write_aside(file, [&](detail::AsideFile& aside) { return aside.write(bytes); });
}

} // namespace reckon
