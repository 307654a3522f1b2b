#pragma once

#include <reckon/recording.hpp>

#include <iosfwd>

namespace reckon::cli {

/// Both ends are included.
struct Period {
    Time from{INT64_MIN};
    Time to = forever;

    [[nodiscard]] bool contains(Time time) const { return time >= from && time <= to; }
};

/// From the earliest to the latest think of a bot that has one.
Period period_of(const Recording& recording, BotId bot);

/// The cause, and how many targets were left out.
std::string refusal_text(const RecordedRefusal& refusal);

/// `death: shot by Brom`, safe for a terminal.
std::string mark_text(const Mark& mark);

/// What starts and stops, with marks, gaps, refusals and edits of the definition, in the order recorded.
void print_bot_timeline(std::ostream& out, const Recording& recording, const Annotation& bot, Period period);

/// One line of JSON for each think, as `reckon run --json` prints.
void print_bot_thinks(std::ostream& out, const Recording& recording, BotId bot, Period period);

} // namespace reckon::cli
