#ifdef _WIN32

#include <reckon/internal/file_system.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#include <aclapi.h>
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>

namespace reckon::detail {
namespace {

namespace fs = std::filesystem;

constexpr DWORD share_everything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::error_code windows_error(DWORD code) {
    return {static_cast<int>(code), std::system_category()};
}

FileStream open_for_writing(const fs::path& file, int flags) {
    int handle = -1;
    errno = _wsopen_s(&handle, file.c_str(), _O_WRONLY | _O_BINARY | _O_NOINHERIT | flags, _SH_DENYNO,
                      _S_IREAD | _S_IWRITE);
    return FileStream{handle < 0 ? nullptr : _fdopen(handle, "wb")};
}

/// Unlike `MoveFileExW`, this replaces a file that is open, if its readers share deletion. It needs Windows 10 and
/// NTFS, and older headers lack its constants.
bool rename_over_open_file(const fs::path& from, const fs::path& to) {
    struct RenameInfo {
        DWORD flags;
        HANDLE root;
        DWORD name_bytes;
        WCHAR name[1];
    };
    constexpr int file_rename_info_ex = 22;
    constexpr DWORD replace_with_posix_semantics = 0x1 | 0x2;

    const std::wstring name = to.lexically_normal().native();
    const std::size_t name_bytes = name.size() * sizeof(WCHAR);
    std::vector<RenameInfo> buffer(2 + name_bytes / sizeof(RenameInfo));
    buffer.front() = {replace_with_posix_semantics, nullptr, static_cast<DWORD>(name_bytes), {}};
    std::copy_n(reinterpret_cast<const char*>(name.c_str()), name_bytes + sizeof(WCHAR),
                reinterpret_cast<char*>(buffer.data()) + offsetof(RenameInfo, name));
    const HANDLE handle = CreateFileW(from.c_str(), DELETE, share_everything, nullptr, OPEN_EXISTING, 0, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    const BOOL is_renamed =
        SetFileInformationByHandle(handle, static_cast<FILE_INFO_BY_HANDLE_CLASS>(file_rename_info_ex), buffer.data(),
                                   static_cast<DWORD>(buffer.size() * sizeof(RenameInfo)));
    CloseHandle(handle);
    return is_renamed != 0;
}

} // namespace

// The C library never shares deletion.
FileStream open_to_read(const fs::path& file) {
    const HANDLE handle = CreateFileW(file.c_str(), GENERIC_READ, share_everything, nullptr, OPEN_EXISTING, 0, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = windows_error(GetLastError()) == std::errc::no_such_file_or_directory ? ENOENT : EACCES;
        return nullptr;
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_RDONLY | _O_NOINHERIT);
    if (descriptor < 0) {
        CloseHandle(handle);
        return nullptr;
    }
    return FileStream{_fdopen(descriptor, "rb")};
}

bool seek_to(std::FILE* stream, std::uint64_t offset) {
    return _fseeki64(stream, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

bool may_write(const fs::path& file) {
    return _waccess(file.c_str(), 2) == 0;
}

bool names_descriptor(const fs::path&) {
    return false;
}

FileStream open_directly(const fs::path& file) {
    return open_for_writing(file, 0);
}

FileStream create_new(const fs::path& file, bool /*is_private*/) {
    return open_for_writing(file, _O_CREAT | _O_EXCL);
}

FileStream create_unnamed(const fs::path&, bool) {
    return nullptr;
}

bool link_unnamed(std::FILE*, const fs::path&) {
    errno = ENOSYS;
    return false;
}

// A file that its writer has open cannot be deleted.
bool remove_if_abandoned(const fs::path& file) {
    return DeleteFileW(file.c_str()) != 0;
}

std::error_code copy_access(const fs::path& from, const fs::path& to, std::FILE* /*stream*/) {
    PACL list = nullptr;
    PSECURITY_DESCRIPTOR old = nullptr;
    DWORD result = GetNamedSecurityInfoW(from.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr,
                                         &list, nullptr, &old);
    if (result == ERROR_SUCCESS && list != nullptr) {
        SECURITY_DESCRIPTOR_CONTROL control = 0;
        DWORD revision = 0;
        GetSecurityDescriptorControl(old, &control, &revision);
        const auto inheritance = static_cast<SECURITY_INFORMATION>((control & SE_DACL_PROTECTED) != 0
                                                                       ? PROTECTED_DACL_SECURITY_INFORMATION
                                                                       : UNPROTECTED_DACL_SECURITY_INFORMATION);
        std::wstring name = to.native();
        result = SetNamedSecurityInfoW(name.data(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | inheritance, nullptr,
                                       nullptr, list, nullptr);
    }
    LocalFree(old);
    const bool has_no_lists = result == ERROR_NOT_SUPPORTED || result == ERROR_INVALID_FUNCTION;
    return result == ERROR_SUCCESS || has_no_lists ? std::error_code{} : windows_error(result);
}

bool sync_to_disk(std::FILE* stream) {
    return _commit(_fileno(stream)) == 0;
}

std::error_code rename_over(FileStream stream, const fs::path& from, const fs::path& to) {
    stream.reset();
    // A virus scanner, an indexer or a server that is loading the file holds it for a moment. This waits a second.
    for (DWORD pause = 1;; pause *= 2) {
        if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) {
            return {};
        }
        const DWORD cause = GetLastError();
        if ((cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION) || pause > 512) {
            return windows_error(cause);
        }
        if (rename_over_open_file(from, to)) {
            return {};
        }
        Sleep(pause);
    }
}

} // namespace reckon::detail

#endif
