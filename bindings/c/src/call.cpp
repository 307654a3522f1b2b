#include "call.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

namespace reckon::c {
namespace {

struct Failure : std::runtime_error {
    Failure(reckon_status its_status, const std::string& message) : runtime_error(message), status(its_status) {}

    reckon_status status;
};

reckon_status report(reckon_handle handle, reckon_status status, std::string_view message) noexcept {
    if (const Ref<Object> object{handle}) {
        object->set_message(message);
    }
    return status;
}

} // namespace

void fail(reckon_status status, const std::string& message) {
    throw Failure{status, message};
}

reckon_status report_exception(reckon_handle handle) noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        return report(handle, failure.status, failure.what());
    } catch (const std::bad_alloc&) {
        return report(handle, RECKON_OUT_OF_MEMORY, reckon_status_text(RECKON_OUT_OF_MEMORY));
    } catch (const std::exception& error) {
        return report(handle, RECKON_SYSTEM_ERROR, error.what());
    } catch (...) {
        return report(handle, RECKON_SYSTEM_ERROR, reckon_status_text(RECKON_SYSTEM_ERROR));
    }
}

void fail_handle(reckon_handle handle, std::string_view expected, std::string_view argument) {
    fail(RECKON_BAD_HANDLE, std::string{argument} + ' ' +
                                (is_live(handle) ? "is of " + std::string{to_string(type_of(handle))} +
                                                       ", but the call needs " + std::string{expected}
                                                 : why_not_live(handle)));
}

void fail_null(std::string_view argument) {
    fail(RECKON_BAD_ARGUMENT, '`' + std::string{argument} + "` is null");
}

void fail_size(std::string_view argument, std::uint32_t size, std::size_t needed) {
    fail(RECKON_SHORT_ARRAY, "the `size` of `" + std::string{argument} + "` is " + std::to_string(size) +
                                 "; set it to the struct's sizeof, which is " + std::to_string(needed));
}

void need_room(std::size_t needed, const void* first, std::uint32_t capacity, std::uint32_t* count) {
    required(count, "count") = static_cast<std::uint32_t>(std::min<std::size_t>(needed, UINT32_MAX));
    if (first == nullptr && capacity != 0) {
        fail(RECKON_BAD_ARGUMENT, "the array is null, but its capacity is " + std::to_string(capacity));
    }
    if (capacity < needed) {
        fail(RECKON_SHORT_ARRAY,
             "the array needs a capacity of " + std::to_string(needed) + ", and has " + std::to_string(capacity));
    }
}

void write_text(std::string_view value, char* text, std::uint32_t capacity, std::uint32_t* length) {
    set_if_wanted(length, static_cast<std::uint32_t>(value.size()));
    std::uint32_t bytes = 0;
    need_room(value.size() + 1, text, capacity, &bytes);
    *std::copy(value.begin(), value.end(), text) = '\0';
}

std::string_view text_of(const char* text, std::string_view argument) {
    return &required(text, argument);
}

std::string_view text_or_empty(const char* text) noexcept {
    return text != nullptr ? text : "";
}

std::filesystem::path path_of(const char* file) {
    const std::string_view text = text_of(file, "file");
    return std::u8string{text.begin(), text.end()};
}

} // namespace reckon::c
