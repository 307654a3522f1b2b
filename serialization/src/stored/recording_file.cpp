#include "stored/recording_file.hpp"

#include <reckon/internal/text_input.hpp>

namespace reckon::detail {
namespace {

std::string why_not_opened(const std::filesystem::path& file, std::error_code cause) {
    if (file.empty()) {
        return "the file name is empty";
    }
    if (cause != std::errc::no_such_file_or_directory) {
        return "cannot open the file: " + cause.message();
    }
    std::filesystem::path partial = file;
    partial += ".partial";
    std::error_code ignored;
    return std::filesystem::exists(partial, ignored)
               ? "no such file; an unfinished recording is in " + path_text(partial)
               : "no such file";
}

} // namespace

Result<RecordingFile> RecordingFile::open(const std::filesystem::path& file) {
    std::error_code error;
    if (std::filesystem::is_directory(file, error)) {
        return Error{"this is a directory, not a file", path_text(file)};
    }
    RecordingFile opened;
    opened.stream_ = open_to_read(file);
    if (!opened.stream_) {
        error = last_file_error();
        return Error{why_not_opened(file, error), path_text(file)};
    }
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    opened.size_ = error ? 0 : size;
    return opened;
}

Result<std::size_t> RecordingFile::read(char* buffer, std::size_t size) {
    errno = 0;
    const std::size_t count = std::fread(buffer, 1, size, stream_.get());
    if (count == 0 && std::ferror(stream_.get()) != 0) {
        return Error{last_file_error().message()};
    }
    return count;
}

Result<std::size_t> RecordingFile::read_at(std::uint64_t offset, char* buffer, std::size_t size) {
    std::clearerr(stream_.get());
    if (!seek_to(stream_.get(), offset)) {
        return Error{last_file_error().message()};
    }
    return read(buffer, size);
}

} // namespace reckon::detail
