#include <reckon/internal/text.hpp>

#include "session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace reckon::ui {

std::optional<Time> read_clock_time(std::string words, std::string_view unit) {
    std::erase(words, ' ');
    const bool negative = words.starts_with('-');
    words.erase(0, negative ? 1 : 0);
    if (!words.empty() && words.back() >= '0' && words.back() <= '9') {
        words += words.find_first_not_of("0123456789.") == std::string::npos ? unit : "s";
    }
    for (const char* larger : std::array{"m ", "h "}) {
        if (const std::size_t colon = words.rfind(':'); colon != std::string::npos) {
            words.replace(colon, 1, larger);
        }
    }
    const Result<Duration> read = detail::parse_duration(words);
    if (!read) {
        return std::nullopt;
    }
    return negative ? -read.value() : read.value();
}

std::string time_text(Time time) {
    const bool negative = time.count() < 0;
    const auto count = static_cast<unsigned long long>(time.count());
    const unsigned long long ms = negative ? 0 - count : count;
    const unsigned long long seconds = ms / 1000;
    std::string words = fmt::format("{}.{:03}", seconds, ms % 1000);
    if (seconds >= 3600) {
        words = fmt::format("{}:{:02}:{:02}.{:03}", seconds / 3600, seconds / 60 % 60, seconds % 60, ms % 1000);
    } else if (seconds >= 60) {
        words = fmt::format("{}:{:02}.{:03}", seconds / 60, seconds % 60, ms % 1000);
    }
    words.erase(words.find_last_not_of('0') + 1);
    if (words.back() == '.') {
        words.pop_back();
    }
    return fmt::format("{}{}{}", negative ? "-" : "", words, seconds < 60 ? "s" : "");
}

Result<Time> parse_time_in(const Recording& recording, std::string_view words) {
    bool is_a_time = false;
    for (const char* unit : std::array{"s", "ms"}) {
        const std::optional<Time> time = read_clock_time(std::string{words}, unit);
        if (time && *time >= recording.first_time() && *time <= recording.last_time()) {
            return *time;
        }
        is_a_time = is_a_time || time;
    }
    return Error{is_a_time ? fmt::format("The thinks are from {} to {}.", time_text(recording.first_time()),
                                         time_text(recording.last_time()))
                           : detail::quote(words) + " is not a time. Try 12.5s or 1:30."};
}

} // namespace reckon::ui
