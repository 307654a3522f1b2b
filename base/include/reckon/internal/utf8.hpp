#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <string_view>

namespace reckon::detail {

/// The length of the UTF-8 character that `text`, which is not empty, begins with, or 0 if it is malformed.
constexpr std::size_t utf8_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return 1;
    }
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) {
        return 0;
    }
    const auto second = static_cast<unsigned char>(text[1]);
    const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
    const bool no_character = (lead == 0xED && second > 0x9F) || (lead == 0xF4 && second > 0x8F);
    const std::string_view rest = text.substr(1, length - 1);
    const bool continued = std::all_of(
        rest.begin(), rest.end(), [](char byte) { return std::countl_one(static_cast<unsigned char>(byte)) == 1; });
    return continued && !overlong && !no_character ? length : 0;
}

} // namespace reckon::detail
