#pragma once

#include <reckon/recording.hpp>

#include "json.hpp"

#include <iosfwd>

namespace reckon::cli {

/// Its span, damage, definitions, bots, gaps and refusals; without `all`, only the first of long lists.
void print_recording(std::ostream& out, const Recording& recording, bool all);

/// Adds the same to a JSON object.
void write_recording(Json& json, const Recording& recording);

} // namespace reckon::cli
