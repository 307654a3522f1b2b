#include <reckon/internal/text_input.hpp>

#include <reckon/internal/input_file.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/utf8.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace reckon::detail {
namespace {

using namespace std::string_view_literals;

struct WideEncoding {
    std::string_view name;
    std::string_view bom; ///< Its size is that of a code unit.
    bool big_endian;
};

// UTF-32 goes first, because its little-endian mark begins with UTF-16's.
constexpr std::array<WideEncoding, 4> wide_encodings{{{"UTF-32", "\xFF\xFE\0\0"sv, false},
                                                      {"UTF-32", "\0\0\xFE\xFF"sv, true},
                                                      {"UTF-16", "\xFF\xFE"sv, false},
                                                      {"UTF-16", "\xFE\xFF"sv, true}}};

constexpr std::uint32_t last_code_point = 0x10FFFF;

bool is_surrogate(std::uint32_t code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

/// Removes one code unit from the bytes. None if too few are left.
std::optional<std::uint32_t> take_unit(std::string_view& bytes, const WideEncoding& encoding) {
    const std::size_t width = encoding.bom.size();
    if (bytes.size() < width) {
        return std::nullopt;
    }
    std::uint32_t unit = 0;
    for (std::size_t i = 0; i < width; ++i) {
        unit = unit << 8U | static_cast<unsigned char>(bytes[encoding.big_endian ? i : width - 1 - i]);
    }
    bytes.remove_prefix(width);
    return unit;
}

/// Every format that we read begins with an ASCII character, so the zero bytes around it show the encoding.
const WideEncoding* find_wide_encoding(std::string_view bytes) {
    for (const WideEncoding& encoding : wide_encodings) {
        std::string_view rest = bytes;
        const std::uint32_t first = take_unit(rest, encoding).value_or(0);
        if (first == 0xFEFF || (first >= '\t' && first < 0x7F)) {
            return &encoding;
        }
    }
    return nullptr;
}

std::optional<std::uint32_t> take_code_point(std::string_view& bytes, const WideEncoding& encoding) {
    const std::optional<std::uint32_t> first = take_unit(bytes, encoding);
    if (!first || *first > last_code_point) {
        return std::nullopt;
    }
    if (!is_surrogate(*first)) {
        return first;
    }
    const std::uint32_t second = take_unit(bytes, encoding).value_or(0);
    if (*first >= 0xDC00 || second < 0xDC00 || second > 0xDFFF) {
        return std::nullopt;
    }
    return 0x10000 + ((*first - 0xD800) << 10U) + (second - 0xDC00);
}

void append_utf8(std::string& text, std::uint32_t code) {
    constexpr std::array<std::uint32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    std::size_t more = (code >= 0x80 ? 1U : 0U) + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>(leads.at(more) | code >> (6 * more));
    while (more-- > 0) {
        text += static_cast<char>(0x80U | (code >> (6 * more) & 0x3FU));
    }
}

std::string damage_in(const WideEncoding& encoding) {
    return "the file looks like " + std::string{encoding.name} + " but is damaged here; save it as UTF-8";
}

Result<std::string> convert(std::string_view bytes, const WideEncoding& encoding, std::string_view file) {
    if (bytes.starts_with(encoding.bom)) {
        bytes.remove_prefix(encoding.bom.size());
    }
    std::string text;
    while (!bytes.empty()) {
        const std::optional<std::uint32_t> code = take_code_point(bytes, encoding);
        if (!code) {
            return error_at(text, text.size(), file, damage_in(encoding));
        }
        append_utf8(text, *code);
    }
    return text;
}

void append_unit(std::string& bytes, std::uint32_t unit, const WideEncoding& encoding) {
    const std::size_t width = encoding.bom.size();
    for (std::size_t i = 0; i < width; ++i) {
        bytes += static_cast<char>(unit >> (8 * (encoding.big_endian ? width - 1 - i : i)) & 0xFFU);
    }
}

/// Removes one character from valid UTF-8.
std::uint32_t take_utf8(std::string_view& text) {
    const std::size_t length = std::max<std::size_t>(utf8_length(text), 1);
    std::uint32_t code = static_cast<unsigned char>(text.front()) & (0xFFU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    text.remove_prefix(length);
    return code;
}

/// Gives one character at a time, so that it never reads ahead of its own reader.
class DecodingBuffer final : public std::streambuf {
public:
    explicit DecodingBuffer(std::istream& source) : source_(source) {}

protected:
    int_type underflow() override {
        if (!std::exchange(has_begun_, true)) {
            detect();
        }
        text_.clear();
        if (encoding_ == nullptr) {
            fill(1);
            text_.swap(bytes_);
        } else if (fill(encoding_->bom.size()); !bytes_.empty()) {
            decode();
        }
        setg(text_.data(), text_.data(), text_.data() + text_.size());
        return text_.empty() ? traits_type::eof() : traits_type::to_int_type(text_.front());
    }

private:
    /// Reads until it has this many bytes, or the source ends.
    void fill(std::size_t size) {
        for (char byte = 0; bytes_.size() < size && source_.get(byte);) {
            bytes_ += byte;
        }
        if (bytes_.size() < size && (source_.bad() || !source_.eof())) {
            throw_bad_result({Error{"cannot read the file"}});
        }
    }

    void detect() {
        fill(2);
        if (bytes_.find_first_of("\0\xFE\xFF"sv) != std::string::npos) {
            fill(4);
            encoding_ = find_wide_encoding(bytes_);
        }
    }

    void decode() {
        if (std::string_view first = bytes_; is_surrogate(take_unit(first, *encoding_).value_or(0))) {
            fill(2 * encoding_->bom.size());
        }
        std::string_view rest = bytes_;
        const std::optional<std::uint32_t> code = take_code_point(rest, *encoding_);
        if (!code) {
            throw_bad_result({Error{damage_in(*encoding_)}});
        }
        append_utf8(text_, *code);
        bytes_.erase(0, bytes_.size() - rest.size());
    }

    std::istream& source_;
    const WideEncoding* encoding_ = nullptr;
    bool has_begun_ = false;
    std::string bytes_; ///< Read, and not yet decoded.
    std::string text_;
};

class DecodingInput final : public std::istream {
public:
    DecodingInput(std::istream& source, std::unique_ptr<std::istream> owned)
        : std::istream(nullptr), owned_(std::move(owned)), buffer_(source) {
        rdbuf(&buffer_);
        exceptions(std::ios::badbit);
    }

private:
    std::unique_ptr<std::istream> owned_;
    DecodingBuffer buffer_;
};

} // namespace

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
        limit % mebibyte == 0 ? std::to_string(limit / mebibyte) + " MiB" : std::to_string(limit) + " bytes";
    return {
        .message = "the file is larger than the limit of " + size, .file = std::string{file}, .line = 1, .column = 1};
}

std::string_view without_bom(std::string_view text) noexcept {
    constexpr std::string_view bom = "\xEF\xBB\xBF";
    // Some tools add a mark to a file that already has one.
    while (text.starts_with(bom)) {
        text.remove_prefix(bom.size());
    }
    return text;
}

Result<> refuse_wide_text(std::string_view line, std::string_view file) {
    if (const WideEncoding* encoding = find_wide_encoding(line)) {
        return error_at({}, 0, file,
                        "the file changes to " + std::string{encoding->name} + " here; save all of it as UTF-8");
    }
    return {};
}

Result<> check_utf8(std::string_view text, std::string_view file, std::uint32_t first_line) {
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t length = utf8_length(text.substr(offset));
        if (length == 0) {
            Error error = error_at(text, offset, file,
                                   "the byte " + printable(text.substr(offset, 1)) +
                                       " is not UTF-8; the file may be in an older encoding such as Windows-1252, so "
                                       "save it as UTF-8");
            error.line += first_line - 1;
            return error;
        }
        offset += length;
    }
    return {};
}

