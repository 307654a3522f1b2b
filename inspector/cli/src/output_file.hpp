#pragma once

#include <reckon/files.hpp>
#include <reckon/result.hpp>

#include <filesystem>
#include <string>

namespace reckon::cli {

/// Throws `BadResult` if `file` is one of Reckon's files of another kind than `written`, as when an option has lost its
/// value and took the next argument.
inline void check_replaceable(const std::string& file, FileKind written) {
    if (file == "-") {
        throw BadResult{{Error{"reckon: this output needs a file's name, not -"}}};
    }
    std::error_code ignored;
    const Result<FileKind> kind = std::filesystem::is_regular_file(file, ignored) ? file_kind(file) : written;
    if (kind && kind.value() != FileKind::unknown && kind.value() != written) {
        throw BadResult{{Error{"will not write over a " + std::string{to_string(kind.value())}, file}}};
    }
}

} // namespace reckon::cli
