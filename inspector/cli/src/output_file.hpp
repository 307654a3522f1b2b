#pragma once

#include <reckon/files.hpp>
#include <reckon/result.hpp>

#include "serialization/src/descriptor_path.hpp"

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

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

/// Replaces a report, and makes its folder if that is missing. One for `/dev/stdout` or the like is appended.
/// Throws `BadResult`.
inline void write_report(const std::string& file, std::string_view text) {
    if (detail::named_descriptor(file)) {
        if (std::ofstream stream{file, std::ios::binary | std::ios::app}; stream) {
            if (!(stream << text << std::flush)) {
                throw BadResult{{Error{"cannot write the file", file}}};
            }
            return;
        }
    }
    std::error_code ignored; // Writing the file then fails, and gives the cause.
    std::filesystem::create_directories(std::filesystem::path{file}.parent_path(), ignored);
    replace_file(file, text).value();
}

} // namespace reckon::cli
