#include <reckon/internal/input_file.hpp>

#include <reckon/internal/file_system.hpp>
#include <reckon/internal/text_input.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

namespace reckon::detail {
namespace {

/// An `istream` turns what its buffer throws into `badbit`.
class FileBuffer final : public std::streambuf {
public:
    explicit FileBuffer(std::FILE* file) : file_(file) {}

protected:
    /// It stops at a line's end, since whoever writes to a pipe may be waiting for that line's answer.
    int_type underflow() override {
        std::size_t size = 0;
        for (int byte = EOF; size < bytes_.size() && byte != '\n' && byte != '\r' && byte != '\0';) {
            if (byte = std::getc(file_); byte == EOF) {
                break;
            }
            bytes_[size++] = static_cast<char>(byte);
        }
        setg(bytes_.data(), bytes_.data(), bytes_.data() + size);
        if (size == 0) {
            check();
            return traits_type::eof();
        }
        offset_ += static_cast<std::streamoff>(size);
        return traits_type::to_int_type(bytes_[0]);
    }

    std::streamsize xsgetn(char* bytes, std::streamsize count) override {
        const std::streamsize buffered = std::min<std::streamsize>(count, egptr() - gptr());
        std::copy_n(gptr(), buffered, bytes);
        gbump(static_cast<int>(buffered));
        const auto wanted = static_cast<std::size_t>(count - buffered);
        const auto read = static_cast<std::streamsize>(std::fread(bytes + buffered, 1, wanted, file_));
        check();
        offset_ += read;
        return buffered + read;
    }

    /// Only for `tellg`.
    pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode /*which*/) override {
        return offset == 0 && from == std::ios::cur ? offset_ - (egptr() - gptr()) : -1;
    }

private:
    void check() const {
        if (std::ferror(file_) != 0) {
            throw std::ios::failure{"cannot read the file"};
        }
    }

    std::FILE* file_;
    std::streamoff offset_ = 0;
    std::array<char, 4096> bytes_{};
};

class FileInput final : public std::istream {
public:
    explicit FileInput(std::FILE* file) : std::istream(nullptr), buffer_(file) { rdbuf(&buffer_); }
    explicit FileInput(FileStream file) : FileInput(file.get()) { owned_.swap(file); }

private:
    FileStream owned_;
    FileBuffer buffer_;
};

} // namespace

Result<std::unique_ptr<std::istream>> open_input(const std::filesystem::path& file) {
    std::error_code ignored;
    const std::filesystem::file_type type = std::filesystem::status(file, ignored).type();
    if (type == std::filesystem::file_type::directory) {
        return Error{"this is a directory, not a file", path_text(file)};
    }
    if (type == std::filesystem::file_type::not_found) {
        return Error{file.empty() ? "the file name is empty" : "no such file", path_text(file)};
    }
    errno = 0;
    FileStream opened = open_to_read(file);
    if (!opened) {
        return Error{"cannot open the file: " + last_file_error().message(), path_text(file)};
    }
    return std::unique_ptr<std::istream>{std::make_unique<FileInput>(std::move(opened))};
}

std::unique_ptr<std::istream> borrow_input(std::FILE* file) {
    return std::make_unique<FileInput>(file);
}

} // namespace reckon::detail
