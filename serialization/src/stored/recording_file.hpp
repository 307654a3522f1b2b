#pragma once

#include <reckon/internal/file_system.hpp>
#include <reckon/result.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace reckon::detail {

/// A recording's file or pipe, open for reading. It is no `std::ifstream`, which under libc++ takes a read error for
/// the end of the file, and on Windows keeps a save from replacing the file.
class RecordingFile {
public:
    /// If the file is missing and its partial file is there, the error says so.
    static Result<RecordingFile> open(const std::filesystem::path& file);

    /// The count of bytes read, which is below `size` at the end or before an error. An error has only the cause.
    Result<std::size_t> read(char* buffer, std::size_t size);
    Result<std::size_t> read_at(std::uint64_t offset, char* buffer, std::size_t size);

    /// When it was opened; 0 for a pipe.
    [[nodiscard]] std::uint64_t size() const noexcept { return size_; }

private:
    RecordingFile() = default;

    FileStream stream_;
    std::uint64_t size_ = 0;
};

} // namespace reckon::detail
