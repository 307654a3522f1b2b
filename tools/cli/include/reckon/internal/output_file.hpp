#pragma once

#include <reckon/files.hpp>
#include <reckon/internal/file_system.hpp>
#include <reckon/result.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace reckon::cli {

/// Throws `BadResult` if `file` is one of Reckon's files of another kind than `written`, as when an option has lost its
/// value and took the next argument.
inline void check_replaceable(const std::string& file, FileKind written) {
    if (file == "-") {
        throw BadResult{{Error{"reckon: this output needs a file's name, not -"}}};
    }
    if (file == "/dev/stdout" || file == "/dev/stderr" || detail::names_descriptor(file)) {
        return; // These are appended to, never replaced.
    }
    std::error_code ignored;
    const Result<FileKind> kind = std::filesystem::is_regular_file(file, ignored) ? file_kind(file) : written;
    if (kind && kind.value() != FileKind::unknown && kind.value() != written) {
        throw BadResult{{Error{"will not write over a " + std::string{to_string(kind.value())}, file}}};
    }
}

/// Writes a report, and makes its folder if that is missing. Throws `BadResult`.
inline void write_report(const std::string& file, std::string_view text) {
    std::error_code ignored; // Writing the file then fails, and gives the cause.
    std::filesystem::create_directories(std::filesystem::path{file}.parent_path(), ignored);
    replace_file(file, text).value();
}

} // namespace reckon::cli
