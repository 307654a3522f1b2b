#include "serialization/src/input_file.hpp"

#include "serialization/src/text_input.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#ifdef _WIN32
#include <share.h>
#endif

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
        position_ += static_cast<std::streamoff>(size);
        return traits_type::to_int_type(bytes_[0]);
    }

    std::streamsize xsgetn(char* bytes, std::streamsize count) override {
        const std::streamsize buffered = std::min<std::streamsize>(count, egptr() - gptr());
        std::copy_n(gptr(), buffered, bytes);
        gbump(static_cast<int>(buffered));
        const auto wanted = static_cast<std::size_t>(count - buffered);
        const auto read = static_cast<std::streamsize>(std::fread(bytes + buffered, 1, wanted, file_));
        check();
        position_ += read;
        return buffered + read;
    }

    /// Only for `tellg`.
    pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode /*which*/) override {
        return offset == 0 && from == std::ios::cur ? position_ - (egptr() - gptr()) : -1;
    }

private:
    void check() const {
        if (std::ferror(file_) != 0) {
            throw std::ios::failure{"cannot read the file"};
        }
    }

    std::FILE* file_;
    std::streamoff position_ = 0;
    std::array<char, 4096> bytes_{};
};

class FileInput final : public std::istream {
public:
    FileInput(std::FILE* file, bool is_owner)
        : std::istream(nullptr), owned_(is_owner ? file : nullptr), buffer_(file) {
        rdbuf(&buffer_);
    }

private:
    struct Close {
        void operator()(std::FILE* file) const noexcept { std::fclose(file); }
    };

    std::unique_ptr<std::FILE, Close> owned_;
    FileBuffer buffer_;
};

/// A process that the host starts does not inherit it.
std::FILE* open_for_reading(const std::filesystem::path& file) {
#ifdef _WIN32
    return _wfsopen(file.c_str(), L"rbN", _SH_DENYNO);
#else
    return std::fopen(file.c_str(), "rbe");
#endif
}

} // namespace

Result<std::unique_ptr<std::istream>> open_input(const std::filesystem::path& file) {
    if (const Result<> checked = check_is_file(file); !checked) {
        return checked.errors();
    }
    errno = 0;
    std::FILE* opened = open_for_reading(file);
    if (opened == nullptr) {
        return cannot_open(file, errno);
    }
    return std::unique_ptr<std::istream>{std::make_unique<FileInput>(opened, true)};
}

std::unique_ptr<std::istream> borrow_input(std::FILE* file) {
    return std::make_unique<FileInput>(file, false);
}

} // namespace reckon::detail
