#pragma once

#include "session.hpp"

#include <cstddef>
#include <optional>
#include <string>

namespace reckon::ui {

/// A think to go to, and what to select there.
struct RecordedMoment {
    std::optional<BotId> bot{}; ///< None: the selected one.
    Time time{};
    std::optional<std::size_t> position{}; ///< Among the bot's thinks. None: its latest at the time.
    std::string behavior{};                ///< Empty: the one that `rule` is about, or else the winner.
    std::optional<TargetId> target{};      ///< None: the one that the behavior has in that think.
    std::string rule{};
    const Recording* recording = nullptr; ///< Only compared, to tell which of two it is in. Null: the one on screen.

    bool operator==(const RecordedMoment&) const = default;
};

/// Pauses there. It switches to the other recording if the moment is in that.
void go_to_moment(Session& session, const RecordedMoment& moment);

} // namespace reckon::ui
