#include "token_file.hpp"

#include <reckon/internal/text_input.hpp>
#include <reckon/link_client.hpp>

#include "tls.hpp"
#include "wire.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <vector>

#ifdef _WIN32
#include <fstream>
#else
#include <fcntl.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace reckon {
namespace {

namespace fs = std::filesystem;

std::string first_line_trimmed(std::string_view text) {
    text = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return std::string{text.substr(0, text.find_last_not_of(" \t") + 1)};
}

std::string random_digits(std::size_t bytes) {
    constexpr std::string_view hexadecimal = "0123456789abcdef";
    std::string digits;
    for (const char byte : detail::random_bytes(bytes)) {
        digits += hexadecimal[static_cast<unsigned char>(byte) / 16U];
        digits += hexadecimal[static_cast<unsigned char>(byte) % 16U];
    }
    return digits;
}

std::error_code last_system_error() {
    return {errno, std::generic_category()};
}

#ifdef _WIN32

fs::path state_folder() {
    const wchar_t* const folder = _wgetenv(L"LOCALAPPDATA");
    return folder != nullptr ? folder : L"";
}

/// A file in a user's profile inherits an access list that admits no other user.
bool is_open_to_others(const fs::path& /*file*/) {
    return false;
}

std::error_code write_private(const fs::path& file, std::string_view text) {
    std::ofstream stream{file, std::ios::binary};
    return (stream << text).flush() ? std::error_code{} : last_system_error();
}

#else

fs::path path_in(const char* variable) {
    const char* const value = std::getenv(variable);
    return value != nullptr ? value : "";
}

fs::path state_folder() {
    if (fs::path state = path_in("XDG_STATE_HOME"); state.is_absolute()) {
        return state;
    }
    fs::path home = path_in("HOME");
    if (!home.is_absolute()) {
        // A service is often started without HOME.
        std::vector<char> texts(std::size_t{16} << 10U);
        passwd user{};
        passwd* found = nullptr;
        getpwuid_r(geteuid(), &user, texts.data(), texts.size(), &found);
        home = found != nullptr ? found->pw_dir : "";
    }
    return home / ".local/state";
}

bool is_open_to_others(const fs::path& file) {
    struct stat status {};
    return stat(file.c_str(), &status) == 0 &&
           (status.st_uid != geteuid() || (status.st_mode & (S_IRWXG | S_IRWXO)) != 0);
}

std::error_code write_private(const fs::path& file, std::string_view text) {
    const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        return last_system_error();
    }
    errno = ENOSPC; // A short write sets none.
    const bool is_written =
        write(descriptor, text.data(), text.size()) == static_cast<ssize_t>(text.size()) && fsync(descriptor) == 0;
    const std::error_code error = is_written ? std::error_code{} : last_system_error();
    close(descriptor);
    return error;
}

#endif

Result<fs::path> own_token_file() {
    const fs::path folder = state_folder();
    if (!folder.is_absolute()) {
        return Error{"this user has no home folder to keep a token in"};
    }
    return folder / "reckon" / "link-token";
}

/// The file appears whole or not at all, and never replaces one that another server has just made.
std::error_code make_token_file(const fs::path& file) {
    std::error_code error;
    if (fs::create_directories(file.parent_path(), error)) {
        fs::permissions(file.parent_path(), fs::perms::owner_all, error);
    }
    if (error) {
        return error;
    }
    const fs::path draft = fs::path{file} += '.' + random_digits(8);
    error = write_private(draft, random_digits(detail::LinkKey{}.size()) + '\n');
    if (!error) {
        fs::create_hard_link(draft, file, error);
    }
    std::error_code ignored;
    fs::remove(draft, ignored);
    return fs::exists(file, ignored) ? std::error_code{} : error;
}

} // namespace

Result<std::string> read_link_token(const std::optional<std::filesystem::path>& file) {
    const std::string source = file ? detail::path_text(*file) : "RECKON_TOKEN";
    std::string token;
    if (file) {
        const Result<std::string> bytes = detail::read_file(*file, std::size_t{64} << 10U);
        const Result<std::string> text = bytes ? detail::decode_text(bytes.value(), source) : bytes;
        if (!text) {
            return text.errors();
        }
        token = first_line_trimmed(text.value());
        if (token.empty()) {
            return Error{"its first line holds no token", source};
        }
    } else if (const char* variable = std::getenv(source.c_str())) {
        token = first_line_trimmed(variable);
    }
    if (token.size() > detail::wire::most_token_bytes) {
        return Error{"the token is longer than 256 bytes", source};
    }
    return token;
}

Result<std::string> detail::read_own_token() {
    const Result<fs::path> file = own_token_file();
    if (!file) {
        return file.errors();
    }
    if (is_open_to_others(file.value())) {
        return Error{"another user owns this token or has access to it; delete it, and the next link makes a new one",
                     path_text(file.value())};
    }
    return read_link_token(file.value());
}

Result<std::string> detail::ensure_own_token() {
    const Result<fs::path> file = own_token_file();
    if (!file) {
        return Error{file.errors().front().message + "; give the link one"};
    }
    std::error_code error;
    if (!fs::exists(file.value(), error)) {
        error = make_token_file(file.value());
    }
    if (error) {
        return Error{fmt::format("cannot keep the link's token here: {}; give the link a token", error.message()),
                     path_text(file.value())};
    }
    return read_own_token();
}

} // namespace reckon
