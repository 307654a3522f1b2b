#include "definition/toml_text.hpp"

#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

namespace reckon::detail {
namespace {

/// Plain digits for everyday sizes, and else a short exponent: 100000, 0.001, 1e-6.
template <class Number> std::string shortest(Number value) {
    const bool everyday = std::abs(value) >= Number{1e-4F} && std::abs(value) < Number{1e9F};
    std::array<char, 48> buffer{};
    const auto format = everyday ? std::chars_format::fixed : std::chars_format::scientific;
    std::string text{buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format).ptr};
    if (const std::size_t mark = text.find('e'); mark != std::string::npos) {
        text.erase(mark + 2, text[mark + 2] == '0' ? 1 : 0);
        text.erase(mark + 1, text[mark + 1] == '+' ? 1 : 0);
    }
    return text;
}

/// TOML's numbers are doubles, and rounding twice can land on a neighbor, as it does for 7.038531e-26.
bool survives_as_double(const std::string& text, float value) {
    std::istringstream stream{text};
    stream.imbue(std::locale::classic());
    double parsed = 0;
    stream >> parsed;
    return static_cast<float>(parsed) == value;
}

std::string end_text(Duration end) {
    return end == Duration{} ? "0" : toml_text(end);
}

} // namespace

std::string toml_key(std::string_view name) {
    constexpr std::string_view bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    return !name.empty() && name.find_first_not_of(bare) == std::string_view::npos ? std::string{name}
                                                                                   : toml_text(name);
}

std::string toml_text(std::string_view text) {
    constexpr std::string_view special = "\"\\\n\r\t";
    constexpr std::string_view escaped = "\"\\nrt";
    std::string result = "\"";
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        if (const std::size_t found = special.find(character); found != std::string_view::npos) {
            result += {'\\', escaped[found]};
        } else if (byte < 0x20 || byte == 0x7F) {
            result += fmt::format("\\u{:04X}", byte);
        } else {
            result += character;
        }
    }
    return result + '"';
}

std::string toml_text(bool value) {
    return value ? "true" : "false";
}

std::string toml_text(std::int64_t value) {
    return std::to_string(value);
}

std::string toml_text(float value) {
    // The integer -0 would lose its sign.
    if (value == 0) {
        return std::signbit(value) ? "-0.0" : "0";
    }
    const std::string text = shortest(value);
    return survives_as_double(text, value) ? text : shortest(static_cast<double>(value));
}

std::string decimal_text(double value) {
    return shortest(value);
}

std::string toml_text(Duration value) {
    return toml_text(duration_text(value));
}

std::string toml_text(Range range) {
    return fmt::format("[{}, {}]", toml_text(range.from), toml_text(range.to));
}

std::string toml_text(TimeRange range) {
    return fmt::format("[{}, {}]", end_text(range.from), end_text(range.to));
}

std::string toml_text(Point point) {
    return toml_text(Range{point.x, point.y});
}

} // namespace reckon::detail
