#pragma once

#include <charconv>
#include <filesystem>
#include <optional>
#include <string>

namespace reckon::detail {

/// The open descriptor that a path such as `/dev/stdout` or `/dev/fd/3` names, even through symbolic links. Behind it
/// may be a log that the shell opened with `>>`, so it must be written to, never replaced.
inline std::optional<int> named_descriptor(std::filesystem::path path) {
    namespace fs = std::filesystem;
    std::error_code error;
    path = fs::absolute(path, error);
    for (int links = 0; !error && links < 40; ++links) {
        if (fs::equivalent(path.parent_path(), "/dev/fd", error)) {
            const std::string name = path.filename().string();
            const char* end = name.data() + name.size();
            int number = 0;
            const auto read = std::from_chars(name.data(), end, number);
            return read.ec == std::errc{} && read.ptr == end ? std::optional{number} : std::nullopt;
        }
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return std::nullopt;
}

} // namespace reckon::detail
