#pragma once

#include <reckon/handles.hpp>
#include <reckon/time.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace reckon {

/// The values are stored in recordings.
enum class TriggerKind : std::uint8_t {
    requested,
    started,
    flip_flop,
    repeated_failure,
    nan,
    nothing_viable,
    refused,
    targets_left_out
};

/// The enumerator's name, as in a file's name and in JSON.
std::string_view to_string(TriggerKind kind) noexcept;

/// Why a flight recorder wrote a recording.
struct Trigger {
    TriggerKind kind = TriggerKind::requested;
    BotId bot = 0;
    Time time{};         ///< Of the think that fired it; for a request, of the bot's latest think.
    std::string cause{}; ///< For people: `heal failed 3 times in a row`, or the note of a request.

    bool operator==(const Trigger&) const = default;
};

} // namespace reckon
