#include <reckon/internal/text_input.hpp>

#include <reckon/internal/input_file.hpp>

#include <fmt/format.h>

#include <utility>

namespace reckon::detail {

std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

Result<std::string> read_file(const std::filesystem::path& file, std::size_t limit) {
    const Result<std::unique_ptr<std::istream>> opened = open_input(file);
    if (!opened) {
        return opened.errors();
    }
    // A pipe has no size to ask for.
    constexpr std::size_t block = std::size_t{64} << 10U;
    std::istream& stream = *opened.value();
    std::string bytes;
    while (stream && bytes.size() <= limit) {
        const std::size_t before = bytes.size();
        bytes.resize(before + block);
        stream.read(&bytes[before], block);
        bytes.resize(before + static_cast<std::size_t>(stream.gcount()));
    }
    if (stream.bad()) {
        return Error{"cannot read the file", path_text(file)};
    }
    if (bytes.size() > limit) {
        return too_large(path_text(file), limit);
    }
    return bytes;
}

Error too_large(std::string_view file, std::size_t limit) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20U;
    const std::string size =
        limit % mebibyte == 0 ? fmt::format("{} MiB", limit / mebibyte) : fmt::format("{} bytes", limit);
    return error_at({}, 0, file, "the file is larger than the limit of " + size);
}

Error error_at(std::string_view text, std::size_t offset, std::string_view file, std::string message) {
    Error error{.message = std::move(message), .file = std::string{file}, .line = 1, .column = 1};
    for (const char byte : text.substr(0, offset)) {
        if (byte == '\n') {
            ++error.line;
            error.column = 1;
        } else if (!continues_character(byte)) {
            ++error.column;
        }
    }
    return error;
}

} // namespace reckon::detail
