#pragma once

#include <reckon/handles.hpp>
#include <reckon/time.hpp>
#include <reckon/types/value.hpp>

#include <chrono>
#include <concepts>
#include <optional>
#include <type_traits>

// The fields of generated structs of inputs. `T` is `float` for a number, which takes any arithmetic type; `Duration`,
// which takes any duration; `TargetId`, which takes any integer; or a generated enum, which takes only its own.

namespace reckon {

namespace detail {

template <class T> inline constexpr bool is_duration = false;
template <class Count, class Unit> inline constexpr bool is_duration<std::chrono::duration<Count, Unit>> = true;

template <class Given, class T>
concept ValueFor = std::same_as<Given, T> || (std::same_as<T, float> && InputValue<Given>) ||
                   (std::same_as<T, Duration> && is_duration<Given>) ||
                   (std::same_as<T, TargetId> && std::integral<Given> && !std::same_as<Given, bool>);

template <class T> using FieldValue = std::conditional_t<std::is_enum_v<T>, T, Value>;

/// The first member of a struct of inputs. It keeps values from being given by position, where a new input would shift
/// them.
struct NameEachField {};

} // namespace detail

/// A target's id: any integer, but no float, which may have lost digits.
struct ExactId {
    template <detail::ValueFor<TargetId> Given>
    constexpr ExactId(Given id) noexcept : value(static_cast<TargetId>(+id)) {}

    TargetId value;
};

/// An input that cannot be left out. `Name` only puts its name in the compiler's message.
template <class T, class Name = void> class Required {
public:
    Required() = delete; // This input has no default, so it must be given.
    template <detail::ValueFor<T> Given> constexpr Required(Given value) noexcept : value_(value) {}

    [[nodiscard]] constexpr const detail::FieldValue<T>& value() const noexcept { return value_; }

private:
    detail::FieldValue<T> value_;
};

/// An input that keeps its trait or its default, or is no id, unless it is given a value.
template <class T> class Optional {
public:
    constexpr Optional() noexcept = default;
    constexpr Optional(std::nullopt_t /*none*/) noexcept {}
    template <detail::ValueFor<T> Given> constexpr Optional(Given value) noexcept : value_(value), is_set_(true) {}
    template <detail::ValueFor<T> Given>
    constexpr Optional(const std::optional<Given>& value) noexcept : Optional(value ? Optional{*value} : Optional{}) {}

    constexpr explicit operator bool() const noexcept { return is_set_; }
    [[nodiscard]] constexpr const detail::FieldValue<T>& value() const noexcept { return value_; }

private:
    detail::FieldValue<T> value_{};
    bool is_set_ = false;
};

} // namespace reckon
