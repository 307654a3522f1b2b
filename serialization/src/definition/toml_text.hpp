#pragma once

#include <reckon/time.hpp>
#include <reckon/types/consideration.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Single values as TOML text that reads back exactly.

namespace reckon::detail {

/// Bare where TOML allows it, and else in quotes.
std::string toml_key(std::string_view name);

std::string toml_text(std::string_view text);
std::string toml_text(bool value);
std::string toml_text(std::int64_t value);
std::string toml_text(float value);
std::string toml_text(Duration value);
std::string toml_text(Range range);
std::string toml_text(TimeRange range);
std::string toml_text(Point point);

/// A string literal would be taken for a bool.
std::string toml_text(const char*) = delete;

template <class Enum>
    requires std::is_enum_v<Enum>
std::string toml_text(Enum word) {
    return toml_text(to_string(word));
}

template <class T> std::string toml_text(const std::vector<T>& items) {
    std::string text = "[";
    for (const T& item : items) {
        text += text.size() == 1 ? "" : ", ";
        text += toml_text(item);
    }
    return text + ']';
}

/// In the style of a float's `toml_text`, so the two are equal if the number is the short spelling of a float.
std::string decimal_text(double value);

} // namespace reckon::detail
