#include <reckon/internal/text.hpp>

#include <array>
#include <charconv>
#include <optional>

namespace reckon::detail {
namespace {

struct TimeUnit {
    std::int64_t milliseconds;
    std::array<std::string_view, 6> words;
};

constexpr std::array<TimeUnit, 6> time_units{{{1, {"ms", "msec", "msecs", "millis", "millisecond", "milliseconds"}},
                                              {1000, {"s", "sec", "secs", "second", "seconds"}},
                                              {60'000, {"m", "min", "mins", "minute", "minutes"}},
                                              {3'600'000, {"h", "hr", "hrs", "hour", "hours"}},
                                              {86'400'000, {"d", "day", "days"}},
                                              {604'800'000, {"w", "week", "weeks"}}}};

/// Null for a word that is no unit.
const TimeUnit* find_unit(std::string_view word) {
    for (const TimeUnit& unit : time_units) {
        for (const std::string_view spelling : unit.words) {
            if (!word.empty() && same_word(spelling, word)) {
                return &unit;
            }
        }
    }
    return nullptr;
}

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
std::optional<std::int64_t> fraction_of(const TimeUnit& unit, std::string_view digits) {
    // A day and a week have ten factors of 2 and five of 5, so a fraction with an eleventh digit is never whole.
    constexpr std::size_t most_digits = 10;
    constexpr std::int64_t scale = 10'000'000'000;
    if (digits.find_first_not_of('0', most_digits) != std::string_view::npos) {
        return std::nullopt;
    }
    std::string padded{digits.substr(0, most_digits)};
    padded.resize(most_digits, '0');
    const std::int64_t scaled = to_integer(padded).value_or(0) * unit.milliseconds;
    return scaled % scale == 0 ? std::optional{scaled / scale} : std::nullopt;
}

/// Reads the parts of a duration, each a number and a unit. Its steps throw `BadResult`.
class DurationReader {
public:
    explicit DurationReader(std::string_view text) : text_(text), rest_(trimmed(text)) {}

    Duration read() {
        if (rest_.starts_with('-')) {
            refuse("is negative");
        }
        add_part();
        while (!rest_.empty()) {
            skip(",");
            skip("and ");
            add_part();
        }
        return Duration{total_};
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const {
        throw_bad_result({Error{"the duration " + quote(text_) + ' ' + cause}});
    }

    void skip(std::string_view word) { rest_ = trimmed(rest_.substr(rest_.starts_with(word) ? word.size() : 0)); }

    void add_part() {
        const std::string_view whole = take_digits(rest_);
        std::string_view fraction;
        if (rest_.starts_with('.')) {
            rest_.remove_prefix(1);
            fraction = take_digits(rest_);
        }
        if (whole.empty() && fraction.empty()) {
            refuse(R"(must be a number and a unit (ms, s, m or h), as in "1.5s" or "1m30s")");
        }
        if (rest_.empty() && text_.find_first_of("123456789") == std::string_view::npos) {
            return;
        }
        const TimeUnit& unit = take_unit();
        const std::optional<std::int64_t> part = fraction_of(unit, fraction);
        if (!part) {
            refuse("is not a whole number of milliseconds");
        }
        const std::optional<std::int64_t> count = to_integer(whole);
        if (!count || *part > INT64_MAX - total_ || *count > (INT64_MAX - total_ - *part) / unit.milliseconds) {
            refuse("is too long");
        }
        total_ += *count * unit.milliseconds + *part;
    }

    const TimeUnit& take_unit() {
        rest_ = trimmed(rest_);
        const std::string_view word = trimmed(rest_.substr(0, rest_.find_first_of("0123456789., ")));
        const TimeUnit* unit = find_unit(word);
        if (unit == nullptr) {
            refuse(why_no_unit(word));
        }
        if (previous_ != nullptr && previous_->milliseconds <= unit->milliseconds) {
            refuse(R"(must give each unit once, the largest first, as in "1m30s")");
        }
        previous_ = unit;
        skip(word);
        return *unit;
    }

    [[nodiscard]] std::string why_no_unit(std::string_view word) const {
        if (rest_.empty()) {
            return "is ambiguous without a unit; add ms, s, m or h";
        }
        if (rest_.starts_with(',')) {
            return R"(has a comma; write a plain decimal with a point, as in "1.5s" or "1500ms")";
        }
        if (rest_.starts_with(':')) {
            return R"(is ambiguous with a colon; give each number its unit, as in "1m30s")";
        }
        if (word.empty() || same_word(word.substr(0, 1), "e")) {
            return R"(must have a plain decimal before each unit, as in "90s")";
        }
        return "has the unknown unit " + quote(word) + "; use ms, s, m, h or d";
    }

    std::string_view text_;
    std::string_view rest_;
    const TimeUnit* previous_ = nullptr;
    std::int64_t total_ = 0;
};

} // namespace

Result<Duration> parse_duration(std::string_view text) {
    try {
        return DurationReader{text}.read();
    } catch (const BadResult& bad) {
        return bad.errors();
    }
}

} // namespace reckon::detail
