// The functions for any handle, and those that need none.

#include <reckon/internal/text.hpp>

#include "handle_table.hpp"

#include <algorithm>
#include <array>
#include <new>

namespace reckon::c {
namespace {

/// Cuts between characters, so that what is written is still UTF-8.
std::uint32_t write_what_fits(std::string_view message, char* text, std::uint32_t capacity) noexcept {
    if (text != nullptr && capacity != 0) {
        std::size_t fits = std::min<std::size_t>(message.size(), capacity - 1);
        while (fits != 0 && fits < message.size() && (static_cast<unsigned char>(message[fits]) & 0xC0U) == 0x80) {
            --fits;
        }
        *std::copy_n(message.begin(), fits, text) = '\0';
    }
    return static_cast<std::uint32_t>(message.size());
}

} // namespace
} // namespace reckon::c

using namespace reckon::c;

uint32_t reckon_abi_version() {
    return RECKON_ABI_VERSION;
}

const char* reckon_version() {
    return RECKON_VERSION;
}

const char* reckon_status_text(reckon_status status) {
    static constexpr std::array<std::string_view, 10> texts{
        "no error",
        "a handle is null, destroyed, of another type or of another definition",
        "a name is unknown, of another sort or of another definition",
        "an argument is null or out of range, or the call is out of order",
        "an array, a text buffer or a struct is too small",
        "a definition or a saved state cannot be read, or has mistakes",
        "the think was refused",
        "the system could not do what was asked",
        "memory or handles ran out",
        "the library has another ABI version than the program was built for"};
    return reckon::detail::word_for(status, texts).data();
}

uint32_t reckon_message(reckon_handle object, char* text, uint32_t capacity) {
    try {
        const Ref<Object> live{object};
        return write_what_fits(live ? live->message() : "the handle " + why_not_live(object), text, capacity);
    } catch (const std::bad_alloc&) {
        return write_what_fits(reckon_status_text(RECKON_OUT_OF_MEMORY), text, capacity);
    }
}

reckon_status reckon_destroy(reckon_handle object) {
    return type_of(object) <= ObjectType::squad && destroy_object(object) ? RECKON_OK : RECKON_BAD_HANDLE;
}
