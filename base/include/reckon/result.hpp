#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace reckon {

/// A location in a definition, in the keys and list positions (from 0) of its file format:
/// `{"behavior", 2U, "considerations", 0U, "slope"}`.
using SpecPath = std::vector<std::variant<std::string, std::size_t>>;

/// What is wrong with some input, and where.
struct Error {
    std::string message{};
    std::string file{};       ///< Empty when the input did not come from a file.
    std::uint32_t line = 0;   ///< From 1; 0 when unknown.
    std::uint32_t column = 0; ///< In code points, from 1; 0 when unknown.
    SpecPath path{};          ///< Set for errors in a definition.
    /// For an error in a formula: how many of its characters come before the cause.
    std::optional<std::uint32_t> offset{};

    bool operator==(const Error&) const = default;
};

/// `FILE:LINE:COLUMN: message`, or `behavior[2].weight: message` for a definition built in code.
std::string to_string(const Error& error);

/// One error a line.
std::string to_string(const std::vector<Error>& errors);

/// Thrown by `Result::value()` on a failure. `what()` lists every error.
class BadResult : public std::runtime_error {
public:
    explicit BadResult(std::vector<Error> errors);
    [[nodiscard]] const std::vector<Error>& errors() const noexcept { return errors_; }

private:
    std::vector<Error> errors_;
};

/// Throws `BadResult`. Out of line, so that a host built without exceptions can include this header.
[[noreturn]] void throw_bad_result(const std::vector<Error>& errors);

/// A value, or the errors that prevented it.
template <class T = void> class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : errors_{std::move(error)} {}
    Result(std::vector<Error> errors) : errors_(std::move(errors)) {}

    explicit operator bool() const noexcept { return value_.has_value(); }
    [[nodiscard]] const std::vector<Error>& errors() const noexcept { return errors_; }

    /// The value. Throws `BadResult` if there is none.
    [[nodiscard]] T& value() & { return checked(*this); }
    [[nodiscard]] const T& value() const& { return checked(*this); }
    T value() && { return std::move(checked(*this)); }

private:
    template <class Self> static auto& checked(Self& self) {
        if (!self.value_) {
            throw_bad_result(self.errors_);
        }
        return *self.value_;
    }

    std::optional<T> value_;
    std::vector<Error> errors_;
};

/// Success, or the errors that prevented it.
template <> class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : errors_{std::move(error)} {}
    Result(std::vector<Error> errors) : errors_(std::move(errors)) {}

    explicit operator bool() const noexcept { return errors_.empty(); }
    [[nodiscard]] const std::vector<Error>& errors() const noexcept { return errors_; }

    /// Throws `BadResult` on a failure.
    void value() const {
        if (!errors_.empty()) {
            throw_bad_result(errors_);
        }
    }

private:
    std::vector<Error> errors_;
};

} // namespace reckon