Result<std::string> decode_text(std::string_view bytes, std::string_view file) {
    if (const WideEncoding* encoding = find_wide_encoding(bytes)) {
        return convert(bytes, *encoding, file);
    }
    const std::string_view text = without_bom(bytes);
    if (const Result<> checked = check_utf8(text, file); !checked) {
        return checked.errors();
    }
    return std::string{text};
}

std::unique_ptr<std::istream> decode_stream(std::istream& source) {
    return std::make_unique<DecodingInput>(source, nullptr);
}

std::unique_ptr<std::istream> decode_stream(std::unique_ptr<std::istream> source) {
    std::istream& stream = *source;
    return std::make_unique<DecodingInput>(stream, std::move(source));
}

std::string encode_like(std::string_view model, std::string_view text) {
    const WideEncoding* encoding = find_wide_encoding(model);
    if (encoding == nullptr) {
        return std::string{model.substr(0, model.size() - without_bom(model).size())}.append(text);
    }
    std::string bytes{model.starts_with(encoding->bom) ? encoding->bom : ""};
    while (!text.empty()) {
        const std::uint32_t code = take_utf8(text);
        if (code < 0x10000 || encoding->bom.size() == 4) {
            append_unit(bytes, code, *encoding);
        } else {
            append_unit(bytes, 0xD800 + ((code - 0x10000) >> 10U), *encoding);
            append_unit(bytes, 0xDC00 + (code & 0x3FFU), *encoding);
        }
    }
    return bytes;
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

bool same_word(std::string_view a, std::string_view b) noexcept {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](char x, char y) { return lower(x) == lower(y); });
}

} // namespace reckon::detail
