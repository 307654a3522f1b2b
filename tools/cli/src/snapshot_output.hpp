#pragma once

#include <reckon/snapshot.hpp>
#include <reckon/types/state.hpp>

#include "json.hpp"

#include <iosfwd>

// A snapshot's parts. `print_` functions are for people, and `write_` functions add members to a JSON object.

namespace reckon::cli {

/// Its time, bot and note, and what is odd about its input.
void print_heading(std::ostream& out, const Snapshot& snapshot);
void print_senses(std::ostream& out, const Snapshot& snapshot);
/// A saved state comes without its `definition`, which is then null.
void print_state(std::ostream& out, const BrainState& state, const Definition* definition);

/// `t`, `bot`, `name` and `note` if it has them, and the recorded thought.
void write_heading(Json& json, const Snapshot& snapshot);
/// `inputs` and `targets`.
void write_senses(Json& json, const Snapshot& snapshot);
/// `state`.
void write_state(Json& json, const BrainState& state);

/// `heal runs, and nothing runs in feet`, or in JSON `expectations`.
std::string expectations_text(const Snapshot& snapshot);
void write_expectations(Json& json, const Snapshot& snapshot);

} // namespace reckon::cli
