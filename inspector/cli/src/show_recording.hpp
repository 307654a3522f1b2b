#pragma once

#include <reckon/recording.hpp>

#include "inspector/cli/src/json_writer.hpp"

#include <iosfwd>

namespace reckon::cli {

/// Its span, definitions, gaps and bots; without `all`, only the first of long lists.
void print_recording(std::ostream& out, const Recording& recording, bool all);

/// Adds the same to the writer's open object.
void write_recording(JsonWriter& json, const Recording& recording);

/// Both ends are included.
struct Period {
    Time from{INT64_MIN};
    Time to = forever;

    [[nodiscard]] bool holds(Time time) const { return time >= from && time <= to; }
};

/// What starts and stops, with gaps and edits of the definition.
void print_bot_timeline(std::ostream& out, const Recording& recording, const Annotation& bot, Period period);

/// One line of JSON for each think, as `reckon run --json` prints.
void print_bot_thinks(std::ostream& out, const Recording& recording, BotId bot, Period period);

} // namespace reckon::cli
