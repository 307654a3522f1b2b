#include "json_writer.hpp"

#include <reckon/internal/text.hpp>

#include "characters.hpp"

#include <cmath>

namespace reckon::cli {

JsonWriter& JsonWriter::token(std::string_view spelling) {
    if (needs_comma_) {
        text_ += ", ";
    }
    text_ += spelling;
    needs_comma_ = true;
    return *this;
}

JsonWriter& JsonWriter::begin(std::string_view opener, char closer) {
    token(opener);
    closers_ += closer;
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::begin_object() {
    return begin("{", '}');
}

JsonWriter& JsonWriter::begin_list() {
    return begin("[", ']');
}

JsonWriter& JsonWriter::end() {
    text_ += closers_.back();
    closers_.pop_back();
    needs_comma_ = true;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    text_ += ": ";
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    token("\"");
    while (!text.empty()) {
        const Character character = take_character(text);
        if (!character.valid) {
            text_ += "\\ufffd";
        } else if (const auto lead = static_cast<unsigned char>(character.bytes.front()); lead < 0x20) {
            text_ += {'\\', 'u', '0', '0', digits[lead / 16U], digits[lead % 16U]};
        } else {
            text_.append(lead == '"' || lead == '\\' ? "\\" : "").append(character.bytes);
        }
    }
    text_ += '"';
    return *this;
}

JsonWriter& JsonWriter::value(float number) {
    if (std::isnan(number)) {
        return value("NaN");
    }
    if (std::isinf(number)) {
        return value(number > 0 ? "Infinity" : "-Infinity");
    }
    return token(detail::number_text(number));
}

} // namespace reckon::cli
