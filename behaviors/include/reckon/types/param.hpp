#pragma once

#include <reckon/time.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace reckon {

/// One of a behavior's `params`, in each form that it can be read in. All are none if the behavior lacks it.
struct Param {
    std::optional<bool> flag{};
    std::optional<std::int64_t> integer{};
    std::optional<double> number{};         ///< An integer is one too.
    std::optional<std::string_view> text{}; ///< The definition owns it.
    std::optional<Duration> duration{};     ///< For text such as "1.5s", and for the number 0.

    explicit operator bool() const noexcept { return flag || number || text; }
    bool operator==(const Param&) const = default;
};

} // namespace reckon
