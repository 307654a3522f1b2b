#include "serialization/src/text_input.hpp"

#include "considerations/src/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

namespace reckon::detail {
namespace {

struct Unit {
    std::string_view word;
    std::int64_t milliseconds;
};

constexpr std::array<Unit, 4> units{{{"ms", 1}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}}};

/// Word processors and French keyboards put a no-break or thin space before a unit.
std::string_view trimmed(std::string_view text) {
    constexpr std::array<std::string_view, 5> spaces{" ", "\t", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x89"};
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : spaces) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
    }
    return text;
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

/// None if it overflows. No digits are 0.
std::optional<std::int64_t> to_integer(std::string_view digits) {
    std::int64_t value = 0;
    if (!digits.empty() && std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc{}) {
        return std::nullopt;
    }
    return value;
}

/// The digits after the point as milliseconds. None unless that is a whole number.
std::optional<std::int64_t> fraction_of(const Unit& unit, std::string_view digits) {
    // An hour has seven factors of 2 and five of 5, so an eighth significant place never comes out whole.
    constexpr std::size_t places = 7;
    constexpr std::int64_t scale = 10'000'000;
    if (digits.find_first_not_of('0', places) != std::string_view::npos) {
        return std::nullopt;
    }
    std::string padded{digits.substr(0, places)};
    padded.resize(places, '0');
    const std::int64_t scaled = to_integer(padded).value_or(0) * unit.milliseconds;
    return scaled % scale == 0 ? std::optional{scaled / scale} : std::nullopt;
}

Error refusal(std::string_view text, std::string_view cause) {
    return {.message = "the duration " + quote(text) + ' ' + std::string{cause}};
}

Error bad_unit(std::string_view text, std::string_view rest) {
    if (rest.empty()) {
        return refusal(text, "is ambiguous without a unit; add ms, s, m or h");
    }
    if (rest.starts_with(',')) {
        return refusal(text, R"(has a comma; write a plain decimal with a point, as in "1.5s" or "1500ms")");
    }
    if (rest.find_first_of("0123456789.") != std::string_view::npos) {
        return refusal(text, R"(must be one plain decimal and one unit, as in "90s")");
    }
    return refusal(text, "has the unknown unit " + quote(rest) + "; use ms, s, m or h");
}

} // namespace

Result<Duration> parse_duration(std::string_view text) {
    std::string_view rest = trimmed(text);
    if (rest.starts_with('-')) {
        return refusal(text, "is negative");
    }
    const std::string_view whole = take_digits(rest);
    std::string_view fraction;
    if (rest.starts_with('.')) {
        rest.remove_prefix(1);
        fraction = take_digits(rest);
    }
    if (whole.empty() && fraction.empty()) {
        return refusal(text, R"(must be a number and a unit (ms, s, m or h), as in "1.5s")");
    }
    rest = trimmed(rest);
    if (rest.empty() && text.find_first_of("123456789") == std::string_view::npos) {
        return Duration{0};
    }
    const auto unit = std::find_if(units.begin(), units.end(), [&](const Unit& u) { return same_word(u.word, rest); });
    if (unit == units.end()) {
        return bad_unit(text, rest);
    }
    const std::optional<std::int64_t> part = fraction_of(*unit, fraction);
    if (!part) {
        return refusal(text, "is not a whole number of milliseconds");
    }
    const std::optional<std::int64_t> count = to_integer(whole);
    if (!count || *count > (INT64_MAX - *part) / unit->milliseconds) {
        return refusal(text, "is too long");
    }
    return Duration{*count * unit->milliseconds + *part};
}

} // namespace reckon::detail
