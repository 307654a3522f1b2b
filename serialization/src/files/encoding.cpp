#include "files/encoding.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <stdexcept>
#include <utility>

// Many game servers have their own copy of utfcpp, whose inline functions the linker must not mix with ours.
#define utf8 reckon_utf8 // NOLINT(readability-identifier-naming): it renames a namespace
#include <utf8/checked.h>
#undef utf8

namespace reckon::detail {
namespace {

// The first match counts: UTF-32's little-endian mark begins with UTF-16's, and UTF-8 matches anything.
constexpr std::array<Encoding, 5> encodings{{{"UTF-32", {"\xFF\xFE\0\0", 4}, 4, std::endian::little},
                                             {"UTF-32", {"\0\0\xFE\xFF", 4}, 4, std::endian::big},
                                             {"UTF-16", "\xFF\xFE", 2, std::endian::little},
                                             {"UTF-16", "\xFE\xFF", 2, std::endian::big},
                                             {"UTF-8", "", 1, std::endian::native}}};

/// Converts whole code units from the file's byte order to this machine's, or back.
void swap_byte_order(char* bytes, std::size_t size, const Encoding& encoding) {
    for (std::size_t offset = 0; encoding.order != std::endian::native && offset < size;
         offset += encoding.unit_bytes) {
        std::reverse(bytes + offset, bytes + offset + encoding.unit_bytes);
    }
}

template <class Unit> std::basic_string<Unit> code_units(std::string_view bytes, const Encoding& encoding) {
    std::basic_string<Unit> units(bytes.size() / sizeof(Unit), Unit{});
    auto* storage = reinterpret_cast<char*>(units.data());
    swap_byte_order(storage, bytes.copy(storage, units.size() * sizeof(Unit)), encoding);
    return units;
}

template <class Unit> std::string bytes_of_units(const std::basic_string<Unit>& units, const Encoding& encoding) {
    std::string bytes{reinterpret_cast<const char*>(units.data()), units.size() * sizeof(Unit)};
    swap_byte_order(bytes.data(), bytes.size(), encoding);
    return bytes;
}

} // namespace

bool is_partial_bom(std::string_view bytes) {
    return std::any_of(encodings.begin(), encodings.end(), [&](const Encoding& encoding) {
        return bytes.size() < encoding.bom.size() && encoding.bom.starts_with(bytes);
    });
}

const Encoding& encoding_of(std::string_view bytes) {
    return *std::find_if(encodings.begin(), encodings.end(),
                         [&](const Encoding& encoding) { return bytes.starts_with(encoding.bom); });
}

Transcoded to_utf8(const Encoding& encoding, std::string_view bytes) {
    Transcoded result{.is_complete = bytes.size() % encoding.unit_bytes == 0};
    try {
        if (encoding.unit_bytes == 2) {
            const std::u16string units = code_units<char16_t>(bytes, encoding);
            reckon_utf8::utf16to8(units.begin(), units.end(), std::back_inserter(result.text));
        } else if (encoding.unit_bytes == 4) {
            const std::u32string units = code_units<char32_t>(bytes, encoding);
            reckon_utf8::utf32to8(units.begin(), units.end(), std::back_inserter(result.text));
        } else {
            result.text = bytes;
        }
    } catch (const reckon_utf8::exception&) {
        result.is_complete = false;
    }
    return result;
}

Result<std::string> decode_as(const Encoding& encoding, std::string_view bytes, std::string_view file) {
    Transcoded transcoded = to_utf8(encoding, bytes);
    std::string text = std::move(transcoded.text);
    text.erase(0, text.size() - without_bom(text).size());
    if (!transcoded.is_complete) {
        return error_at(text, text.size(), file,
                        fmt::format("the file looks like {} but is damaged here; save it as UTF-8", encoding.name));
    }
    if (encoding.unit_bytes > 1) {
        return text;
    }
    if (const Encoding& appended = encoding_of(text); appended.unit_bytes > 1) {
        return error_at({}, 0, file,
                        fmt::format("the file changes to {} here; save all of it as UTF-8", appended.name));
    }
    // No format that we read allows a zero byte.
    const std::size_t zero = text.find('\0');
    if (const Result<> checked = check_utf8(std::string_view{text}.substr(0, zero), file); !checked) {
        return checked.errors();
    }
    if (zero != std::string::npos) {
        return error_at(text, zero, file,
                        "there is a zero byte here; the file may be UTF-16 or UTF-32 without a byte order mark, so "
                        "save it as UTF-8");
    }
    return text;
}

Result<std::string> decode_text(std::string_view bytes, std::string_view file) {
    return decode_as(encoding_of(bytes), bytes, file);
}

std::string encode_like(std::string_view model, std::string_view text) {
    const Encoding& encoding = encoding_of(model);
    if (encoding.unit_bytes == 1) {
        return std::string{model.substr(0, model.size() - without_bom(model).size())}.append(text);
    }
    return std::string{encoding.bom} + (encoding.unit_bytes == 2
                                            ? bytes_of_units(reckon_utf8::utf8to16(text), encoding)
                                            : bytes_of_units(reckon_utf8::utf8to32(text), encoding));
}

std::string_view without_bom(std::string_view text) noexcept {
    constexpr std::string_view bom = "\xEF\xBB\xBF";
    // Some tools add a mark to a file that already has one.
    while (text.starts_with(bom)) {
        text.remove_prefix(bom.size());
    }
    return text;
}

Result<> check_utf8(std::string_view text, std::string_view file) {
    const auto offset = static_cast<std::size_t>(reckon_utf8::find_invalid(text.begin(), text.end()) - text.begin());
    if (offset == text.size()) {
        return {};
    }
    return error_at(text, offset, file,
                    fmt::format("the byte {} is not UTF-8; the file may be in an older encoding such as Windows-1252, "
                                "so save it as UTF-8",
                                printable(text.substr(offset, 1))));
}

} // namespace reckon::detail
