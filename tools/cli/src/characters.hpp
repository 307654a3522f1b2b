#pragma once

#include <utf8proc.h>

#include <cstddef>
#include <string_view>

namespace reckon::cli {

/// One code point, or one byte that is not UTF-8.
struct Character {
    std::string_view bytes;
    std::size_t width = 1; ///< In terminal columns: 0 for a combining mark, 2 for CJK.
    bool valid = true;
};

/// Removes the first character of a text that is not empty.
inline Character take_character(std::string_view& text) {
    Character character{.bytes = text.substr(0, 1)};
    if (static_cast<unsigned char>(text.front()) >= 0x80) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                         static_cast<utf8proc_ssize_t>(text.size()), &code);
        character.valid = length > 0;
        if (character.valid) {
            character.bytes = text.substr(0, static_cast<std::size_t>(length));
            character.width = static_cast<std::size_t>(utf8proc_charwidth(code));
        }
    }
    text.remove_prefix(character.bytes.size());
    return character;
}

} // namespace reckon::cli
