#pragma once

#include <reckon/time.hpp>

#include <bit>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>

namespace reckon {

namespace detail {

/// Whether this is a whole number of up to 64 bits that a float would change, so that `equals` would take it for a
/// neighbor.
template <class Number> constexpr bool is_rounded_whole(Number value) noexcept {
    using Traits = std::numeric_limits<Number>;
    constexpr int digits = std::numeric_limits<float>::digits;
    if constexpr (Traits::digits <= digits) {
        return false;
    } else if constexpr (Traits::is_integer) {
        auto size = static_cast<std::uint64_t>(value);
        if constexpr (Traits::is_signed) {
            size = value < 0 ? 0 - size : size;
        }
        return size >> digits != 0 && size >> std::countr_zero(size) >> digits != 0;
    } else {
        const Number size = value < 0 ? -value : value;
        return size > 0x1p24 && size < 0x1p64 && static_cast<Number>(static_cast<std::uint64_t>(size)) == size &&
               is_rounded_whole(static_cast<std::uint64_t>(size));
    }
}

} // namespace detail

/// A number or a bool. Reckon keeps it as a 32-bit float. Give an integer as it is, not cast to a float: an id then
/// stays exact, and a think is refused if `equals` would mistake a number.
template <class T>
concept InputValue = std::is_arithmetic_v<T>;

/// The value of an input of any type. A named value is its position in the input's `values`, or an enumerator of that
/// number. An id is an integer, or `std::nullopt` for none.
class Value {
public:
    enum class Form : std::uint8_t { number, integer, duration, none };

    constexpr Value() noexcept = default;

    template <InputValue T>
    constexpr Value(T number) noexcept
        : number_(static_cast<float>(number)), is_rounded_(detail::is_rounded_whole(number)) {
        if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
            integer_ = static_cast<std::uint64_t>(+number);
            form_ = Form::integer;
        }
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    constexpr Value(Enum word) noexcept : Value(static_cast<std::underlying_type_t<Enum>>(word)) {}

    template <class Count, class Unit>
    constexpr Value(std::chrono::duration<Count, Unit> duration) noexcept
        : number_(static_cast<float>(std::chrono::duration<double, std::milli>{duration}.count())),
          form_(Form::duration) {}

    constexpr Value(std::nullopt_t /*none*/) noexcept : form_(Form::none) {}

    template <std::integral T>
    constexpr Value(std::optional<T> id) noexcept : Value(id ? Value{*id} : Value{std::nullopt}) {}

    [[nodiscard]] constexpr Form form() const noexcept { return form_; }

    /// A duration gives its milliseconds, and none gives 0.
    [[nodiscard]] constexpr float number() const noexcept { return number_; }

    /// None unless it is an integer.
    [[nodiscard]] constexpr std::optional<std::uint64_t> id() const noexcept {
        return form_ == Form::integer ? std::optional{integer_} : std::nullopt;
    }

    /// `number()` as milliseconds, to the nearest. NaN gives 0, and more than 31,000 years gives `forever`.
    [[nodiscard]] constexpr Duration duration() const noexcept {
        const double milliseconds = number_;
        if (milliseconds > -1e15 && milliseconds < 1e15) {
            return std::chrono::round<Duration>(std::chrono::duration<double, std::milli>{milliseconds});
        }
        if (milliseconds > 0) {
            return forever;
        }
        return milliseconds < 0 ? -forever : Duration{};
    }

    /// Whether it is a whole number that `number()` has changed.
    [[nodiscard]] constexpr bool is_rounded() const noexcept { return is_rounded_; }

    /// An integer equals the same number as a float.
    constexpr bool operator==(const Value& other) const noexcept {
        if (form_ == other.form_) {
            return number_ == other.number_ && integer_ == other.integer_;
        }
        return form_ <= Form::integer && other.form_ <= Form::integer && number_ == other.number_ && !is_rounded_ &&
               !other.is_rounded_;
    }

private:
    std::uint64_t integer_ = 0;
    float number_ = 0;
    Form form_ = Form::number;
    bool is_rounded_ = false;
};

} // namespace reckon
