#pragma once

#include <reckon/internal/inlining.hpp>
#include <reckon/time.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

// The numbers of a recording. cereal costs a virtual call for each value, which a think of 50 values cannot afford.

namespace reckon::detail {

/// Bytes that are not what the format allows, or a value that it cannot hold. It never leaves the library.
class FormatError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws `FormatError`, out of line to keep its callers small.
[[noreturn]] void bad_format(const char* cause);

template <class Number> Number load_little(const char* bytes) noexcept {
    Number value = 0;
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(&value, bytes, sizeof value);
    } else {
        for (std::size_t i = 0; i < sizeof value; ++i) {
            value |= Number{static_cast<unsigned char>(bytes[i])} << (8 * i);
        }
    }
    return value;
}

template <class Number> void store_little(char* bytes, Number value) noexcept {
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(bytes, &value, sizeof value);
    } else {
        for (std::size_t i = 0; i < sizeof value; ++i) {
            bytes[i] = static_cast<char>(value >> (8 * i));
        }
    }
}

template <class Number> void append_little(std::string& bytes, Number value) {
    bytes.resize(bytes.size() + sizeof value);
    store_little(&bytes[bytes.size() - sizeof value], value);
}

class ByteWriter {
public:
    /// A place for up to `count` more bytes. `advance` keeps those that were written.
    char* room(std::size_t count) {
        if (buffer_.size() - size_ < count) [[unlikely]] {
            buffer_.resize(std::max(2 * buffer_.size(), size_ + count));
        }
        return buffer_.data() + size_;
    }

    void advance(const char* end) noexcept { size_ = static_cast<std::size_t>(end - buffer_.data()); }

    /// Seven bits a byte, the low ones first.
    void number(std::uint64_t value) {
        char* place = room(10);
        for (; value >= 0x80; value >>= 7U) {
            *place++ = static_cast<char>(value | 0x80U);
        }
        *place++ = static_cast<char>(value);
        advance(place);
    }

    /// `value - base`, wrapping, so that a small step either way is a small number.
    void step(std::uint64_t value, std::uint64_t base) {
        const std::uint64_t difference = value - base;
        number(difference << 1U ^ (0 - (difference >> 63U)));
    }

    void time(Time value, Time base = {}) {
        step(static_cast<std::uint64_t>(value.count()), static_cast<std::uint64_t>(base.count()));
    }

    void real(float value) {
        store_little(room(sizeof value), std::bit_cast<std::uint32_t>(value));
        size_ += sizeof value;
    }

    void text(std::string_view value) {
        number(value.size());
        append(value);
    }

    void append(std::string_view bytes) { advance(std::copy(bytes.begin(), bytes.end(), room(bytes.size()))); }

    [[nodiscard]] std::string_view bytes() const noexcept { return {buffer_.data(), size_}; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// One of the bytes that were written.
    char& operator[](std::size_t offset) noexcept { return buffer_[offset]; }
    void clear() noexcept { size_ = 0; }

private:
    std::string buffer_;
    std::size_t size_ = 0;
};

/// Reads what `ByteWriter` wrote. It throws `FormatError` rather than pass the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) noexcept : rest_(bytes) {}

    std::string_view take(std::uint64_t count) {
        if (count > rest_.size()) [[unlikely]] {
            bad_format("a value runs past the end of its part");
        }
        const std::string_view taken{rest_.data(), static_cast<std::size_t>(count)};
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::uint64_t number() {
        if (!rest_.empty() && static_cast<unsigned char>(rest_.front()) < 0x80) [[likely]] {
            return static_cast<unsigned char>(take(1).front());
        }
        return long_number();
    }

    /// A number under `limit`: a count, or a position in a list of that size.
    std::size_t below(std::size_t limit, const char* otherwise) {
        const std::uint64_t value = number();
        if (value >= limit) [[unlikely]] {
            bad_format(otherwise);
        }
        return static_cast<std::size_t>(value);
    }

    std::uint64_t step(std::uint64_t base) {
        const std::uint64_t folded = number();
        return base + (folded >> 1U ^ (0 - (folded & 1U)));
    }

    Time time(Time base = {}) {
        return Time{static_cast<std::int64_t>(step(static_cast<std::uint64_t>(base.count())))};
    }

    bool flag() { return below(2, "a flag is neither 0 nor 1") != 0; }
    float real() { return std::bit_cast<float>(load_little<std::uint32_t>(take(sizeof(float)).data())); }
    std::string_view text() { return take(number()); }

    [[nodiscard]] std::string_view rest() const noexcept { return rest_; }

private:
    RECKON_NOINLINE std::uint64_t long_number() { // Apart, so that `number` is small enough to be inlined.
        std::string_view rest = rest_;            // A copy, which can stay in registers.
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7, rest.remove_prefix(1)) {
            if (rest.empty()) {
                bad_format("a value runs past the end of its part");
            }
            const auto byte = static_cast<unsigned char>(rest.front());
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) {
                rest_ = {rest.data() + 1, rest.size() - 1};
                return value;
            }
        }
        bad_format("a number is longer than 64 bits");
    }

    std::string_view rest_;
};

} // namespace reckon::detail
