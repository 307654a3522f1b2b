#pragma once

#include <reckon/time.hpp>

#include <nlohmann/json.hpp>

#include <iosfwd>
#include <optional>
#include <string_view>

namespace reckon::cli {

template <class T, class = void> struct JsonSerializer : nlohmann::adl_serializer<T> {};

/// Keeps an object's members in the order added, and converts values by the serializers below.
using Json = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t,
                                  double, std::allocator, JsonSerializer>;

/// The shortest decimal that reads back as the same float, or the text `NaN`, `Infinity` or `-Infinity`.
template <> struct JsonSerializer<float> {
    static void to_json(Json& json, float number);
};

/// Times and durations are whole milliseconds.
template <> struct JsonSerializer<Duration> {
    static void to_json(Json& json, Duration duration);
};

template <class T> struct JsonSerializer<std::optional<T>> {
    static void to_json(Json& json, const std::optional<T>& value) { json = value ? Json(*value) : Json(); }
};

/// An array of what `convert` returns for each item.
template <class Items, class Convert> Json json_array(const Items& items, const Convert& convert) {
    Json array = Json::array();
    for (const auto& item : items) {
        array.push_back(convert(item));
    }
    return array;
}

Json null_if_empty(std::string_view text);
Json null_if_zero(std::uint32_t number);

/// Prints one line. Bytes that are not UTF-8 become U+FFFD.
void print_json(std::ostream& out, const Json& json);

} // namespace reckon::cli
