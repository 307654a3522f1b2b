#include "scenario/json_fields.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace reckon::detail {
namespace {

using Kind = JsonValue::Kind;

std::string spelling(const JsonValue& value) {
    constexpr std::size_t longest = 40;
    switch (value.kind) {
    case Kind::text:
        return "the text " + quote(value.text);
    case Kind::list:
        return "a list";
    case Kind::object:
        return "an object";
    default:
        return value.text.size() > longest ? value.text.substr(0, longest) + "..." : value.text;
    }
}

void require(const JsonValue& value, Kind kind, std::string_view wanted) {
    if (value.kind != kind) {
        reject(value, wanted);
    }
}

template <class Integer> Integer read_integer(const JsonValue& value, std::string_view wanted) {
    require(value, Kind::number, wanted);
    Integer result = 0;
    const char* end = value.text.data() + value.text.size();
    if (const auto read = std::from_chars(value.text.data(), end, result); read.ec == std::errc{} && read.ptr == end) {
        return result;
    }
    // Data tools write 500 as 500.0. From 2^53 on, such a number may already have lost digits.
    const bool exact = std::abs(value.number) < 0x1p53 && std::trunc(value.number) == value.number;
    if (!exact || value.number < static_cast<double>(std::numeric_limits<Integer>::min())) {
        reject(value, wanted);
    }
    return static_cast<Integer>(value.number);
}

} // namespace

void reject(std::string message) {
    throw_bad_result({Error{.message = std::move(message)}});
}

void reject(const JsonValue& value, std::string_view wanted) {
    reject(fmt::format("{} must be {}, not {}", quote(value.key), wanted, spelling(value)));
}

std::span<const JsonValue> members(const JsonValue& object) {
    require(object, Kind::object, "an object");
    return object.items;
}

std::span<const JsonValue> items(const JsonValue& list, Kind kind, std::string_view wanted) {
    require(list, Kind::list, wanted);
    for (const JsonValue& item : list.items) {
        if (item.kind != kind) {
            reject(fmt::format("{} must be {}, but holds {}", quote(list.key), wanted, spelling(item)));
        }
    }
    return list.items;
}

void allow_keys(const JsonValue& object, Words keys) {
    for (const JsonValue& member : members(object)) {
        if (std::find(keys.begin(), keys.end(), member.key) != keys.end()) {
            continue;
        }
        const std::string help = suggestion(member.key, {keys.begin(), keys.size()});
        reject(fmt::format("unknown key {}{}", quote(member.key),
                           help.empty() ? fmt::format("; the keys here are {}", fmt::join(keys, ", ")) : help));
    }
}

const JsonValue* find_member(const JsonValue& object, std::string_view key) {
    for (const JsonValue& member : members(object)) {
        if (member.key == key) {
            return &member;
        }
    }
    return nullptr;
}

const JsonValue& required_member(const JsonValue& object, std::string_view key, std::string_view owner) {
    const JsonValue* member = find_member(object, key);
    if (member == nullptr) {
        reject(fmt::format("{} needs {}", owner, quote(key)));
    }
    return *member;
}

const std::string& read_text(const JsonValue& value) {
    require(value, Kind::text, "text");
    return value.text;
}

bool read_bool(const JsonValue& value) {
    require(value, Kind::boolean, "true or false");
    return value.number != 0;
}

std::int64_t read_signed(const JsonValue& value, std::string_view wanted) {
    return read_integer<std::int64_t>(value, wanted);
}

std::uint64_t read_unsigned(const JsonValue& value, std::string_view wanted) {
    return read_integer<std::uint64_t>(value, wanted);
}

float read_float(const JsonValue& value, std::string_view wanted) {
    require(value, Kind::number, wanted);
    constexpr double rounds_to_infinity = 0x1.ffffffp127;
    if (std::abs(value.number) >= rounds_to_infinity) {
        return value.number > 0 ? std::numeric_limits<float>::infinity() : -std::numeric_limits<float>::infinity();
    }
    return static_cast<float>(value.number);
}

bool is_first_of_two(const JsonValue& value, std::string_view first, std::string_view second) {
    if (value.kind != Kind::text || !(same_word(value.text, first) || same_word(value.text, second))) {
        reject(value, fmt::format("{} or {}", quote(first), quote(second)));
    }
    return same_word(value.text, first);
}

} // namespace reckon::detail
