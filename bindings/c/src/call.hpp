#pragma once

#include <reckon/result.hpp>

#include "handle_table.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// What every function of the C API does with its arguments and its errors.

namespace reckon::c {

/// Ends the call with this status.
[[noreturn]] void fail(reckon_status status, const std::string& message);

/// In a `catch`: the status for what was thrown. Its message goes to the object, if the handle is live.
reckon_status report_exception(reckon_handle handle) noexcept;

/// `expected` is what the handle should be of, and `argument` what the message calls it.
[[noreturn]] void fail_handle(reckon_handle handle, std::string_view expected, std::string_view argument);
[[noreturn]] void fail_null(std::string_view argument);
[[noreturn]] void fail_size(std::string_view argument, std::uint32_t size, std::size_t needed);

template <class T> Ref<T> object_of(reckon_handle handle, std::string_view argument = "the handle") {
    Ref<T> object{handle};
    if (!object) {
        if constexpr (requires { T::type; }) {
            fail_handle(handle, to_string(T::type), argument);
        } else {
            fail_handle(handle, T::noun, argument);
        }
    }
    return object;
}

/// Runs `body(object)`, and lets no exception out.
template <class T, class Body> reckon_status call(reckon_handle handle, const Body& body) noexcept {
    try {
        const Ref<T> object = object_of<T>(handle);
        body(*object);
        return RECKON_OK;
    } catch (...) {
        return report_exception(handle);
    }
}

template <class T> T value_or_fail(Result<T> result, reckon_status status) {
    if (!result) {
        fail(status, to_string(result.errors()));
    }
    return std::move(result).value();
}

template <class T> T& required(T* pointer, std::string_view argument) {
    if (pointer == nullptr) {
        fail_null(argument);
    }
    return *pointer;
}

/// For a struct that begins with its size.
template <class T> T& sized(T* pointer, std::string_view argument) {
    if (required(pointer, argument).size < sizeof(T)) {
        fail_size(argument, pointer->size, sizeof(T));
    }
    return *pointer;
}

template <class T> std::span<T> array_of(T* first, std::size_t count, std::string_view argument) {
    if (first == nullptr && count != 0) {
        fail_null(argument);
    }
    return {first, count};
}

template <class T> void set_if_wanted(T* pointer, T value) noexcept {
    if (pointer != nullptr) {
        *pointer = value;
    }
}

/// Sets `*count`, and fails unless the host's array has room for so many.
void need_room(std::size_t needed, const void* first, std::uint32_t capacity, std::uint32_t* count);

template <class Items, class T, class Convert>
void write_array(const Items& items, T* first, std::uint32_t capacity, std::uint32_t* count, const Convert& convert) {
    need_room(items.size(), first, capacity, count);
    for (const auto& item : items) {
        *first++ = convert(item);
    }
}

void write_text(std::string_view value, char* text, std::uint32_t capacity, std::uint32_t* length);

std::string_view text_of(const char* text, std::string_view argument);
std::string_view text_or_empty(const char* text) noexcept;
std::filesystem::path path_of(const char* file);

inline std::optional<std::uint64_t> optional_id(std::uint64_t id, std::int32_t has_id) noexcept {
    return has_id != 0 ? std::optional{id} : std::nullopt;
}

} // namespace reckon::c
