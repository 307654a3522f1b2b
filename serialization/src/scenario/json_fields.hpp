#pragma once

#include <reckon/internal/json_input.hpp>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

// Typed access to JSON values. Each function throws `BadResult` with a message that names the value's key.

namespace reckon::detail {

using Words = std::initializer_list<std::string_view>;

[[noreturn]] void reject(std::string message);

/// Rejects with `"key" must be <wanted>, not <the value>`.
[[noreturn]] void reject(const JsonValue& value, std::string_view wanted);

/// An object's members, whatever their keys.
std::span<const JsonValue> members(const JsonValue& object);

/// A list's items, which must all be of one kind. `wanted` describes the list.
std::span<const JsonValue> items(const JsonValue& list, JsonValue::Kind kind, std::string_view wanted);

/// Rejects a member whose key is not one of these.
void allow_keys(const JsonValue& object, Words keys);

/// Null if the object has no such member.
const JsonValue* find_member(const JsonValue& object, std::string_view key);

/// `owner` describes the object, for the error.
const JsonValue& required_member(const JsonValue& object, std::string_view key, std::string_view owner);

const std::string& read_text(const JsonValue& value);
bool read_bool(const JsonValue& value);
std::int64_t read_signed(const JsonValue& value, std::string_view wanted);
std::uint64_t read_unsigned(const JsonValue& value, std::string_view wanted);

/// A number as a host's cast would round it: to infinity when it is past the range of a float.
float read_float(const JsonValue& value, std::string_view wanted);

/// Whether the value is `first` rather than `second`, ignoring case. Any other value is rejected.
bool is_first_of_two(const JsonValue& value, std::string_view first, std::string_view second);

} // namespace reckon::detail
